"""Reads the translation catalogues as plain text, for tests that check every message."""

from functools import cache
from importlib.resources import files

from fluent.syntax import ast, parse
from fluent.syntax.serializer import serialize_pattern
from fluent.syntax.visitor import Visitor


class _Variables(Visitor):
    def __init__(self):
        self.names = set()

    def visit_VariableReference(self, node):
        self.names.add(node.id.name)


@cache
def _patterns(language):
    patterns = {}
    topics = files("engagement_zones.i18n").joinpath(language).iterdir()
    for entry in parse("\n".join(file.read_text("utf-8") for file in topics if file.is_file())).body:
        assert not isinstance(entry, ast.Junk), entry.content
        if isinstance(entry, ast.Message):
            assert entry.id.name not in patterns, f"{entry.id.name} is defined twice"
            if entry.value:
                patterns[entry.id.name] = entry.value
            patterns |= {f"{entry.id.name}.{attribute.id.name}": attribute.value for attribute in entry.attributes}
    return patterns


def messages(language):
    """Returns the text of each key, with its placeholders unfilled."""
    return {key: serialize_pattern(pattern).strip() for key, pattern in _patterns(language).items()}


def placeholders(language):
    """Returns the names of each key's placeholders."""
    found = {}
    for key, pattern in _patterns(language).items():
        variables = _Variables()
        variables.visit(pattern)
        found[key] = variables.names
    return found

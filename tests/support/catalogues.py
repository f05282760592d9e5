"""Reads the translation catalogues as plain text, for tests that check every message."""

import re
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


def _entries(language, kind, folder=""):
    topics = files("engagement_zones.i18n").joinpath(language, folder).iterdir()
    entries = parse("\n".join(file.read_text("utf-8") for file in topics if file.is_file())).body
    assert [entry.content for entry in entries if isinstance(entry, ast.Junk)] == []
    return [entry for entry in entries if isinstance(entry, kind)]


@cache
def _patterns(language, folder=""):
    patterns = {}
    for entry in _entries(language, ast.Message, folder):
        assert entry.id.name not in patterns, f"{entry.id.name} is defined twice"
        if entry.value:
            patterns[entry.id.name] = entry.value
        patterns |= {f"{entry.id.name}.{attribute.id.name}": attribute.value for attribute in entry.attributes}
    return patterns


def messages(language):
    """Returns the text of each key, with the default terms, and its placeholders unfilled."""
    terms = {entry.id.name: serialize_pattern(entry.value).strip() for entry in _entries(language, ast.Term)}
    texts = {key: serialize_pattern(pattern).strip() for key, pattern in _patterns(language).items()}
    return {key: re.sub(r"\{ -(\w+) \}", lambda term: terms[term[1]], text) for key, text in texts.items()}


def placeholders(language, folder=""):
    """Returns the names of each key's placeholders."""
    found = {}
    for key, pattern in _patterns(language, folder).items():
        variables = _Variables()
        variables.visit(pattern)
        found[key] = variables.names
    return found

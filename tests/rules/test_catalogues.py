"""A missing line would show only when somebody is refused, so the source is searched for every refusal."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import engagement_zones
from engagement_zones.locales import LANGUAGES, catalogue
from engagement_zones.rules.limits import LIMITS
from engagement_zones.rules.pieces import ROLES
from engagement_zones.rules.settings import FIELDS

# Those whose code or reason is worked out, with the figures that they carry.
COMPUTED = {
    **{f"over_limit.{limit}": {"limit", "most"} for limit in LIMITS},
    **{f"not_allowed.{role}": set() for role in ROLES},
    **{f"{state}.plain": {"token"} for state in ("down", "immobile")},
    **{f"nothing_to_{do}.plain": set() for do in ("undo", "redo")},
    **{f"bad_setting.{cause}": {"value", "least", "most"} for cause in ("positive", "range")},
}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def calls(name):
    for file in Path(engagement_zones.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", getattr(node.func, "attr", "")) == name:
                yield node, {keyword.arg for keyword in node.keywords}


def texts(node):
    if isinstance(node, ast.IfExp):
        return texts(node.body) + texts(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


@pytest.fixture(scope="module")
def needed():
    """The key of each refusal and chat line, with the figures that come with it."""
    found = [(f"refusal.{key}", figures) for key, figures in COMPUTED.items()]
    for call, figures in calls("Refusal"):
        reasons = texts(call.args[1]) if call.args[1:] else ["plain"]
        found += [(f"refusal.{code}.{reason}", figures) for code in texts(call.args[0]) for reason in reasons]
    for call, _ in calls("fault"):
        found += [(f"refusal.bad_setting.{cause}", {"value", "most", "form"}) for cause in texts(call.args[0])]
    for call, figures in calls("event"):
        kinds = set(texts(call.args[0])) - {"pick"}
        found += [
            (f"chat.{kind}", figures | {"distance_m", "notes"} if "readout" in figures else figures) for kind in kinds
        ]
    return found


def test_the_catalogues_have_the_same_keys_and_placeholders():
    first, *others = ({key: placeholders(text) for key, text in catalogue(each).items()} for each in LANGUAGES)
    assert others == [first] * len(others)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_refusal_and_event_can_be_worded_from_its_figures(language, needed):
    words = catalogue(language)
    assert {"refusal.too_far.member", "refusal.bad_setting.row_whole", "chat.leave_held"} <= dict(needed).keys()
    # None stands for figures passed with `**`, which cannot be seen from here.
    unworded = [key for key, has in needed if key not in words or not (None in has or placeholders(words[key]) <= has)]
    assert unworded == []


def test_every_setting_has_a_label():
    assert {f"setting.{key}.label" for key in FIELDS} <= catalogue("ja").keys()

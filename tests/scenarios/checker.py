"""Loads the YAML scenarios, and checks replies against what they expect.

A scenario has a `name`, optional `settings`, `users` and `tokens`, and `steps`. A step is a command that must
succeed, unless it has `refused: CODE`. Its other checks are the functions in `CHECKS`.
"""

import json
import math
import re
from pathlib import Path

import yaml

from tests.rules.game import enabled_entries

_TOLERANCE = 0.005
_RANGE = re.compile(r"(-?[0-9.]*[0-9])\.\.(-?[0-9.]+)")
_UNORDERED_KEYS = {"zones", "members", "bystanders", "states", "offers", "blockers", "candidates", "tokens", "warnings"}


class _PlainLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """A loader without YAML 1.1's implicit types, which would read `on` as true and `4:2:3` as a base-60 number."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for _tag, _form in {"bool": "true|false", "null": "null|", "int": r"-?[0-9]+", "float": r"-?[0-9]+\.[0-9]+"}.items():
    _PlainLoader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_form})$"), None)


def scenarios():
    """Yields the name and the content of every scenario."""
    for file in sorted(Path(__file__).parent.glob("*.yaml")):
        for scenario in yaml.load(file.read_text("utf-8"), _PlainLoader):
            yield f"{file.stem}: {scenario['name']}", scenario


def matches(pattern, value, key=None):
    """Tells whether a value matches a pattern from a scenario.

    A mapping lists only the keys that matter, and the value ABSENT forbids a key. A list must have all its items.
    A text such as `2..3.5` stands for any number in that range.
    """
    match pattern, value:
        case dict(), dict():
            absent = {name for name in pattern if pattern[name] == "ABSENT"}
            present = pattern.keys() - absent
            return absent.isdisjoint(value) and all(n in value and matches(pattern[n], value[n], n) for n in present)
        case list(), list() if len(pattern) == len(value):
            return (
                _matches_in_any_order(pattern, value) if key in _UNORDERED_KEYS else all(map(matches, pattern, value))
            )
        case (bool(), _) | (_, bool()):
            return pattern is value
        case int() | float(), int() | float():
            return math.isclose(pattern, value, rel_tol=0, abs_tol=_TOLERANCE)
        case str(), int() | float() if limits := _RANGE.fullmatch(pattern):
            return float(limits[1]) <= value <= float(limits[2])
    return pattern == value


def _matches_in_any_order(patterns, values):
    """Tells whether each pattern can be paired with a different value that matches it."""
    assignments = {frozenset()}
    for pattern in patterns:
        indexes = [index for index, value in enumerate(values) if matches(pattern, value)]
        assignments = {used | {index} for used in assignments for index in indexes if index not in used}
    return bool(assignments)


def _chat_lines(reply):
    return [effect["text"] for effect in reply.get("effects", ()) if effect["type"] == "chat"]


def _is_offered(pattern, reply):
    """Tells whether the menu has an enabled entry whose command matches the pattern."""
    return any(matches(pattern, entry.get("command")) for entry in enabled_entries(reply["result"]["entries"]))


def _says(texts, reply):
    """Tells whether each text appears in the chat lines, or in the refusal's message."""
    lines = _chat_lines(reply) if reply["ok"] else [reply["error"]["message"]]
    return all(any(str(text) in line for line in lines) for text in texts)


def _hides(texts, reply):
    """Tells whether none of the texts appears in the result, the error or the chat lines."""
    sent = json.dumps([reply.get("result"), reply.get("error"), _chat_lines(reply)], ensure_ascii=False)
    return not any(str(text) in sent for text in texts)


def _apart(rows, reply):
    """Checks rows of `[a, b, minimum, maximum]` on the distance between a and b, each a token or a point."""

    def position(end):
        return end if isinstance(end, list) else reply["result"]["tokens"][end]["at"]

    return all(
        minimum - _TOLERANCE <= math.dist(position(a), position(b)) <= maximum + _TOLERANCE
        for a, b, minimum, maximum in rows
    )


CHECKS = {
    "refused": lambda code, reply: reply["error"]["code"] == code,
    "gives": lambda pattern, reply: matches(pattern, reply["result"]),
    "offers": lambda patterns, reply: all(_is_offered(pattern, reply) for pattern in patterns),
    "lacks": lambda patterns, reply: not any(_is_offered(pattern, reply) for pattern in patterns),
    "chat": lambda count, reply: len(_chat_lines(reply)) == count,
    "says": _says,
    "hides": _hides,
    "apart": _apart,
}

"""Reads the scenario files and judges replies by them.

A scenario has a `name`, optional `settings`, `users` and `tokens`, and `steps`. A step is a command that must
succeed, unless it has `refused: CODE`. Its other checks are the functions in `CHECKS`.
"""

import json
import math
import re
from pathlib import Path

import yaml

from tests.rules.game import enabled

_NEAR = 0.005
_SETS = {"zones", "members", "bystanders", "states", "offers", "blockers", "candidates", "tokens", "warnings"}


class _Plain(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """YAML 1.1 would read `on` as true and `4:2:3` as a number in base 60."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for _tag, _form in {"bool": "true|false", "null": "null|", "int": r"-?[0-9]+", "float": r"-?[0-9]+\.[0-9]+"}.items():
    _Plain.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_form})$"), None)


def scenarios():
    for file in sorted(Path(__file__).parent.glob("*.yaml")):
        for scenario in yaml.load(file.read_text("utf-8"), _Plain):
            yield f"{file.stem}: {scenario['name']}", scenario


def fits(pattern, value, key=None):
    """A mapping names only the keys that matter, and ABSENT forbids one. A list names all of its items."""
    match pattern, value:
        case dict(), dict():
            absent = {name for name in pattern if pattern[name] == "ABSENT"}
            present = pattern.keys() - absent
            return absent.isdisjoint(value) and all(n in value and fits(pattern[n], value[n], n) for n in present)
        case list(), list() if len(pattern) == len(value):
            return _pair_off(pattern, value) if key in _SETS else all(map(fits, pattern, value))
        case (bool(), _) | (_, bool()):
            return pattern is value
        case int() | float(), int() | float():
            return math.isclose(pattern, value, rel_tol=0, abs_tol=_NEAR)
    return pattern == value


def _pair_off(patterns, values):
    ways = {frozenset()}
    for pattern in patterns:
        places = [place for place, value in enumerate(values) if fits(pattern, value)]
        ways = {used | {place} for used in ways for place in places if place not in used}
    return bool(ways)


def _lines(reply):
    return [effect["text"] for effect in reply.get("effects", ()) if effect["type"] == "chat"]


def _is_offered(pattern, reply):
    return any(fits(pattern, entry.get("command")) for entry in enabled(reply["result"]["entries"]))


def _says(texts, reply):
    said = _lines(reply) if reply["ok"] else [reply["error"]["message"]]
    return all(any(str(text) in line for line in said) for text in texts)


def _hides(texts, reply):
    sent = json.dumps([reply.get("result"), reply.get("error"), _lines(reply)], ensure_ascii=False)
    return not any(str(text) in sent for text in texts)


def _apart(rows, reply):
    def spot(end):
        return end if isinstance(end, list) else reply["result"]["tokens"][end]["at"]

    return all(least - _NEAR <= math.dist(spot(a), spot(b)) <= most + _NEAR for a, b, least, most in rows)


CHECKS = {
    "refused": lambda code, reply: reply["error"]["code"] == code,
    "gives": lambda pattern, reply: fits(pattern, reply["result"]),
    "offers": lambda patterns, reply: all(_is_offered(pattern, reply) for pattern in patterns),
    "lacks": lambda patterns, reply: not any(_is_offered(pattern, reply) for pattern in patterns),
    "chat": lambda count, reply: len(_lines(reply)) == count,
    "says": _says,
    "hides": _hides,
    "apart": _apart,
}

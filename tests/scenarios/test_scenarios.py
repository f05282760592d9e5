"""Plays every YAML scenario in this folder. checker.py describes their format."""

import re

import pytest

from tests.rules.game import Game
from tests.support.schemas import assert_valid_reply

from .checker import CHECKS, matches, scenarios


@pytest.mark.parametrize("scenario", [pytest.param(scenario, id=name) for name, scenario in scenarios()])
def test_scenario(scenario):
    game = Game(**scenario.get("settings", {}))
    for user, role in scenario.get("users", {}).items():
        game.do("user", user=user, role=role)
    for token, facts in scenario.get("tokens", {}).items():
        game.do("token", token=token, **facts)
    for number, step in enumerate(scenario["steps"], 1):
        reply = game.send(step["do"], **{key: step[key] for key in step if key not in {"do", *CHECKS}})
        assert_valid_reply(reply, step["do"])
        assert reply["ok"] == ("refused" not in step), f"step {number}: {step}\n{reply}"
        texts = [
            reply.get("error", {}).get("message", ""),
            *(each.get("text", "") for each in reply.get("effects", ())),
        ]
        assert not re.search(r"None|\{\w+\}", " ".join(texts)), f"step {number}: a placeholder has no value\n{texts}"
        for check in step.keys() & CHECKS.keys():
            assert CHECKS[check](step[check], reply), f"step {number}, {check}: {step}\n{reply}"


@pytest.mark.parametrize(
    ("pattern", "value"),
    [
        ({"at": [0, 1]}, {"at": [1, 0]}),
        ({"members": ["a", "a"]}, {"members": ["a", "b"]}),
        ({"members": ["a"]}, {"members": ["a", "b"]}),
        ({"zone": None}, {}),
        ({"zone": "ABSENT"}, {"zone": None}),
        ({"over": True}, {"over": 1}),
        ({"walked_m": 1}, {"walked_m": 1.006}),
    ],
)
def test_the_checker_rejects_values_that_nearly_match(pattern, value):
    assert matches(value, value)
    assert not matches(pattern, value)

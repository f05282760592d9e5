import json

import pytest

from engagement_zones.rules.limits import LIMITS
from tests.server.test_roles import EXAMPLES
from tests.support.client import Pages, eventually, token
from tests.support.sidecar import Sidecar


def action(do, **keys):
    return "onAction", {"do": do, **keys}


def over(limit):
    return LIMITS[limit] + 1


@pytest.fixture
def refusal(gm):
    """Sends an event as text, and gives its error, having checked that the connection and the room are as they were."""

    def send(text):
        before = gm.do("save"), gm.latest()["number"]
        reply = gm.line.answer(gm.line.send_text(text))
        assert (gm.do("save"), gm.latest()["number"]) == before
        return reply["error"]

    return send


@pytest.mark.parametrize(
    ("event", "field"),
    [
        (("onTokenDrop", {"token": "a"}), "at"),
        (("onTokenDrop", {"token": "a", "at": [1, "2"]}), "at"),
        (("onTokenDrop", {"token": "a", "at": [1, 2], "id": 7}), "id"),
        (("onTokenDrop", {"token": "a", "at": [1, 2], "speed": 3}), "speed"),
        (("onContextMenu", {"token": None}), "token"),
        (("onRoomSettings", {"values": []}), "values"),
        (("onTableSync", {"tokens": [token("c", 1, 1), {"token": "d", "size": -1}]}), "tokens.1.size"),
        (("onTableSync", {"done": [1.5]}), "done.0"),
        (("onAction", {}), "do"),
        (("onAction", []), "message"),
        (("onAction",), "message"),
        (action("fly"), "do"),
        (action("tick", seconds=99), "do"),
        (action("user", user="u", online=False), "online"),
        (("enter", {"room": None, "secret": "short"}), "secret"),
        (("hello", {}), "protocol"),
        (("relay", {}), "channel"),
        *(((name, {}), "hook") for name in ("onNothing", "connect", "disconnect", "*", "no such", 7)),
        ((), "hook"),
    ],
    ids=str,
)
def test_a_malformed_message_names_the_field_and_changes_nothing(refusal, event, field):
    error = refusal(json.dumps(event))
    assert (error["code"], error["field"]) == ("bad_command", field)
    assert field in error["message"]


def test_broken_json_is_answered(refusal):
    assert "not JSON" in refusal('["onAction",{"do":')["message"]


@pytest.mark.parametrize("number", ["NaN", "Infinity", "-Infinity", "1e999"])
def test_a_number_that_is_not_finite_is_refused_wherever_it_is(refusal, number):
    assert refusal(f'["onTokenDrop",{{"token":"a","at":[{number},0]}}]')["field"] == "at"
    assert refusal(f'["onRoomSettings",{{"values":{{"ratio":{number}}}}}]')["field"] == "values"
    assert refusal(f'["onTableSync",{{"tokens":[{{"token":"a","sheet":{{"HP":{number}}}}}]}}]')["field"] == "tokens"


PAST_A_LIMIT = {
    "message_bytes": action("view", padding="x" * over("message_bytes")),
    "nesting": action("view", padding=json.loads("[" * over("nesting") + "]" * over("nesting"))),
    "tokens": ("onTableSync", {"tokens": [token(str(n), 0, 0) for n in range(over("tokens"))]}),
    "targets": action("line_of_fire", token="a", targets=["x"] * over("targets")),
    "corners": action("move", token="a", path=[[1, 1]] * over("corners")),
    "name_length": action("token", token="a", name="x" * over("name_length")),
    "text_length": action("token", token="a", sheet={"Notes": "x" * over("text_length")}),
    "sheet_fields": action("token", token="a", sheet=dict.fromkeys(range(over("sheet_fields")), 1)),
    "table_rows": action("settings", values={"distance_table": ",".join(f"r{n}:1" for n in range(over("table_rows")))}),
    "coordinate": action("drop", token="a", at=[over("coordinate"), 0]),
    "users": action("token", token="a", hidden_from=[str(n) for n in range(over("users"))]),
}


def test_these_tests_know_every_limit():
    # The number of rooms is tried without a socket, in test_rooms.py.
    assert {*PAST_A_LIMIT, "messages_per_second", "rooms"} == LIMITS.keys()


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it_and_the_connection_stays(refusal, limit):
    error = refusal(json.dumps(PAST_A_LIMIT[limit]))
    assert (error["code"], error["limit"]) == ("over_limit", limit)
    assert str(LIMITS[limit]) in error["message"]


def test_nesting_too_deep_for_the_parser_is_refused_alike(refusal):
    assert refusal('["onAction",' + "[" * 100_000 + "]" * 100_001)["limit"] == "nesting"


def test_a_flood_is_refused_by_name_and_holds_up_nobody_else(tmp_path):
    with Sidecar(tmp_path, "--rate", 2) as sidecar, Pages(sidecar) as pages:
        gm = pages.gm()
        player = pages.player(gm)
        numbers = [player.line.send(*action("view")) for _ in range(200)]
        errors = [reply["error"] for reply in map(player.line.answer, numbers) if not reply["ok"]]
        assert {error["limit"] for error in errors} == {"messages_per_second"}
        assert gm.view()["tokens"]
        eventually(lambda: player.attempt("view")["ok"])


@pytest.mark.parametrize(
    "odd", [None, True, -1, 0.5, 10**400, "", "\ud800", "\x00", [], [[]], {}], ids=lambda v: ascii(v)[:9]
)
def test_no_odd_value_in_any_field_is_an_internal_error(gm, odd):
    gm.do("declare", token="a", target="x")
    # Backwards, so that `hand_over` finds no new user to give the room to.
    for name, keys in reversed(EXAMPLES.items()):
        for key in keys:
            assert gm.attempt(name, **keys | {key: odd}).get("error", {}).get("code") != "internal", (name, key)
    for setting in gm.do("settings", values={})["values"]:
        assert gm.attempt("settings", values={setting: odd}).get("error", {}).get("code") != "internal", setting
    assert gm.view()["role"] == "gm"

"""Malformed, oversized and too frequent messages are refused clearly, and the connection stays usable."""

import json

import pytest

from engagement_zones.rules.limits import LIMITS
from tests.server.example_commands import EXAMPLES
from tests.support.client import Pages, eventually, token
from tests.support.sidecar import Sidecar


def action(do, **keys):
    return "onAction", {"do": do, **keys}


def one_over_limit(limit):
    return LIMITS[limit] + 1


@pytest.fixture
def refusal(gm):
    """A function that sends an event as text and returns its error. It also checks that the room is unchanged."""

    def send(text):
        before = gm.do("save"), gm.latest_update()["number"]
        reply = gm.connection.wait_for_reply(gm.connection.send_text(text))
        assert (gm.do("save"), gm.latest_update()["number"]) == before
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
    "message_bytes": action("view", padding="x" * one_over_limit("message_bytes")),
    "nesting": action("view", padding=json.loads("[" * one_over_limit("nesting") + "]" * one_over_limit("nesting"))),
    "tokens": ("onTableSync", {"tokens": [token(str(n), 0, 0) for n in range(one_over_limit("tokens"))]}),
    "list_items": ("onTableSync", {"done": [1] * one_over_limit("list_items")}),
    "targets": action("line_of_fire", token="a", targets=["x"] * one_over_limit("targets")),
    "corners": action("move", token="a", path=[[1, 1]] * one_over_limit("corners")),
    "wall_segments": action("walls", walls=[{"points": [[n, 0] for n in range(one_over_limit("wall_segments") + 1)]}]),
    "sight_points": action(
        "sights",
        sights={"p": [{"operation": "add", "shapes": [{"points": [[0, 0]] * one_over_limit("sight_points")}]}]},
    ),
    "name_length": action("token", token="a", name="x" * one_over_limit("name_length")),
    "text_length": action("token", token="a", sheet={"Notes": "x" * one_over_limit("text_length")}),
    "sheet_fields": action("token", token="a", sheet=dict.fromkeys(range(one_over_limit("sheet_fields")), 1)),
    "table_rows": action(
        "settings", values={"distance_table": ",".join(f"r{n}:1" for n in range(one_over_limit("table_rows")))}
    ),
    "coordinate": action("drop", token="a", at=[one_over_limit("coordinate"), 0]),
    "users": action("token", token="a", hidden_from=[str(n) for n in range(one_over_limit("users"))]),
}


def test_these_tests_cover_every_limit():
    # The number of rooms is tested without a socket, in tests/engine/test_rooms.py.
    # The heads in an area need a table that has them, in tests/rules/test_hits.py.
    assert {*PAST_A_LIMIT, "area_heads", "messages_per_second", "rooms"} == LIMITS.keys()


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it_and_the_connection_stays(refusal, limit):
    error = refusal(json.dumps(PAST_A_LIMIT[limit]))
    assert (error["code"], error["limit"]) == ("over_limit", limit)
    assert str(LIMITS[limit]) in error["message"]


def test_nesting_too_deep_for_the_parser_is_refused_as_over_the_limit(refusal):
    assert refusal('["onAction",' + "[" * 100_000 + "]" * 100_001)["limit"] == "nesting"


def test_too_many_messages_are_refused_with_the_limits_name_and_delay_nobody_else(tmp_path):
    with Sidecar(tmp_path, "--rate", 2) as sidecar, Pages(sidecar) as pages:
        gm = pages.gm()
        player = pages.player(gm)
        numbers = [player.connection.send(*action("view")) for _ in range(200)]
        errors = [reply["error"] for reply in map(player.connection.wait_for_reply, numbers) if not reply["ok"]]
        assert {error["limit"] for error in errors} == {"messages_per_second"}
        assert gm.view()["tokens"]
        eventually(lambda: player.attempt("view")["ok"])


@pytest.mark.parametrize(
    "odd_value", [None, True, -1, 0.5, 10**400, "", "\ud800", "\x00", [], [[]], {}], ids=lambda v: ascii(v)[:9]
)
def test_no_odd_value_in_any_field_is_an_internal_error(gm, odd_value):
    gm.do("declare", token="a", target="x")
    # In reverse order, so that `hand_over` runs before `user` has added somebody to hand the room to.
    for name, keys in reversed(EXAMPLES.items()):
        for key in keys:
            assert gm.attempt(name, **keys | {key: odd_value}).get("error", {}).get("code") != "internal", (name, key)
    for setting in gm.do("settings", values={})["values"]:
        assert gm.attempt("settings", values={setting: odd_value}).get("error", {}).get("code") != "internal", setting
    assert gm.view()["role"] == "gm"

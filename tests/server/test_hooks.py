"""What each hook does over a real socket, including the version handshake and retries."""

import json

from engagement_zones import __version__
from engagement_zones.protocol import PROTOCOL
from engagement_zones.protocol.panels import Menu, Panel
from tests.support.client import token
from tests.support.schemas import assert_matches_type


def test_a_drop_moves_the_token_for_everybody_and_offers_the_enemy_there(gm, player):
    assert player.call_ok("onTokenDrop", token="b", at=[25.5, 22]) == {"engage": ["y"], "onto": "y"}
    assert gm.view()["tokens"]["b"]["at"] == [25.5, 22]


def test_a_refused_drop_moves_the_picture_back(pages):
    gm = pages.gm(strict_move=True)
    gm.do("state", token="b", state="down", on=True)
    reply = pages.player(gm).call("onTokenDrop", token="b", at=[1, 1])
    assert reply["error"]["code"] == "down"
    assert [(each["token"], each["at"]) for each in gm.acknowledge_effects()] == [("b", [20, 20])]


def test_a_menu_entry_carries_a_command_that_works(gm, player):
    menus = player.call_ok("onContextMenu", token="a")["entries"]
    assert_matches_type(Menu, {"entries": menus})
    commands = [entry.get("command", {}) for menu in menus for entry in menu["entries"]]
    player.call_ok("onAction", **next(each for each in commands if each.get("do") == "declare"))
    assert sorted(gm.view()["zones"][0]["members"]) == ["a", "x"]


def test_the_settings_hook_gives_the_form_and_takes_values(gm, player):
    assert_matches_type(Panel, gm.call_ok("onRoomSettings"))
    assert gm.call_ok("onRoomSettings", values={"strict_move": True})["values"]["strict_move"] is True
    assert player.view()["strict"]
    assert gm.call("onRoomSettings", values={"ratio": 0})["error"]["setting"] == "ratio"


def test_outside_a_room_only_the_settings_form_is_available(pages):
    outsider = pages.guest()
    assert outsider.call_ok("onRoomSettings")["items"]
    assert outsider.refusal("view")["code"] == "no_room"
    assert outsider.call("onTableSync", tokens=[])["error"]["code"] == "no_room"


def test_a_sync_adds_changes_and_removes_tokens(gm, player):
    gm.sync(tokens=[token("c", 1, 2), {"token": "a", "size": 2}], removed=["b"], table={"width": 40, "height": 40})
    tokens = player.view()["tokens"]
    assert (sorted(tokens), tokens["a"]["size"]) == (["a", "c", "x", "y"], 2)
    gm.sync(present=["c"])
    assert list(player.view()["tokens"]) == ["c"]


def test_a_sync_that_says_nothing_new_makes_no_update(gm):
    report = {"tokens": [token("a", 10.5, 10, buffs=["Haste"])], "table": {"width": 40, "height": 40}}
    gm.sync(**report)
    number = gm.latest_update()["number"]
    gm.sync(**report)
    assert gm.latest_update()["number"] == number


def test_one_refused_token_does_not_block_the_rest_of_a_sync(gm):
    reply = gm.call("onTableSync", tokens=[{"token": "nowhere"}, token("c", 1, 1)])
    assert reply["error"]["field"] == "at"
    assert "c" in gm.view()["tokens"]


def test_a_hundred_monsters_with_long_notes_arrive_in_one_sync(gm, player):
    sheet = {"Speed": 30, "Notes": "竜" * 4000}
    monsters = [token(f"m{n}", n % 10, 30 + n // 10, npc=True, sheet=sheet) for n in range(100)]
    text = json.dumps(["onTableSync", {"tokens": monsters}], ensure_ascii=False)
    assert gm.connection.wait_for_reply(gm.connection.send_text(text))["ok"]
    assert len(player.view()["tokens"]) == 104
    gm.do("restore", **gm.do("save"))
    assert len(player.view()["tokens"]) == 104


def test_the_handshake_says_who_must_update(pages):
    user = pages.guest()
    assert user.call_ok("hello", protocol=PROTOCOL)["version"] == __version__
    older = user.call("hello", protocol=PROTOCOL - 1, language="en")["error"]
    newer = user.call("hello", protocol=PROTOCOL + 1, language="en", novelty=1)["error"]
    assert older["code"] == newer["code"] == "version"
    assert older["message"].startswith("The shim is older")
    assert newer["message"].startswith("The GM's extension or sidecar is older")


def test_a_retry_gets_the_same_reply_and_changes_nothing(pages, gm):
    gm.do("declare", token="a", target="x")
    gm.do("state", token="b", state="down", on=True)
    first = gm.attempt("undo", id="once")
    view = gm.view()
    assert gm.attempt("undo", id="once") == pages.another_page(gm).attempt("undo", id="once") == first
    assert gm.view() == view
    assert view["zones"]


def test_two_users_may_choose_the_same_command_id(gm, player):
    gm.do("state", token="a", state="down", on=True, id="1")
    player.do("state", token="b", state="down", on=True, id="1")
    assert gm.view()["tokens"]["b"]["states"] == ["down"]

"""What GMs, players and spectators may do, how roles change, and how a GM recovers their role."""

import pytest

from engagement_zones.commands import permissions
from engagement_zones.commands.base import COMMANDS, Change
from tests.server.example_commands import EXAMPLES, TOKEN_AND_TARGET
from tests.support.client import eventually, get, token
from tests.support.sidecar import post

# Written out, so that a mistake in a declaration does not also change its test.
FOR_GMS = [
    *("settings", "import_settings", "user", "hand_over", "token", "roster", "remove", "table", "restore", "turn"),
    *("decide", "cancel", "next_turn", "stop_turns", "turn_order", "place", "announce", "shape", "capacity"),
    *("dissolve", "end_fight", "undo", "redo", "save", "rerun_move", "dismiss_ambushes", "transfer_tokens"),
    *("move_out", "preset", "confirm_sides", "start_turns", "next_side", "pick_opponent"),
    *("walls", "sights", "wall_menu", "setting_cell", "setting_row"),
]
CHANGES = sorted(name for name, command in COMMANDS["socket"].items() if issubclass(command, Change))


def examples(gm):
    """Returns `EXAMPLES`, with a real save as the keys of `restore`."""
    return EXAMPLES | {"restore": gm.do("save")}


def test_these_tests_cover_every_command():
    assert EXAMPLES.keys() == COMMANDS["socket"].keys() | COMMANDS["replay"].keys()
    assert {name for name in CHANGES if COMMANDS["socket"][name].permission is not permissions.PLAYERS} <= set(FOR_GMS)


@pytest.mark.parametrize(("role", "forbidden"), [("player", FOR_GMS), ("spectator", FOR_GMS + CHANGES)])
def test_what_a_role_may_not_do_is_refused_and_changes_nothing(pages, gm, role, forbidden):
    gm.do("declare", **TOKEN_AND_TARGET)
    user, keys = getattr(pages, role)(gm), examples(gm)
    before = gm.do("save"), gm.latest_update()["number"]
    assert {name: user.refusal(name, **keys[name])["code"] for name in forbidden} == dict.fromkeys(
        forbidden, "not_allowed"
    )
    assert not user.do("panel", panel="roster")["items"]
    assert (gm.do("save"), gm.latest_update()["number"]) == before


@pytest.mark.parametrize(("do", "key"), [("restore", "save"), ("import_settings", "file")])
def test_keys_are_checked_before_the_permission_and_files_are_decoded_after_it(gm, player, do, key):
    assert player.refusal(do, **{key: 7})["code"] == "bad_command"
    assert player.refusal(do, **{key: "ez1:AAAA"})["code"] == "not_allowed"
    assert gm.refusal(do, **{key: "ez1:AAAA"})["code"] == f"bad_{key}"


def test_no_command_reaches_another_room(pages, gm):
    gm.do("declare", **TOKEN_AND_TARGET)
    before = gm.do("save"), gm.latest_update()["number"]
    stranger = pages.gm(tokens=[])
    for name, keys in examples(stranger).items():
        assert stranger.refusal(name, **keys, room=gm.room)["code"] == "bad_command"
        assert stranger.refusal(name, **keys, by=gm.id)["code"] == "bad_command"
        if {"token", "tokens", "zone"} & keys.keys():
            assert not stranger.attempt(name, **keys)["ok"], name
        elif name not in ("hand_over", "reclaim"):
            stranger.attempt(name, **keys)
    assert (gm.do("save"), gm.latest_update()["number"]) == before


def test_the_creator_of_a_room_is_its_gm_and_a_player_elsewhere(pages, gm, player):
    assert (gm.view()["role"], player.view()["role"]) == ("gm", "player")
    other = pages.gm()
    assert other.room != gm.room
    assert other.enter(gm.room).view()["role"] == "player"


def test_a_role_that_a_shim_claims_is_not_granted(pages, gm):
    user = pages.guest()
    assert user.call("enter", room=gm.room, secret=user.secret, role="gm")["error"]["field"] == "role"
    # Everybody may learn the GM's id, so it must be useless as a secret.
    assert pages.guest(secret=gm.id).enter(gm.room).view()["role"] == "player"


def test_a_room_that_does_not_exist_is_not_created_and_the_user_stays_where_they_were(gm):
    assert gm.call("enter", room="r" * 24, secret=gm.secret)["error"]["code"] == "unknown_room"
    assert gm.view()["role"] == "gm"


def test_a_user_who_exits_gets_no_more_updates(gm, player):
    player.call_ok("exit")
    number = player.latest_update()["number"]
    gm.do("declare", **TOKEN_AND_TARGET)
    assert player.latest_update()["number"] == number
    assert player.refusal("view")["code"] == "no_room"


def test_handing_over_swaps_the_roles_and_changes_the_leader(gm, player):
    gm.do("hand_over", user=player.id)
    assert (gm.view()["role"], gm.latest_update()["chosen"]) == ("player", False)
    assert (player.view()["role"], player.latest_update()["chosen"]) == ("gm", True)
    assert player.refusal("user", user=player.id, role="player")["code"] == "last_gm"


def test_a_recovery_link_makes_its_requester_a_gm_and_works_once(sidecar, pages, gm, player):
    other_player = pages.player(gm)
    player.do("reclaim")
    path = sidecar.says(rf'"Pat".*(/gm/{gm.room}/\S+)')[1]
    assert path.split("/")[-1] not in "".join(player.connection.received)
    assert get(sidecar.port, path + "x")[0] == post(sidecar.port, path + "x") == 404
    # A chat app's preview of the link does this.
    assert get(sidecar.port, path)[0] == get(sidecar.port, path)[0] == 200
    assert player.view()["role"] == "player"
    assert post(sidecar.port, path) == 200
    assert [user.view()["role"] for user in (player, other_player)] == ["gm", "player"]
    gm.do("user", user=player.id, role="player")
    assert get(sidecar.port, path)[0] == post(sidecar.port, path) == 404
    assert player.view()["role"] == "player"


def test_repeated_requests_for_a_recovery_link_do_not_flood_the_console(sidecar, pages, gm, player):
    for _ in range(20):
        player.do("reclaim")
    pages.player(gm, name="Last\x1b[2J").do("reclaim")
    sidecar.says(r'"Last\[2J"')
    assert sum(gm.room in line for line in sidecar.output) < 5


def test_the_console_shows_no_secret(sidecar, pages, gm, player):
    player.call("enter", room=gm.room + "!", secret=player.secret)
    player.connection.call("nonsense", {"secret": player.secret})
    get(sidecar.port, f"/gm/{gm.room}/wrong")
    gm.sync(tokens=[token("c", 1, 1)])
    gm.close()
    eventually(lambda: player.latest_update()["chosen"])
    # Console lines arrive in order, so once this marker appears, all earlier output has been read.
    pages.player(pages.gm(), name="Marker").do("reclaim")
    sidecar.says("Marker")
    assert not [secret for secret in (gm.secret, player.secret, gm.room) if secret in "".join(sidecar.output)]

"""Numbering of tokens with the same name, the GM's overrides, removed and copied tokens, owners and roles."""

import pytest

from engagement_zones.commands.base import COMMANDS

from .game import Game


def suffixes(game, by="gm"):
    """Returns the number, such as ①, that this user sees after each token's name."""
    return {key: token["suffix"] for key, token in game.view(by)["tokens"].items()}


def goblins(*ids):
    """Returns a game with a player p1 and these tokens, all with the same name."""
    game = Game()
    game.do("user", user="p1")
    for each in ids:
        game.add(each, name="ゴブリン")
    return game


def test_a_name_gets_numbers_once_two_tokens_share_it_in_full_or_half_width():
    game = goblins("x").add("a", name="アリス")
    assert suffixes(game) == {"x": "", "a": ""}
    game.add("y", name="ｺﾞﾌﾞﾘﾝ")
    assert suffixes(game) == {"x": "①", "a": "", "y": "②"}
    assert "ｺﾞﾌﾞﾘﾝ②" in game.chat("declare", token="a", target="y")[0]


def test_a_number_stays_until_its_token_is_renamed():
    game = goblins("x", "y", "z")
    game.do("remove", token="x")
    game.do("token", token="z", name="ゴブリン")
    assert suffixes(game) == {"y": "②", "z": "③"}
    game.do("token", token="y", name="族長")
    assert suffixes(game.add("w", name="ゴブリン")) == {"y": "", "z": "③", "w": "④"}


def test_numbers_continue_in_brackets_after_the_last_circled_one():
    assert list(suffixes(goblins(*(f"x{n}" for n in range(21)))).values())[-2:] == ["⑳", "(21)"]


def test_a_hidden_token_leaves_no_gap_in_the_numbers_and_is_numbered_when_revealed():
    game = goblins("x").add("y", name="ゴブリン", hidden_from="all")
    assert suffixes(game, "p1") == {"x": ""}
    assert suffixes(game)["y"] == "#y"
    game.add("z", name="ゴブリン").do("roster", tokens=["y"], hidden_from=[])
    assert suffixes(game, "p1") == {"x": "①", "z": "②", "y": "③"}


def test_an_override_replaces_the_value_from_the_sheet_until_it_is_cleared():
    game = Game(heads_field="人数").add("x", sheet={"人数": 3, "移動": 9}).add("y")

    def heads_and_allowance():
        return game.token("x")["heads"], game.do("plan", token="x", path=[[1, 0]])["allowance_m"]

    game.do("roster", tokens=["x", "y"], heads="５", movement_m="０m")
    game.do("token", token="x", sheet={"人数": 4, "移動": 8})
    assert (*heads_and_allowance(), game.token("y")["heads"]) == (5, 0, 5)
    game.do("roster", tokens=["x"], heads=" ", movement_m=None)
    assert heads_and_allowance() == (4, 8)


@pytest.mark.parametrize("keys", [{"heads": 0}, {"heads": "many"}, {"movement_m": -1}, {"heads": True}])
def test_an_invalid_override_is_refused_and_its_field_is_named(keys):
    error = Game().add("x").refusal("roster", tokens=["x"], **keys)
    assert (error["code"], error["field"]) == ("bad_command", *keys)


def test_taking_many_tokens_out_of_play_is_one_undo_step_and_changing_their_side_is_not_a_step():
    game = goblins("x", "y")
    assert len(game.chat("roster", tokens=["x", "y"], out_of_play=True)) == 2
    game.do("roster", tokens=["x", "y"], npc=False, party=None)
    game.do("undo")
    assert [(each.out_of_play, each.npc, each.party) for each in game.table.tokens.values()] == [(False, False, "")] * 2
    assert game.refusal("undo")["code"] == "nothing_to_undo"


def test_a_removed_token_returns_with_its_side_owner_and_number_but_no_zone():
    game = goblins("x", "y").add("a")
    game.do("token", token="y", owner="p1")
    game.do("declare", token="a", target="x")
    game.do("declare", token="a", target="y")
    game.do("remove", token="y", keep=True)
    game.add("z", name="ゴブリン").do("token", token="y", at=[1, 0], start={"npc": False})
    returned = game.table.tokens["y"]
    assert (returned.npc, returned.owner, returned.zone, returned.at) == (True, "p1", None, (1, 0))
    assert game.table.removed_tokens == {}
    assert suffixes(game) == {"x": "①", "a": "", "z": "③", "y": "②"}


def test_a_deleted_token_is_forgotten():
    game = goblins("x")
    game.do("remove", token="x")
    assert game.refusal("token", token="x")["field"] == "at"
    game.do("token", token="x", at=[0, 0], start={"party": "赤"})
    assert (game.table.tokens["x"].npc, game.table.tokens["x"].party) == (False, "赤")


def test_a_copy_has_the_roster_values_of_its_original_but_not_its_zone_or_states():
    game = goblins().add("a").add("x", party="青", owner="p1", hidden_from="all", heads=2)
    game.do("declare", token="a", target="x")
    game.do("state", token="x", state="invisible", on=True)
    game.do("token", token="copy", at=[1, 1], copy_of="x")
    copy = game.table.tokens["copy"]
    assert (copy.npc, copy.party, copy.owner, copy.hidden_from, copy.heads) == (True, "青", "p1", "all", 2)
    assert (copy.zone, copy.states) == (None, frozenset())


def test_a_player_claims_only_an_unowned_token_and_only_for_themselves():
    game = goblins("x")
    game.do("user", user="p2")
    assert game.refusal("token", by="p1", token="x", owner="p2")["code"] == "not_allowed"
    game.do("token", by="p1", token="x", owner="p1")
    for keys in ({"owner": "p2"}, {"owner": None}, {"hidden_from": "all"}, {"heads": 9}, {"at": [9, 9]}):
        assert game.refusal("token", by="p2", token="x", **keys)["code"] == "not_allowed"
    game.do("token", by="p1", token="x", owner=None)
    assert game.table.tokens["x"].owner is None


def test_a_room_never_loses_its_last_gm():
    game = goblins()
    assert game.refusal("user", user="gm", role="player")["code"] == "last_gm"
    assert {game.refusal("hand_over", user=user)["code"] for user in ("gm", "nobody")} == {"unknown_user"}
    game.do("hand_over", user="p1")
    assert (game.view("gm")["role"], game.view("p1")["role"]) == ("player", "gm")


_FRONT_TOKENS = {"token": "a", "opposing": "x"}
GM_COMMANDS = {
    **{do: {} for do in ("decide", "cancel", "stop_turns", "end_fight", "undo", "redo", "save")},
    "settings": {"values": {}},
    "user": {"user": "p1", "role": "gm"},
    "hand_over": {"user": "p1"},
    "roster": {"tokens": ["a"]},
    "remove": {"token": "a"},
    "table": {"width": 1, "height": 1},
    "turn": {"round": 1},
    "next_turn": {"round": 0},
    "turn_order": {"token": "a", "before": None},
    "place": {**_FRONT_TOKENS, "distance_m": 1, "bearing": 0},
    "announce": _FRONT_TOKENS,
    "tick": {"seconds": 1},
    "shape": {"zone": 1, "shape": "square"},
    "capacity": {"zone": 1, "capacity": 2},
    "dissolve": {"zone": 1},
}


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_gm_commands_are_refused_for_other_roles(role):
    game = Game().add("a").add("x")
    game.do("user", user="p1", role=role)
    commands = {**GM_COMMANDS, "restore": game.do("save")}
    assert commands.keys() <= COMMANDS["replay"].keys()
    assert {do for do in commands if game.refusal(do, by="p1", **commands[do])["code"] != "not_allowed"} == set()


def test_a_copy_of_a_removed_token_has_its_side_and_stays_hidden():
    game = goblins().add("x", hidden_from="all")
    game.do("remove", token="x", keep=True)
    game.do("token", token="copy", at=[1, 1], copy_of="x")
    assert game.table.tokens["copy"].npc
    assert game.view("p1")["tokens"] == {}


def test_a_player_claims_a_token_whose_owner_was_a_user_of_another_sidecar():
    game = goblins().add("a", owner="elsewhere").add("b", owner="gm")
    game.do("token", by="p1", token="a", owner="p1")
    assert game.refusal("token", by="p1", token="b", owner="p1")["code"] == "not_allowed"

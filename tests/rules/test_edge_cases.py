"""Edge cases of the rules that no scenario covers."""

import math

import pytest

from .game import Game


def game_with_zone(**settings):
    """Returns a game with a player p1, in which a and x are the members of zone 1."""
    game = Game(**settings).add("a", name="A").add("x", name="X")
    game.do("user", user="p1")
    game.do("declare", token="a", target="x")
    return game


@pytest.mark.parametrize(
    ("values", "quoted"),
    [
        ({"colour": 1}, "colour"),
        ({"heads_field": 3}, "「3」"),
        ({"enabled": "maybe"}, "「maybe」"),
        ({"sides": "teams"}, "npc、party"),
        ({"ratio": 0}, "0より大きい"),
        ({"interrupt_seconds": 601}, "1〜600"),
        ({"distance_table": "森:5,:3"}, "2行目「:3」：名前がありません"),
    ],
)
def test_a_refused_setting_is_named_with_what_is_wrong(values, quoted):
    error = Game().refusal("settings", values=values)
    assert (error["code"], error["setting"]) == ("bad_setting", *values)
    assert quoted in error["message"]


def test_a_table_with_too_many_rows_is_named():
    assert Game().refusal("settings", values={"distance_table": "森:1," * 201})["setting"] == "distance_table"


def test_a_cell_distance_may_be_written_in_the_unit_that_the_same_change_sets():
    game = Game()
    game.do("settings", values={"cell_distance": "5ft", "cell_unit": "ft"})
    assert game.view()["metres_per_cell"] == pytest.approx(1.524)


def test_a_player_sets_sides_and_a_spectator_does_not():
    game = game_with_zone().add("b", [9, 9])
    game.do("user", user="s1", role="spectator")
    game.do("token", by="p1", token="b", npc=True, party="盗賊")
    assert game.refusal("token", by="s1", token="b", npc=False)["code"] == "not_allowed"


def test_a_removed_token_returns_at_its_new_position_with_no_zone_hold_or_notice():
    game = game_with_zone(strict_move=True).add("b").add("y")
    game.do("join", token="b")
    game.do("grab", token="x", target="b")
    game.do("notice", token="b", on=True)
    game.do("remove", token="b", keep=True)
    game.do("token", token="b", at=[0.5, 0])
    returned = game.token("b")
    assert (returned["at"], returned["zone"], returned["held_by"], returned["notice"]) == ([0.5, 0], None, None, False)


def test_zone_numbers_continue_from_those_of_a_loaded_save():
    game = game_with_zone()
    game.do("dissolve", zone=1)
    other = Game()
    other.do("restore", save=game.do("save")["save"])
    other.do("declare", token="a", target="x")
    assert other.token("a")["zone"] == 2


@pytest.mark.parametrize("absent", ["a", "b"])
@pytest.mark.parametrize(("command", "other"), [("ride", "mount"), ("pick", "target"), ("declare", "target")])
def test_neither_token_of_a_command_may_be_out_of_play(command, other, absent):
    game = Game().add("a").add("b")
    suffix = {"a": "①", "b": "②"}[absent]
    assert game.chat("roster", tokens=[absent], out_of_play=True) == [f"◆名前のないコマ{suffix}を場から外しました。"]
    assert game.refusal(command, token="a", **{other: "b"})["code"] == "out_of_play"


def test_front_tokens_in_one_group_cannot_be_placed_apart():
    game = game_with_zone()
    game.do("grab", token="x", target="a")
    error = game.refusal("place", token="a", opposing="x", distance_m=5, bearing=0)
    assert (error["code"], error["message"][:9]) == ("already_held", "AとXは一緒に動く")


def test_the_refusal_of_a_restrained_token_says_whether_it_has_given_notice_and_chat_reports_it_once():
    game = game_with_zone(strict_move=True)
    game.do("turn", round=1, token="a")
    assert "を選ぶと" in game.refusal("move", token="a", path=[[9, 0]])["message"]
    assert game.chat("notice", token="a", on=False) == []
    assert len(game.chat("notice", token="a", on=True)) == 1
    assert game.chat("notice", token="a", on=True) == []
    assert "予告は済んでいる" in game.refusal("move", token="a", path=[[9, 0]])["message"]


def test_a_token_that_walks_out_of_a_zone_is_offered_the_enemy_at_its_destination():
    game = game_with_zone().add("y", [9, 0])
    assert game.do("move", token="a", path=[[9, 0]])["engage"] == ["y"]


def test_a_free_drop_reports_a_released_captive_in_chat_but_not_a_dismounted_rider():
    game = Game().add("a", name="A").add("b", name="B").add("x", name="X")
    game.do("ride", token="b", mount="a")
    assert game.chat("drop", token="b", at=[5, 5]) == []
    game.do("grab", token="x", target="a")
    assert game.chat("drop", token="a", at=[9, 0]) == ["◆XがAを放しました。"]


@pytest.mark.parametrize(("ghost", "places"), [(True, 1), (False, 0)])
def test_a_ruled_drop_moves_the_picture_only_if_the_host_has_not(ghost, places):
    game = Game(strict_move=True).add("a")
    assert len(game.send("drop", token="a", at=[3, 0], ghost=ghost)["effects"]) == places


def test_a_step_can_be_undone_again_after_it_was_redone():
    game = game_with_zone()
    for command, zone in ("undo", None), ("redo", 1), ("undo", None), ("redo", 1):
        game.do(command)
        assert game.token("a")["zone"] == zone
    assert game.refusal("redo")["code"] == "nothing_to_redo"


def test_the_side_that_stood_on_the_left_is_laid_out_on_the_left():
    for start in -0.5, 0.5:
        game = Game().add("a", [start, 0]).add("x", [0, 0.1])
        game.do("declare", token="a", target="x")
        assert game.token("a")["at"][0] * start > 0


def test_a_member_is_not_laid_out_on_one_that_cannot_move():
    game = game_with_zone()
    game.do("state", token="a", state="immobile", on=True)
    game.add("y").do("join", token="y")
    (fixed, *others) = (game.token(each)["at"] for each in "axy")
    assert all(math.dist(fixed, each) > 0.7 for each in others)


def test_the_planner_names_the_zone_that_is_shut():
    game = game_with_zone(strict_move=True).add("b", [9, 0])
    game.do("capacity", zone=1, capacity=2)
    assert "交戦エリア1は定員を超える" in str(game.panel("planner", token="b", path=[[0, 0]]))
    assert "2〜20" in game.refusal("capacity", zone=1, capacity=1)["message"]

"""Tokens with no hit points, the ability that mattered to a shot, random opponents and area effects (L7, L8)."""

import pytest

from engagement_zones.rules.presets import PRESETS

from .game import NamedGame

PARTS = {"HP(胴体)": 30, "HP(翼1)": 20, "HP(翼2)": 20}


@pytest.fixture
def game():
    game = NamedGame(**PRESETS["sword_world_2_5"])
    for user in "pq":
        game.do("user", user=user)
    return game.add("a", [0, 0], owner="p").add("x", [10, 0])


def test_the_owner_and_the_gm_are_offered_to_mark_a_token_with_no_hit_points(game):
    game.add("a", sheet={"HP": "-3"})
    assert ["fallen" in game.prompts(user) for user in ("gm", "p", "q")] == [True, True, False]
    game.press("fallen", "戦闘不能にする", "p")
    assert game.token("a")["states"] == ["down"]
    assert "fallen" not in game.prompts()


def test_a_monster_falls_only_when_all_its_parts_have_and_players_are_not_told(game):
    game.add("x", sheet=PARTS | {"HP(胴体)": 0})
    assert "fallen" not in game.prompts()
    game.add("x", sheet=dict.fromkeys(PARTS, 0))
    assert "fallen" in game.prompts()
    assert "fallen" not in str(game.view("p")["prompts"])


def test_a_line_names_an_ability_only_where_it_has_made_a_difference(game):
    game.add("a", sheet={"特技": "鷹の目、ターゲッティング"}).add("b", [10, 0]).add("y", [5, 0]).add("z", [0, 9])
    game.do("declare", token="b", target="x")
    into_melee, clear = game.do("line_of_fire", token="a", targets=["x", "z"])["lines"]
    assert (into_melee["cover_ignored_by"], into_melee["stray_prevented_by"]) == ("鷹の目", "ターゲッティング")
    assert not {"cover_ignored_by", "stray_prevented_by"} & clear.keys()
    assert "「ターゲッティング」があるので" in game.refusal("pick", token="a", target="x")["message"]


def test_aiming_at_a_token_opens_the_line_of_the_users_own_token(game):
    assert game.do("panel", by="p", panel="line_of_fire", aimed_at=["x"])["title"].endswith("a")
    assert game.do("panel", by="q", panel="line_of_fire", aimed_at=["x"])["items"] == []


def test_a_monsters_random_opponent_is_one_of_the_enemies_in_its_melee(game):
    for token in "abc":
        game.add(token, [10, 0])
    game.add("y", [10, 0])
    for token, target in ("a", "x"), ("b", "x"), ("y", "a"):
        game.do("declare", token=token, target=target)
    assert game.chat("pick_opponent", token="x")[0].startswith("choice[a,b]")


def test_an_area_hits_every_part_and_tells_chat(game):
    game.add("y", [11, 0], sheet=PARTS).add("z", [14, 0])
    [line] = game.chat("area", by="p", token="a", at=[10, 0], radius_m=3, max_targets=5)
    assert line == "◆aの範囲効果（半径3m）：x、y（胴体、翼1、翼2）"
    assert [shape["style"] for shape in game.view("q")["shapes"]] == ["range", "dot", "caught", "caught"]


def test_lots_are_drawn_among_the_parts_when_there_are_too_many(game):
    game.add("y", [11, 0], sheet=PARTS)
    draws = [game.do("area", token="a", at=[10, 0], radius_m=3, max_targets=2)["hits"] for _ in range(60)]
    assert {tuple(sorted(hits.items())) for hits in draws} == {(("x", 1), ("y", 1)), (("y", 2),)}


def test_a_centre_out_of_range_is_refused_with_both_lengths(game):
    error = game.refusal("area", token="a", at=[30.5, 0], radius_m=3, range_m=30)
    assert error["message"] == "中心まで30.5mあり、射程30mの外です。"


def test_a_hidden_token_takes_no_lot_and_only_the_gm_is_told_of_it(game):
    game.add("y", [11, 0], hidden_from="all")
    assert game.do("area", by="p", token="a", at=[10, 0], radius_m=3, max_targets=1)["hits"] == {"x": 1}
    assert ["hidden_in_area" in game.prompts(user) for user in ("gm", "p")] == [True, False]


@pytest.mark.parametrize("typed", [{"radius": "大"}, {"range": "-1"}, {"max_targets": "0"}, {"max_targets": "2.5"}])
def test_a_slip_in_the_areas_fields_is_explained_and_nothing_can_be_cast(game, typed):
    labels = game.labels("area", token="a", pointer=[10, 0], **typed)
    assert labels[0].startswith("射程と半径には")
    assert "決定する" not in labels


def test_the_areas_fields_read_text_as_people_type_it(game):
    typed = {"range": "３０ｍ", "radius": " 3メートル", "max_targets": "５体"}
    assert game.press("area", "決定する", token="a", pointer=[10, 0], **typed) == ["◆aの範囲効果（半径3m）：x"]


def test_an_area_with_too_many_heads_to_draw_lots_for_is_refused():
    game = NamedGame().add("a").add("x", [5, 0], heads=1001)
    assert game.refusal("area", token="a", at=[5, 0], radius_m=1)["limit"] == "area_heads"

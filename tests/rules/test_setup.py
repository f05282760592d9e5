"""Getting a room ready: the presets, the guessed sides, what the roster says of a sheet, and formations (T17, P5)."""

import math

import pytest

from engagement_zones.rules.presets import PRESETS

from .game import NamedGame, enabled_entries


def arrive(game, token, placed_by="", **sheet):
    """Reports a new token as a shim does, without a side."""
    game.do("token", token=token, at=[len(game.table.tokens) * 3, 0], placed_by=placed_by, sheet=sheet)


def roster_cells(game):
    return {item["label"]: item for item in enabled_entries(game.panel("roster")["items"])}


def test_the_presets_are_offered_until_one_is_chosen_or_play_begins():
    game = NamedGame().add("a").add("x")
    game.do("user", user="p")
    assert ("presets" in game.prompts(), "presets" in game.prompts("p")) == (True, False)
    played = game.fork()
    played.do("declare", token="a", target="x")
    assert "presets" not in played.prompts()
    game.press("presets", "ソード・ワールド2.5（熟練戦闘）")
    assert game.prompts().keys() == {"tracker"}
    assert game.view()["menus"][0] == "乱戦エリア"


def test_sides_and_owners_are_guessed_and_confirmed_at_once():
    game = NamedGame()
    game.do("user", user="p", name="ミナ")
    game.do("user", user="q", name="Ren")
    arrive(game, "horse", "ミナ", 特殊能力="")
    arrive(game, "priest", 敏捷度=12, PL="ＲＥＮ")
    arrive(game, "wyvern", HP1=30, HP2=20, 敏捷度=9)
    arrive(game, "goblin", HP=16)
    assert not any(token.npc for token in game.table.tokens.values())
    game.press("sides", "この陣営で確定")
    tokens = [(token.npc, token.owner) for token in game.table.tokens.values()]
    assert tokens == [(False, "p"), (False, "q"), (True, None), (True, None)]
    assert "sides" not in game.prompts()


def test_the_gm_corrects_a_guess_before_confirming():
    game = NamedGame()
    arrive(game, "guard", HP=16)
    game.press("sides", "この陣営で確定", flipped=["guard"])
    assert not game.table.tokens["guard"].npc


def test_a_token_that_was_given_a_side_is_not_asked_about_and_nor_is_its_copy():
    game = NamedGame()
    arrive(game, "goblin", HP=16)
    game.do("token", token="goblin", npc=True)
    game.do("token", token="copy", at=[5, 5], placed_by="GM", copy_of="goblin")
    assert "sides" not in game.prompts()


def test_a_player_without_a_token_is_asked_which_is_theirs():
    game = NamedGame(turn_style="sides").add("a").add("b").add("x")
    game.do("user", user="p")
    assert game.labels("claim", "p")[:2] == ["a", "b"]
    game.press("claim", "b", "p")
    assert game.table.tokens["b"].owner == "p"
    assert "claim" not in game.prompts("p")


def test_a_character_that_another_player_takes_keeps_its_place_among_the_buttons():
    game = NamedGame(turn_style="sides").add("a").add("b").add("x")
    game.do("user", user="p")
    game.do("user", user="q")
    game.press("claim", "a", "q")
    buttons = game.panel("claim", "p")["items"][0]["items"]
    assert [(each["label"], "why" in each) for each in buttons] == [("a", True), ("b", False)]


def test_the_roster_says_what_was_read_from_where_and_what_could_not_be():
    game = NamedGame(**PRESETS["sword_world_2_5"])
    game.add("a", sheet={"敏捷度": "(17+{敏捷B})"}, palette="//敏捷B=2\n《鷹の目》")
    game.add("x", sheet={"HP1": 9, "HP2": 9, "移動速度": "はやい"}).add("y")
    cells = roster_cells(game)
    assert (cells["a 移動力(m)"]["placeholder"], cells["a 移動力(m)"]["note"]) == ("19", "敏捷度")
    assert (cells["a 鷹の目"]["checked"], cells["a 鷹の目"]["note"]) == (True, "チャットパレット")
    assert cells["x 部位数"]["note"] == "HP1など2欄"
    assert cells["x 移動力(m)"]["note"] == "⚠ 移動速度「はやい」は読めません"
    assert cells["y 移動力(m)"]["note"] == "⚠ 項目なし"


@pytest.mark.parametrize("sheet", [{}, {"特技": "ターゲティング"}])
def test_an_abilitys_box_overrides_the_sheet_and_a_second_click_leaves_it_to_the_sheet_again(sheet):
    game = NamedGame(**PRESETS["sword_world_2_5"]).add("a", sheet=sheet)
    for is_ticked in (not sheet, bool(sheet)):
        game.press("roster", "a ターゲッティング")
        assert roster_cells(game)["a ターゲッティング"]["checked"] == is_ticked
    assert game.table.tokens["a"].abilities == ()


def test_placement_defaults_to_the_direction_in_which_the_enemy_stands():
    game = NamedGame().add("a", [10, 10]).add("x", [13, 14])
    game.press("placement", "配置する", token="a", distance="10")
    assert game.token("x")["at"] == pytest.approx([16, 18], abs=0.05)


@pytest.mark.parametrize("bearing", [0, 30, 270])
def test_a_line_has_everybody_on_it_with_the_back_rank_behind_its_leader(bearing):
    game = NamedGame().add("a", [30, 30]).add("b").add("c").add("x", [5, 5]).add("y", [5, 9])
    formation = {"back_rank": ["c", "y"], "back_rank_m": 5, "in_line": True}
    game.do("place", token="a", opposing="x", distance_m=10, bearing=bearing, **formation)
    along = {}
    for token in game.table.tokens.values():
        offset = complex(token.at[0] - 30, token.at[1] - 30) * math.e ** complex(0, -math.radians(bearing))
        assert offset.imag == pytest.approx(0, abs=1e-6)
        along[token.id] = round(offset.real, 6)
    assert (along["c"], along["x"], along["y"]) == (-5, 10, 15)
    assert -2 < along["b"] <= -1


def test_a_line_that_would_leave_the_table_is_refused_with_the_name_of_the_follower():
    game = NamedGame().add("a", [0.5, 5]).add("b", [3, 3]).add("x", [9, 9])
    game.do("table", width=20, height=20)
    error = game.refusal("place", token="a", opposing="x", distance_m=10, bearing=0, in_line=True)
    assert error["code"] == "off_table"
    assert error["message"].startswith("b")


def test_the_fight_is_not_offered_to_start_while_new_monsters_count_as_characters():
    game = NamedGame(turn_style="sides").add("a")
    arrive(game, "priest", 敏捷度=12)
    assert "PC先攻" in game.labels("tracker")
    arrive(game, "goblin", HP=16)
    assert "PC先攻" not in game.labels("tracker")
    game.press("sides", "この陣営で確定")
    assert {"PC先攻", "敵先攻"} <= set(game.labels("tracker"))

"""What the fight panel says, how the sides are numbered, and the settings' rows."""

import pytest

from .game import NamedGame, enabled_entries


def melee(heroes, monsters, **settings):
    game = NamedGame(**{"strict_move": True, "ignore_down": True, **settings})
    game.do("user", user="p")
    for token in heroes + monsters:
        game.add(token)
    game.do("declare", token=heroes[0], target=monsters[0])
    for token in heroes[1:] + monsters[1:]:
        game.do("join", token=token)
    return game


def sentences(game, by="gm"):
    return [label for label in game.labels("tracker", by) if "出られ" in label]


@pytest.mark.parametrize(
    ("heroes", "monsters", "to_fall"), [("a", "xy", 2), ("abc", "xy", 2), ("abcd", "xy", 1), ("abcdef", "wxyz", 2)]
)
def test_a_side_is_free_once_as_many_have_fallen_as_its_card_says(heroes, monsters, to_fall):
    game = melee(heroes, monsters)
    assert sentences(game)[0] == f"PCは出られません（あと{to_fall}人倒すまで）"
    for fallen in monsters[:to_fall]:
        assert game.refusal("plan", token="a", path=[[9, 0]])["code"] == "engaged"
        game.do("state", token=fallen, state="down", on=True)
    assert game.do("plan", token="a", path=[[9, 0]])["move"]["status"] == "arrived"
    assert sentences(game)[:1] in ([], ["PCは出られます"])


def test_a_card_names_those_who_are_held_when_others_are_not():
    game = melee("ab", "x")
    game.do("notice", token="a", on=True)
    assert sentences(game)[0].startswith("bは出られません")


def test_a_players_panel_and_balance_are_the_same_with_and_without_a_hidden_member():
    with_hidden, without = melee("a", "xy"), melee("a", "x")
    with_hidden.do("token", token="y", hidden_from="all")
    assert with_hidden.panel("tracker", "p", selected="y") == without.panel("tracker", "p")
    balances = [with_hidden.view(by)["zones"][0]["balance"] for by in ("p", "gm")]
    assert [[side["heads"] for side in balance] for balance in balances] == [[1, 1], [1, 2]]


def test_a_player_gets_the_actions_of_their_own_token_and_none_for_a_monster():
    game = melee("a", "x").add("a", owner="p")
    assert not any("shortcut" in each for each in enabled_entries(game.panel("tracker", "p", selected="x")["items"]))
    assert "xの操作" in game.labels("tracker", selected="x")
    shortcuts = {each.get("shortcut"): each for each in enabled_entries(game.panel("tracker", "p")["items"])}
    assert shortcuts["1"]["command"] == {"do": "notice", "token": "a", "on": True}


def test_the_players_party_is_side_0_and_a_hidden_party_shifts_no_number():
    game = (
        NamedGame(sides="party").add("w", party="伏兵", hidden_from="all").add("x", party="山賊").add("a", party="勇者")
    )
    assert [game.token(each)["side"] for each in "axw"] == [0, 1, 2]


def test_english_names_the_presets_kinds_of_move():
    game = NamedGame()
    game.do("preset", name="sword_world_2_5")
    game.add("a", sheet={"移動": 10})
    assert "Limited 2 m of 3 m" in str(
        game.do("panel", language="en", panel="planner", values={"token": "a", "pointer": [2, 0]})
    )


@pytest.mark.parametrize(
    ("setting", "before", "cell", "after"),
    [
        ("size_table", "４：２、8:3", (1, 2, " 5m "), "４:２,8:3:5m"),
        ("move_kinds", "通常:1,制限:1:3", (1, 2, ""), "通常:1,制限:1"),
        ("modifier_table", "10:命中-2,回避-1,暗闇:判定:半分", (0, 0, "15"), "15:命中-2,回避-1,暗闇:判定:半分"),
    ],
)
def test_one_cell_of_a_table_changes_and_the_rest_stays(setting, before, cell, after):
    row, column, text = cell
    changed = NamedGame(**{setting: before}).do("setting_cell", setting=setting, row=row, column=column, text=text)
    assert changed["values"][setting] == after


@pytest.mark.parametrize(("setting", "row", "column"), [("size_table", 5, 0), ("size_table", 0, 4), ("ratio", 0, 0)])
def test_a_cell_that_is_not_there_is_refused(setting, row, column):
    assert (
        NamedGame().refusal("setting_cell", setting=setting, row=row, column=column, text="1")["code"] == "bad_setting"
    )


def test_a_card_tells_bystanders_from_members():
    game = melee("a", "x").add("y", (1, 0))
    assert "未加入：y" in game.labels("tracker")


@pytest.mark.parametrize("by", ["gm", "p"])
def test_the_chosen_token_can_end_its_turn_without_having_moved(by):
    game = melee("ab", "x", turn_style="sides")
    for token in "ab":
        game.do("token", token=token, owner="p")
    game.do("start_turns", token="a")
    assert "行動終了" not in game.labels("tracker", by, selected="x")
    game.press("tracker", "行動終了", by, selected="b")
    assert [game.token(each)["acted"] for each in "ab"] == [False, True]

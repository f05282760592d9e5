"""Phases by side, the movement that is left, taking a step back, and what chat says of a round (R4, R5, M12 to M15)."""

import pytest

from engagement_zones.rules.presets import PRESETS

from .game import NamedGame


@pytest.fixture
def game():
    """Sword World, in the players' phase of round 1. p owns a, and q owns b."""
    game = NamedGame(**PRESETS["sword_world_2_5"])
    for user, token, y in ("p", "a", 0), ("q", "b", 10):
        game.do("user", user=user)
        game.add(token, [0, y], owner=user, sheet={"敏捷度": 12})
    game.add("x", [50, 0], sheet={"移動速度": 10}).add("y", [50, 10], sheet={"移動速度": 10})
    game.press("tracker", "PC先攻")
    return game


def state_of(game, token):
    return {key: game.token(token)[key] for key in ("turn", "acted", "walked_m", "moved_as")}


def typed(game, by, text):
    return " ".join(game.chat("chat_command", by=by, text=text))


def test_a_move_takes_the_turn_and_ends_the_one_before_it(game):
    game.do("drop", by="p", token="a", at=[2, 0])
    assert state_of(game, "a") == {"turn": True, "acted": False, "walked_m": 2, "moved_as": "制限"}
    game.do("drop", by="q", token="b", at=[20, 10])
    assert [game.token(each, "p")["marks"] for each in "ab"] == [["制限", "✓済"], ["全力", "手番"]]
    game.press("tracker", "行動終了", "q")
    assert game.panel("tracker", "p")["title"] == "ラウンド1：敵の手番"


def test_a_player_who_has_not_moved_ends_their_turn_with_one_button(game):
    game.press("tracker", "行動終了", "q")
    assert [game.token(each)["acted"] for each in "ab"] == [False, True]


def test_a_move_out_of_turn_is_made_and_takes_no_turn(game):
    game.do("drop", token="x", at=[45, 0])
    assert state_of(game, "x") == {"turn": False, "acted": False, "walked_m": 5, "moved_as": "通常"}


def test_the_planner_warns_of_a_move_out_of_turn(game):
    def warnings(token):
        return [label for label in game.labels("planner", token=token, pointer=[5, 5]) if "それでも" in label]

    assert warnings("x") == ["いまは、xの陣営の手番ではありません。それでも移動はできます。"]
    game.do("move", token="a", path=[[1, 0]])
    assert warnings("a") == warnings("b") == []
    game.do("move", token="b", path=[[1, 10]])
    assert warnings("a") == ["aは、このラウンドではもう行動済みです。それでも移動はできます。"]


def test_a_second_move_can_turn_the_first_into_a_longer_kind(game):
    kinds = [game.do("drop", token="a", at=[x, 0])["move"]["kind"] for x in (3, 12, 30)]
    assert kinds == ["制限", "通常", "全力"]
    assert game.do("drop", token="a", at=[40, 0])["move"]["end"] == [36, 0]


def test_the_planner_draws_a_ring_for_each_kind_with_what_is_left(game):
    game.do("drop", token="a", at=[2, 0])
    shapes = game.panel("planner", "p", token="a", drag=True, pointer=[7, 0])["shapes"]
    assert [shape["label"] for shape in shapes if shape.get("label")] == ["通常 10m", "全力 34m", "制限 1m", "通常 5m"]


def test_the_planner_shows_where_visible_enemies_could_interrupt_and_no_hidden_one(game):
    game.add("x", [10, 2]).add("y", [5, 1], hidden_from="all")
    shown = game.panel("planner", "p", token="a", drag=True, pointer=[12, 0])
    assert [shape["style"] for shape in shown["shapes"]].count("glow") == 1
    assert "黄色の区間で、xが移動妨害できます。" in [item["label"] for item in shown["items"]]


def test_a_token_that_ran_cannot_interrupt_until_its_next_phase_is_over(game):
    game.do("drop", token="a", at=[30, 0])
    game.press("tracker", "PCの手番を終える")
    assert game.fork().do("drop", token="x", at=[25, 1])["move"]["status"] == "arrived"
    game.press("tracker", "敵の手番を終える")
    assert game.token("a")["moved_as"] == "全力"
    game.press("tracker", "PCの手番を終える")
    assert game.do("drop", token="x", at=[25, 1])["move"]["status"] == "waiting"


def test_a_phase_ends_when_its_last_token_falls(game):
    game.do("act", token="a", done=True)
    assert game.chat("mark_down", tokens=["b"]) == ["◆bが戦闘不能になりました。"]
    assert game.table.turns.side == "npc"


def test_a_new_round_is_reported_without_the_hidden_and_the_fallen(game):
    game.add("z", [60, 0], hidden_from="all").do("mark_down", tokens=["y"])
    game.press("tracker", "PCの手番を終える")
    assert game.press("tracker", "敵の手番を終える") == ["◆ラウンド2：PC2体、敵1体、乱戦エリア0か所"]


def test_chat_says_that_a_zone_has_ended_only_with_chat_detail():
    for chat_detail, count in (False, 1), (True, 2):
        game = NamedGame(chat_detail=chat_detail).add("a").add("x")
        game.do("declare", token="a", target="x")
        assert len(game.chat("leave", token="a")) == count


def test_a_mount_shares_its_riders_turn_and_chat_names_the_rider(game):
    game.add("c", [0, 0], sheet={"移動速度": 25}).add("x", [20, 0], sheet={"移動速度": "-"})
    game.do("ride", token="a", mount="c")
    assert game.do("drop", by="p", token="a", at=[20, 0], dismount=False)["move"]["kind"] == "通常"
    assert [game.token(each)["turn"] for each in "ac"] == [True, True]
    assert game.chat("declare", token="c", target="x") == ["◆a（c）がxに乱戦を宣言しました。"]


@pytest.mark.parametrize("strict_move", [False, True])
def test_a_dragged_rider_takes_its_mount_along_unless_it_gets_off(strict_move):
    game = NamedGame(strict_move=strict_move).add("a").add("b")
    game.do("ride", token="a", mount="b")
    game.do("drop", token="a", at=[5, 0], dismount=False)
    assert game.token("b")["at"] == [5, 0]
    game.do("drop", token="a", at=[9, 0], dismount=True)
    assert [game.token("a")["at"], game.token("a")["rides"], game.token("b")["at"]] == [[9, 0], None, [5, 0]]


def test_a_player_takes_back_their_own_move_with_the_turn_and_the_distance(game):
    before = game.table
    game.do("drop", by="p", token="a", at=[5, 0])
    assert game.refusal("take_back", by="q")["code"] == "nothing_to_undo"
    game.press("tracker", "元に戻す：aの移動", "p")
    assert game.table == before


def test_a_move_that_an_enemy_has_let_pass_cannot_be_taken_back(game):
    game.add("x", [5, 2]).do("drop", by="p", token="a", at=[10, 0])
    game.do("answer", tokens=[])
    assert "答えが出た移動" in game.refusal("take_back", by="p")["message"]


def test_a_round_is_played_by_chat_in_the_games_own_words(game):
    game.add("x", [0.5, 0])
    assert "乱戦を宣言しました" in typed(game, "p", "!乱戦")
    assert "元に戻しました" in typed(game, "p", "！戻す")
    assert not game.table.zones
    assert "aが行動します" in typed(game, "p", "!行動")
    assert "未行動：a、b" in typed(game, "q", "!状況")
    typed(game, "p", "!行動終了")
    typed(game, "q", "!行動終了")
    assert game.table.turns.side == "npc"


def test_another_games_words_are_no_commands_in_a_room_that_does_not_use_them():
    assert NamedGame().add("a").do("chat_command", text="!離脱準備", token="a") == {"understood": False}

"""Several users interrupt one large monster: the advice that they get, and the reason if they fail (I11)."""

import pytest

from .game import NamedGame


@pytest.fixture
def game():
    """The three-headed x passes p's a and then q's b. The middles of their stretches are 4 m apart."""
    game = NamedGame(interrupts=True, heads_field="人数", chat_detail=True).add("x", sheet={"人数": 3})
    for user, token, x in ("p", "a", 5), ("q", "b", 9):
        game.do("user", user=user, name=user.upper())
        game.add(token, [x, 1], owner=user, sheet={"移動": 3})
    game.do("user", user="s", role="spectator")
    game.do("move", token="x", path=[[15, 0]])
    return game


@pytest.mark.parametrize("users", ["pq", "qp"])
def test_two_players_who_accept_the_offered_spots_stop_the_monster(game, users):
    for user in users:
        game.press("interrupt", "割り込む", user)
    assert [game.token(token)["zone"] for token in "abx"] == [1, 1, 1]


def test_the_band_gives_the_heads_that_are_needed_and_the_others_choices(game):
    assert "止めるには2人が必要です。この地点はいま1人で、あと1人が加われます。" in game.labels("interrupt", "q")
    assert "ほかのコマの答え：a（未回答）" in game.labels("interrupt", "q")
    game.do("answer", by="p", tokens=["a"], along_m=7)
    assert "ほかのコマの答え：a（7mの地点で割り込み）" in game.labels("interrupt", "q")


def test_everybody_sees_the_path_and_the_gm_who_has_yet_to_answer(game):
    assert "path" in [shape["style"] for shape in game.panel("interrupt", "s")["shapes"]]
    game.do("answer", by="p", tokens=[])
    assert "未回答：Q" in game.labels("interrupt")


def test_a_failed_interrupt_says_why_in_chat_and_in_a_band_until_the_next_move(game):
    game.do("answer", by="p", tokens=["a"], along_m=5)
    reason = "aの割り込みは失敗しました。xを止めるには、同じ地点に2人が必要です。"
    assert game.chat("answer", by="q", tokens=[]) == [f"◆{reason}"]
    assert game.labels("interrupt_failed", "p") == [reason]
    assert "interrupt_failed" not in game.prompts("q")
    game.do("drop", token="b", at=[20, 20])
    assert "interrupt_failed" not in game.prompts("p")


def test_deciding_now_sends_the_gms_own_ticked_answer():
    game = NamedGame(interrupts=True).add("a").add("x", [5, 1], sheet={"移動": 3})
    game.do("move", token="a", path=[[9, 0]])
    unticked = game.fork()
    game.press("interrupt", "今すぐ決める")
    unticked.press("interrupt", "今すぐ決める", selected=[])
    assert (game.token("a")["zone"], unticked.token("a")["at"]) == (1, [9, 0])


def test_a_riders_owner_answers_for_a_mount_that_has_no_owner():
    game = NamedGame(interrupts=True).add("x").add("b", [5, 1], sheet={"移動": 3})
    game.do("user", user="p")
    game.add("a", [5, 1], owner="p").do("ride", token="a", mount="b")
    game.do("move", token="x", path=[[9, 0]])
    assert game.press("interrupt", "割り込む", "p") == ["◆a（b）がxの移動に割り込みました。"]

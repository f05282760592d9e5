"""The band after a drop on another token's picture, and stepping up to a token (D9)."""

import pytest

from .game import NamedGame


def drop(game, token, at):
    """Drops the token, and returns the values with which a shim then opens the band."""
    zone, result = game.token(token)["zone"], game.do("drop", token=token, at=at)
    return {"token": token, "zone": zone, "onto": result.get("onto"), "status": result.get("move", {}).get("status")}


@pytest.fixture(params=[False, True], ids=["free", "strict"])
def game(request):
    return NamedGame(strict_move=request.param).add("a", [0, 0]).add("b", [0, 5])


def test_a_drop_on_an_enemy_offers_to_engage_or_grab(game):
    values = drop(game.add("x", [9, 0]), "a", [9, 0])
    assert game.labels("engage", **values) == ["aはxと同じ点にいます", "交戦する", "つかむ"]


def test_a_drop_on_an_ally_offers_to_mount(game):
    game.press("engage", "乗る", **drop(game, "a", [0, 5]))
    assert game.token("a")["rides"] == "b"


def test_a_drop_on_a_large_monsters_corner_offers_to_step_up_and_engage(game):
    values = drop(game.add("x", [9, 0], size=4), "a", [7.5, 1.5])
    game.press("engage", "近づいて交戦する", **values)
    assert game.token("a")["zone"] == game.token("x")["zone"] == 1
    game.do("undo")
    assert (game.token("a")["at"], game.view()["zones"]) == ([7.5, 1.5], [])


def test_a_drop_on_a_members_picture_offers_to_join_its_zone():
    game = NamedGame(size_table="9:6", same_point_m=0.5).add("a", [9, 0], size=3).add("x", [9, 0], size=3).add("b")
    game.do("declare", token="a", target="x")
    game.press("engage", "エリアに加わる", **drop(game, "b", game.token("x")["at"]))
    assert game.token("b")["zone"] == 1


def test_the_band_says_how_far_a_token_falls_short():
    game = NamedGame(strict_move=True).add("a", sheet={"移動": 5}).add("x", [9, 0])
    assert "移動力が足りず、xまであと3.1m届きません。" in game.labels("engage", **drop(game, "a", [9, 0]))


def test_the_band_says_why_a_fallen_token_cannot_engage():
    game = NamedGame().add("a").add("x", [9, 0])
    game.do("state", token="a", state="down", on=True)
    assert "倒れています" in game.labels("engage", **drop(game, "a", [9, 0]))[-1]


def test_a_drop_on_a_hidden_token_tells_a_player_nothing(game):
    game.add("x", [9, 0], hidden_from="all").do("user", user="p")
    assert "onto" not in game.do("drop", by="p", token="a", at=[9, 0])


def test_a_group_engages_with_one_click_and_one_undo(game):
    for token, y in ("x", -1), ("y", 0), ("z", 1):
        game.add(token, [9, y]).do("drop", token=token, at=[0.3, y])
    game.press("engage", "3体で交戦する", token="y", onto="a", companions=["x", "z"])
    assert [game.token(token)["zone"] for token in "axyz"] == [1, 1, 1, 1]
    game.do("undo")
    assert game.view()["zones"] == []


def test_tokens_that_came_up_one_by_one_are_offered_to_engage_together(game):
    game.add("x", [0.5, 0]).add("y", [9, 0])
    game.press("engage", "2体で交戦する", **drop(game, "y", [0, 0.5]))
    assert [game.token(token)["zone"] for token in "axy"] == [1, 1, 1]


def test_the_button_for_a_group_counts_only_those_who_can_engage():
    game = NamedGame().add("a").add("x", (0.5, 0)).add("y", (0, 0.5)).add("z", (9, 0))
    game.press("engage", "3体中2体：交戦する", token="x", onto="a", companions=["y", "z"])
    assert [bool(game.table.tokens[each].zone) for each in "xyz"] == [True, True, False]

"""The turn tracker, the end of a fight, and undo and redo."""

from engagement_zones.commands.history import MAX_STEPS

from .game import Game


def press_next(game, **keys):
    """Advances the turn, and returns the new round and the token whose turn it is."""
    turns = game.table.turns
    game.do("next_turn", round=turns.round, after=turns.token, **keys)
    return game.table.turns.round, game.table.turns.token


def three_tokens():
    return Game().add("a").add("b", [0, 1]).add("x")


def test_turns_cycle_through_the_tokens_in_play():
    game = three_tokens()
    game.do("out_of_play", token="b", on=True)
    assert [press_next(game) for _ in range(3)] == [(1, "a"), (1, "x"), (2, "a")]
    game.do("stop_turns")
    assert game.view()["round"] == 0
    assert Game().refusal("next_turn", round=0)["code"] == "no_turns"


def test_two_presses_of_the_same_next_button_advance_the_turn_once():
    game = three_tokens()
    press_next(game)
    game.do("next_turn", round=1, after="a")
    assert game.refusal("next_turn", round=1, after="a")["code"] == "turn_passed"
    assert game.token("b")["turn"]


def test_the_order_continues_from_a_token_that_was_deleted_in_its_turn():
    game = three_tokens()
    assert [press_next(game) for _ in "ab"] == [(1, "a"), (1, "b")]
    game.do("remove", token="b")
    assert press_next(game) == (1, "x")


def test_the_gm_sets_the_order_and_new_tokens_go_last():
    game = three_tokens()
    game.do("turn_order", token="x", before="a")
    game.do("turn_order", token="a", before=None)
    game.do("turn_order", token="x", before="x")
    game.add("y")
    assert [press_next(game)[1] for _ in range(4)] == ["x", "b", "a", "y"]


def test_a_player_ends_only_the_turn_of_their_own_token():
    game = three_tokens().add("a", owner="p1")
    game.do("user", user="p1")
    press_next(game)
    assert press_next(game, by="p1") == (1, "b")
    assert game.refusal("next_turn", by="p1", round=1, after="b")["code"] == "not_allowed"


def test_undoing_next_turn_reverts_everything_that_it_caused():
    game = Game(interrupts=True).add("b", [9, 9]).add("a").add("x", [5, 1], sheet={"移動": 3})
    game.do("turn", round=1, token="x")
    game.do("move", token="a", path=[[9, 0]])
    game.do("answer", tokens=["x"], along_m=5)
    game.do("notice", token="a", on=True)
    game.do("drop", token="b", at=[5, 1.5])
    game.do("capacity", zone=1, capacity=2)
    before = game.table
    assert press_next(game) == (2, "b")
    after = game.table
    assert (before.zones[1].forming, before.tokens["a"].notice.ripe, before.tokens["b"].zone) == (True, False, None)
    assert (after.zones[1].forming, after.tokens["a"].notice.ripe, after.tokens["b"].zone) == (False, True, 1)
    game.do("undo")
    assert game.table == before


def test_the_end_of_a_fight_is_one_step_and_leaves_riders_mounted():
    game = three_tokens().add("c", [0, 1]).add("y").add("z", [9, 9])
    game.do("declare", token="a", target="x")
    game.do("grab", token="y", target="a")
    game.do("ride", token="b", mount="c")
    game.do("notice", token="b", on=True)
    game.do("state", token="z", state="down", on=True)
    game.add("d", [8, 8]).do("state", token="d", state="down", on=True)
    press_next(game)
    before = game.table
    command = game.panel("end_fight")["items"][-1]["command"]
    assert len(game.chat(command.pop("do"), **command)) == 1
    view = game.view()
    assert (view["round"], view["zones"], view["tokens"]["b"]["rides"]) == (0, [], "c")
    assert not any(token["held_by"] or token["notice"] for token in view["tokens"].values())
    assert [key for key, token in view["tokens"].items() if token["out_of_play"]] == ["z"]
    assert game.chat("end_fight") == []
    game.do("undo")
    assert game.table == before


def test_two_gms_who_undo_at_once_revert_one_step():
    game = three_tokens()
    game.do("declare", token="a", target="x")
    game.do("join", token="b")
    step = game.panel("roster")["items"][0]["items"][0]["command"]["step"]
    game.do("undo", step=step)
    assert game.refusal("undo", step=step)["code"] == "step_passed"
    assert game.token("a")["zone"] == 1


def test_a_new_step_clears_the_redo_history_and_loading_a_save_clears_all_history():
    game = three_tokens()
    game.do("declare", token="a", target="x")
    game.do("undo")
    game.do("declare", token="b", target="x")
    assert game.refusal("redo")["code"] == "nothing_to_redo"
    game.do("restore", **game.do("save"))
    assert game.refusal("undo")["code"] == "nothing_to_undo"


def test_only_the_latest_steps_are_kept():
    game = three_tokens()
    for _ in range(MAX_STEPS + 1):
        press_next(game)
    assert [game.send("undo")["ok"] for _ in range(MAX_STEPS + 1)] == [True] * MAX_STEPS + [False]
    assert game.token("a")["turn"]

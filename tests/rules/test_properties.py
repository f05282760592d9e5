"""Properties of every random fight. `replay` catches only refusals, so any other exception also fails a test."""

from collections import Counter
from dataclasses import replace
from functools import partial

from hypothesis import given, settings

from engagement_zones.storage.memory_store import MemoryStore
from engagement_zones.storage.room_cache import RoomCache
from engagement_zones.storage.room_state import RoomState
from engagement_zones.views.panels.base import PANELS
from tests.support.schemas import assert_valid_reply

from .game import Game, enabled_entries
from .invariants import assert_settled, assert_view_matches_table
from .random_fights import USERS, fights, fixed_fights, play, questions


def coverage_labels(step):
    """Yields a label for each situation in this step, so that a test can check what its fights covered."""
    old, new = step.before.table, step.after.table
    if not step.reply["ok"]:
        yield "refusal"
        return
    yield step.do
    yield step.reply["result"].get("move", {}).get("status")
    kept = old.zones.keys() & new.zones.keys()
    yield from ("merge" for number in kept if old.zones[number].centre != new.zones[number].centre)
    yield from ("over" for zone in new.zones.values() if new.is_over_capacity(zone))
    yield from ("chain" for token in new.tokens.values() if len(new.with_carriers(token)) > 2)
    if step.do == "answer" and step.reply["result"].get("move", {}).get("status") == "stopped":
        yield "interrupt"


def test_the_table_is_always_settled_and_a_refused_command_changes_nothing():
    seen = Counter()

    for seeds in fixed_fights(60):
        for step in play(seeds):
            seen.update(coverage_labels(step))
            if step.reply["ok"]:
                assert_settled(step.after.table)
                assert_view_matches_table(step.after.table, step.after.view())
            else:
                assert step.after.replay == step.before.replay

    # The test proves little unless the random fights reached each of these situations.
    wanted = {"declare", "merge", "grab", "ride", "chain", "over", "waiting", "interrupt", "stopped", "blocked"}
    wanted |= {"short", "undo", "notice", "join", "place", "refusal"}
    assert {each for each in wanted if seen[each] < 3} == set()


@settings(max_examples=8)
@given(fights)
def test_whatever_a_menu_or_a_panel_enables_succeeds(seeds):
    for step in play(seeds):
        game, by = step.after, step.random.choice([*USERS, "gm"])
        if not (step.random.random() < 0.15 or game.table.wait):
            continue
        fight, asked = game.fight, questions(step.random, game.table, by)
        assert {keys["panel"] for do, keys in asked if do == "panel"} == PANELS.keys()
        for do, keys in asked:
            reply = game.send(do, **keys)
            assert_valid_reply(reply, do)
            assert game.fight is fight
            if reply["ok"] and do in ("menu", "panel"):
                press_everything(game, by, keys, [reply["result"]])


def press_everything(game, by, asked, entries):
    """Checks that the command of every enabled entry succeeds, and that every panel that one names opens."""
    for entry in enabled_entries(entries):
        command = dict(entry.get("command", {}))
        # A command with `into` needs the user's input, and `replay` does not support `reclaim`.
        if command and "into" not in entry and command["do"] != "reclaim":
            reply = game.fork().send(command.pop("do"), by=by, **command)
            assert reply["ok"], (asked, entry, reply)
        if "open" in entry:
            assert game.send("panel", by=by, **entry["open"])["ok"], entry


@settings(max_examples=40)
@given(fights)
def test_a_plan_says_what_the_move_does_if_everybody_lets_it_pass(seeds):
    for step in play(seeds):
        if step.do == "move":
            game, keys = step.before.fork(), {**step.keys, "by": "gm"}
            plan, move = game.send("plan", **keys), game.send("move", **keys)
            assert plan.get("error") == move.get("error")
            if move["ok"]:
                while game.table.wait:
                    move = game.send("answer", by=game.table.wait.offers[0].answerer or "gm", tokens=[])
                if "move" in move["result"]:
                    assert move["result"]["move"] == plan["result"]["move"]
                mover = game.table.tokens[plan["result"]["move"]["token"]]
                assert mover.zone or "stopped" in str(plan) or list(mover.at) == plan["result"]["move"]["end"]


@settings(max_examples=25)
@given(fights)
def test_every_wait_has_somebody_to_ask_and_ends_at_its_deadline(seeds):
    for step in play(seeds):
        game = step.after
        if game.table.wait:
            assert game.table.wait.offers
            assert "move" in game.do("tick", seconds=game.view()["wait"]["seconds_left"])
            assert_settled(game.table)
        assert game.table.wait is None
        assert not any(each.waiting for each in (*game.fight.past, *game.fight.future))


def undoable_state(table):
    return table.tokens, table.zones, table.turns, table.settings


@settings(max_examples=40)
@given(fights)
def test_undo_reverts_a_step_exactly_and_redo_repeats_it(seeds):
    for step in play(seeds):
        game, done = step.after, step.after.table
        if (
            game.fight.steps_made > step.before.fight.steps_made
            and step.do not in ("undo", "take_back", "rerun_move")
            and game.fight.past
        ):
            game.do("undo")
            assert undoable_state(game.table) == undoable_state(step.before.table), (step.do, step.keys)
            assert game.table.zones_made == done.zones_made
            if game.send("redo")["ok"]:
                assert undoable_state(game.table) == undoable_state(done), (step.do, step.keys)


@settings(max_examples=15)
@given(fights)
def test_a_whole_fight_can_be_undone_and_redone_whatever_the_host_did_meanwhile(seeds):
    *_, last = play(seeds)
    game = last.after
    game.do("settings", values={"enabled": True})
    for do in ("undo", "redo"):
        while (reply := game.send(do))["ok"]:
            assert_settled(game.table)
        assert reply["error"]["code"] == f"nothing_to_{do}"


@settings(max_examples=30)
@given(fights)
def test_a_host_that_applies_the_effects_has_every_picture_where_the_rules_do(seeds):
    pictures = None
    for step in play(seeds):
        pictures = pictures or {token.id: list(token.at) for token in step.before.table.tokens.values()}
        visible_to_sender = step.before.view(step.keys.get("by", "gm"))["tokens"] if step.do == "drop" else {}
        host_reported_position = step.do == "token" and step.reply["ok"] and "at" in step.keys
        if step.keys.get("token") in visible_to_sender or host_reported_position:
            pictures[step.keys["token"]] = list(step.keys["at"])
        pictures |= {each.token: list(each.at) for each in step.result.effects if each.type == "place"}
        tokens = step.after.table.tokens
        assert {key: pictures[key] for key in tokens} == {key: list(each.at) for key, each in tokens.items()}


@settings(max_examples=10)
@given(fights)
def test_a_fight_survives_the_save_and_the_store(seeds):
    store = MemoryStore()
    cache = RoomCache(store, "room")
    for step in play(seeds):
        state = RoomState(step.after.fight)
        cache.write(state, partial(store.commit, "room"))
        if step.random.random() < 0.2 or step.after.table.wait:
            assert RoomCache(store, "room").read() == state
            other_game = Game()
            other_game.do("restore", save=step.after.do("save")["save"])
            assert other_game.table == replace(step.after.table, users=other_game.table.users, wait=None)

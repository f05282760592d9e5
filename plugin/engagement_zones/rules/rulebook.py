"""Every command: who may give it, and the rule that carries it out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any

from . import declaring, facts, fire, grapples, holding, managing, moves, placement, rounds, waits
from .outcome import Actor, Outcome
from .table import Table

Permission = Callable[[Table, Actor, Mapping[str, Any]], bool]


def anyone(table: Table, by: Actor, args: Mapping[str, Any]) -> bool:
    return True


def players(table: Table, by: Actor, args: Mapping[str, Any]) -> bool:
    return by.role != "spectator"


def gms(table: Table, by: Actor, args: Mapping[str, Any]) -> bool:
    return by.is_gm


def the_host(table: Table, by: Actor, args: Mapping[str, Any]) -> bool:
    return by.reports


def whose_turn_it_is(table: Table, by: Actor, args: Mapping[str, Any]) -> bool:
    return rounds.may_end_turn(table, by)


@dataclass(frozen=True)
class Rule:
    """`run` takes the table and the command's keys, with ids turned into tokens and zones, and `by` if it asks."""

    run: Callable[..., Any]
    allows: Permission = players
    fact: bool = False  # works while the rules are off, and is no step to undo
    keeps_ids: bool = False  # may name a token that does not exist yet

    @cached_property
    def wants_actor(self) -> bool:
        return "by" in signature(self.run).parameters


def _unchanged(table: Table, step: int | None = None) -> Outcome:
    """The gate keeps the history, so it does the undoing."""
    return Outcome(table)


RULES: Mapping[str, Rule] = {
    "settings": Rule(facts.settings, gms, fact=True),
    "user": Rule(facts.user, gms, fact=True),
    "hand_over": Rule(facts.hand_over, gms, fact=True),
    "token": Rule(facts.token, facts.may_describe, fact=True, keeps_ids=True),
    "roster": Rule(facts.roster, gms, fact=True),
    "remove": Rule(facts.remove, the_host, fact=True),
    "table": Rule(facts.bounds, the_host, fact=True),
    "restore": Rule(facts.restore, gms, fact=True),
    "turn": Rule(rounds.turn, whose_turn_it_is, fact=True),
    "tick": Rule(waits.expire, gms, fact=True),
    "drop": Rule(moves.drop, fact=True),
    "declare": Rule(declaring.declare),
    "join": Rule(declaring.join),
    "leave": Rule(declaring.leave),
    "out_of_play": Rule(declaring.out_of_play),
    "state": Rule(declaring.state),
    "grab": Rule(grapples.grab),
    "release": Rule(grapples.release),
    "ride": Rule(grapples.ride),
    "notice": Rule(holding.notice),
    "move": Rule(moves.move),
    "answer": Rule(waits.answer),
    "decide": Rule(waits.decide, gms),
    "cancel": Rule(waits.cancel, gms),
    "next_turn": Rule(rounds.next_turn, whose_turn_it_is),
    "stop_turns": Rule(rounds.stop_turns, gms),
    "turn_order": Rule(rounds.turn_order, gms),
    "pick": Rule(fire.pick),
    "place": Rule(placement.place, gms),
    "announce": Rule(placement.announce, gms),
    "shape": Rule(managing.shape, gms),
    "capacity": Rule(managing.capacity, gms),
    "dissolve": Rule(managing.dissolve, gms),
    "end_fight": Rule(managing.end_fight, gms),
    "undo": Rule(_unchanged, gms),
    "redo": Rule(_unchanged, gms),
}

"""Rounds (R1 to R3), and a tracker for hosts that have none."""

from collections.abc import Sequence
from dataclasses import replace

from . import checks
from .membership import enter
from .outcome import Actor, Outcome, event
from .pieces import Token, Turns
from .refusal import Refusal
from .table import Table


def turn(table: Table, round: int, token: Token | None = None) -> Outcome:
    token = token if round else None
    table = replace(table, turns=Turns(round, token.id if token else None, _whole_order(table)))
    for zone in table.zones.values():
        if zone.forming:
            table = table.edit_zone(zone, forming=False)
    if token and table.settings.enabled and token.zone is None and checks.is_able(table.chain(token)):
        for zone in filter(table.is_over, table.zones_of(token)):
            return Outcome(enter(table, zone, token), (event("pull_in", token=token),))
    return Outcome(table)


def order(table: Table) -> list[Token]:
    """Those who get a turn. Newcomers go last."""
    tokens = (table.tokens.get(each) for each in _whole_order(table))
    return [token for token in tokens if token and table.takes_part(token)]


def _whole_order(table: Table) -> tuple[str, ...]:
    # A deleted token keeps its place while it has the turn, so that "next" knows where to go on.
    kept = (each for each in table.turns.order if each in table.tokens or each == table.turns.token)
    return tuple(dict.fromkeys((*kept, *table.tokens)))


def may_end_turn(table: Table, by: Actor) -> bool:
    current = table.tokens.get(table.turns.token or "")
    return by.is_gm or (current is not None and current.owner == by.user and by.role == "player")


def next_turn(table: Table, round: int, after: str | None = None, token: Token | None = None) -> Outcome:
    """Ends the turn that `round` and `after` name, so that two presses of one button advance it once.

    From round 0 it starts the first. `token` takes its turn out of order.
    """
    if (round, after) != (table.turns.round, table.turns.token):
        raise Refusal("turn_passed")
    if token:
        return turn(table, max(round, 1), token)
    if not (players := order(table)):
        raise Refusal("no_turns")
    whole = _whole_order(table)
    later = set(whole[whole.index(after) + 1 :] if after in whole else whole if round else ())
    following = next((each for each in players if each.id in later), None)
    return turn(table, round, following) if following else turn(table, round + 1, players[0])


def stop_turns(table: Table) -> Outcome:
    return turn(table, 0) if table.turns.round else Outcome(table)


def turn_order(table: Table, token: Token, before: Token | None) -> Outcome:
    """Moves a token ahead of another, or to the end."""
    if before == token:
        return Outcome(table)
    others: Sequence[str] = [each for each in _whole_order(table) if each != token.id]
    place = others.index(before.id) if before and before.id in others else len(others)
    return Outcome(replace(table, turns=replace(table.turns, order=(*others[:place], token.id, *others[place:]))))

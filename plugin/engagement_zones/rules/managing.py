"""What only a GM does to zones (Z9), and to the fight as a whole."""

from collections.abc import Sequence
from dataclasses import replace

from .membership import drop_out
from .outcome import Outcome, event
from .pieces import Token, Turns, Zone
from .refusal import Refusal
from .table import Table

LEAST_CAPACITY, MOST_CAPACITY = 2, 20


def capacities(table: Table) -> range:
    return range(LEAST_CAPACITY, min(MOST_CAPACITY, table.settings.limit) + 1)


def shape(table: Table, zone: Zone, shape: str) -> Outcome:
    square = shape == "square"
    return Outcome(table.edit_zone(zone, square=square, untidy=square != zone.square))


def capacity(table: Table, zone: Zone, capacity: float | None) -> Outcome:
    allowed = capacities(table)
    if capacity is not None and capacity not in allowed:
        raise Refusal("bad_capacity", least=allowed.start, most=allowed.stop - 1)
    return Outcome(table.edit_zone(zone, capacity=None if capacity is None else int(capacity)))


def dissolve(table: Table, zone: Zone) -> Outcome:
    return Outcome(drop_out(table, table.members[zone.id]))


def fallen_enemies(table: Table) -> list[Token]:
    return [token for token in table.tokens.values() if token.npc and token.down and not token.out_of_play]


def end_fight(table: Table, tokens: Sequence[Token] = ()) -> Outcome:
    """Stops turns, ends all zones, notices and holds, and puts `tokens` out of play. Riders stay mounted."""
    everyone = list(table.tokens.values())
    ended = drop_out(table, everyone).edit_all((token for token in everyone if token.held_by), link=None)
    ended = replace(ended.edit_all(tokens, out_of_play=True), turns=Turns(order=table.turns.order), wait=None)
    return Outcome(ended, (event("end_fight"),) if ended != table else ())

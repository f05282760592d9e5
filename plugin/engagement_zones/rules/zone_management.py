"""What only a GM does: changing a zone (Z9), and ending the fight."""

from collections.abc import Sequence
from dataclasses import replace

from . import rounds
from .errors import ErrorCode, Refusal
from .membership import remove_from_zones
from .model import Token, Zone
from .outcome import Outcome
from .phrases import phrase
from .table import Table

MIN_CAPACITY = 2
MAX_CAPACITY = 20


def allowed_capacities(table: Table) -> range:
    """Returns the capacities that a GM may choose from."""
    return range(MIN_CAPACITY, min(MAX_CAPACITY, table.settings.max_heads) + 1)


def set_shape(table: Table, zone: Zone, *, square: bool) -> Outcome:
    """Makes the zone a square or a circle."""
    return Outcome(table.edit_zone(zone, square=square, needs_layout=square != zone.square))


def set_capacity(table: Table, zone: Zone, capacity: float | None) -> Outcome:
    """Sets the zone's capacity, or with None clears it."""
    allowed = allowed_capacities(table)
    if capacity is not None and capacity not in allowed:
        raise Refusal(ErrorCode.BAD_CAPACITY, minimum=allowed.start, maximum=allowed.stop - 1)
    return Outcome(table.edit_zone(zone, capacity=None if capacity is None else int(capacity)))


def dissolve(table: Table, zone: Zone) -> Outcome:
    """Ends the zone by removing all its members."""
    return Outcome(remove_from_zones(table, table.members[zone.id]))


def fallen_enemies(table: Table) -> list[Token]:
    """Returns the NPCs that are down and still in play."""
    return [token for token in table.tokens.values() if token.npc and token.down and not token.out_of_play]


def end_fight(table: Table, tokens: Sequence[Token] = ()) -> Outcome:
    """Stops turns, ends all zones, notices and holds, and puts `tokens` out of play. Riders stay mounted."""
    everyone = list(table.tokens.values())
    ended = remove_from_zones(table, everyone).edit_all((token for token in everyone if token.held_by), link=None)
    ended = replace(rounds.stop_turns(ended).table.edit_all(tokens, out_of_play=True), wait=None)
    return Outcome(ended, (phrase("chat-end_fight"),) if ended != table else ())

"""Where members' pictures are drawn (Z7)."""

import math

from .geometry import Point, toward
from .membership import put
from .pieces import Token, Zone
from .table import Table

# Under a cell, so that a pair whose zone has gone is still at one point by the default setting.
_GAP_CELLS = 0.95
_TURNS_TRIED = 6


def lay_out(table: Table, zone: Zone) -> Table:
    members = table.members[zone.id]
    movable = [token for token in members if not token.link and not token.immobile]
    if not movable:
        return table
    # Allies together, and the side that stands further left stays on the left.
    leftmost = {table.side(token): token.at[0] for token in sorted(movable, key=lambda token: -token.at[0])}
    movable.sort(key=lambda token: (leftmost[table.side(token)], table.side(token)))
    fixed = [token.at for token in members if token.immobile and not token.link]
    radius = _ring_cells(table, zone, movable + [token for token in members if token.at in fixed and token.immobile])
    step = 360 / len(movable)
    rings = (
        [toward(zone.centre, 180 + step * (place + turn / _TURNS_TRIED), radius) for place in range(len(movable))]
        for turn in range(_TURNS_TRIED if fixed else 1)
    )
    ring = max(rings, key=lambda ring: min(min(_room(spot, fixed) for spot in ring), 1))
    for token, spot in zip(movable, ring, strict=True):
        table = put(table, token, spot)
    return table


def bring_in(table: Table, zone: Zone, stray: Token) -> Table:
    """Puts one picture on the freest spot of the ring, and leaves the others alone."""
    if stray.link:
        return put(table, stray, table.tokens[stray.link.carrier].at)
    members = table.members[zone.id]
    radius = _ring_cells(table, zone, members)
    others = [token.at for token in members if token.id != stray.id]
    spots = [toward(zone.centre, 180 * place / len(members), radius) for place in range(2 * len(members))]
    return put(table, stray, max(spots, key=lambda spot: _room(spot, others)))


def _ring_cells(table: Table, zone: Zone, tokens: list[Token]) -> float:
    if len(tokens) < 2:
        return 0
    widest = sorted(max(token.size, 1) for token in tokens)[-2:]
    wanted = _GAP_CELLS * sum(widest) / 2 / (2 * math.sin(math.pi / len(tokens)))
    return min(wanted, table.areas[zone.id].half_cells / 2)


def _room(spot: Point, others: list[Point]) -> float:
    return min((math.dist(spot, other) for other in others), default=math.inf)

"""Where members' pictures are drawn (Z7)."""

import math

from .geometry import Point, toward
from .membership import put, put_all
from .pieces import Token, Zone
from .table import Table

# Under a cell, so that a pair whose zone has gone is still at one point by the default setting.
_PAIR_GAP_CELLS = 0.95
# Standing pictures and their name tags cover one another, so a crowd spreads out as far as Z7 lets it.
_CROWD_GAP_CELLS = 1.7
_TURNS_TRIED = 6
_LEFT, _BACK = 180, 270
_LARGE = 1.5  # times the smallest
# Beyond this many, looking for each one's own spot costs much and looks no better than a fresh ring.
_MOST_STRAYS = 20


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
    # A large picture stands at the back, where it covers nobody.
    sizes = [max(token.size, 1) for token in movable]
    first = _BACK - step * sizes.index(max(sizes)) if max(sizes) >= _LARGE * min(sizes) else _LEFT
    rings = (
        [toward(zone.centre, first + step * (place + turn / _TURNS_TRIED), radius) for place in range(len(movable))]
        for turn in range(_TURNS_TRIED if fixed else 1)
    )
    ring = max(rings, key=lambda ring: min(min(_room(spot, fixed) for spot in ring), 1))
    return put_all(table, {token.id: spot for token, spot in zip(movable, ring, strict=True)})


def bring_in(table: Table, zone: Zone, strays: list[Token]) -> Table:
    """Puts each picture on the freest spot of the ring, and leaves the others alone."""
    free = [stray for stray in strays if not stray.link]
    if len(free) > _MOST_STRAYS:
        table, free = lay_out(table, zone), []
    # Carriers first: a token that has come in with its carrier is a stray no more.
    for stray in (*free, *(stray for stray in strays if stray.link)):
        if table.tokens[stray.id].at == stray.at:
            table = _brought_in(table, zone, stray)
    return table


def _brought_in(table: Table, zone: Zone, stray: Token) -> Table:
    if stray.link:
        return put(table, stray, table.tokens[stray.link.carrier].at)
    members = table.members[zone.id]
    radius = _ring_cells(table, zone, members)
    others = [token.at for token in members if token.id != stray.id]
    places = 2 * min(len(members), _MOST_STRAYS)
    spots = [toward(zone.centre, 360 * place / places, radius) for place in range(places)]
    return put(table, stray, max(spots, key=lambda spot: _room(spot, others)))


def _ring_cells(table: Table, zone: Zone, tokens: list[Token]) -> float:
    if len(tokens) < 2:
        return 0
    widest = sorted(max(token.size, 1) for token in tokens)[-2:]
    gap = _PAIR_GAP_CELLS if len(tokens) == 2 else _CROWD_GAP_CELLS
    wanted = gap * sum(widest) / 2 / (2 * math.sin(math.pi / len(tokens)))
    return min(wanted, table.areas[zone.id].half_cells / 2)


def _room(spot: Point, others: list[Point]) -> float:
    return min((math.dist(spot, other) for other in others), default=math.inf)

"""Arranges the pictures of a zone's members in a ring round its centre, or with `spread_members` in ranks (Z7)."""

import math

from .geometry import Point, toward
from .membership import move_picture, move_pictures
from .model import Token, Zone
from .ranks import spread_out
from .table import Table
from .walls.floor import Floor

# Less than a cell, so that a pair whose zone has ended is still at the same point under the default setting.
_PAIR_GAP_CELLS = 0.95
# Standing pictures and their name tags cover one another, so a crowd spreads out as far as Z7 lets it.
_CROWD_GAP_CELLS = 1.7
_RIM_MARGIN_CELLS = 0.55
_ROTATIONS_TRIED = 6
_LEFT = 180
_BACK = 270
_LARGE_RATIO = 1.5  # a token this many times the size of the smallest counts as large
# With more tokens than this, finding a spot for each is slow and looks no better than a new layout.
_MAX_PLACED_SINGLY = 20
# Beside a wall, spots are chosen from a grid with this many steps to the ring's limit. Each costs its distance from
# the wanted spot, a penalty if the picture would overlap the wall, and more for being near another member.
_GRID_STEPS = 6
_WALL_PENALTY = 1.5
_GAP_WEIGHT = 6


def lay_out(table: Table, zone: Zone) -> Table:
    """Spaces out all the members that can be moved."""
    members = table.members[zone.id]
    movable = [token for token in members if not token.link and not token.immobile]
    if not movable:
        return table
    # Allies together, and the side that stands further left stays on the left.
    leftmost = {table.side(token): token.at[0] for token in sorted(movable, key=lambda token: -token.at[0])}
    movable.sort(key=lambda token: (leftmost[table.side(token)], table.side(token)))
    if table.settings.spread_members and len(movable) > 2 and all(token.link or token in movable for token in members):
        ranks = spread_out(table, movable, _limit_cells(table, zone))
        wanted = [(zone.centre[0] + x, zone.centre[1] + y) for x, y in ranks.values()]
        return move_pictures(table, dict(zip(ranks, _within_walls(table, zone, wanted, []), strict=True)))
    fixed = [token.at for token in members if token.immobile and not token.link]
    radius = _ring_cells(table, zone, movable + [token for token in members if token.at in fixed and token.immobile])
    step = 360 / len(movable)
    # A large picture stands at the back, where it covers nobody.
    sizes = [max(token.size, 1) for token in movable]
    first = _BACK - step * sizes.index(max(sizes)) if max(sizes) >= _LARGE_RATIO * min(sizes) else _LEFT
    rings = (
        [
            toward(zone.centre, first + step * (place + rotation / _ROTATIONS_TRIED), radius)
            for place in range(len(movable))
        ]
        for rotation in range(_ROTATIONS_TRIED if fixed else 1)
    )
    # The first rotation that keeps one cell away from every immobile picture wins, or else the one that comes closest.
    ring = max(rings, key=lambda ring: min([1, *(_clearance(spot, fixed) for spot in ring)]))
    spots = _within_walls(table, zone, ring, fixed)
    return move_pictures(table, {token.id: spot for token, spot in zip(movable, spots, strict=True)})


def bring_in(table: Table, zone: Zone, outside: list[Token]) -> Table:
    """Moves each of these members to the emptiest spot on the ring, and leaves the other members alone."""
    free = [member for member in outside if not member.link]
    if len(free) > _MAX_PLACED_SINGLY:
        table = lay_out(table, zone)
        free = []
    # Carriers first: a token that has moved with its carrier needs no spot of its own.
    for member in (*free, *(member for member in outside if member.link)):
        if table.tokens[member.id].at == member.at:
            table = _bring_in_one(table, zone, member)
    return table


def _bring_in_one(table: Table, zone: Zone, member: Token) -> Table:
    if member.link:
        return move_picture(table, member, table.tokens[member.link.carrier].at)
    members = table.members[zone.id]
    radius = _ring_cells(table, zone, members)
    others = [token.at for token in members if token.id != member.id]
    places = 2 * min(len(members), _MAX_PLACED_SINGLY)
    spots = [toward(zone.centre, 360 * place / places, radius) for place in range(places)]
    (spot,) = _within_walls(table, zone, [max(spots, key=lambda spot: _clearance(spot, others))], others)
    return move_picture(table, member, spot)


def _within_walls(table: Table, zone: Zone, wanted: list[Point], taken: list[Point]) -> list[Point]:
    """Returns the wanted spots or, if a wall is in the way, the nearest ones that are apart and in the open (W4)."""
    area = table.areas[zone.id]
    floor = Floor(table.barriers_for_placing(*table.members[zone.id]), zone.centre, area.half_cells + 1)
    if all(map(floor.has_room_at, wanted)):
        return wanted
    steps = range(-_GRID_STEPS, _GRID_STEPS + 1)
    offsets = [(i / _GRID_STEPS, j / _GRID_STEPS) for i in steps for j in steps if math.hypot(i, j) <= _GRID_STEPS]
    limit = _limit_cells(table, zone)
    grid = [(zone.centre[0] + x * limit, zone.centre[1] + y * limit) for x, y in offsets]
    penalties = {
        spot: 0 if floor.has_room_at(spot) else _WALL_PENALTY for spot in (*wanted, *grid) if floor.contains(spot)
    }
    gap = math.dist(*wanted[:2]) if len(wanted) > 1 else _PAIR_GAP_CELLS
    clearances = {spot: min(_clearance(spot, taken), gap) for spot in penalties}
    spots: list[Point] = []
    for ideal in wanted:
        choices = list(penalties)
        if spots and len(wanted) == 2:
            # A pair stays close enough to engage again.
            first = spots[0]
            choices = [each for each in choices if math.dist(each, first) <= gap and not floor.separates(each, first)]
        best = min(choices, key=lambda spot: math.dist(spot, ideal) + penalties[spot] - _GAP_WEIGHT * clearances[spot])
        spots.append(best)
        clearances = {spot: min(clearance, math.dist(spot, best)) for spot, clearance in clearances.items()}
    return spots


def _ring_cells(table: Table, zone: Zone, tokens: list[Token]) -> float:
    if len(tokens) < 2:
        return 0
    widest = sorted(max(token.size, 1) for token in tokens)[-2:]
    gap = _PAIR_GAP_CELLS if len(tokens) == 2 else _CROWD_GAP_CELLS
    wanted = gap * sum(widest) / 2 / (2 * math.sin(math.pi / len(tokens)))
    if len(tokens) == 2 and table.settings.large_tokens == "body":
        # The two must be able to engage again where they stand (T14).
        reach_cells = table.settings.same_point_m / table.settings.metres_per_cell
        wanted = min(wanted, (sum(widest) / 2 - 1 + gap * reach_cells) / 2)
    return min(wanted, _limit_cells(table, zone))


def _limit_cells(table: Table, zone: Zone) -> float:
    """Returns how far from its centre a member may be put."""
    half = table.areas[zone.id].half_cells
    return max(half - _RIM_MARGIN_CELLS, half / 2) if table.settings.spread_members else half / 2


def _clearance(spot: Point, others: list[Point]) -> float:
    return min((math.dist(spot, other) for other in others), default=math.inf)

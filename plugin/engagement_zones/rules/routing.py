"""Finds the way round walls and zones for each leg of a move (W3). `moves.py` then judges it like any other path."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from . import allowances, interrupts, restraint
from .geometry import Point, at_most
from .model import Zone
from .regions import Ring
from .restraint import Mover
from .table import Table
from .visibility import ActorVisibility
from .walls.barriers import Barriers
from .walls.cut_area import CutArea
from .walls.route_map import Budget, RouteMap
from .walls.sight import Sight

# A picture that turns right at a corner is half in the wall, so turns move out by the first of these that W3 allows.
_CLEARANCES_CELLS = (0.35, 0.2, 0.1)
_MAX_EXTRA_RATIO = 0.04
_MAX_EXTRA_CELLS = 0.4
# A token on the table's edge is on the table, but no way leads round a wall that ends there.
_EDGE_MARGIN_CELLS = 0.001


@dataclass(frozen=True)
class Obstacles:
    """What is in a mover's way, as far as the sender may know. Each zone is in one list at most."""

    barriers: Barriers
    bounds: Point | None
    sight: Sight | None
    shut: tuple[CutArea, ...]
    stopping: tuple[CutArea, ...]  # they hold the mover, and nobody is asked
    asking: tuple[CutArea, ...]  # they hold the mover if a member interrupts
    enclosing: tuple[CutArea, ...]  # the mover is in them, and would be stopped at their rim

    def route_map(self, areas: Sequence[CutArea], *points: Point) -> RouteMap:
        """Returns the map with these areas as obstacles. If all the points are on the table, so are its ways."""
        bounds = self.bounds
        if bounds and not all(0 <= point[axis] <= bounds[axis] for point in points for axis in (0, 1)):
            bounds = None
        return _route_map(self.barriers, tuple(areas), bounds, self.sight.outlines if self.sight else ())

    def is_seen(self, point: Point) -> bool:
        """Tells whether the point is outside the sender's fog."""
        return self.sight is None or self.sight.contains(point)


@lru_cache(maxsize=16)
def _route_map(walls: Barriers, areas: tuple[CutArea, ...], bounds: Point | None, seen: tuple[Ring, ...]) -> RouteMap:
    """Every preview of a drag asks for the same map, which remembers what the earlier ones have found."""
    outlines = [*seen, *(area.enclosing_outline() for area in areas)]
    if bounds:
        low, right, bottom = -_EDGE_MARGIN_CELLS, bounds[0] + _EDGE_MARGIN_CELLS, bounds[1] + _EDGE_MARGIN_CELLS
        outlines.append(((low, low), (right, low), (right, bottom), (low, bottom)))
    return RouteMap(walls.with_outlines(outlines))


def find_obstacles(visibility: ActorVisibility, mover: Mover) -> Obstacles:
    """Returns the walls that count for the mover, and the zones that the sender sees, by what they do to it."""
    key = "obstacles", visibility.actor, mover
    return visibility.table.memo.get(key, lambda: _find_obstacles(visibility, mover))


def _find_obstacles(visibility: ActorVisibility, mover: Mover) -> Obstacles:
    table, token = visibility.table, mover.token
    shut, stopping, asking, enclosing = list[Zone](), list[Zone](), list[Zone](), list[Zone]()
    for zone in visibility.zones():
        if restraint.is_shut(table, zone, token):
            shut.append(zone)
        elif restraint.restrains(table, zone, mover):
            stops = interrupts.stops_by_itself(table, zone, mover)
            if zone not in table.zones_of(token):
                (stopping if stops else asking).append(zone)
            elif stops:
                enclosing.append(zone)
    areas = (tuple(table.covered[zone.id] for zone in zones) for zones in (shut, stopping, asking, enclosing))
    # To a player with fog, a secret passage must look like the wall that it seems to be (W7).
    barriers = table.barriers_for(token, purpose="either" if visibility.sight else "moves")
    return Obstacles(barriers, table.bounds, visibility.sight, *areas)


def find_corners(visibility: ActorVisibility, mover: Mover, corners: Sequence[Point], kind: str | None) -> list[Point]:
    """Returns the corners of the way through the given ones. `kind` is None if the move's length decides it."""
    table, obstacles, budget = visibility.table, find_obstacles(visibility, mover), Budget()
    start = table.point(mover.token)
    ends = list(pairwise([start, *corners]))
    legs = [_find_leg(obstacles, obstacles.shut, *each, budget) or _Leg(*each) for each in ends]

    def allowance_m(candidate: Sequence[Point]) -> float | None:
        """Returns the allowance that a way would have, or None if it does not fit into that."""
        length_m = table.path(start, *candidate).length_m
        move_kind = allowances.default_kind(table, mover.token, length_m) if kind is None else mover.kind
        left_m = allowances.left_m(table, mover.token, move_kind)
        return math.inf if left_m is None else left_m if at_most(length_m, left_m) else None

    for number, leg in enumerate(legs):
        for areas in _areas_to_go_round(table, obstacles, leg):
            detour = _find_leg(obstacles, areas, leg.start, leg.end, budget)
            if detour and allowance_m(_corners([*legs[:number], detour, *legs[number + 1 :]])) is not None:
                legs[number] = detour
                break
    tight, roomy = _corners(legs), [corner for leg in legs for corner in leg.with_clearance()]
    # Clearance is only for the looks, so it must never cost the mover its goal or its kind of move.
    tight_allowance_m = allowance_m(tight)
    return roomy if tight_allowance_m is not None and allowance_m(roomy) == tight_allowance_m else tight


@dataclass(frozen=True)
class _Leg:
    """The way between two of the sender's corners, with the barriers round which it was found."""

    start: Point
    end: Point
    turns: Sequence[Point] = ()
    barriers: Barriers | None = None

    def with_clearance(self) -> list[Point]:
        """Returns the corners after the start, with each turn moved outwards where there is room."""
        points = [self.start, *self.turns, self.end]
        if not self.turns or self.barriers is None:
            return points[1:]
        length = _length(points)
        longest = length + max(length * _MAX_EXTRA_RATIO, _MAX_EXTRA_CELLS)
        triples = list(zip(points, points[1:], points[2:], strict=False))
        for clearance in _CLEARANCES_CELLS:
            moved = [_moved_outwards(*triple, clearance) for triple in triples]
            roomy = list(points)
            if _length([self.start, *moved, self.end]) > longest:
                continue
            for number, turn in enumerate(moved, 1):
                if not any(self.barriers.separate(roomy[other], turn) for other in (number - 1, number + 1)):
                    roomy[number] = turn
            if _length(roomy) <= longest:
                return roomy[1:]
        return points[1:]


def _find_leg(obstacles: Obstacles, areas: Sequence[CutArea], start: Point, end: Point, budget: Budget) -> _Leg | None:
    """Returns the shortest way round the walls and these areas, within what the sender sees, if there is one."""
    if not (obstacles.barriers or areas or obstacles.sight):
        return _Leg(start, end)
    if not (obstacles.is_seen(start) and obstacles.is_seen(end)) or any(area.contains(end) for area in areas):
        return None
    first, last = start, end
    for area in areas:
        first, last = area.step_outside(first), area.step_outside(last)
    route_map = obstacles.route_map(areas, start, end)
    turns = route_map.find_way(first, last, budget)
    if turns is None:
        return None
    steps = tuple(point for point in (first, *turns, last) if point not in (start, end))
    return _Leg(start, end, steps, route_map.barriers)


def _areas_to_go_round(table: Table, obstacles: Obstacles, leg: _Leg) -> Iterator[list[CutArea]]:
    """Yields the sets of areas to try for a leg that passes through one which holds the mover, the largest first."""
    path = table.path(leg.start, *leg.turns, leg.end)
    for holding in dict.fromkeys([(*obstacles.stopping, *obstacles.asking), obstacles.stopping]):
        avoidable = [area for area in holding if not area.contains(leg.start) and not area.contains(leg.end)]
        if any(area.stretches_of(path) for area in avoidable):
            yield [*obstacles.shut, *avoidable]


def _corners(legs: Sequence[_Leg]) -> list[Point]:
    return [corner for leg in legs for corner in (*leg.turns, leg.end)]


def _length(points: Sequence[Point]) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(points))


def _moved_outwards(before: Point, turn: Point, after: Point, distance: float) -> Point:
    """Returns the turn, moved along the line that halves its outer angle."""
    x, y = (sum((turn[axis] - end[axis]) / (math.dist(turn, end) or 1) for end in (before, after)) for axis in (0, 1))
    factor = distance / (math.hypot(x, y) or math.inf)
    return round(turn[0] + x * factor, 4), round(turn[1] + y * factor, 4)

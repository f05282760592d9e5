"""The shortest ways round barriers (W3).

A shortest way turns only at corners that jut out. Each such corner has a `Waypoint` just off it, and two waypoints are
linked if they are in view of each other. Links are found only when a search comes to them, and are then remembered.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from ..geometry import Point
from ..regions import Region, Ring
from . import segments
from .barriers import Barriers
from .visibility_polygon import VisibilityPolygon

# How far a waypoint is from its corner. A narrower gap between two walls counts as closed.
_WAYPOINT_OFFSET_CELLS = 0.005
# In segments examined and links followed. A remembered one costs the same, so no result depends on earlier searches.
MAX_SEARCH_WORK = 40_000
_MAX_FORWARD_WORK = 8_000
_MAX_REMEMBERED_POINTS = 1_000
# Joining more parts than this would make the first preview of a drag slow.
_MAX_AREA_PARTS = 120
# The parts of an area overlap by this angle, and are enlarged by this margin, so that no crack is left between them.
_AREA_OVERLAP_ANGLE = 0.05
_AREA_MARGIN_CELLS = 0.001


class Waypoint(NamedTuple):
    """A point at which a way may turn, its corner, and the far ends of the barriers that meet in that corner."""

    at: Point
    corner: Point
    ends: tuple[Point, ...]


class _Surroundings(NamedTuple):
    polygon: VisibilityPolygon
    links: list[tuple[Waypoint, float]]  # the waypoints in view, with their distances

    @property
    def work(self) -> int:
        return 1 + self.polygon.segments_examined + len(self.links)


@dataclass
class Budget:
    """The work that the searches for one request may still do."""

    left: int = MAX_SEARCH_WORK


class RouteMap:
    """The waypoints and links among one set of barriers."""

    def __init__(self, barriers: Barriers) -> None:
        self.barriers = barriers
        self._waypoints: dict[Point, list[Waypoint]] = {}
        self._surroundings: dict[Point, _Surroundings] = {}

    def find_way(self, start: Point, goal: Point, budget: Budget) -> list[Point] | None:
        """Returns the turns of the shortest way. None means that there is no way, or that the budget is spent.

        The pointer's goal is new at every preview. A search from the start needs only what is remembered, so it is
        tried first. One from the goal ends at once for the commonest failure: a pointer on a thick wall.
        """
        if not self.barriers.separate(start, goal):
            return []
        if budget.left <= 0:
            return None
        first_try = Budget(_MAX_FORWARD_WORK)
        turns = self._search(start, goal, lambda point: self._around(point).polygon.contains(goal), first_try)
        budget.left -= _MAX_FORWARD_WORK - first_try.left
        if turns is not None:
            return turns[::-1]
        first_turns = {waypoint.at for waypoint, _ in self._around(start).links}
        return self._search(goal, start, first_turns.__contains__, budget) if first_turns else None

    def _search(
        self, origin: Point, target: Point, sees_target: Callable[[Point], bool], budget: Budget
    ) -> list[Point] | None:
        """Returns the turns of the shortest way by A*, starting with the one that is nearest to the target."""
        next_point: dict[Point, Point] = {}
        distances = {origin: 0.0}
        queue = [(0.0, 0.0, origin)]
        while queue and budget.left > 0:
            _, distance, point = heappop(queue)
            if point != origin and sees_target(point):
                return _follow(next_point, point)
            if distance > distances[point]:
                continue
            around = self._around(point)
            budget.left -= around.work
            for waypoint, length in around.links:
                at, further = waypoint.at, distance + length
                if further < distances.get(at, math.inf):
                    distances[at], next_point[at] = further, point
                    heappush(queue, (further + math.dist(at, target), further, at))
        return None

    def area_in_view(self, start: Point, radius: float) -> Region:
        """Returns what can be reached in one straight leg of this length."""
        return Region.union_of([self._around(start).polygon.outline(radius)], _AREA_MARGIN_CELLS)

    def area_within(self, start: Point, length: float) -> Region:
        """Returns what can be reached on a way of this length. Where that is too much work, it takes a shorter one."""
        turns: list[tuple[float, Waypoint, float]] = []
        work = 0
        for distance, waypoint, angle in self._turns_by_distance(start, length):
            work += self._around(waypoint.at).work
            if work > MAX_SEARCH_WORK or len(turns) == _MAX_AREA_PARTS:
                length = distance
                break
            turns.append((distance, waypoint, angle))
        parts: list[Ring] = [tuple(self._around(start).polygon.outline(length))]
        for distance, waypoint, angle in turns:
            if length > distance:
                parts.append(
                    (waypoint.at, *self._around(waypoint.at).polygon.outline(length - distance, angle, math.pi))
                )
        return Region.union_of(parts, _AREA_MARGIN_CELLS)

    def _turns_by_distance(self, start: Point, length: float) -> Iterator[tuple[float, Waypoint, float]]:
        """Yields the waypoints within `length` that hide something, nearest first, by Dijkstra's algorithm.

        Each comes with its distance, and with the angle at which the half turn behind its corner starts.
        """
        distances = {start: 0.0}
        queue: list[tuple[float, Waypoint, Point]] = [(0, Waypoint(start, start, ()), start)]
        while queue:
            distance, waypoint, previous = heappop(queue)
            if distance > distances[waypoint.at]:
                continue
            if waypoint.at != start:
                angle = _shadow_start(previous, waypoint)
                if angle is None:
                    continue
                yield distance, waypoint, angle
            for other, step in self._around(waypoint.at).links:
                if distance + step < distances.get(other.at, length):
                    distances[other.at] = distance + step
                    heappush(queue, (distance + step, other, waypoint.at))

    def _around(self, point: Point) -> _Surroundings:
        if point not in self._surroundings:
            if len(self._surroundings) >= _MAX_REMEMBERED_POINTS:
                self._surroundings.clear()
            polygon = VisibilityPolygon(self.barriers, point)
            waypoints = (waypoint for corner in polygon.corners() for waypoint in self._waypoints_at(corner))
            links = [(each, math.dist(point, each.at)) for each in waypoints if polygon.contains(each.at)]
            self._surroundings[point] = _Surroundings(polygon, links)
        return self._surroundings[point]

    def _waypoints_at(self, corner: Point) -> list[Waypoint]:
        if corner not in self._waypoints:
            meeting = (segment for segment in self.barriers.near(corner, corner) if segments.touches(segment, corner))
            ends = tuple(dict.fromkeys(end for segment in meeting for end in segment if end != corner))
            self._waypoints[corner] = [Waypoint(at, corner, ends) for at in _points_off(corner, ends)]
        return self._waypoints[corner]


def _follow(next_point: dict[Point, Point], point: Point) -> list[Point]:
    """Returns the points from this one on, without the last."""
    points = []
    while point in next_point:
        points.append(point)
        point = next_point[point]
    return points


def _points_off(corner: Point, ends: tuple[Point, ...]) -> list[Point]:
    """Returns a point in the gap of more than a half turn between the barriers, if they leave one."""
    angles = sorted(math.atan2(y - corner[1], x - corner[0]) for x, y in ends)
    low, high = max(pairwise([*angles, angles[0] + math.tau]), key=lambda gap: gap[1] - gap[0])
    if high - low < math.pi + 1e-9:
        return []
    # A sharp tip needs two, or a way could not go on along the barrier.
    is_sharp = high - low > 1.51 * math.pi
    directions = [low + 0.75 * math.pi, high - 0.75 * math.pi] if is_sharp else [(low + high) / 2]
    offsets = ((math.cos(each), math.sin(each)) for each in directions)
    return [(corner[0] + x * _WAYPOINT_OFFSET_CELLS, corner[1] + y * _WAYPOINT_OFFSET_CELLS) for x, y in offsets]


def _shadow_start(previous: Point, waypoint: Waypoint) -> float | None:
    """Returns the angle at which the half turn behind the corner starts, or None if the corner hides nothing."""
    sides = [segments.cross(previous, waypoint.corner, end) for end in waypoint.ends]
    if min(sides) < 0 < max(sides):
        return None
    heading = math.atan2(waypoint.at[1] - previous[1], waypoint.at[0] - previous[0])
    return heading - _AREA_OVERLAP_ANGLE if sum(sides) > 0 else heading + _AREA_OVERLAP_ANGLE - math.pi

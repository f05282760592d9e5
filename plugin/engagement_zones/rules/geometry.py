"""Circles, squares and paths. They are computed exactly, because a polygon misses a circle's rim by millimetres (T2).

Points are in cells. Every length that goes in or comes out is in metres.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

TOLERANCE_M = 1e-6

Point = tuple[float, float]
Stretch = tuple[float, float]  # from and to, in metres along a path


def at_most(length_m: float, bound_m: float) -> bool:
    """Compares two lengths, allowing for rounding errors."""
    return length_m <= bound_m + TOLERANCE_M


def toward(start: Point, degrees: float, cells: float) -> Point:
    """Returns the point `cells` away from `start`. Bearings run clockwise from the right, since y points down."""
    angle = math.radians(degrees)
    return round(start[0] + cells * math.cos(angle), 9), round(start[1] + cells * math.sin(angle), 9)


@dataclass(frozen=True, slots=True)
class Area:
    """A circle or an axis-aligned square. `half_m` is the radius, or half the side."""

    centre: Point
    half_m: float
    metres_per_cell: float
    square: bool = False

    @property
    def half_cells(self) -> float:
        return self.half_m / self.metres_per_cell

    def outside_m(self, point: Point) -> float:
        """Returns how far the point is outside the area, or 0."""
        dx = abs(point[0] - self.centre[0]) * self.metres_per_cell
        dy = abs(point[1] - self.centre[1]) * self.metres_per_cell
        if self.square:
            return math.hypot(max(dx - self.half_m, 0), max(dy - self.half_m, 0))
        return max(math.hypot(dx, dy) - self.half_m, 0)

    def contains(self, point: Point) -> bool:
        """Tells whether the point is inside the area or on its rim."""
        return self.outside_m(point) <= TOLERANCE_M

    def chord(self, start: Point, heading: Point, margin_m: float) -> Stretch | None:
        """Returns the stretch of the endless line through `start` that is inside the area enlarged by `margin_m`."""
        x = (start[0] - self.centre[0]) * self.metres_per_cell
        y = (start[1] - self.centre[1]) * self.metres_per_cell
        half = self.half_m + margin_m
        if not self.square:
            nearest = -(x * heading[0] + y * heading[1])
            miss = abs(x * heading[1] - y * heading[0])
            if miss > self.half_m + TOLERANCE_M:
                return None
            spread = math.sqrt(max(half * half - miss * miss, 0))
            return nearest - spread, nearest + spread
        low, high = -math.inf, math.inf
        for offset, step in ((x, heading[0]), (y, heading[1])):
            if abs(step) > 1e-12:
                ends = (-half - offset) / step, (half - offset) / step
                low, high = max(low, min(ends)), min(high, max(ends))
            elif abs(offset) > self.half_m + TOLERANCE_M:
                return None
        return (low, high) if low <= high else None


@dataclass(frozen=True, slots=True)
class _Leg:
    start: Point
    end: Point
    heading: Point
    from_m: float
    length_m: float


@dataclass(frozen=True)
class Path:
    """Straight legs through `points`, of which there is at least one."""

    points: tuple[Point, ...]
    metres_per_cell: float

    @cached_property
    def _legs(self) -> list[_Leg]:
        legs, walked_m = [], 0.0
        for start, end in pairwise(self.points):
            if (cells := math.dist(start, end)) > 1e-12:
                heading = (end[0] - start[0]) / cells, (end[1] - start[1]) / cells
                legs.append(_Leg(start, end, heading, walked_m, cells * self.metres_per_cell))
                walked_m += legs[-1].length_m
        return legs or [_Leg(self.points[0], self.points[0], (1, 0), 0, 0)]

    @property
    def length_m(self) -> float:
        return self._legs[-1].from_m + self._legs[-1].length_m

    @property
    def end(self) -> Point:
        return self.points[-1]

    def legs(self) -> Iterator[tuple[Point, Point, float, float]]:
        """Yields the start and the end of each leg, its distance along the path, and its length."""
        return ((leg.start, leg.end, leg.from_m, leg.length_m) for leg in self._legs)

    def point_at(self, along_m: float) -> Point:
        """Returns the point at this distance along the path, or its end."""
        for leg in self._legs:
            if along_m < leg.from_m + leg.length_m:
                cells = max(along_m - leg.from_m, 0) / self.metres_per_cell
                return round(leg.start[0] + leg.heading[0] * cells, 9), round(leg.start[1] + leg.heading[1] * cells, 9)
        return self.end

    def part(self, from_m: float, to_m: float) -> "Path":
        """Returns the path between two distances along it."""
        corners = [leg.start for leg in self._legs if from_m < leg.from_m < to_m]
        start = self.point_at(from_m) if from_m else self.points[0]
        return Path((start, *corners, self.point_at(to_m)), self.metres_per_cell)

    def inside(self, area: Area) -> list[Stretch]:
        """Returns the stretches of the path that are inside the area, in order."""
        return union(self._inside_legs(area))

    def _inside_legs(self, area: Area) -> Iterator[Stretch]:
        for leg in self._legs:
            # The tolerance decides whether a leg touches the area. The exact rim decides where.
            loose = area.chord(leg.start, leg.heading, TOLERANCE_M)
            if loose is None or loose[1] < 0 or loose[0] > leg.length_m:
                continue
            exact = area.chord(leg.start, leg.heading, 0) or loose
            low = 0 if loose[0] <= 0 else min(exact[0], leg.length_m)
            high = leg.length_m if loose[1] >= leg.length_m else max(exact[1], 0)
            yield leg.from_m + low, leg.from_m + high

    def passes_within(self, point: Point, radius_m: float) -> bool:
        """Tells whether the path comes within `radius_m` of the point."""
        return any(self._distance_m(leg, point) <= radius_m + TOLERANCE_M for leg in self._legs)

    def passes_near(self, square: Area, gap_m: float) -> bool:
        """Tells whether the path comes within `gap_m` of a square, which may have no size."""
        (x, y), half = square.centre, square.half_cells
        if not half:
            return self.passes_within(square.centre, gap_m)
        corners = [(x + dx, y + dy) for dx in (-half, half) for dy in (-half, half)]
        return (
            bool(self.inside(square))
            or any(self.passes_within(corner, gap_m) for corner in corners)
            or any(at_most(square.outside_m(point), gap_m) for point in self.points)
        )

    def _distance_m(self, leg: _Leg, point: Point) -> float:
        x, y = (point[0] - leg.start[0]) * self.metres_per_cell, (point[1] - leg.start[1]) * self.metres_per_cell
        along_m = min(max(x * leg.heading[0] + y * leg.heading[1], 0), leg.length_m)
        return math.hypot(x - along_m * leg.heading[0], y - along_m * leg.heading[1])


def union(stretches: Iterable[Stretch]) -> list[Stretch]:
    """Sorts the stretches, and joins those that touch."""
    joined: list[Stretch] = []
    for low, high in sorted(stretches):
        if joined and at_most(low, joined[-1][1]):
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return joined


def overlap(some: Iterable[Stretch], others: Iterable[Stretch]) -> list[Stretch]:
    """Returns the stretches that are in both lists."""
    left, right, shared = union(some), union(others), []
    while left and right:
        low, high = max(left[-1][0], right[-1][0]), min(left[-1][1], right[-1][1])
        if at_most(low, high):
            shared.append((low, max(low, high)))
        if left[-1][0] >= right[-1][0]:
            left.pop()
        else:
            right.pop()
    return union(shared)


def without(some: Iterable[Stretch], holes: Iterable[Stretch]) -> list[Stretch]:
    """Returns what is left of `some` outside `holes`, ends included. Pieces of no length are dropped."""
    edges = [-math.inf, *(end for hole in union(holes) for end in hole), math.inf]
    left = overlap(some, zip(edges[::2], edges[1::2], strict=True))
    return [(low, high) for low, high in left if not at_most(high, low)]

"""What can be reached in a straight line from one point. Neither geometry library has this.

The full turn round the origin is divided into sectors, each of which ends at its nearest barrier. Barriers are fetched
in growing circles, and only in the sectors that are still open, so the cost follows what is in view and not the map.

A sector's barrier is kept as a `Line`, which turns a direction into the inverse of the distance to it. The greater
inverse is the nearer barrier, and an open sector has 0.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from ..geometry import Point
from . import segments
from .barriers import Barriers
from .segments import TOUCH_CELLS, Segment

Line = tuple[float, float]

_OPEN: Line = (0, 0)
_FIRST_RADIUS_CELLS = 3
_RADIUS_GROWTH = 2.5
# A line of sight that passes a corner by less than this angle touches it.
_GRAZING_ANGLE = 1e-6
# What is this many times as far as the barrier in its direction is hidden, whatever the rounding.
_HIDDEN_RATIO = 1.001
_ARC_STEP = math.pi / 24


class VisibilityPolygon:
    """It is exact up to `radius` from the origin. Angles are in radians from -π to π, as `math.atan2` gives them."""

    def __init__(self, barriers: Barriers, origin: Point, radius: float = math.inf) -> None:
        self.origin = origin
        # Sector i lies between angles i and i + 1.
        self._angles = [-math.pi, math.pi]
        self._lines = [_OPEN]
        # The segments that point at the origin, which hide no sector.
        self._edge_on: list[Segment] = []
        # The ends of the segments that were not plainly hidden when they were examined.
        self._ends: dict[Point, None] = {}
        # A measure of the work that it took.
        self.segments_examined = self._scan(barriers, min(radius, barriers.max_distance(origin)))

    def contains(self, point: Point) -> bool:
        """Tells whether the straight way to the point touches no barrier."""
        if max(self._depth_ratios(point)) >= 1 - TOUCH_CELLS:
            return False
        return all(segments.crossing(self.origin, point, segment) is None for segment in self._edge_on)

    def depth(self, angle: float) -> float:
        """Returns the distance to the barrier in this direction, which may be infinite."""
        inverse = max(self._depth_ratios(self._point_at(angle, 1)))
        return 1 / inverse if inverse > 0 else math.inf

    def corners(self) -> list[Point]:
        """Returns the barriers' ends that are in view."""
        return [end for end in self._ends if min(self._depth_ratios(end)) < _HIDDEN_RATIO]

    def outline(self, radius: float, start: float = -math.pi, turn: float = math.tau) -> list[Point]:
        """Returns the boundary within `radius`, from the angle `start` on. Arcs are replaced with chords."""
        start = math.remainder(start, math.tau)
        ranges = [(start, min(start + turn, math.pi)), (-math.pi, start + turn - math.tau)]
        points = []
        for low, high in ranges:
            for sector_low, sector_high, line in self._sectors(low, high):
                # Rounding leaves such slivers where two corners are in line. JSTS cannot tell a spike's direction.
                if sector_high - sector_low < _GRAZING_ANGLE:
                    continue
                for angle in _boundary_angles(line, sector_low, sector_high, radius):
                    distance = 1 / max(_inverse_distance(line, angle), 1 / radius)
                    points.append(self._point_at(angle, distance))
        return list(dict.fromkeys((round(x, 7), round(y, 7)) for x, y in points))

    def is_open_within(self, radius: float) -> bool:
        """Tells whether no barrier is nearer than `radius`."""
        return not any(
            line != _OPEN and _part_within(line, low, high, radius) for low, high, line in self._sectors(-4, 4)
        )

    def _scan(self, barriers: Barriers, limit: float) -> int:
        """Adds the barriers within the limit, and returns how many segments it has examined."""
        examined: set[Segment] = set()
        scanned = 0.0
        while scanned < limit and (open_ranges := self._ranges_deeper_than(scanned)):
            radius = min(max(scanned * _RADIUS_GROWTH, _FIRST_RADIUS_CELLS), limit)
            hulls = (self._hull(low, high, radius) for low, high in open_ranges)
            found = {segment for hull in hulls for segment in barriers.near(*hull)} - examined
            examined |= found
            # The near ones first, since they hide most of the others.
            for segment in sorted(found, key=lambda segment: (math.dist(self.origin, segment[0]), segment)):
                self._add(segment)
            scanned = radius
        return len(examined)

    def _ranges_deeper_than(self, radius: float) -> list[tuple[float, float]]:
        ranges: list[tuple[float, float]] = []
        for (low, high), line in zip(pairwise(self._angles), self._lines, strict=True):
            if min(_inverse_distance(line, low), _inverse_distance(line, high)) * radius < 1:
                ranges.append((ranges.pop()[0] if ranges and ranges[-1][1] == low else low, high))
        return ranges

    def _hull(self, low: float, high: float, radius: float) -> list[Point]:
        """Returns points whose convex hull holds that part of the circle."""
        steps = math.ceil((high - low) / (math.pi / 3))
        step = (high - low) / steps
        outer = radius / math.cos(step / 2)
        return [self.origin, *(self._point_at(low + step * number, outer) for number in range(steps + 1))]

    def _add(self, segment: Segment) -> None:
        (x, y), (a, b) = self.origin, segment
        ax, ay, bx, by = a[0] - x, a[1] - y, b[0] - x, b[1] - y
        area = ax * by - ay * bx
        if abs(area) <= TOUCH_CELLS * math.dist(a, b):
            self._edge_on.append(segment)
            self._ends[a] = self._ends[b] = None
            return
        ends = math.atan2(ay, ax), math.atan2(by, bx)
        low, high = ends if area > 0 else reversed(ends)
        if low <= high and all(
            p * ax + q * ay > _HIDDEN_RATIO and p * bx + q * by > _HIDDEN_RATIO for p, q in self._lines_near(low, high)
        ):
            return
        self._ends[a] = self._ends[b] = None
        line = (by - ay) / area, (ax - bx) / area
        for part in [(low, high)] if low <= high else [(low, math.pi), (-math.pi, high)]:
            self._cover(*part, line)

    def _cover(self, low: float, high: float, line: Line) -> None:
        """Makes the line the barrier wherever it is the nearest between two angles."""
        pieces = [piece for sector in self._sectors(low, high) for piece in _nearer(*sector, line)]
        if all(each is not line for _, each in pieces):
            return
        first, last = bisect_right(self._angles, low) - 1, bisect_left(self._angles, high)
        if self._angles[first] < low:
            pieces.insert(0, (self._angles[first], self._lines[first]))
        if high < self._angles[last]:
            pieces.append((high, self._lines[last - 1]))
        joined = [pieces[0], *(piece for before, piece in pairwise(pieces) if piece[1] is not before[1])]
        self._angles[first:last] = [angle for angle, _ in joined]
        self._lines[first:last] = [each for _, each in joined]

    def _sectors(self, low: float, high: float) -> Iterator[tuple[float, float, Line]]:
        """Yields the sectors between two angles, cut off at those."""
        angles = self._angles
        first, last = max(bisect_right(angles, low) - 1, 0), min(bisect_left(angles, high), len(self._lines))
        for number in range(first, last) if low < high else ():
            yield max(angles[number], low), min(angles[number + 1], high), self._lines[number]

    def _depth_ratios(self, point: Point) -> list[float]:
        """Returns the point's distance over that of the barrier, for each sector that its direction grazes."""
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        angle = math.atan2(y, x)
        return [p * x + q * y for p, q in self._lines_near(angle, angle)]

    def _lines_near(self, low: float, high: float) -> list[Line]:
        """Returns the lines of the sectors between two angles, and of those that either grazes."""
        first = bisect_right(self._angles, low - _GRAZING_ANGLE) - 1
        last = bisect_left(self._angles, high + _GRAZING_ANGLE)
        lines = self._lines
        # The first and the last sector are neighbours.
        return (
            lines[first:last]
            if first >= 0 and last <= len(lines)
            else [lines[-1], *lines[max(first, 0) : last], lines[0]]
        )

    def _point_at(self, angle: float, distance: float) -> Point:
        return self.origin[0] + distance * math.cos(angle), self.origin[1] + distance * math.sin(angle)


def _inverse_distance(line: Line, angle: float) -> float:
    return line[0] * math.cos(angle) + line[1] * math.sin(angle)


def _nearer(low: float, high: float, old: Line, new: Line) -> list[tuple[float, Line]]:
    """Returns the nearer line in a sector, with the angle from which it is. Two that cross divide the sector."""
    if old is _OPEN:
        return [(low, new)]
    difference = new[0] - old[0], new[1] - old[1]
    at_low, at_high = _inverse_distance(difference, low), _inverse_distance(difference, high)
    if min(at_low, at_high) > -1e-12 or max(at_low, at_high) < 1e-12:
        return [(low, new if at_low + at_high > 2e-12 else old)]
    crossing = min(low + (math.atan2(-difference[0], difference[1]) - low) % math.pi, high)
    return [(low, new), (crossing, old)] if at_low > 0 else [(low, old), (crossing, new)]


def _part_within(line: Line, low: float, high: float, radius: float) -> tuple[float, float] | None:
    """Returns the angles between which the line is nearer than `radius`, within a sector."""
    nearness = math.hypot(*line) * radius
    if nearness <= 1:
        return None
    middle, spread = (low + high) / 2, math.acos(1 / nearness)
    nearest = middle + math.remainder(math.atan2(line[1], line[0]) - middle, math.tau)
    start, end = max(nearest - spread, low), min(nearest + spread, high)
    return (start, end) if start < end else None


def _boundary_angles(line: Line, low: float, high: float, radius: float) -> list[float]:
    start, end = _part_within(line, low, high, radius) or (high, high)
    return [*_arc(low, start), *_arc(end, high)]


def _arc(low: float, high: float) -> list[float]:
    steps = math.ceil((high - low) / _ARC_STEP - 1e-9)
    return [*(low + (high - low) * number / steps for number in range(steps)), high]

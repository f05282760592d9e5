"""The walls that a host has reported, and their spatial index."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from ..geometry import Point
from ..memo import Memo
from ..regions import SpatialIndex
from .segments import Segment

# Rounding joins corners that differ only by a host's arithmetic, such as those of two rotated blocks.
_DIGITS = 6


@dataclass(frozen=True, slots=True)
class Wall:
    """A line through `points`. `top` and `bottom` are heights in cells, and `forced` makes even a low one count."""

    points: tuple[Point, ...]
    closed: bool = False
    moves: bool = True
    sight: bool = True
    top: float | None = None
    bottom: float = 0
    forced: bool = False

    @property
    def segment_count(self) -> int:
        return len(self.points) if self.closed else len(self.points) - 1

    def counts(self, min_height: float | None, elevation: float) -> bool:
        """Tells whether it is a wall for somebody at this elevation, which is infinite for a flyer (W1)."""
        if self.top is None:
            return True
        if round(elevation - self.top, _DIGITS) >= 0:
            return False
        if self.forced:
            return True
        if min_height is None or round(self.top - min_height, _DIGITS) < 0:
            return False
        # A gap as high as a wall is a way under it. Whatever fills such a gap is a wall by itself.
        return self.bottom <= max(elevation, 0) or self.bottom - elevation < min_height

    def segments(self) -> Iterator[Segment]:
        """Yields its straight pieces."""
        points = [(round(x, _DIGITS), round(y, _DIGITS)) for x, y in self.points]
        corners = [*points, points[0]] if self.closed else points
        return ((a, b) for a, b in pairwise(corners) if a != b)


class WallIndex:
    """Finds the segments in a part of the table. It is compared by identity, so it is a cheap key for caches."""

    def __init__(self, walls: Iterable[Wall]) -> None:
        self._entries = [(segment, wall) for wall in walls for segment in wall.segments()]
        segments = [segment for segment, _ in self._entries]
        self._index = SpatialIndex(segments)
        self._lines = Memo()
        self.outlines = Memo()
        xs, ys = ([point[axis] for segment in segments for point in segment] or [0] for axis in (0, 1))
        self._box_corners = [(x, y) for x in (min(xs), max(xs)) for y in (min(ys), max(ys))]

    def near(self, points: Sequence[Point]) -> list[tuple[Segment, Wall]]:
        """Returns the segments that touch the convex hull of two or more points, each with its wall."""
        if len(points) == 2:
            # A way's legs are tested several times for one preview, and again for the next.
            numbers = self._lines.get(frozenset(points), lambda: self._index.near(points))
        else:
            numbers = self._index.near(points)
        return [self._entries[number] for number in numbers]

    def max_distance(self, point: Point) -> float:
        """Returns a distance from the point beyond which there is no segment."""
        return max(math.dist(point, corner) for corner in self._box_corners)


@dataclass(frozen=True)
class Walls:
    """All the walls of a table. Later tables share this object, so the index is built once for each change."""

    all: tuple[Wall, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.all)

    @cached_property
    def indexes(self) -> tuple[WallIndex, ...]:
        """The index, or none if there is no wall."""
        return (WallIndex(self.all),) if self.all else ()

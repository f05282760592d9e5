"""The walls that count for one purpose at one height, and the exact tests against them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from ..geometry import Path, Point, Stretch, without
from . import segments
from .model import Wall, WallIndex
from .segments import Segment

Purpose = Literal["moves", "sight", "either"]

# A stretch ends this far before a wall's shadow, so that its end is not on the wall.
_SHADOW_MARGIN_M = 1e-5


@dataclass(frozen=True, slots=True)
class Barriers:
    """A wall is a barrier if it counts at any of the `elevations` (W1). With no index there are none."""

    indexes: tuple[WallIndex, ...] = ()
    purpose: Purpose = "moves"
    min_height: float | None = None
    elevations: tuple[float, ...] = (0,)

    def __bool__(self) -> bool:
        return bool(self.indexes)

    def with_outlines(self, rings: Iterable[Sequence[Point]]) -> "Barriers":
        """Returns these barriers together with some closed outlines."""
        walls = [Wall(tuple(ring), closed=True) for ring in rings]
        return replace(self, indexes=(*self.indexes, WallIndex(walls))) if walls else self

    def near(self, *points: Point) -> list[Segment]:
        """Returns the segments that touch the convex hull of two or more points."""
        return [segment for index in self.indexes for segment, wall in index.near(points) if self._counts(wall)]

    def max_distance(self, point: Point) -> float:
        """Returns a distance from the point beyond which there is no barrier."""
        return max((index.max_distance(point) for index in self.indexes), default=0)

    def separate(self, a: Point, b: Point) -> bool:
        """Tells whether a barrier is between two points. One that either stands on is not."""
        return any(segments.separates(a, b, segment) for segment in self.near(a, b))

    def block(self, start: Point, end: Point) -> bool:
        """Tells whether the straight way crosses a barrier, or ends on one."""
        return any(segments.crossing(start, end, segment) is not None for segment in self.near(start, end))

    def crossings_m(self, path: Path) -> Iterator[float]:
        """Yields the distances along the path at which it meets a barrier, in order."""
        for start, end, from_m, length_m in path.legs() if self else ():
            fractions = (segments.crossing(start, end, segment) for segment in self.near(start, end))
            yield from sorted(from_m + fraction * length_m for fraction in fractions if fraction is not None)

    def in_view(self, origin: Point, path: Path, stretches: Sequence[Stretch]) -> list[Stretch]:
        """Returns the parts of these stretches of the path that no barrier separates from `origin`."""
        if not self:
            return list(stretches)
        visible = []
        for low, high in stretches:
            shadows = list(self._shadows(origin, path.part(low, high), low))
            visible += without([(low, high)], shadows) if shadows else [(low, high)]
        return visible

    def _shadows(self, origin: Point, path: Path, offset_m: float) -> Iterator[Stretch]:
        for start, end, from_m, length_m in path.legs():
            start_m = offset_m + from_m
            for segment in self.near(origin, start, end):
                for low, high in _shadow_fractions(origin, start, end, segment):
                    yield start_m + low * length_m - _SHADOW_MARGIN_M, start_m + high * length_m + _SHADOW_MARGIN_M

    def _counts(self, wall: Wall) -> bool:
        if not ((wall.moves and self.purpose != "sight") or (wall.sight and self.purpose != "moves")):
            return False
        return wall.top is None or any(wall.counts(self.min_height, elevation) for elevation in self.elevations)


def _shadow_fractions(origin: Point, start: Point, end: Point, segment: Segment) -> Iterator[tuple[float, float]]:
    """Yields the parts of a leg that the segment hides from `origin`, as fractions of the leg."""
    a, b = segment
    # A shadow can begin or end only behind an end of the segment, on the segment, or at an end that is on the leg.
    edges = [segments.line_crossing(start, end, line) for line in ((origin, a), (origin, b), segment)]
    edges += [segments.fraction_along(start, end, point) for point in segment]
    for low, high in pairwise(sorted({0, 1, *(edge for edge in edges if edge is not None and 0 < edge < 1)})):
        if segments.separates(origin, segments.interpolate(start, end, (low + high) / 2), segment):
            yield low, high

"""A circle or a square, without what barriers hide from its centre (W4)."""

import math
from dataclasses import dataclass

from ..geometry import Area, Path, Point, Stretch
from ..regions import Region, Ring
from .barriers import Barriers
from .visibility_polygon import VisibilityPolygon

_CIRCLE_SIDES = 48
# The rim belongs to the area, so a way round it keeps this far off.
_RIM_MARGIN_CELLS = 1e-4


@dataclass(frozen=True, slots=True)
class CutArea:
    """Its tests are exact. Its outlines are polygons, for drawing and for finding a way round."""

    area: Area
    barriers: Barriers

    def contains(self, point: Point) -> bool:
        """Tells whether the point is in the area, and can be reached from its centre in a straight line."""
        return self.area.contains(point) and not self.is_behind_barrier(point)

    def is_behind_barrier(self, point: Point) -> bool:
        """Tells whether a barrier is between the centre and the point."""
        return bool(self.barriers) and self.barriers.separate(self.area.centre, point)

    def stretches_of(self, path: Path) -> list[Stretch]:
        """Returns the stretches of the path that it contains, in order."""
        inside = path.inside(self.area)
        return self.barriers.in_view(self.area.centre, path, inside) if inside else inside

    def outline(self) -> Ring | None:
        """Returns its outline, or None if no barrier cuts it."""
        return self._cut_outline(self.area.half_cells)

    def enclosing_outline(self) -> Ring:
        """Returns a polygon that holds all of it."""
        half = self._enclosing_half_cells
        return self._cut_outline(half) or _whole_outline(self.area, half)

    def step_outside(self, point: Point) -> Point:
        """Returns the point, or one just beyond `enclosing_outline` if it is between that and a circle's rim."""
        centre, wanted = self.area.centre, self._enclosing_half_cells + _RIM_MARGIN_CELLS
        distance = math.dist(centre, point)
        if self.area.square or distance >= wanted or self.area.contains(point):
            return point
        factor = wanted / distance
        outside = centre[0] + (point[0] - centre[0]) * factor, centre[1] + (point[1] - centre[1]) * factor
        return point if self.is_behind_barrier(outside) else outside

    def _cut_outline(self, half_cells: float) -> Ring | None:
        barriers = self.barriers
        if not barriers:
            return None
        key = self.area, half_cells, barriers.purpose, barriers.min_height, barriers.elevations
        return barriers.indexes[0].outlines.get(key, lambda: _find_cut_outline(self, half_cells))

    @property
    def _enclosing_half_cells(self) -> float:
        half = self.area.half_cells + _RIM_MARGIN_CELLS
        return half if self.area.square else half / math.cos(math.pi / _CIRCLE_SIDES)


def _whole_outline(area: Area, half_cells: float) -> Ring:
    return Region.around(area.centre, half_cells, square=area.square, segments_per_quarter=_CIRCLE_SIDES // 4).rings()[
        0
    ]


def _find_cut_outline(cut: CutArea, half_cells: float) -> Ring | None:
    area = cut.area
    radius = half_cells * math.sqrt(2) if area.square else half_cells
    if VisibilityPolygon(cut.barriers, area.centre, radius).is_open_within(radius):
        return None
    barriers = cut.barriers.with_outlines([_whole_outline(area, half_cells)]) if area.square else cut.barriers
    return tuple(VisibilityPolygon(barriers, area.centre, radius).outline(radius))

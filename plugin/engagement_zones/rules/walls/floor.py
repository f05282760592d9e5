"""The spots on which a picture may be put, going out from one point (W4)."""

import math

from ..geometry import Point
from .barriers import Barriers
from .visibility_polygon import VisibilityPolygon

# A small picture that is this far from a wall hardly overlaps it.
_ROOM_CELLS = 0.35


class Floor:
    """All that can be reached from the origin in a straight line. It answers for spots within `radius`."""

    def __init__(self, barriers: Barriers, origin: Point, radius: float) -> None:
        self._barriers = barriers
        self._polygon = VisibilityPolygon(barriers, origin, radius)

    @property
    def is_open(self) -> bool:
        """Whether there is no wall near."""
        return not self._polygon.segments_examined

    def contains(self, spot: Point) -> bool:
        """Tells whether no wall is on the spot, or between it and the origin."""
        return self.is_open or self._polygon.contains(spot)

    def has_room_at(self, spot: Point) -> bool:
        """Tells whether it contains the spot, and a small picture there is clear of the walls."""
        if self.is_open:
            return True
        x, y = spot
        around = [(x + dx, y + dy) for dx in (-_ROOM_CELLS, _ROOM_CELLS) for dy in (-_ROOM_CELLS, _ROOM_CELLS)]
        return all(map(self._polygon.contains, [spot, *around]))

    def depth(self, degrees: float) -> float:
        """Returns the distance from the origin to the wall at this bearing, which may be infinite."""
        return self._polygon.depth(math.radians(degrees))

    def separates(self, a: Point, b: Point) -> bool:
        """Tells whether a wall is between two spots."""
        return self._barriers.separate(a, b)

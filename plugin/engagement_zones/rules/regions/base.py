"""The operations that the rules need of a geometry library. A back end only translates each into the library's call."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Self

from ..geometry import Point

Ring = tuple[Point, ...]

# What is this near to a shape counts as touching it, in cells.
NEAR_CELLS = 1e-6


class BaseRegion(ABC):
    """An immutable part of the plane: any number of polygons, which may have holes."""

    @classmethod
    @abstractmethod
    def around(cls, centre: Point, distance: float, *, square: bool, segments_per_quarter: int) -> Self:
        """Returns a square or a polygon inscribed in a circle, `distance` being half the side or the radius."""

    @classmethod
    @abstractmethod
    def box(cls, low: Point, high: Point) -> Self:
        """Returns the axis-aligned rectangle between two corners."""

    @classmethod
    @abstractmethod
    def union_of(cls, rings: Sequence[Sequence[Point]], margin: float) -> Self:
        """Returns all that is inside any of the rings, or within `margin` of one. A ring may touch itself."""

    @abstractmethod
    def contains(self, point: Point) -> bool:
        """Tells whether the point is in the region or on its boundary."""

    @abstractmethod
    def union(self, other: Self) -> Self:
        """Returns what is in either region."""

    @abstractmethod
    def intersection(self, other: Self) -> Self:
        """Returns what is in both regions."""

    @abstractmethod
    def difference(self, other: Self) -> Self:
        """Returns what is in this region and not in the other."""

    @abstractmethod
    def rings(self) -> tuple[Ring, ...]:
        """Returns each polygon's outline and then its holes. A ring ends with its first point.

        Which point that is, and the ring's direction, depend on the library.
        """


class BaseIndex(ABC):
    """A spatial index of line segments."""

    @abstractmethod
    def __init__(self, segments: Sequence[tuple[Point, Point]]) -> None: ...

    @abstractmethod
    def near(self, points: Sequence[Point]) -> list[int]:
        """Returns the numbers of the segments that touch the convex hull of two or more points, in order."""

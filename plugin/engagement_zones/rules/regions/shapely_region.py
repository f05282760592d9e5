"""Regions and the index on CPython, from Shapely."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry import Point
from .base import NEAR_CELLS, BaseIndex, BaseRegion, Ring


@dataclass(frozen=True)
class ShapelyRegion(BaseRegion):
    """A region that wraps a Shapely geometry."""

    _geometry: BaseGeometry

    @classmethod
    def around(cls, centre: Point, distance: float, *, square: bool, segments_per_quarter: int) -> Self:
        cap = shapely.BufferCapStyle.square if square else shapely.BufferCapStyle.round
        return cls(shapely.Point(centre).buffer(distance, quad_segs=segments_per_quarter, cap_style=cap))

    @classmethod
    def box(cls, low: Point, high: Point) -> Self:
        return cls(shapely.box(*low, *high))

    @classmethod
    def union_of(cls, rings: Sequence[Sequence[Point]], margin: float) -> Self:
        # A buffer is valid even where its polygon is not, which a union requires.
        polygons = [shapely.Polygon(ring) for ring in rings if len(ring) >= 3]
        return cls(shapely.union_all(shapely.buffer(polygons, margin, join_style="mitre", mitre_limit=2)))

    def contains(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self._geometry, *point))

    def union(self, other: Self) -> Self:
        return type(self)(self._geometry.union(other._geometry))

    def intersection(self, other: Self) -> Self:
        return type(self)(self._geometry.intersection(other._geometry))

    def difference(self, other: Self) -> Self:
        return type(self)(self._geometry.difference(other._geometry))

    def rings(self) -> tuple[Ring, ...]:
        # Regions that only touch leave points and lines, which have no rings.
        rings = shapely.get_rings(shapely.get_parts(self._geometry))
        return tuple(tuple((x, y) for x, y in shapely.get_coordinates(ring).tolist()) for ring in rings)


class ShapelyIndex(BaseIndex):
    """An index that wraps Shapely's STRtree."""

    def __init__(self, segments: Sequence[tuple[Point, Point]]) -> None:
        self._tree = shapely.STRtree(shapely.linestrings(segments) if segments else [])

    def near(self, points: Sequence[Point]) -> list[int]:
        # A line through the points has the same hull, and is built far faster than a MultiPoint.
        line = shapely.linestrings(points)
        hull = line if len(points) == 2 and points[0] != points[1] else shapely.convex_hull(line)
        return sorted(self._tree.query(hull, predicate="dwithin", distance=NEAR_CELLS).tolist())

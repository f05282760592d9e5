"""Regions and the index under Pyodide, from JSTS, which static/js/engine/geometry.js calls.

Lists of points cross to JavaScript as JSON, which is faster than converting them one by one and loses no digit.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import jsts_geometry

from ..geometry import Point
from .base import NEAR_CELLS, BaseIndex, BaseRegion, Ring


@dataclass(frozen=True)
class JstsRegion(BaseRegion):
    """A region that wraps a JSTS geometry."""

    _geometry: object

    @classmethod
    def around(cls, centre: Point, distance: float, *, square: bool, segments_per_quarter: int) -> Self:
        return cls(jsts_geometry.around(*centre, distance, square, segments_per_quarter))

    @classmethod
    def box(cls, low: Point, high: Point) -> Self:
        return cls(jsts_geometry.box(*low, *high))

    @classmethod
    def union_of(cls, rings: Sequence[Sequence[Point]], margin: float) -> Self:
        return cls(jsts_geometry.unionOf(json.dumps([ring for ring in rings if len(ring) >= 3]), margin))

    def contains(self, point: Point) -> bool:
        return bool(jsts_geometry.contains(self._geometry, *point))

    def union(self, other: Self) -> Self:
        return type(self)(jsts_geometry.union(self._geometry, other._geometry))

    def intersection(self, other: Self) -> Self:
        return type(self)(jsts_geometry.intersection(self._geometry, other._geometry))

    def difference(self, other: Self) -> Self:
        return type(self)(jsts_geometry.difference(self._geometry, other._geometry))

    def rings(self) -> tuple[Ring, ...]:
        rings = json.loads(jsts_geometry.rings(self._geometry), parse_int=float)
        return tuple(tuple((x, y) for x, y in ring) for ring in rings)


class JstsIndex(BaseIndex):
    """An index that wraps JSTS's STRtree."""

    def __init__(self, segments: Sequence[tuple[Point, Point]]) -> None:
        self._tree = jsts_geometry.index(json.dumps(segments))

    def near(self, points: Sequence[Point]) -> list[int]:
        return sorted(json.loads(jsts_geometry.near(self._tree, json.dumps(points), NEAR_CELLS)))

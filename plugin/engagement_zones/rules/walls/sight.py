"""The part of the table that one player sees, in a host that has fog (W7)."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..geometry import Point
from ..regions import Region, Ring

# What a player sees ends at a wall. This margin makes the wall itself seen, whatever the host's rounding.
_MARGIN_CELLS = 0.05


@dataclass(frozen=True, slots=True)
class SightShape:
    """A polygon, or only what is also `within` another, as a light is within its lines of sight."""

    points: tuple[Point, ...]
    within: tuple[Point, ...] | None = None


@dataclass(frozen=True, slots=True)
class SightStep:
    """Adds the shapes to what is seen so far, removes them from it, or keeps only what is in any of them."""

    operation: Literal["add", "remove", "keep"]
    shapes: tuple[SightShape, ...]


@dataclass(frozen=True)
class Sight:
    """The steps start from nothing. They are worked out only when the player plans a move."""

    steps: tuple[SightStep, ...]

    def contains(self, point: Point) -> bool:
        """Tells whether the player sees the point."""
        return self._region.contains(point)

    @cached_property
    def outlines(self) -> tuple[Ring, ...]:
        return self._region.rings()

    @cached_property
    def _region(self) -> Region:
        seen = Region.union_of([], 0)
        for step in self.steps:
            shapes = Region.union_of([shape.points for shape in step.shapes if shape.within is None], _MARGIN_CELLS)
            for shape in step.shapes:
                if shape.within is not None:
                    whole, within = (Region.union_of([ring], _MARGIN_CELLS) for ring in (shape.points, shape.within))
                    shapes = shapes.union(whole.intersection(within))
            match step.operation:
                case "add":
                    seen = seen.union(shapes)
                case "remove":
                    seen = seen.difference(shapes)
                case "keep":
                    seen = seen.intersection(shapes)
        return seen

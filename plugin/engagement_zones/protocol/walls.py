"""Walls and sights as a host reports them, and their conversion into those of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from ..rules.limits import require_within
from ..rules.walls import model, sight
from .types import BoundedNumber, MaxItems, Polyline


@dataclass(frozen=True)
class Wall:
    """A line through `points`, which blocks `moves` and `sight` unless they are false. Heights are in cells (W1).

    One with a `top` is `forced` to count even if it is low. Tokens pass under one whose `bottom` is high enough.
    """

    points: Polyline
    closed: bool = False
    moves: bool = True
    sight: bool = True
    top: BoundedNumber | None = None
    bottom: BoundedNumber = 0
    forced: bool = False


@dataclass(frozen=True)
class SightShape:
    """A polygon, or only the part of it that is `within` another."""

    points: Polyline
    within: Polyline | None = None


@dataclass(frozen=True)
class SightStep:
    """Adds the shapes to what is seen so far, removes them from it, or keeps only what is in any of them."""

    operation: Literal["add", "remove", "keep"]
    shapes: Annotated[tuple[SightShape, ...], MaxItems("sight_points")]


def to_walls(reported: Sequence[Wall]) -> model.Walls:
    """Returns the walls, or refuses too many segments."""
    walls = tuple(
        model.Wall(each.points, each.closed, each.moves, each.sight, each.top, each.bottom, each.forced)
        for each in reported
    )
    require_within("wall_segments", sum(wall.segment_count for wall in walls))
    return model.Walls(walls)


def to_sight(steps: Sequence[SightStep]) -> sight.Sight:
    """Returns one player's sight, or refuses too many points."""
    shapes = [shape for step in steps for shape in step.shapes]
    require_within("sight_points", sum(len(shape.points) + len(shape.within or ()) for shape in shapes))
    return sight.Sight(
        tuple(
            sight.SightStep(step.operation, tuple(sight.SightShape(each.points, each.within) for each in step.shapes))
            for step in steps
        )
    )

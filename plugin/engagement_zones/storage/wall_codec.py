"""The stored form of walls and sights. As in `table_codec`, the keys belong to the format and never change.

They are written without marshmallow, because a save is made after every command and may hold thousands of walls.
"""

from ..protocol import fields
from ..rules.limits import require_within
from ..rules.walls.model import Wall, Walls
from ..rules.walls.sight import Sight, SightShape, SightStep
from .table_codec import converted, object_field

_WALL_KEYS = {
    "points": fields.polyline(),
    "closed": fields.boolean(),
    "moves": fields.boolean(),
    "sight": fields.boolean(),
    "top": fields.bounded_number(allow_none=True),
    "bottom": fields.bounded_number(),
    "forced": fields.boolean(),
}
_WALL_DEFAULTS = Wall(())


def _load_walls(walls: tuple[Wall, ...]) -> Walls:
    require_within("wall_segments", sum(wall.segment_count for wall in walls))
    return Walls(walls)


def _dump_walls(walls: Walls) -> object:
    return [
        {key: getattr(wall, key) for key in _WALL_KEYS if getattr(wall, key) != getattr(_WALL_DEFAULTS, key)}
        for wall in walls.all
    ]


WALLS = converted(fields.list_of(object_field(Wall, _WALL_KEYS), "wall_segments"), _load_walls, _dump_walls)

_SHAPE_KEYS = {"points": fields.polyline(), "within": fields.polyline(allow_none=True)}
_STEP_KEYS = {
    "operation": fields.choice(["add", "remove", "keep"]),
    "shapes": fields.list_of(object_field(SightShape, _SHAPE_KEYS), "sight_points"),
}


def _dump_sight(sight: Sight) -> object:
    return [
        {
            "operation": step.operation,
            "shapes": [{"points": each.points, "within": each.within} for each in step.shapes],
        }
        for step in sight.steps
    ]


SIGHTS = fields.mapping(
    fields.identifier(), converted(fields.list_of(object_field(SightStep, _STEP_KEYS)), Sight, _dump_sight)
)

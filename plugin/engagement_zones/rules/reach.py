"""The area that a mover can get to in one more straight leg, for the planner to draw.

It is only a picture, so polygons will do. `moves.plan` has the last word on any path.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from . import holding, interrupts
from .geometry import Area, Point
from .holding import Mover
from .pieces import Zone
from .table import Table

Rings = tuple[tuple[Point, ...], ...]
_SEGMENTS_PER_QUARTER = 12
_OPEN_TABLE_CELLS = 50


def reachable(table: Table, mover: Mover, start: Point, left_m: float | None, zones: Iterable[Zone]) -> Rings:
    """Outlines and holes. Zones that are shut or would stop the mover are cut out, with all that lies behind them."""
    token = mover.token
    if left_m is None:
        width, height = table.bounds or (_OPEN_TABLE_CELLS, _OPEN_TABLE_CELLS)
        left_m = table.distance_m((0, 0), (width + abs(start[0]), height + abs(start[1])))
    walls: list[Area] = []
    pens: list[Area] = []
    for zone in zones:
        area = table.areas[zone.id]
        if area.outside_m(start) > left_m:
            continue
        if holding.is_shut(table, zone, token):
            walls.append(area)
        elif holding.holds(table, zone, mover) and interrupts.stops_by_itself(table, zone, token):
            (pens if zone in table.zones_of(token) else walls).append(area)
    circle = Area(start, left_m, table.settings.metres_per_cell)
    return _outline(circle, tuple(walls), tuple(pens), table.bounds)


# The area stays the same while the pointer moves, which is when it is asked for most.
@lru_cache(maxsize=256)
def _outline(circle: Area, walls: tuple[Area, ...], pens: tuple[Area, ...], bounds: Point | None) -> Rings:
    region = _polygon(circle)
    for pen in pens:
        region = region.intersection(_polygon(pen))
    for wall in walls:
        region = region.difference(_shadow(wall, circle))
    if bounds:
        region = region.intersection(shapely.box(0, 0, *bounds))
    rings = shapely.get_rings([part for part in shapely.get_parts(region) if part.geom_type == "Polygon"] or [None])
    return tuple(tuple((x, y) for x, y in ring.tolist()) for ring in map(shapely.get_coordinates, rings))


def _polygon(area: Area) -> BaseGeometry:
    cap = shapely.BufferCapStyle.square if area.square else shapely.BufferCapStyle.round
    return shapely.Point(area.centre).buffer(area.half_cells, quad_segs=_SEGMENTS_PER_QUARTER, cap_style=cap)


def _shadow(wall: Area, seen_from: Area) -> BaseGeometry:
    """The wall, and all that a straight leg could reach only through it."""
    if wall.contains(seen_from.centre):
        return _polygon(seen_from)
    (x, y), near = seen_from.centre, shapely.get_coordinates(_polygon(wall)).tolist()
    far = 4 * (seen_from.half_cells + wall.half_cells)
    rays = [(px - x, py - y) for px, py in [*near, wall.centre]]
    behind = [(x + dx * far / math.hypot(dx, dy), y + dy * far / math.hypot(dx, dy)) for dx, dy in rays]
    return shapely.MultiPoint(near + behind).convex_hull

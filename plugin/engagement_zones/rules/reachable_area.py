"""The area that a mover can reach in one more leg, for the planner to draw.

It is only drawn, so polygons are exact enough. `moves.plan` decides how a path really ends.
"""

from functools import lru_cache

from . import routing
from .geometry import Point
from .regions import Region, Ring
from .restraint import Mover
from .visibility import ActorVisibility
from .walls.route_map import RouteMap

Rings = tuple[Ring, ...]
_DEFAULT_TABLE_CELLS = 50
# With no limit on its movement, a mover's ways may wind back and forth this many times across the table.
_UNLIMITED_CROSSINGS = 10


def reachable(visibility: ActorVisibility, mover: Mover, start: Point, left_m: float | None, *, route: bool) -> Rings:
    """Returns the area's outlines and holes. With `route` the leg may turn corners, and otherwise it is straight (W3).

    It omits zones that are shut or stop the mover, and what the sender does not see.
    """
    table, obstacles = visibility.table, routing.find_obstacles(visibility, mover)
    if left_m is None:
        width, height = table.bounds or (_DEFAULT_TABLE_CELLS, _DEFAULT_TABLE_CELLS)
        left_m = table.distance_m((0, 0), (width + abs(start[0]), height + abs(start[1])))
        if table.bounds:
            left_m *= _UNLIMITED_CROSSINGS
    closed = [*obstacles.shut, *obstacles.stopping]
    if left_m <= 0 or not obstacles.is_seen(start) or any(area.contains(start) for area in closed):
        return ()
    for area in closed:
        start = area.step_outside(start)
    route_map = obstacles.route_map([*closed, *obstacles.enclosing], start)
    return _outline(route_map, start, left_m / table.settings.metres_per_cell, table.bounds, route=route)


@lru_cache(maxsize=16)
def _outline(route_map: RouteMap, start: Point, length: float, bounds: Point | None, *, route: bool) -> Rings:
    region = route_map.area_within(start, length) if route else route_map.area_in_view(start, length)
    return (region.intersection(Region.box((0, 0), bounds)) if bounds else region).rings()

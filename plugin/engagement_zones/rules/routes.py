"""How far a mover gets along its path (M1, M6, M7, W2), and the walk that ends a move (M9)."""

import math
from collections.abc import Iterable, Sequence

from . import allowances, restraint
from .geometry import Path, Point, at_most, toward
from .membership import add_to_zone, move_picture, remove_from_zones
from .model import MoveStatus, Route, Stop, Token, Zone
from .outcome import Event, Move, Outcome
from .phrases import phrase
from .restraint import Mover
from .table import Table
from .walls.segments import nearest_point
from .walls.sight import Sight

BLOCKED_MARGIN_M = 0.01
# A picture that meets a wall at a slant must go back further. These are multiples of half its width.
_SETBACKS = (1, 1.25, 1.5, 2, 2.5, 3)
# Beyond the margin of a player's sight.
_BEHIND_WALL_CELLS = 0.2


def cut_path(
    table: Table, mover: Mover, corners: Sequence[Point], zones: Iterable[Zone], sight: Sight | None = None
) -> Route:
    """Returns the route, which ends at the allowance, before a wall, or before the first of `zones` that is shut.

    With `sight`, the walls outside it are ignored.
    """
    token = mover.token
    path = table.path(table.point(token), *corners)
    status: MoveStatus = "arrived"
    allowance_m = allowances.left_m(table, token, mover.kind)
    if allowance_m is not None and not at_most(path.length_m, allowance_m):
        path, status = path.part(0, allowance_m), "short"
    if (wall_m := first_wall_m(table, token, path, sight)) is not None:
        end_m = _clear_of_wall_m(table, token, path, wall_m, sight) if mover.stops_clear else wall_m
        path, status = path.part(0, max(end_m - BLOCKED_MARGIN_M, 0)), "blocked"
    touches = [
        (inside[0][0], zone.id)
        for zone in zones
        if (inside := table.covered[zone.id].stretches_of(path)) and restraint.is_shut(table, zone, token)
    ]
    if not touches:
        return Route(token.id, mover.kind.name, path, status)
    along_m, shut = min(touches)
    return Route(token.id, mover.kind.name, path.part(0, max(along_m - BLOCKED_MARGIN_M, 0)), "blocked", shut)


def first_wall_m(table: Table, mover: Token, path: Path, sight: Sight | None = None) -> float | None:
    """Returns how far along its path a wall first blocks the mover, which happens only in a strict room (W2)."""
    if not table.settings.strict_move:
        return None
    crossings = table.barriers_for(mover).crossings_m(path)
    if sight is None:
        return next(crossings, None)
    # A wall that only hides what is behind it may be a secret passage, so it must look like any other (W7).
    behind_m = _BEHIND_WALL_CELLS * table.settings.metres_per_cell
    hiding = table.barriers_for(mover, purpose="sight").crossings_m(path)
    apparent = (along_m for along_m in hiding if not sight.contains(_point_ahead(path, along_m, behind_m)))
    return min((each for each in (*crossings, *apparent) if sight.contains(path.point_at(each))), default=None)


def _point_ahead(path: Path, along_m: float, ahead_m: float) -> Point:
    """Returns the point that lies straight ahead of a place on the path, even if the path ends sooner."""
    here, before = path.point_at(along_m), path.point_at(max(along_m - BLOCKED_MARGIN_M, 0))
    degrees = math.degrees(math.atan2(here[1] - before[1], here[0] - before[0]))
    return toward(here, degrees, ahead_m / path.metres_per_cell)


def _clear_of_wall_m(table: Table, mover: Token, path: Path, wall_m: float, sight: Sight | None) -> float:
    """Returns a place shortly before the wall at which the mover's picture touches none that the sender sees."""
    half = mover.size / 2
    barriers = table.barriers_for(mover, purpose="either")
    places = [max(wall_m - factor * half * table.settings.metres_per_cell, 0) for factor in _SETBACKS]
    for along_m in places:
        x, y = path.point_at(max(along_m - BLOCKED_MARGIN_M, 0))
        base = [(x + dx, y + dy) for dx in (-half, half) for dy in (-half, half)]
        touched = (nearest_point(segment, (x, y)) for segment in barriers.near(*base))
        if not any(sight is None or sight.contains(point) for point in touched):
            return along_m
    return places[0]


def first_stop(table: Table, mover: Token, path: Path, zones: Iterable[Zone]) -> Stop | None:
    """Returns where the first of these restraining zones stops the mover, if any does (M7)."""
    stops = []
    for zone in zones:
        if inside := table.covered[zone.id].stretches_of(path):
            entering = zone not in table.zones_of(mover)
            if entering or not at_most(path.length_m, inside[0][1]):
                stops.append((inside[0][0] if entering else inside[0][1], entering, zone.id))
    if not stops:
        return None
    earliest_m = min(stops)[0]
    along_m, _, number = min((stop for stop in stops if at_most(stop[0], earliest_m)), key=lambda stop: stop[1:])
    return Stop(along_m, number)


def uninterrupted_move(table: Table, route: Route) -> Move:
    """Returns the move as it ends if nobody interrupts. The zone that would stop it may have ended during a wait."""
    if route.stop and route.stop.zone in table.zones:
        return Move(route.mover, route.kind, "stopped", route.path.part(0, route.stop.along_m), route.stop.zone)
    return Move(route.mover, route.kind, route.status, route.path, route.shut_zone)


def walk(table: Table, move: Move) -> Outcome:
    """Puts the mover at the end of its move, and makes it join or leave a zone accordingly (M7, M9)."""
    token = table.tokens[move.token]
    if move.status == "stopped" and move.zone:
        table, left = pull_in(table, token, move.path.end, table.zones[move.zone])
        return Outcome(table, (*left, phrase("chat-stop", token=token)), move)
    moved = move_picture(table, token, move.path.end)
    if token.zone is None or table.covered[token.zone].contains(move.path.end):
        return Outcome(moved, move=move, arrived=token)
    return Outcome(remove_from_zones(moved, [token]), (phrase("chat-leave", token=token),), move, arrived=token)


def pull_in(table: Table, token: Token, at: Point, zone: Zone) -> tuple[Table, tuple[Event, ...]]:
    """Ends a walk at `at` as a member of `zone`. Also returns the event of leaving another zone, if it did."""
    left = () if token.zone in (None, zone.id) else (phrase("chat-leave", token=token),)
    return add_to_zone(move_picture(table, token, at), zone, token), left

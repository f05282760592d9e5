"""How far a mover gets along its path (M1, M6, M7, W2), and the walk that ends a move (M9)."""

from collections.abc import Iterable, Sequence

from . import allowances, restraint
from .geometry import Path, Point, at_most
from .membership import add_to_zone, move_picture, remove_from_zones
from .model import MoveStatus, Route, Stop, Token, Zone
from .outcome import Event, Move, Outcome
from .phrases import phrase
from .restraint import Mover
from .table import Table
from .walls.sight import Sight

BLOCKED_MARGIN_M = 0.01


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
        path, status = path.part(0, max(wall_m - BLOCKED_MARGIN_M, 0)), "blocked"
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
    return next((along_m for along_m in crossings if sight is None or sight.contains(path.point_at(along_m))), None)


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

"""How far a path gets (M1, M6, M7), and the walk that ends a move (M9)."""

from collections.abc import Iterable, Sequence

from . import holding
from .geometry import Path, Point, at_most
from .holding import Mover
from .membership import drop_out, enter, put
from .outcome import Event, Move, Outcome, event
from .pieces import Route, Stop, Token, Zone
from .table import Table

SHUT_MARGIN_M = 0.01


def route(table: Table, mover: Mover, corners: Sequence[Point], zones: Iterable[Zone]) -> Route:
    """The path as the allowance and the shut ones among `zones` cut it."""
    token = mover.token
    path, status = table.path(table.point(token), *corners), "arrived"
    allowance_m = table.allowance_m(token, mover.kind)
    if allowance_m is not None and not at_most(path.length_m, allowance_m):
        path, status = path.part(0, allowance_m), "short"
    touches = [
        (inside[0][0], zone.id)
        for zone in zones
        if (inside := path.inside(table.areas[zone.id])) and holding.is_shut(table, zone, token)
    ]
    if not touches:
        return Route(token.id, mover.kind.name, path, status)
    along_m, shut = min(touches)
    return Route(token.id, mover.kind.name, path.part(0, max(along_m - SHUT_MARGIN_M, 0)), "blocked", shut)


def first_stop(table: Table, mover: Token, path: Path, zones: Iterable[Zone]) -> Stop | None:
    """M7, for zones that hold the mover."""
    stops = []
    for zone in zones:
        if inside := path.inside(table.areas[zone.id]):
            entering = zone not in table.zones_of(mover)
            if entering or not at_most(path.length_m, inside[0][1]):
                stops.append((inside[0][0] if entering else inside[0][1], entering, zone.id))
    if not stops:
        return None
    earliest_m = min(stops)[0]
    along_m, _, number = min((stop for stop in stops if at_most(stop[0], earliest_m)), key=lambda stop: stop[1:])
    return Stop(along_m, number)


def unhindered(table: Table, route: Route) -> Move:
    """The move if nobody interrupts. Its zone may have gone while it waited."""
    if route.stop and route.stop.zone in table.zones:
        return Move(route.mover, route.kind, "stopped", route.path.part(0, route.stop.along_m), route.stop.zone)
    return Move(route.mover, route.kind, route.status, route.path, route.shut)


def walk(table: Table, move: Move) -> Outcome:
    token = table.tokens[move.token]
    if move.status == "stopped" and move.zone:
        table, left = pull_in(table, token, move.path.end, table.zones[move.zone])
        return Outcome(table, (*left, event("stop", token=token)), move)
    moved = put(table, token, move.path.end)
    if token.zone is None or table.areas[token.zone].contains(move.path.end):
        return Outcome(moved, move=move, arrived=token)
    return Outcome(drop_out(moved, [token]), (event("leave", token=token),), move, arrived=token)


def pull_in(table: Table, token: Token, at: Point, zone: Zone) -> tuple[Table, tuple[Event, ...]]:
    """Ends a walk at `at`, inside `zone`. Also gives the event of leaving another."""
    left = () if token.zone in (None, zone.id) else (event("leave", token=token),)
    return enter(put(table, token, at), zone, token), left

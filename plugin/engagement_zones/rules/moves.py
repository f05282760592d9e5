"""Moves, plans and drops (M10, M11, Z8, G4)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from . import holding, interrupts, routes, sight
from .geometry import Point
from .holding import Mover
from .membership import drop_out, put
from .outcome import Actor, Event, Move, Outcome, event
from .pieces import Route, Token, Wait, Zone
from .refusal import Refusal
from .settling import is_far_outside
from .table import Table


@dataclass(frozen=True, slots=True)
class Plan:
    mover: Mover
    move: Move
    allowance_m: float | None


def known_zones(table: Table, by: Actor) -> list[Zone]:
    return [zone for zone in table.zones.values() if sight.sees_zone(table, by, zone)]


def plan(
    table: Table, by: Actor, token: Token, path: Sequence[Point], kind: str | None = None, unstoppable: bool = False
) -> Plan:
    mover = _set_out(table, token, kind, unstoppable)
    route, _ = _survey(table, mover, path, known_zones(table, by))
    return Plan(mover, routes.unhindered(table, route), table.allowance_m(mover.token, mover.kind))


def move(
    table: Table, by: Actor, token: Token, path: Sequence[Point], kind: str | None = None, unstoppable: bool = False
) -> Outcome:
    mover = _set_out(table, token, kind, unstoppable)
    route, holding_zones = _survey(table, mover, path, list(table.zones.values()))
    expected = routes.unhindered(table, route)
    if offers := interrupts.offers(table, mover, route.path, holding_zones):
        wait = Wait(route, by.now + table.settings.interrupt_seconds, mover.token.zone, offers)
        # The mover is told what its plan said, which gives away no zone that it cannot see.
        expected = plan(table, by, token, path, kind).move
        return Outcome(replace(table, wait=wait), move=replace(expected, status="waiting"), is_step=True)
    walked = routes.walk(table, expected)
    said = (event("unstoppable", token=mover.token),) if unstoppable else ()
    return replace(walked, events=said + walked.events, arrived=walked.arrived and token, is_step=True)


def _set_out(table: Table, token: Token, kind: str | None, unstoppable: bool) -> Mover:
    if table.wait:
        raise Refusal("move_pending")
    return holding.mover_for(table, token, kind, unstoppable)


def _survey(table: Table, mover: Mover, path: Sequence[Point], zones: list[Zone]) -> tuple[Route, list[Zone]]:
    """The route, and the zones along it that hold the mover."""
    route = routes.route(table, mover, path, zones)
    touched = (zone for zone in zones if route.path.inside(table.areas[zone.id]))
    holding_zones = [zone for zone in touched if holding.holds(table, zone, mover)]
    stopping = (zone for zone in holding_zones if interrupts.stops_by_itself(table, zone, mover.token))
    return replace(route, stop=routes.first_stop(table, mover.token, route.path, stopping)), holding_zones


def drop(table: Table, by: Actor, token: Token, at: Point, free: bool = False, ghost: bool = False) -> Outcome:
    """With `ghost`, the host's picture has stayed where it was."""
    shown = {} if ghost else {token.id: at}
    if table.settings.enabled and table.settings.strict_move and not (free and by.is_gm):
        try:
            return replace(move(table, by, token, [at]), shown=shown)
        except Refusal:
            if not by.is_gm:
                raise
    return replace(free_drop(table, token, at), shown=shown)


def free_drop(table: Table, token: Token, at: Point) -> Outcome:
    events: list[Event] = []
    if table.wait and table.wait.route.mover == token.id and at != token.at:
        table = replace(table, wait=None)
    moved = put(table, token, at)
    if token.link and not table.is_same_point(at, (carrier := table.tokens[token.link.carrier]).at):
        moved = moved.edit(token, link=None)
        events += [event("release", token=token, holder=carrier)] if token.held_by else []
    if not moved.tokens[token.id].link and is_far_outside(table, moved.tokens[token.id]):
        moved = drop_out(moved, [token])
        events.append(event("leave", token=token))
    return Outcome(moved, tuple(events), arrived=token, shown={token.id: at})

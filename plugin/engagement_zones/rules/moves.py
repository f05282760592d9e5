"""Moves, plans and drops (M10, M11, Z8, G4)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from . import interrupts, restraint, routes
from .actors import Actor
from .errors import ErrorCode, Refusal
from .geometry import Point
from .membership import move_picture, remove_from_zones
from .model import Route, Token, Wait, Zone
from .outcome import Event, Move, Outcome
from .phrases import phrase
from .restraint import Mover
from .settling import is_far_outside
from .table import Table
from .visibility import ActorVisibility


@dataclass(frozen=True, slots=True)
class Plan:
    """The preview of a move."""

    mover: Mover
    move: Move
    allowance_m: float | None


def plan(
    table: Table, actor: Actor, token: Token, path: Sequence[Point], kind: str | None = None, unstoppable: bool = False
) -> Plan:
    """Returns what `move` would do if nobody interrupts, ignoring zones that the actor cannot see (M11)."""
    mover = _find_mover(table, token, kind, unstoppable)
    route, _ = _find_route(table, mover, path, ActorVisibility(table, actor).zones())
    return Plan(mover, routes.uninterrupted_move(table, route), table.allowance_m(mover.token, mover.kind))


def move(
    table: Table,
    actor: Actor,
    token: Token,
    path: Sequence[Point],
    kind: str | None = None,
    unstoppable: bool = False,
    *,
    now: float,
) -> Outcome:
    """Walks the token through the corners of `path`, or starts a wait if anybody may interrupt (M1, I5)."""
    mover = _find_mover(table, token, kind, unstoppable)
    route, restraining_zones = _find_route(table, mover, path, list(table.zones.values()))
    if offers := interrupts.find_offers(table, mover, route.path, restraining_zones):
        wait = Wait(route, now + table.settings.interrupt_seconds, mover.token.zone, offers)
        # The sender gets the planned move, because the real route could reveal a zone that they cannot see.
        planned = plan(table, actor, token, path, kind).move
        return Outcome(replace(table, wait=wait), move=replace(planned, status="waiting"))
    outcome = routes.walk(table, routes.uninterrupted_move(table, route))
    if unstoppable:
        outcome = replace(outcome, events=(phrase("chat-unstoppable", token=mover.token), *outcome.events))
    # Enemies are offered to the token that the sender named, which may be the mover's rider.
    return replace(outcome, arrived=token) if outcome.arrived else outcome


def _find_mover(table: Table, token: Token, kind: str | None, unstoppable: bool) -> Mover:
    if table.wait:
        raise Refusal(ErrorCode.MOVE_PENDING)
    return restraint.mover_for(table, token, kind, unstoppable)


def _find_route(table: Table, mover: Mover, path: Sequence[Point], zones: list[Zone]) -> tuple[Route, list[Zone]]:
    """Returns the route, and the zones along it that restrain the mover."""
    route = routes.cut_path(table, mover, path, zones)
    touched = (zone for zone in zones if route.path.inside(table.areas[zone.id]))
    restraining_zones = [zone for zone in touched if restraint.restrains(table, zone, mover)]
    stopping = (zone for zone in restraining_zones if interrupts.stops_by_itself(table, zone, mover.token))
    return replace(route, stop=routes.first_stop(table, mover.token, route.path, stopping)), restraining_zones


def is_drop_ruled(table: Table, actor: Actor, *, free: bool = False) -> bool:
    """Tells whether this actor's drop counts as a move. Only a GM may ask for a free one (M10)."""
    return table.settings.enabled and table.settings.strict_move and not (free and actor.is_gm)


def drop(table: Table, actor: Actor, token: Token, at: Point, *, free: bool, ghost: bool, now: float) -> Outcome:
    """Lets go of a dragged token (M10). With `ghost`, the host's picture has stayed where it was."""
    host_positions = {} if ghost else {token.id: at}
    if is_drop_ruled(table, actor, free=free):
        try:
            return replace(move(table, actor, token, [at], now=now), host_positions=host_positions)
        except Refusal:
            if not actor.is_gm:
                raise
    return replace(free_drop(table, token, at), host_positions=host_positions)


def free_drop(table: Table, token: Token, at: Point) -> Outcome:
    """Puts a token anywhere. Far enough away, it leaves its carrier and its zone (Z8, G4)."""
    events: list[Event] = []
    if table.wait and table.wait.route.mover == token.id and at != token.at:
        table = replace(table, wait=None)
    moved = move_picture(table, token, at)
    carrier = table.tokens[token.link.carrier] if token.link else None
    if carrier and not table.is_same_point(at, carrier.at):
        moved = moved.edit(token, link=None)
        if token.held_by:
            events.append(phrase("chat-release", token=token, holder=carrier))
    if not moved.tokens[token.id].link and is_far_outside(table, moved.tokens[token.id]):
        moved = remove_from_zones(moved, [token])
        events.append(phrase("chat-leave", token=token))
    return Outcome(moved, tuple(events), arrived=token, host_positions={token.id: at})

"""Moves, plans and drops (M10, M11, Z8, G4)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from . import allowances, ambushes, guests, interrupts, restraint, rounds, routes, routing
from .actors import Actor
from .errors import ErrorCode, Refusal
from .geometry import Path, Point, at_most
from .membership import move_picture, move_pictures, remove_from_zones
from .model import MoveAmbush, Offer, Route, Token, TokenId, Wait, Zone
from .outcome import Event, Move, Outcome
from .phrases import Length, phrase
from .restraint import Mover
from .settling import is_far_outside
from .table import Table
from .visibility import ActorVisibility
from .walls.sight import Sight


@dataclass(frozen=True, slots=True)
class Plan:
    """The preview of a move."""

    mover: Mover
    move: Move
    allowance_m: float | None


def routed(
    table: Table, actor: Actor, token: Token, path: Sequence[Point], kind: str | None = None, unstoppable: bool = False
) -> tuple[Point, ...]:
    """Returns the corners of the way that leads through those of `path`, and round what the actor knows of (W3)."""
    mover = _find_mover(table, actor, token, path, kind, unstoppable)
    return tuple(routing.find_corners(ActorVisibility(table, actor), mover, path, kind))


def plan(
    table: Table,
    actor: Actor,
    token: Token,
    path: Sequence[Point],
    kind: str | None = None,
    unstoppable: bool = False,
    *,
    stop_clear: bool = False,
) -> Plan:
    """Returns what `move` would do if nobody interrupts, ignoring zones and walls that the actor cannot see (M11)."""
    mover = _find_mover(table, actor, token, path, kind, unstoppable)
    visibility = ActorVisibility(table, actor)
    route, _ = _find_route(table, replace(mover, stops_clear=stop_clear), path, visibility.zones(), visibility.sight)
    return Plan(mover, routes.uninterrupted_move(table, route), allowances.left_m(table, mover.token, mover.kind))


def foreseen_offers(table: Table, actor: Actor, planned: Plan) -> tuple[Offer, ...]:
    """Returns who could interrupt a planned move and where, as far as the actor can tell from what they see."""
    visibility, path = ActorVisibility(table, actor), planned.move.path
    unseen = frozenset(token.id for token in table.hidden_tokens if not visibility.sees(token))
    mover = replace(planned.mover, secret_tokens=planned.mover.secret_tokens | unseen)
    zones = visibility.zones()
    return interrupts.find_offers(table, mover, path, _restraining_zones(table, mover, path, zones), zones)


def move(
    table: Table,
    actor: Actor,
    token: Token,
    path: Sequence[Point],
    kind: str | None = None,
    unstoppable: bool = False,
    *,
    now: float,
    revealed: Collection[TokenId] = (),
    stop_clear: bool = False,
) -> Outcome:
    """Walks the token through the corners of `path`, or starts a wait if anybody may interrupt (M1, I5).

    The tokens in `revealed` may interrupt even if they are hidden (A3).
    """
    mover = _find_mover(table, actor, token, path, kind, unstoppable)
    mover = replace(mover, secret_tokens=mover.secret_tokens.difference(revealed), stops_clear=stop_clear)
    route, restraining_zones = _find_route(table, mover, path, list(table.zones.values()))
    hidden = _missed_interrupters(table, mover, route, restraining_zones)
    ambush = MoveAmbush(mover.token.id, hidden, table.turns.round, tuple(path), mover.kind.name, actor.user)
    found = (ambush,) if hidden else ()
    if offers := interrupts.find_offers(table, mover, route.path, restraining_zones):
        seconds = table.settings.interrupt_seconds
        if any(guests.is_guest(offer.answerer) for offer in offers):
            seconds = max(seconds, table.settings.chat_interrupt_seconds)
        guest = actor.user if guests.is_guest(actor.user) else None
        wait = Wait(route, now + seconds, mover.token.zone, offers, seconds=seconds, guest=guest)
        # The sender gets the planned move, because the real route could reveal a zone that they cannot see.
        planned = plan(table, actor, token, path, kind, stop_clear=stop_clear).move
        return Outcome(replace(table, wait=wait), move=replace(planned, status="waiting"), ambushes=found)
    outcome = rounds.after_move(table, routes.walk(table, routes.uninterrupted_move(table, route)))
    outcome = replace(outcome, ambushes=found)
    if outcome.move and outcome.move.is_blocked_by_wall:
        walked = Length(outcome.move.path.length_m)
        outcome = replace(outcome, alert=phrase("hint-wall", token=token, distance=walked))
    if mover.unstoppable:
        outcome = replace(outcome, events=(phrase("chat-unstoppable", token=mover.token), *outcome.events))
    # Enemies are offered to the token that the sender named, which may be the mover's rider.
    return replace(outcome, arrived=token) if outcome.arrived else outcome


def _find_mover(
    table: Table, actor: Actor, token: Token, path: Sequence[Point], kind: str | None, unstoppable: bool
) -> Mover:
    if table.wait:
        raise Refusal(ErrorCode.MOVE_PENDING)
    mover = restraint.mover_for(table, token, kind, unstoppable, path)
    return replace(mover, secret_tokens=ambushes.secret_tokens(table, actor, token))


def _missed_interrupters(
    table: Table, mover: Mover, route: Route, restraining_zones: Sequence[Zone]
) -> tuple[TokenId, ...]:
    """Returns the secret tokens that could have interrupted the move up to where a zone stops it (A2)."""
    if not mover.secret_tokens:
        return ()
    offers = interrupts.find_offers(table, replace(mover, secret_tokens=frozenset()), route.path, restraining_zones)
    if stop := route.stop:
        offers = tuple(offer for offer in offers if at_most(offer.stretches[0][0], stop.along_m))
    return tuple(offer.token for offer in offers if offer.token in mover.secret_tokens)


def _find_route(
    table: Table, mover: Mover, path: Sequence[Point], zones: list[Zone], sight: Sight | None = None
) -> tuple[Route, list[Zone]]:
    """Returns the route, and the zones along it that restrain the mover."""
    route = routes.cut_path(table, mover, path, zones, sight)
    restraining_zones = _restraining_zones(table, mover, route.path, zones)
    stopping = (zone for zone in restraining_zones if interrupts.stops_by_itself(table, zone, mover))
    return replace(route, stop=routes.first_stop(table, mover.token, route.path, stopping)), restraining_zones


def _restraining_zones(table: Table, mover: Mover, path: Path, zones: Sequence[Zone]) -> list[Zone]:
    touched = (zone for zone in zones if table.covered[zone.id].stretches_of(path))
    return [zone for zone in touched if restraint.restrains(table, zone, mover)]


def is_drop_ruled(table: Table, actor: Actor, *, free: bool = False) -> bool:
    """Tells whether this actor's drop counts as a move. Only a GM may ask for a free one (M10)."""
    return table.settings.enabled and table.settings.strict_move and not (free and actor.is_gm)


@dataclass(frozen=True, slots=True)
class Drag:
    """How a token was dragged. With `ghost`, the host's picture has stayed where it was."""

    free: bool = False
    ghost: bool = False
    route: bool = False
    stop_clear: bool = False


def drop(table: Table, actor: Actor, token: Token, at: Point, drag: Drag, *, now: float) -> Outcome:
    """Lets go of a dragged token (M10)."""
    host_positions = {} if drag.ghost else {token.id: at}
    if is_drop_ruled(table, actor, free=drag.free):
        try:
            path = routed(table, actor, token, [at]) if drag.route else (at,)
            outcome = move(table, actor, token, path, now=now, stop_clear=drag.stop_clear)
            return replace(outcome, host_positions=host_positions)
        except Refusal:
            if not actor.is_gm:
                raise
    return replace(free_drop(table, token, at), host_positions=host_positions)


def drop_rider(
    table: Table, actor: Actor, rider: Token, at: Point, drag: Drag, *, dismount: bool, now: float
) -> Outcome:
    """Lets go of a dragged rider, which either gets off first or takes its mount along, in any room (G6)."""
    if dismount:
        table = table.edit(rider, link=None)
    rider = table.tokens[rider.id]
    outcome = drop(table, actor, rider, at, drag, now=now)
    if outcome.move:
        return outcome
    moved = free_drop(table, table.mount_or_self(rider), at)
    return replace(moved, arrived=rider, host_positions=outcome.host_positions)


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


def free_drop_all(table: Table, spots: Mapping[TokenId, Point]) -> Outcome:
    """Does `free_drop` for many tokens at once, of which none is carried or waits to move."""
    spots = {token_id: at for token_id, at in spots.items() if token_id in table.tokens}
    moved = move_pictures(table, spots)
    leaving = [table.tokens[token_id] for token_id in spots if is_far_outside(table, moved.tokens[token_id])]
    events = tuple(phrase("chat-leave", token=token) for token in leaving)
    return Outcome(remove_from_zones(moved, leaving), events, host_positions=spots)

"""Declaring, joining and leaving, and the states (D1 to D8)."""

from math import dist

from . import allowances, checks, restraint
from .errors import ErrorCode, Refusal
from .geometry import TOLERANCE_M, Point, at_most
from .membership import add_to_zone, open_zone, remove_from_zones
from .model import State, Token, Zone
from .outcome import Outcome
from .phrases import phrase
from .table import Table


def require_declarable(table: Table, token: Token, target: Token) -> None:
    """Refuses unless the token may engage the target (D1)."""
    checks.require_enemies(table, token, target)
    checks.require_able(*table.with_carriers(token), *table.with_carriers(target))
    if token.zone is not None and target.zone is not None:
        raise Refusal(ErrorCode.ALREADY_ENGAGED, "both", token=token, target=target)
    checks.require_same_point(table, token, target)


def may_declare(table: Table, token: Token, target: Token) -> bool:
    """Tells whether the token may engage the target."""
    try:
        require_declarable(table, token, target)
    except Refusal:
        return False
    return True


def declare(table: Table, token: Token, target: Token) -> Outcome:
    """Engages the target. Both end up in the zone that either is in, or else in a new one (D1, D2)."""
    require_declarable(table, token, target)
    if number := token.zone or target.zone:
        zone = table.zones[number]
    else:
        table, zone = open_zone(table, target.at)
    return Outcome(add_to_zone(table, zone, token, target), (phrase("chat-declare", token=token, target=target),))


def engageable_enemies(table: Table, token: Token) -> list[Token]:
    """Returns the enemies that the token may engage from where it stands, nearest first (D3)."""
    if token.zone is not None or not table.settings.enabled:
        return []
    nearby = tokens_near(table, token, table.settings.same_point_m)
    return [target for target in nearby if table.are_enemies(token, target) and may_declare(table, token, target)]


def join(table: Table, token: Token, zone: Zone | None = None) -> Outcome:
    """Makes a bystander a member. `zone` is needed only where it stands in several (D4)."""
    token = table.mount_or_self(token)
    checks.require_in_play(token)
    checks.require_side(table, token)
    if token.zone is not None:
        raise Refusal(ErrorCode.ALREADY_ENGAGED, token=token)
    checks.require_able(token)
    checks.require_not_held(table, token)
    choices = [each for each in table.zones_of(token) if zone in (None, each)]
    if not choices:
        raise Refusal(ErrorCode.NOT_INSIDE, token=token)
    if len(choices) > 1:
        raise Refusal(ErrorCode.WHICH_ZONE, token=token)
    return Outcome(add_to_zone(table, choices[0], token), (phrase("chat-join", token=token),))


def leave(table: Table, token: Token) -> Outcome:
    """Ends a membership. It works even where the zone restrains the token, and chat then says so (D5)."""
    token = table.mount_or_self(token)
    if token.zone is None:
        raise Refusal(ErrorCode.NOT_MEMBER, token=token)
    checks.require_not_held(table, token)
    mover = restraint.new_mover(table, token, allowances.default_kind(table, token))
    is_restrained = restraint.restrains(table, table.zones[token.zone], mover)
    event = phrase("chat-leave_restrained" if is_restrained else "chat-leave", token=token)
    return Outcome(remove_from_zones(table, [token]), (event,))


def set_out_of_play(table: Table, token: Token, on: bool) -> Outcome:
    """Takes a token out of play, or puts it back (D6)."""
    if token.out_of_play == on:
        return Outcome(table)
    event = phrase("chat-out_of_play" if on else "chat-back_in_play", token=token)
    return Outcome(table.edit(token, out_of_play=on), (event,))


def set_state(table: Table, token: Token, state: State, on: bool) -> Outcome:
    """Sets or clears one of a token's states (D7)."""
    return Outcome(table.edit(token, states=token.states | {state} if on else token.states - {state}))


def tokens_within(table: Table, at: Point, radius_m: float) -> list[Token]:
    """Returns the tokens in play that are within the radius, and not behind a wall that blocks sight (D8, W5)."""
    around = _tokens_around(table, at, radius_m)
    return [each for each in around if not table.barriers_for(each, purpose="sight").separate(at, table.point(each))]


def _tokens_around(table: Table, at: Point, radius_m: float) -> list[Token]:
    """Returns the tokens in play whose point, or body, is within the radius (T14)."""
    cells = (radius_m + TOLERANCE_M) / table.settings.metres_per_cell
    # No body reaches further from its point than its size, and that test is much faster.
    near = (each for each in table.tokens.values() if dist(at, table.point(each)) <= cells + each.size)
    return [each for each in near if not each.out_of_play and at_most(table.body(each).outside_m(at), radius_m)]


def tokens_near(table: Table, token: Token, gap_m: float) -> list[Token]:
    """Returns the other tokens in play that are within this distance of the token, nearest first."""
    around = _tokens_around(table, table.point(token), gap_m + 2 * table.body(token).half_m)
    near = [each for each in around if each.id != token.id and at_most(table.gap_m(token, each), gap_m)]
    return sorted(near, key=lambda each: (table.gap_m(token, each), table.distance_between_m(token, each)))

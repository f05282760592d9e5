"""What a token can do with another on whose picture it has been dropped, stepping up to it first if need be (D9)."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from . import checks, declaring, grapples, moves
from .actors import Actor
from .errors import ErrorCode, Refusal
from .geometry import Area, Point, at_most
from .model import MoveStatus, Token
from .outcome import Event, Outcome
from .phrases import Length
from .settling import settle
from .table import Table
from .visibility import ActorVisibility, Visibility

Action = Literal["declare", "join", "grab", "ride"]

# A token steps a little further than it must, so that a host's rounding leaves it in reach.
_MARGIN = 0.95


def dropped_onto(visibility: Visibility, token: Token, at: Point) -> Token | None:
    """Returns the token whose base this one's overlaps at that spot. An enemy comes first, and then the nearest."""
    table = visibility.table
    group = {each.id for each in table.group(token)}
    overlapped = [
        other
        for other in table.tokens.values()
        if max(abs(at[0] - other.at[0]), abs(at[1] - other.at[1])) < _MARGIN * (token.size + other.size) / 2
        and other.id not in group
        and visibility.sees(other)
    ]

    def rank(other: Token) -> tuple[bool, bool, float]:
        return other.out_of_play or other.down, not table.are_enemies(token, other), math.dist(at, other.at)

    return min(overlapped, key=rank, default=None)


def perform(table: Table, token: Token, target: Token, action: Action) -> Outcome:
    """Does the action from where the token stands. `join` joins the target's zone."""
    match action:
        case "declare":
            return declaring.declare(table, token, target)
        case "grab":
            return grapples.grab(table, token, target)
        case "ride":
            return grapples.ride(table, token, target)
    if target.zone is None:
        raise Refusal(ErrorCode.NOT_MEMBER, token=target)
    return declaring.join(table, token, table.zones[target.zone])


def needs_step(table: Table, token: Token, target: Token, action: Action) -> bool:
    """Tells whether distance alone keeps the token from the action. Any other refusal is raised."""
    try:
        perform(table, token, target, action)
    except Refusal as refusal:
        if refusal.code in (ErrorCode.TOO_FAR, ErrorCode.NOT_INSIDE):
            checks.require_no_wall(table, token, target)
            return True
        raise
    return False


def approach(table: Table, actor: Actor, token: Token, target: Token, action: Action, *, now: float) -> Outcome:
    """Steps up to the target as a drag would, and does the action unless the step is stopped or has to wait."""
    if not needs_step(table, token, target, action):
        return perform(table, token, target, action)
    spot = _nearest_spot(table, token, target, action)
    if moves.is_drop_ruled(table, actor):
        planned = moves.plan(table, actor, token, [spot]).move
        if planned.status in ("short", "blocked"):
            raise _shortfall(table, target, planned.path.end, spot, planned.status)
        step = moves.move(table, actor, token, [spot], now=now)
    else:
        step = replace(moves.free_drop(table, table.mount_or_self(token), spot), host_positions={})
    if step.move and step.move.status != "arrived":
        return step
    stepped = settle(table, step.table)
    done = perform(stepped, stepped.tokens[token.id], stepped.tokens[target.id], action)
    return replace(step, table=done.table, events=(*step.events, *done.events), arrived=None)


def shortfall(table: Table, token: Token, target: Token, action: Action, status: MoveStatus) -> Refusal:
    """Returns the refusal for a token whose move towards the target has ended early, as `short` or `blocked`."""
    return _shortfall(table, target, table.point(token), _nearest_spot(table, token, target, action), status)


def _shortfall(table: Table, target: Token, end: Point, spot: Point, status: MoveStatus) -> Refusal:
    missing = Length(table.distance_m(end, spot))
    return Refusal(ErrorCode.TOO_FAR, "blocked" if status == "blocked" else "short", target=target, distance=missing)


def engage_all(table: Table, actor: Actor, tokens: Sequence[Token], target: Token) -> Outcome:
    """Brings each token that can, without moving, into the target's zone or a fight with an enemy in its reach."""
    events: list[Event] = []
    left = [token.id for token in tokens]
    # A zone that grows may come to cover a token that could not join it before.
    while True:
        outcomes = (_engage_one(table, actor, table.tokens[each], table.tokens[target.id]) for each in left)
        outcome = next(filter(None, outcomes), None)
        if outcome is None:
            return Outcome(table, tuple(events))
        table = settle(table, outcome.table)
        events += outcome.events
        left = [each for each in left if table.tokens[each].zone is None]


def _engage_one(table: Table, actor: Actor, token: Token, target: Token) -> Outcome | None:
    others = ActorVisibility(table, actor).visible(declaring.engageable_enemies(table, token))
    choices: list[tuple[Token, Action]] = [(target, "declare"), (target, "join")]
    choices += [(enemy, "declare") for enemy in others[:1]]
    for enemy, action in choices if token.zone is None else []:
        try:
            return perform(table, token, enemy, action)
        except Refusal:
            continue
    return None


def _nearest_spot(table: Table, token: Token, target: Token, action: Action) -> Point:
    """Returns the first spot on the straight way to the target from which the action is in reach."""
    settings, end = table.settings, table.point(target)
    if action == "join" and target.zone:
        zone_area = table.areas[target.zone]
        areas = [replace(zone_area, half_m=zone_area.half_m * _MARGIN)]
    else:
        reach_m = settings.same_point_m * _MARGIN
        bodies_m = table.body(token).half_m + table.body(target).half_m
        areas = [
            Area(end, reach_m + bodies_m, settings.metres_per_cell),
            Area(end, reach_m / math.sqrt(2) + bodies_m, settings.metres_per_cell, square=True),
        ]
    path = table.path(table.point(token), end)
    along_m = min(path.inside(area)[0][0] for area in areas)
    return end if at_most(path.length_m, along_m) else path.point_at(along_m)

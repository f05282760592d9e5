"""Declaring, joining and leaving, and the three states (D1 to D8)."""

from math import dist

from . import checks, holding
from .geometry import TOLERANCE_M, Point
from .membership import drop_out, enter, open_zone
from .outcome import Outcome, event
from .pieces import Token, Zone
from .refusal import Refusal
from .table import Table


def require_declarable(table: Table, token: Token, target: Token) -> None:
    checks.require_enemies(table, token, target)
    checks.require_able(*table.chain(token), *table.chain(target))
    if token.zone is not None and target.zone is not None:
        raise Refusal("already_engaged", "both", token=token, target=target)
    checks.require_same_point(table, token, target)


def declare(table: Table, token: Token, target: Token) -> Outcome:
    require_declarable(table, token, target)
    if number := token.zone or target.zone:
        zone = table.zones[number]
    else:
        table, zone = open_zone(table, target.at)
    return Outcome(enter(table, zone, token, target), (event("declare", token=token, target=target),))


def engageable(table: Table, token: Token) -> list[Token]:
    """D3."""
    if token.zone is not None or not table.settings.enabled:
        return []
    enemies = []
    for target in within(table, token.at, table.settings.same_point_m):
        if not table.are_enemies(token, target):
            continue
        try:
            require_declarable(table, token, target)
        except Refusal:
            continue
        enemies.append(target)
    return sorted(enemies, key=lambda target: table.apart_m(token, target))


def join(table: Table, token: Token, zone: Zone | None = None) -> Outcome:
    token = table.mount_or_self(token)
    checks.require_in_play(token)
    checks.require_side(table, token)
    if token.zone is not None:
        raise Refusal("already_engaged", token=token)
    checks.require_able(token)
    checks.require_not_held(table, token)
    choices = [each for each in table.zones_of(token) if zone in (None, each)]
    if not choices:
        raise Refusal("not_inside", token=token)
    if len(choices) > 1:
        raise Refusal("which_zone", token=token)
    return Outcome(enter(table, choices[0], token), (event("join", token=token),))


def leave(table: Table, token: Token) -> Outcome:
    token = table.mount_or_self(token)
    if token.zone is None:
        raise Refusal("not_member", token=token)
    checks.require_not_held(table, token)
    held = holding.holds(table, table.zones[token.zone], holding.Mover(token, holding.default_kind(table, token)))
    return Outcome(drop_out(table, [token]), (event("leave_held" if held else "leave", token=token),))


def out_of_play(table: Table, token: Token, on: bool) -> Outcome:
    if token.out_of_play == on:
        return Outcome(table)
    return Outcome(table.edit(token, out_of_play=on), (event("out_of_play" if on else "back_in_play", token=token),))


def state(table: Table, token: Token, state: str, on: bool) -> Outcome:
    return Outcome(table.edit(token, states=token.states | {state} if on else token.states - {state}))


def within(table: Table, at: Point, radius_m: float) -> list[Token]:
    """D8."""
    cells = (radius_m + TOLERANCE_M) / table.settings.metres_per_cell
    return [each for each in table.tokens.values() if dist(at, table.point(each)) <= cells and not each.out_of_play]

"""Line of fire (L1 to L4, L6)."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import checks, sheet
from .outcome import Outcome, event
from .pieces import Token, Zone
from .refusal import Refusal
from .table import Table


@dataclass(frozen=True, slots=True)
class Line:
    target: Token
    distance_m: float
    zones: list[Zone]
    blockers: list[Token]
    candidates: list[Token]


def line(table: Table, token: Token, target: Token) -> Line:
    return lines(table, token, [target])[0]


def lines(table: Table, token: Token, targets: Sequence[Token]) -> list[Line]:
    checks.require_in_play(token)
    cover = [each for each in table.tokens.values() if _gives_cover(table, each, token)]
    return [_line(table, token, target, cover) for target in targets]


def _line(table: Table, token: Token, target: Token, cover: list[Token]) -> Line:
    checks.require_in_play(target)
    settings, path = table.settings, table.path(table.point(token), table.point(target))
    if sheet.has_ability(token.sheet, token.buffs, settings.ignore_block_ability):
        return Line(target, path.length_m, [], [], candidates(table, token, target))
    zones = [
        table.zones[number]
        for number, area in table.areas.items()
        if path.inside(area) and not any(map(area.contains, path.points))
    ]
    ends = {each.id for end in (token, target) for each in table.group(end)}
    blockers = [each for each in cover if each.id not in ends and path.passes_within(each.at, settings.block_radius_m)]
    return Line(target, path.length_m, zones, blockers, candidates(table, token, target))


def _gives_cover(table: Table, token: Token, shooter: Token) -> bool:
    counts = table.takes_part(token) and not (token.down and table.settings.ignore_down)
    return counts and table.are_enemies(token, shooter) and table.standing(token) == "outsider"


def candidates(table: Table, token: Token, target: Token) -> list[Token]:
    if target.zone is None or table.zones[target.zone] in table.zones_of(token):
        return [target]
    if sheet.has_ability(token.sheet, token.buffs, table.settings.no_stray_ability):
        return [target]
    return table.members[target.zone]


def pick(table: Table, token: Token, target: Token) -> Outcome:
    checks.require_in_play(token, target)
    found = candidates(table, token, target)
    if len(found) < 2:
        raise Refusal("one_candidate", target=target)
    return Outcome(table, (event("pick", token=token, candidates=found),))

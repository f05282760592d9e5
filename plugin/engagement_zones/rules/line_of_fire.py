"""Line of fire: what blocks a shot, and whom it may hit (L1 to L4, L6, L7)."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from . import abilities, ambushes, checks
from .actors import Actor
from .errors import ErrorCode, Refusal
from .model import Ambush, ShotAmbush, Token, TokenId, Zone
from .outcome import Lot, Outcome
from .table import Table


@dataclass(frozen=True, slots=True)
class Line:
    """The line from a shooter to one target, with the zones and tokens that block it."""

    target: Token
    distance_m: float
    zones: list[Zone]
    blockers: list[Token]
    candidates: list[Token]
    wall: bool  # a wall that blocks sight crosses it, which no ability ignores (W5)
    # The hidden tokens that would block it, were it not for `secret_ambush` (A1).
    secret_blockers: list[Token] = field(default_factory=list)
    # The line as it would be for a shooter with no abilities, if this one has any.
    plain: "Line | None" = None


def trace(table: Table, actor: Actor, token: Token, targets: Sequence[Token]) -> list[Line]:
    """Returns the line from the token to each target."""
    checks.require_in_play(token)
    cover = [each for each in table.tokens.values() if _gives_cover(table, each, token)]
    secret = ambushes.secret_tokens(table, actor, token)
    return [_trace_one(table, token, target, cover, secret) for target in targets]


def find_ambushes(table: Table, token: Token, lines: Sequence[Line]) -> list[Ambush]:
    """Returns an ambush for each of the token's lines that a hidden token could have blocked (A2)."""
    found: list[Ambush] = []
    for line in lines:
        if hidden := tuple(each.id for each in line.secret_blockers):
            ends = (table.point(token), table.point(line.target))
            found.append(ShotAmbush(token.id, hidden, table.turns.round, line.target.id, ends))
    return found


def _trace_one(table: Table, token: Token, target: Token, cover: list[Token], secret: frozenset[TokenId]) -> Line:
    checks.require_in_play(target)
    settings, path = table.settings, table.path(table.point(token), table.point(target))
    zones = [
        table.zones[number]
        for number, area in table.covered.items()
        if area.stretches_of(path) and not any(map(area.contains, path.points))
    ]
    ends = {each.id for end in (token, target) for each in table.group(end)}
    in_way = [
        each for each in cover if each.id not in ends and path.passes_near(table.body(each), settings.block_radius_m)
    ]
    blockers = [each for each in in_way if each.id not in secret]
    secret_blockers = [each for each in in_way if each.id in secret]
    candidates, wall = _stray_targets(table, token, target), table.has_wall_between(token, target, "sight")
    line = plain = Line(target, path.length_m, zones, blockers, candidates, wall, secret_blockers)
    if abilities.find(token, settings.ignore_block_abilities):
        line = replace(line, zones=[], blockers=[], secret_blockers=[], plain=plain)
    if abilities.find(token, settings.no_stray_abilities):
        line = replace(line, candidates=[target], plain=plain)
    return line


def _gives_cover(table: Table, token: Token, shooter: Token) -> bool:
    counts = table.takes_part(token) and not (token.down and table.settings.ignore_down)
    return counts and table.are_enemies(token, shooter) and table.standing(token) == "outsider"


def _stray_targets(table: Table, token: Token, target: Token) -> list[Token]:
    """Returns the tokens that a shot at the target may hit, unless an ability prevents that (L4)."""
    if target.zone is None or table.zones[target.zone] in table.zones_of(token):
        return [target]
    return table.members[target.zone]


def pick(table: Table, token: Token, target: Token) -> Outcome:
    """Asks for a lot among the tokens that the shot may hit (L6)."""
    checks.require_in_play(token, target)
    found = _stray_targets(table, token, target)
    if len(found) < 2:
        raise Refusal(ErrorCode.ONE_CANDIDATE, target=target)
    if ability := abilities.find(token, table.settings.no_stray_abilities):
        raise Refusal(ErrorCode.ONE_CANDIDATE, "ability", target=target, ability=ability.name)
    return Outcome(table, (Lot(token, found),))


def pick_opponent(table: Table, token: Token) -> Outcome:
    """Asks for a lot among the enemies in the token's melee, for a monster that strikes at random (L7)."""
    checks.require_in_play(token)
    if token.zone is None:
        raise Refusal(ErrorCode.NOT_MEMBER, token=token)
    enemies = [each for each in table.members[token.zone] if table.are_enemies(token, each)]
    if len(enemies) < 2:
        raise Refusal(ErrorCode.ONE_CANDIDATE, "opponent", token=token)
    return Outcome(table, (Lot(token, enemies),))

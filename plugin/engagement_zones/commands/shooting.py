"""Commands for shots and areas of effect."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from ..protocol.replies import AlertResult, Result
from ..protocol.types import NonNegative, Position, PositiveCount, TargetIds
from ..rules import abilities, ambushes, area_effects, declaring, line_of_fire
from ..rules.model import Ambush, AreaReport, Token, TokenId, ZoneId
from ..rules.outcome import Outcome
from . import permissions
from .base import Question, TokenChange, command
from .context import Context

T = TypeVar("T")


@dataclass(frozen=True)
class LineReport:
    """The line to one target. Each list has null for a zone or token that the sender cannot see (L5)."""

    target: TokenId
    distance_m: float
    zones: Sequence[ZoneId | None]
    blockers: Sequence[TokenId | None]
    candidates: Sequence[TokenId | None]
    wall: bool
    # For a GM alone: the tokens that would block it, were it not for `secret_ambush`.
    secret_blockers: Sequence[TokenId] = ()
    # The shooter's abilities that have made a difference to this line.
    cover_ignored_by: str | None = None
    stray_prevented_by: str | None = None


@dataclass(frozen=True)
class LineOfFireResult(Result):
    """One line for each target, in the order given."""

    lines: Sequence[LineReport]


@command("line_of_fire")
class LineOfFire(Question):
    """What blocks a shot at each target, and whom it may hit (L1)."""

    token: TokenId
    targets: TargetIds

    def respond(self, context: Context, language: str) -> LineOfFireResult:
        shooter = context.token(self.token)
        return LineOfFireResult([report_line(context, shooter, line) for line in self._trace(context)])

    def ambushes(self, context: Context) -> list[Ambush]:
        return line_of_fire.find_ambushes(context.table, context.token(self.token), self._trace(context))

    def _trace(self, context: Context) -> list[line_of_fire.Line]:
        return line_of_fire.trace(context.table, context.actor, context.token(self.token), context.tokens(self.targets))


@command("pick")
class Pick(TokenChange):
    """Has the dice bot choose who is hit (L6). Where chat may name none of them, the result says who is."""

    target: TokenId

    def run(self, context: Context) -> Outcome:
        outcome = line_of_fire.pick(context.table, context.token(self.token), context.token(self.target))
        found = LineOfFire(token=self.token, targets=(self.target,)).ambushes(context)
        return replace(outcome, ambushes=tuple(ambushes.unknown_to(context.fight, found)))

    def result(self, context: Context, outcome: Outcome) -> AlertResult:
        # The engine fills it in, because only the views know whether chat can show the lot.
        return AlertResult()


@command("pick_opponent")
class PickOpponent(TokenChange):
    """Has the dice bot choose one of the enemies in the token's zone (L7)."""

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return line_of_fire.pick_opponent(context.table, context.token(self.token))

    def result(self, context: Context, outcome: Outcome) -> AlertResult:
        return AlertResult()


@dataclass(frozen=True, kw_only=True)
class AreaResult(AlertResult):
    """For each token that is hit and that the sender can see, how many of its heads are."""

    hits: Mapping[TokenId, int]


@command("area")
class CastArea(TokenChange):
    """An area effect round `at`. It draws lots among more heads than `max_targets`, and posts who is hit (L8)."""

    at: Position
    radius_m: NonNegative
    range_m: NonNegative | None = None
    max_targets: PositiveCount | None = None

    def run(self, context: Context) -> Outcome:
        table, token, sample = context.table, context.token(self.token), secrets.SystemRandom().sample
        area_effects.require_in_range(table, token, self.at, self.range_m)
        return area_effects.cast(table, context.actor, token, self.at, self.radius_m, self.max_targets, sample)

    def result(self, context: Context, outcome: Outcome) -> AreaResult:
        assert isinstance(outcome.report, AreaReport)
        hits = (hit for hit in outcome.report.hits if context.visibility.find(hit.token))
        return AreaResult(hits={hit.token: len(hit.parts) for hit in hits})


@dataclass(frozen=True)
class WithinResult(Result):
    """The tokens in range that the sender can see."""

    tokens: Sequence[TokenId]


@command("within")
class Within(Question):
    """The tokens within a radius (D8)."""

    at: Position
    radius_m: NonNegative

    def respond(self, context: Context, language: str) -> WithinResult:
        tokens = declaring.tokens_within(context.table, self.at, self.radius_m)
        return WithinResult([token.id for token in context.visibility.visible(tokens)])


def report_line(context: Context, shooter: Token, line: line_of_fire.Line) -> LineReport:
    """Returns what the sender may know of a line of fire."""
    visibility, settings, plain = context.visibility, context.table.settings, line.plain or line
    # An ability that was named for hidden cover alone would give that cover away.
    has_cover = any(map(visibility.sees_zone, plain.zones)) or any(map(visibility.sees, plain.blockers))
    ignoring = abilities.find(shooter, settings.ignore_block_abilities) if has_cover else None
    may_stray = len(visibility.visible(plain.candidates)) > 1
    preventing = abilities.find(shooter, settings.no_stray_abilities) if may_stray else None
    return LineReport(
        target=line.target.id,
        distance_m=line.distance_m,
        zones=_nulls_last(zone.id if visibility.sees_zone(zone) else None for zone in line.zones),
        blockers=_nulls_last(visibility.id_if_visible(token.id) for token in line.blockers),
        candidates=_nulls_last(visibility.id_if_visible(token.id) for token in line.candidates),
        wall=line.wall,
        secret_blockers=tuple(token.id for token in line.secret_blockers if context.actor.is_gm),
        cover_ignored_by=ignoring.name if ignoring else None,
        stray_prevented_by=preventing.name if preventing else None,
    )


def _nulls_last(ids: Iterable[T | None]) -> list[T | None]:
    """Sorts the hidden entries to the end, so that their places in the list reveal nothing."""
    return sorted(ids, key=lambda each: each is None)

"""Commands for moving a token, previewing a move and dropping a dragged token."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..protocol.replies import AlertResult, Result
from ..protocol.types import Corners, Name, Position
from ..rules import allowances, approaches, declaring, moves
from ..rules.geometry import Point
from ..rules.model import MoveStatus, Token, TokenId
from ..rules.outcome import Move, Outcome
from ..storage.room_state import Preview
from . import permissions
from .base import Change, Question, TokenChange, command
from .context import Context
from .history import UndoPolicy


@dataclass(frozen=True)
class MoveReport:
    """How a move ended. `token` is null if the sender cannot see the token that walked.

    A move with `route` has `path`, the corners that it has walked to.
    """

    token: TokenId | None
    kind: str
    status: MoveStatus
    end: Point
    walked_m: float
    path: Sequence[Point] | None = None


@dataclass(frozen=True, kw_only=True)
class MoveResult(AlertResult):
    """`engage` lists the enemies that the token may engage where it has arrived (D3). A free drop has no `move`.

    `onto` is the token on whose picture it was meant to arrive, if any (D9).
    """

    engage: Sequence[TokenId]
    move: MoveReport | None = None
    onto: TokenId | None = None


@dataclass(frozen=True)
class PlanResult(Result):
    """`allowance_m` is null for no limit."""

    move: MoveReport
    allowance_m: float | None


@command("move")
class MoveToken(TokenChange):
    """Walks through the corners of `path`. With `route`, each leg goes round walls and melees (W3).

    With `stop_clear`, a wall stops the token where its picture is clear of that wall (W2).
    """

    path: Corners
    kind: Name | None = None
    unstoppable: bool = False
    route: bool = False
    stop_clear: bool = False

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_walk(context, self.token)

    def run(self, context: Context) -> Outcome:
        token, path = context.token(self.token), corners_of(context, self)
        return moves.move(
            context.table,
            context.actor,
            token,
            path,
            self.kind,
            self.unstoppable,
            now=context.now,
            stop_clear=self.stop_clear,
        )

    def result(self, context: Context, outcome: Outcome) -> MoveResult:
        onto = _token_under(context, self.token, self.path[-1]) if self.path else None
        return replace(move_result(context, outcome, with_path=self.route), onto=onto)


@command("move_mode")
class SetMoveMode(TokenChange):
    """Chooses among the modes of movement on a token's sheet, counted from 0 (T12)."""

    mode: int

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_act_for(context, self.token)

    def run(self, context: Context) -> Outcome:
        return allowances.set_mode(context.table, context.token(self.token), self.mode)


@command("drop")
class Drop(TokenChange):
    """A user lets go of a token (M10). With `ghost`, the host's picture has not moved.

    `route` and `stop_clear` are as in `move`.
    A rider gets off first if `dismount` is true, and takes its mount along in any room if it is false (G6).
    """

    at: Position
    free: bool = False
    ghost: bool = False
    dismount: bool | None = None
    route: bool = False
    stop_clear: bool = False

    needs_enabled = False

    @property
    def undo_policy(self) -> UndoPolicy:
        # A GM's ghost drag is free where the move would be refused, and must be as easy to take back as any other.
        if self.free or self.ghost:
            return UndoPolicy.STEP_IF_STRICT_OR_SEPARATION
        return UndoPolicy.STEP_IF_MOVE_OR_SEPARATION

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_drop(context, self.token, self.dismount)

    def run(self, context: Context) -> Outcome:
        table, token, drop = context.table, context.token(self.token), moves.drop
        if token.rides and self.dismount is not None and table.settings.enabled:
            drop = partial(moves.drop_rider, dismount=self.dismount)
        drag = moves.Drag(self.free, self.ghost, self.route, self.stop_clear)
        return drop(table, context.actor, token, self.at, drag, now=context.now)

    def result(self, context: Context, outcome: Outcome) -> MoveResult:
        result = move_result(context, outcome, with_path=self.route)
        return replace(result, onto=_token_under(context, self.token, self.at))

    def tokens_to_put_back(self, context: Context) -> Sequence[Token]:
        token = context.visibility.find(self.token)
        return [token] if token and not self.ghost else []


@command("plan")
class PlanMove(Question):
    """What `move` would do (M11)."""

    token: TokenId
    path: Corners
    kind: Name | None = None
    unstoppable: bool = False
    route: bool = False
    stop_clear: bool = False

    def respond(self, context: Context, language: str) -> PlanResult:
        token, path = context.token(self.token), corners_of(context, self)
        plan = moves.plan(
            context.table, context.actor, token, path, self.kind, self.unstoppable, stop_clear=self.stop_clear
        )
        return PlanResult(report_move(context, plan.move, with_path=self.route), plan.allowance_m)


def corners_of(context: Context, request: MoveToken | PlanMove | Preview) -> tuple[Point, ...]:
    """Returns the corners to walk through: those that were sent, and with `route` those of the way between them."""
    if not request.route:
        return request.path
    token = context.token(request.token)
    return moves.routed(context.table, context.actor, token, request.path, request.kind, request.unstoppable)


def report_move(context: Context, move: Move, *, with_path: bool = False) -> MoveReport:
    """Returns what the sender may know of a move."""
    token, path = context.visibility.id_if_visible(move.token), move.path.points[1:] if with_path else None
    return MoveReport(token, move.kind, move.status, move.path.end, round(move.path.length_m, 9), path)


def move_result(context: Context, outcome: Outcome, *, with_path: bool = False) -> MoveResult:
    """Returns the result of a command that has moved a token, for its sender."""
    table = context.table
    enemies = declaring.engageable_enemies(table, table.tokens[outcome.arrived.id]) if outcome.arrived else []
    return MoveResult(
        engage=[token.id for token in context.visibility.visible(enemies)],
        move=report_move(context, outcome.move, with_path=with_path) if outcome.move else None,
    )


def _token_under(context: Context, token_id: TokenId, at: Point) -> TokenId | None:
    if not context.table.settings.enabled:
        return None
    other = approaches.dropped_onto(context.visibility, context.table.tokens[token_id], at)
    return other.id if other else None


@dataclass(frozen=True, kw_only=True)
class DropTogether(Change):
    """Free drops of many tokens that nobody carries. Only a report of the host's table makes it."""

    spots: Mapping[TokenId, Point]

    do = Drop.do
    needs_enabled = False
    undo_policy = UndoPolicy.STEP_IF_MOVE_OR_SEPARATION

    @property
    def subject(self) -> TokenId:
        return next(iter(self.spots))

    def run(self, context: Context) -> Outcome:
        return moves.free_drop_all(context.table, self.spots)

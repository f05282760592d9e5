"""Commands that answer a waiting move, or end the wait."""

from dataclasses import dataclass

from ..protocol.replies import Result
from ..protocol.types import BoundedNumber, NonNegative, TokenIds
from ..rules import waits
from ..rules.model import ZoneId
from ..rules.outcome import Outcome
from . import permissions
from .base import Change, command
from .context import Context
from .moves import MoveReport, report_move


@dataclass(frozen=True)
class WaitResult(Result):
    """It has `move` if the command ended the wait, and the sender can see the mover."""

    move: MoveReport | None = None


@dataclass(frozen=True, kw_only=True)
class WaitChange(Change):
    """A change that may end a wait."""

    def result(self, context: Context, outcome: Outcome) -> WaitResult:
        if outcome.move and context.visibility.find(outcome.move.token):
            return WaitResult(report_move(context, outcome.move))
        return WaitResult()


@command("answer")
class AnswerOffers(WaitChange):
    """Interrupts at `along_m`, or with no tokens passes (I7)."""

    tokens: TokenIds
    along_m: BoundedNumber | None = None
    zone: ZoneId | None = None

    def run(self, context: Context) -> Outcome:
        tokens = context.tokens(self.tokens)
        return waits.answer(context.table, context.actor, tokens, self.along_m, context.optional_zone(self.zone))


@command("decide")
class Decide(WaitChange):
    """Ends the wait with the answers so far (I6). With `tokens`, the sender first gives that answer."""

    tokens: TokenIds = ()
    along_m: BoundedNumber | None = None
    zone: ZoneId | None = None

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        if self.tokens and context.table.wait:
            answered = AnswerOffers(tokens=self.tokens, along_m=self.along_m, zone=self.zone).run(context)
            return waits.decide(answered.table) if answered.table.wait else answered
        return waits.decide(context.table)


@command("cancel")
class Cancel(WaitChange):
    """Ends the wait with no interrupt (I6)."""

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return waits.cancel(context.table)


@command("tick", only="replay")
class Tick(WaitChange):
    """Advances the clock, and ends a wait whose time is up."""

    seconds: NonNegative

    permission = permissions.GMS
    needs_enabled = False

    def run(self, context: Context) -> Outcome:
        return waits.expire(context.table, context.now + self.seconds)

"""Commands for rounds and turns."""

from ..protocol.types import UNSET, RoundNumber, Unset
from ..rules import rounds
from ..rules.model import TokenId
from ..rules.outcome import Outcome
from . import permissions
from .base import Change, TokenChange, command
from .context import Context
from .history import UndoPolicy


@command("turn")
class SetTurn(Change):
    """Ends the current turn and starts another (R1)."""

    round: RoundNumber
    token: TokenId | None = None

    permission = permissions.TURN_OWNER
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_set_round(context, self.round)

    def run(self, context: Context) -> Outcome:
        return rounds.set_turn(context.table, self.round, context.optional_token(self.token))


@command("start_turns")
class StartTurns(TokenChange):
    """Starts round 1 with this token first or, where turns go by sides, with its side first (R5)."""

    permission = permissions.GMS

    @property
    def subject(self) -> TokenId | None:
        return None

    def run(self, context: Context) -> Outcome:
        return rounds.start_turns(context.table, context.token(self.token))


@command("act")
class Act(TokenChange):
    """Gives the turn to a token of the acting side, and ends the turn before it (R5). `done` ends this one too."""

    done: bool = False

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_act_for(context, self.token)

    def run(self, context: Context) -> Outcome:
        return rounds.act(context.table, context.token(self.token), done=self.done)


@command("next_side")
class NextSide(Change):
    """Ends the phase of the acting side, which `round` and one of its tokens name (R5)."""

    round: int
    token: TokenId

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return rounds.next_side(context.table, self.round, context.token(self.token))


@command("next_turn")
class NextTurn(Change):
    """Ends the turn that `round` and `after` name, and starts the next, or that of `token` (R4, R5)."""

    round: int
    after: TokenId | None = None
    token: TokenId | Unset = UNSET

    permission = permissions.TURN_OWNER

    @property
    def subject(self) -> TokenId | None:
        return None if self.token is UNSET else self.token

    def run(self, context: Context) -> Outcome:
        return rounds.next_turn(context.table, self.round, self.after, context.optional_token(self.subject))


@command("stop_turns")
class StopTurns(Change):
    """Stops the tracker."""

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return rounds.stop_turns(context.table)


@command("turn_order")
class ChangeTurnOrder(TokenChange):
    """Moves a token ahead of another, or with null to the end."""

    before: TokenId | None

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return rounds.reorder(context.table, context.token(self.token), context.optional_token(self.before))

"""Commands for engaging, joining and leaving, and for a token's states."""

from ..rules import declaring, model, notices
from ..rules.model import TokenId, ZoneId
from ..rules.outcome import Outcome
from .base import TokenChange, command
from .context import Context


@command("declare")
class Declare(TokenChange):
    """Engages an enemy (D1)."""

    target: TokenId

    def run(self, context: Context) -> Outcome:
        return declaring.declare(context.table, context.token(self.token), context.token(self.target))


@command("join")
class Join(TokenChange):
    """A bystander joins its zone (D4)."""

    zone: ZoneId | None = None

    def run(self, context: Context) -> Outcome:
        return declaring.join(context.table, context.token(self.token), context.optional_zone(self.zone))


@command("leave")
class Leave(TokenChange):
    """A member leaves its zone (D5)."""

    def run(self, context: Context) -> Outcome:
        return declaring.leave(context.table, context.token(self.token))


@command("notice")
class SetNotice(TokenChange):
    """Gives or withdraws notice to leave (M8)."""

    on: bool

    def run(self, context: Context) -> Outcome:
        token = context.token(self.token)
        return notices.give(context.table, token) if self.on else notices.withdraw(context.table, token)


@command("out_of_play")
class SetOutOfPlay(TokenChange):
    """Takes a token out of play, or puts it back (D6)."""

    on: bool

    def run(self, context: Context) -> Outcome:
        return declaring.set_out_of_play(context.table, context.token(self.token), self.on)


@command("state")
class SetState(TokenChange):
    """Sets or clears a state."""

    state: model.State
    on: bool

    def run(self, context: Context) -> Outcome:
        return declaring.set_state(context.table, context.token(self.token), self.state, self.on)

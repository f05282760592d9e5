"""Commands for engaging, joining and leaving, and for a token's states."""

from dataclasses import dataclass
from typing import ClassVar

from ..protocol.types import TokenIds
from ..rules import declaring, model, notices
from ..rules.model import TokenId, ZoneId
from ..rules.outcome import Outcome
from . import permissions
from .base import Change, TokenChange, command
from .context import Context


@dataclass(frozen=True, kw_only=True)
class TokenAction(TokenChange):
    """Something that a token does or undergoes. In a host that gives rights on tokens, the sender needs them."""

    # True where a rider's command is its mount's (G5).
    acts_on_mount: ClassVar[bool] = False

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_act_for(context, self.token, and_mount=self.acts_on_mount)


@command("declare")
class Declare(TokenAction):
    """Engages an enemy (D1)."""

    target: TokenId

    def run(self, context: Context) -> Outcome:
        return declaring.declare(context.table, context.token(self.token), context.token(self.target))


@command("join")
class Join(TokenAction):
    """A bystander joins its zone (D4)."""

    zone: ZoneId | None = None

    acts_on_mount = True

    def run(self, context: Context) -> Outcome:
        return declaring.join(context.table, context.token(self.token), context.optional_zone(self.zone))


@command("leave")
class Leave(TokenAction):
    """A member leaves its zone (D5)."""

    acts_on_mount = True

    def run(self, context: Context) -> Outcome:
        return declaring.leave(context.table, context.token(self.token))


@command("notice")
class SetNotice(TokenAction):
    """Gives or withdraws notice to leave (M8)."""

    on: bool

    acts_on_mount = True

    def run(self, context: Context) -> Outcome:
        token = context.token(self.token)
        return notices.give(context.table, token) if self.on else notices.withdraw(context.table, token)


@command("out_of_play")
class SetOutOfPlay(TokenAction):
    """Takes a token out of play, or puts it back (D6)."""

    on: bool

    def run(self, context: Context) -> Outcome:
        return declaring.set_out_of_play(context.table, context.token(self.token), self.on)


@command("state")
class SetState(TokenAction):
    """Sets or clears a state."""

    state: model.State
    on: bool

    def run(self, context: Context) -> Outcome:
        return declaring.set_state(context.table, context.token(self.token), self.state, self.on)


@command("mark_down")
class MarkDown(Change):
    """Sets `down` on several tokens in one step."""

    tokens: TokenIds

    @property
    def subject(self) -> TokenId | None:
        return self.tokens[0] if len(self.tokens) == 1 else None

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        for token in self.tokens:
            permissions.require_may_act_for(context, token)

    def run(self, context: Context) -> Outcome:
        table = context.table
        for token in context.tokens(self.tokens):
            table = declaring.set_state(table, token, "down", on=True).table
        return Outcome(table)

"""The command behind the band that follows a drop on another token's picture."""

from dataclasses import replace

from ..protocol.types import TokenIds
from ..rules import approaches
from ..rules.model import TokenId
from ..rules.outcome import Outcome
from ..rules.settling import settle
from . import permissions
from .base import TokenChange, command
from .context import Context
from .moves import MoveResult, move_result


@command("approach")
class Approach(TokenChange):
    """Steps up to the target if need be, and does `action` (D9). Those of `companions` that can then engage do."""

    target: TokenId
    action: approaches.Action = "declare"
    companions: TokenIds = ()

    def authorize(self, context: Context) -> None:
        super().authorize(context)
        permissions.require_may_walk(context, self.token)
        for companion in self.companions:
            permissions.require_may_act_for(context, companion, and_mount=True)

    def run(self, context: Context) -> Outcome:
        token, target, *companions = context.tokens([self.token, self.target, *self.companions])
        outcome = approaches.approach(context.table, context.actor, token, target, self.action, now=context.now)
        if not companions or outcome.table.wait:
            return outcome
        engaged = approaches.engage_all(settle(context.table, outcome.table), context.actor, companions, target)
        return replace(outcome, table=engaged.table, events=(*outcome.events, *engaged.events))

    def result(self, context: Context, outcome: Outcome) -> MoveResult:
        is_waiting = outcome.move is not None and outcome.move.status == "waiting"
        return replace(move_result(context, outcome), onto=self.target if is_waiting else None)

"""The commands `undo`, `redo` and `take_back`."""

from collections.abc import Sequence

from ..protocol.types import UNSET, Unset
from ..rules import turn_order, undo
from ..rules.errors import ErrorCode, Refusal
from ..rules.outcome import Outcome
from ..rules.phrases import Phrase, phrase
from ..rules.table import Table
from ..rules.visibility import ChatVisibility, Visibility
from . import permissions
from .base import COMMANDS, Change, command
from .context import Context
from .history import UndoPolicy


@command("undo")
class Undo(Change):
    """Takes back the last step (V5). With `step`, only if that is its number."""

    step: int | Unset = UNSET

    permission = permissions.GMS
    undo_policy = UndoPolicy.UNDO

    def run(self, context: Context) -> Outcome:
        if not context.fight.past:
            raise Refusal(ErrorCode.NOTHING_TO_UNDO)
        return _revert_last(context, context.fight.past, self.step, "chat-undo")


@command("redo")
class Redo(Change):
    """Takes back the last undo. With `step`, only if that is its number."""

    step: int | Unset = UNSET

    permission = permissions.GMS
    undo_policy = UndoPolicy.REDO

    def run(self, context: Context) -> Outcome:
        if not context.fight.future:
            raise Refusal(ErrorCode.NOTHING_TO_REDO)
        return _revert_last(context, context.fight.future, self.step, "chat-redo")


@command("take_back")
class TakeBack(Change):
    """Undoes the last step if it is the sender's own, and nobody has answered in it (M15). `step` is as in `undo`."""

    step: int | Unset = UNSET

    undo_policy = UndoPolicy.UNDO

    def run(self, context: Context) -> Outcome:
        step, wait = own_last_step(context), context.table.wait
        if step is None:
            raise Refusal(ErrorCode.NOTHING_TO_UNDO, "not_own")
        if step.was_answered or (step.waiting and wait and wait.is_answered):
            raise Refusal(ErrorCode.NOTHING_TO_UNDO, "answered")
        return _revert_last(context, context.fight.past, self.step, "chat-undo")


def own_last_step(context: Context) -> undo.Step | None:
    """Returns the last step if the sender has made it, and has the rights for it, which in chat a GM lacks (C4)."""
    step = context.fight.past[-1] if context.fight.past else None
    if step is None or step.sender is None or step.sender != context.actor.user:
        return None
    declared = COMMANDS["socket"].get(step.command)
    is_for_gms = declared is None or declared.permission is permissions.GMS
    is_about_hidden = step.token in context.table.tokens and not context.visibility.find(step.token)
    return step if context.actor.is_gm or not (is_for_gms or is_about_hidden) else None


def name_step(step: undo.Step, visibility: Visibility) -> Phrase:
    """Returns what a step is called, with its token if the reader sees that."""
    name = phrase(f"step-{step.command}")
    token = visibility.find(step.token)
    return phrase("history-step_of", token=token, step=name) if token else name


def _revert_last(context: Context, steps: Sequence[undo.Step], number: int | Unset, chat_key: str) -> Outcome:
    step = steps[-1]
    if number is not UNSET and number != step.number:
        raise Refusal(ErrorCode.STEP_PASSED)
    visibility = ChatVisibility(context.table)
    reverted = undo.revert(context.table, step)
    if not _shows(step, visibility, reverted):
        return Outcome(reverted)
    return Outcome(reverted, (phrase(chat_key, step=name_step(step, visibility)),))


def _shows(step: undo.Step, visibility: Visibility, reverted: Table) -> bool:
    """Tells whether reverting the step changes anything that the reader sees. Chat is silent about the rest (V3)."""
    table = visibility.table
    if step.settings or turn_order.visible_turns(table, visibility) != turn_order.visible_turns(reverted, visibility):
        return True
    changes = [old for token_id, old in step.tokens.items() if visibility.find(token_id)]
    if step.token in table.tokens and not visibility.find(step.token):
        # A hidden token's step may have rearranged the others, which does not say why.
        return any(old.keys() - {"at"} for old in changes)
    zones = (table.zones[number] for number in step.zones if number in table.zones)
    return bool(changes) or step.waiting or any(map(visibility.sees_zone, zones))

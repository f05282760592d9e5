"""The commands `undo` and `redo`."""

from collections.abc import Sequence

from ..protocol.types import UNSET, Unset
from ..rules import undo
from ..rules.errors import ErrorCode, Refusal
from ..rules.outcome import Outcome
from . import permissions
from .base import Change, command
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
        return _revert_last(context, context.fight.past, self.step)


@command("redo")
class Redo(Change):
    """Takes back the last undo. With `step`, only if that is its number."""

    step: int | Unset = UNSET

    permission = permissions.GMS
    undo_policy = UndoPolicy.REDO

    def run(self, context: Context) -> Outcome:
        if not context.fight.future:
            raise Refusal(ErrorCode.NOTHING_TO_REDO)
        return _revert_last(context, context.fight.future, self.step)


def _revert_last(context: Context, steps: Sequence[undo.Step], number: int | Unset) -> Outcome:
    if number is not UNSET and number != steps[-1].number:
        raise Refusal(ErrorCode.STEP_PASSED)
    return Outcome(undo.revert(context.table, steps[-1]))

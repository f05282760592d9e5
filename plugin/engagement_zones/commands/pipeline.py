"""The steps that every command goes through once its keys are read: permission, handler, settling and history.

The order of the checks is public. Nothing is decoded or looked up before the sender's permission is known.
"""

from dataclasses import replace

from ..protocol.replies import Result
from ..rules import waits
from ..rules.errors import ErrorCode, Refusal
from ..rules.outcome import Outcome
from ..rules.settling import settle
from ..rules.table import Table
from ..rules.undo import Fight, Step
from . import history
from .base import Change, Command, Question
from .context import Context
from .history import UndoPolicy


def check_preconditions(context: Context, command: Command) -> None:
    """Raises the refusals that come before any of the handler's own."""
    command.authorize(context)
    if command.needs_enabled and not context.table.settings.enabled:
        raise Refusal(ErrorCode.DISABLED)


def ask(context: Context, question: Question, language: str) -> Result:
    """Answers a question."""
    check_preconditions(context, question)
    return question.respond(context, language)


def dry_run(context: Context, change: Change) -> Outcome:
    """Does every part of a change that can refuse it. Menu entries are enabled by dry-running their command (V4)."""
    check_preconditions(context, change)
    return change.run(context)


def apply(context: Context, change: Change, undo_policy: UndoPolicy | None = None) -> tuple[Fight, Outcome]:
    """Returns the fight after a change, and the outcome with the settled table. `undo_policy` overrides its own."""
    outcome = dry_run(context, change)
    policy = undo_policy or change.undo_policy
    # A fight that replaces another is settled from nothing, so that none of its zones counts as having shrunk.
    before = Table() if policy is UndoPolicy.CLEAR else context.table
    table = waits.discard_stale_wait(settle(before, outcome.table))
    outcome = replace(outcome, table=table, events=outcome.events if table.settings.enabled else ())
    number = context.fight.steps_made + 1
    # Whichever command finishes a move, the step is labelled as that move.
    step = Step(number, "move", outcome.move.token) if outcome.move else Step(number, change.do, change.subject)
    return history.advance(context.fight, policy, step, outcome), outcome

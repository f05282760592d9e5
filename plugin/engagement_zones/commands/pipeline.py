"""The steps that every command goes through once its keys are read: permission, handler, settling and history.

The order of the checks is public. Nothing is decoded or looked up before the sender's permission is known.
"""

from dataclasses import replace

from ..protocol.replies import Result
from ..rules import ambushes, flight, waits
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import MoveAmbush
from ..rules.outcome import Outcome
from ..rules.pausing import pause
from ..rules.phrases import Concatenation
from ..rules.settling import settle
from ..rules.table import Table
from ..rules.undo import Fight, Step
from ..rules.visibility import ChatVisibility
from . import history, reports
from .base import Change, Command, ConfirmableChange, Question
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
    return change.run(_prepare(context, change))


def apply(context: Context, change: Change, undo_policy: UndoPolicy | None = None) -> tuple[Fight, Outcome]:
    """Returns the fight after a change, and the outcome with the settled table. `undo_policy` overrides its own."""
    context = _prepare(context, change)
    outcome = change.run(context)
    policy = undo_policy or change.undo_policy
    # A fight that replaces another is settled from nothing, so that none of its zones counts as having shrunk.
    before = Table() if policy is UndoPolicy.CLEAR else context.table
    is_replacing = policy in (UndoPolicy.CLEAR, UndoPolicy.UNDO, UndoPolicy.REDO)
    table = outcome.table if is_replacing else flight.follow_modes(before, outcome.table)
    table = waits.discard_stale_wait(settle(before, table))
    events, is_described = outcome.events, False
    if isinstance(change, ConfirmableChange):
        if change.ask_first and (warnings := change.warnings(context, table)):
            raise Refusal(ErrorCode.UNCONFIRMED, warnings=Concatenation(warnings))
        if policy is UndoPolicy.STEP_IF_CONSEQUENCES or change.confirmed:
            events += tuple(change.describe(ChatVisibility(before), table, "did"))
            is_described = True
    if table.settings.chat_detail and not is_replacing:
        events += tuple(reports.detail_events(before, outcome, table, with_zones=not is_described))
    outcome = replace(outcome, table=table, events=events if table.settings.enabled else ())
    return reports.with_report(context.fight, _record(context, change, policy, outcome), outcome.report), outcome


def _prepare(context: Context, change: Change) -> Context:
    """Checks the preconditions, and returns the context in which the change runs."""
    pause()
    check_preconditions(context, change)
    fight = change.starting_fight(context)
    return context if fight is context.fight else replace(context, fight=fight)


def _record(context: Context, change: Change, policy: UndoPolicy, outcome: Outcome) -> Fight:
    """Returns the fight with the outcome's table, its step and its ambushes."""
    # A move that was taken back loses its ambush here, before it is made again.
    fight = ambushes.record(context.fight, ())
    step = Step(fight.steps_made + 1, change.do, change.subject, sender=context.actor.user)
    if move := outcome.move:
        # Whichever command finishes a move, the step is that move's, and belongs to whoever began it.
        sender = next((each.sender for each in fight.past if each.waiting), None) if fight.table.wait else step.sender
        step = Step(step.number, "move", move.token, sender=sender, was_answered=move.was_answered)
    found = [
        replace(ambush, after_step=fight.steps_made) if outcome.move and isinstance(ambush, MoveAmbush) else ambush
        for ambush in outcome.ambushes
    ]
    return ambushes.record(history.advance(fight, policy, step, outcome), found)

"""What a finished command adds for users to read: the lines of `chat_detail`, and the report that stays on screen."""

from collections.abc import Iterator
from dataclasses import replace

from ..rules import chat_details, interrupt_advice
from ..rules.model import InterruptReport, Report
from ..rules.outcome import Event, Outcome
from ..rules.table import Table
from ..rules.undo import Fight
from ..rules.visibility import ChatVisibility


def detail_events(before: Table, outcome: Outcome, settled: Table, *, with_zones: bool) -> Iterator[Event]:
    """Yields the lines that `chat_detail` adds to those of an outcome that is not settled yet (V6)."""
    if isinstance(outcome.report, InterruptReport):
        mover = settled.tokens[outcome.report.token]
        for failure in outcome.report.failures:
            yield interrupt_advice.describe_failure(ChatVisibility(settled), mover, failure)
    yield from chat_details.falls(before, settled)
    if with_zones:
        yield from chat_details.zone_changes(before, outcome.table, settled)
    yield from chat_details.new_round(before, settled)


def with_report(before: Fight, after: Fight, report: Report | None) -> Fight:
    """Returns the fight with a new report, or with the last one unless the players have seen the fight go on."""
    if report is None and after.report and not _has_gone_on(before, after):
        report = after.report if after.report.token in after.table.tokens else None
    return after if report is after.report else replace(after, report=report)


def _has_gone_on(before: Fight, after: Fight) -> bool:
    return _public_state(before.table) != _public_state(after.table)


def _public_state(table: Table) -> object:
    tokens = ChatVisibility(table).tokens()
    return table.turns.round, [(token.id, token.at, token.id in table.turns.acted) for token in tokens]

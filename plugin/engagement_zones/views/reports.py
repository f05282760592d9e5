"""What one user is shown of the last action's report: an area effect, or interrupts that have failed."""

from dataclasses import replace

from ..protocol.panels import Drawing
from ..rules.model import AreaReport, Report
from . import drawings
from .viewer import Viewer


def visible_report(viewer: Viewer) -> Report | None:
    """Returns the report without what this user cannot see, or None if that leaves nothing."""
    report, find = viewer.context.fight.report, viewer.visibility.find
    if report is None or not viewer.table.settings.enabled:
        return None
    if isinstance(report, AreaReport):
        hits = tuple(hit for hit in report.hits if find(hit.token))
        hidden = tuple(filter(find, report.hidden)) if viewer.actor.is_gm else ()
        return replace(report, hits=hits, hidden=hidden) if hits or find(report.token) else None
    failures = tuple(failure for failure in report.failures if any(map(find, failure.tokens)))
    return replace(report, failures=failures) if failures and find(report.token) else None


def draw_report(viewer: Viewer) -> list[Drawing]:
    """Returns the circle of an area effect, with a highlight on each token that it has hit."""
    report = visible_report(viewer)
    if not isinstance(report, AreaReport):
        return []
    hit = [viewer.table.tokens[each.token] for each in report.hits]
    return drawings.range_circle(viewer, report.centre, report.radius_m, hit)

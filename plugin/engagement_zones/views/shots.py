"""Describes and draws one line of fire. The panel, the answer in chat and other users' previews share this."""

from collections.abc import Iterator, Sequence

from ..commands.shooting import LineReport
from ..protocol.panels import Drawing
from ..rules.line_of_fire import Line
from ..rules.model import Token, TokenId
from ..rules.phrases import Phrase, phrase
from ..rules.table import Table
from . import drawings
from .viewer import Viewer

_WALL_MARK_CELLS = 0.25


def describe_cover(table: Table, report: LineReport) -> Phrase:
    """Returns what is in the way, or the ability because of which nothing is."""
    if report.wall:
        return phrase("fire-wall")
    if report.cover_ignored_by:
        return phrase("fire-cover_ignored", ability=report.cover_ignored_by)
    zones = [phrase("word-zone", zone=zone) if zone else phrase("word-hidden_zone") for zone in report.zones]
    blockers = [*zones, *_names(table, report.blockers)]
    return phrase("fire-blocked", blockers=blockers) if blockers else phrase("fire-clear")


def describe_candidates(table: Table, report: LineReport) -> Phrase:
    """Returns who may be hit, with the ability that keeps the shot from straying."""
    candidates = _names(table, report.candidates)
    if report.stray_prevented_by:
        return phrase("fire-no_stray", candidates=candidates, ability=report.stray_prevented_by)
    return phrase("fire-candidates", candidates=candidates)


def draw_line(viewer: Viewer, shooter: Token, line: Line) -> Iterator[Drawing]:
    """Yields the line, its length and a highlight on each visible token that blocks it."""
    start, end = viewer.table.point(shooter), viewer.table.point(line.target)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    yield drawings.line("blocked" if line.zones or line.blockers or line.wall else "clear", [start, end])
    yield drawings.caption(middle, viewer.wording.length(line.distance_m))
    if line.wall:
        yield from _mark_wall(viewer, shooter, line.target)
    for blocker in viewer.visibility.visible(line.blockers):
        yield drawings.highlight("halt", blocker)


def _mark_wall(viewer: Viewer, shooter: Token, target: Token) -> Iterator[Drawing]:
    """Yields a circle where the first wall that the user sees crosses the line."""
    table = viewer.table
    path = table.path(table.point(shooter), table.point(target))
    for along_m in table.barriers_for(shooter, target, purpose="sight").crossings_m(path):
        if viewer.visibility.sees_point(path.point_at(along_m)):
            yield drawings.circle("halt", path.point_at(along_m), _WALL_MARK_CELLS)
            return


def _names(table: Table, token_ids: Sequence[TokenId | None]) -> list[Token | Phrase]:
    return [table.tokens[each] if each else phrase("word-hidden_token") for each in token_ids]

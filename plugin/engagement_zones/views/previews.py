"""Draws what other users are choosing. Each preview is worked out again from what this user sees (V7)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from ..commands.moves import corners_of
from ..protocol.panels import Drawing
from ..rules import area_effects, line_of_fire, moves
from ..rules.errors import Refusal
from ..rules.model import Token
from ..storage.room_state import Preview
from . import drawings, shots
from .movement import move_caption
from .viewer import Viewer


def draw_previews(viewer: Viewer, previews: Iterable[Preview]) -> list[Drawing]:
    """Returns the drawings of the previews whose tokens this user sees."""
    drawn: list[Drawing] = []
    for preview in previews:
        token = viewer.visibility.find(preview.token)
        if token and viewer.table.settings.enabled:
            # The table may have changed since the preview was sent.
            with suppress(Refusal):
                drawn += [*_path(viewer, token, preview), *_lines(viewer, token, preview), *_circle(viewer, preview)]
    return drawn


def _path(viewer: Viewer, token: Token, preview: Preview) -> Iterator[Drawing]:
    if not preview.path:
        return
    corners = corners_of(viewer.context, preview)
    plan = moves.plan(viewer.table, viewer.actor, token, corners, preview.kind, preview.unstoppable, stop_clear=True)
    path = plan.move.path
    yield drawings.line("shared", path.points)
    yield drawings.circle("ghost", path.end, plan.mover.token.size / 2, viewer.wording.label(token))
    yield drawings.caption(path.end, move_caption(viewer, plan.move))


def _lines(viewer: Viewer, token: Token, preview: Preview) -> Iterator[Drawing]:
    visibility = viewer.visibility
    targets = [each for each in map(visibility.find, preview.targets) if each and not each.out_of_play]
    for line in line_of_fire.trace(viewer.table, viewer.actor, token, targets) if targets else []:
        seen = replace(
            line, zones=[*filter(visibility.sees_zone, line.zones)], blockers=visibility.visible(line.blockers)
        )
        yield from shots.draw_line(viewer, token, seen)


def _circle(viewer: Viewer, preview: Preview) -> list[Drawing]:
    if preview.at is None:
        return []
    covered = area_effects.cover(viewer.table, viewer.actor, preview.at, preview.radius_m)
    return drawings.range_circle(viewer, preview.at, preview.radius_m, covered.targets)

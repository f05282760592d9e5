"""The line-of-fire check (L5) and the range check (D8)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...commands.context import Context
from ...commands.previews import SharePreview
from ...commands.shooting import LineOfFire, Pick, report_line
from ...protocol.panels import Drawing, Entry, Panel, Widget
from ...protocol.types import Name, Position
from ...rules import declaring, line_of_fire, turn_order
from ...rules.errors import Refusal
from ...rules.line_of_fire import Line
from ...rules.model import Token, TokenId
from ...rules.phrases import Length
from .. import drawings
from ..shots import describe_candidates, describe_cover, draw_line
from ..viewer import Viewer
from ..widgets import PLACEHOLDER, action, button, help_note, row, select, text, text_input, value_entry
from .base import FINISHED, PanelState, panel, window

_DEFAULT_RADII = {"m": "3", "ft": "10"}


@panel("line_of_fire")
class LineOfFirePanel(PanelState):
    """Shows what blocks a token's shot at each of the user's targets, and whom it may hit."""

    token: TokenId | None = None  # None when a click on a target has opened the panel

    def render(self, viewer: Viewer) -> Panel:
        wording, shooter = viewer.wording, self._shooter(viewer.context, viewer.targets)
        if shooter is None:
            return FINISHED
        targets = [each for each in map(viewer.visibility.find, viewer.targets) if each and each.id != shooter.id]
        items = [] if targets else [help_note(viewer, "fire-no_targets")]
        drawn: list[Drawing] = []
        for target in targets:
            try:
                (line,) = line_of_fire.trace(viewer.table, viewer.actor, shooter, [target])
            except Refusal as refusal:
                items += [text(wording.label(target), "heading"), text(wording.explain(refusal), "warning")]
                continue
            items += _describe_line(viewer, shooter, line)
            drawn += draw_line(viewer, shooter, line)
        choices = [
            Entry(wording.label(token), target=token.id, checked=False)
            for token in viewer.visibility.tokens()
            if token.id != shooter.id and token not in targets and not token.out_of_play
        ]
        items.append(select(wording.say("fire-add_target"), [PLACEHOLDER, *choices]))
        shooters = [
            value_entry(wording.label(token), token=token.id, checked=token.id == shooter.id)
            for token in viewer.visibility.tokens()
            if not token.out_of_play or token.id == shooter.id
        ]
        items.append(select(wording.say("fire-shooter"), shooters))
        shown = window(wording.say("fire-title_of", token=shooter), items, drawn)
        preview = SharePreview(token=shooter.id, targets=tuple(each.id for each in targets))
        return replace(
            shown,
            is_polled=bool(targets) and not viewer.actor.is_gm,
            shares=preview if targets and preview.permission.allows(viewer.context) else None,
        )

    def as_question(self, context: Context, targets: Sequence[TokenId]) -> LineOfFire | None:
        shooter = context.visibility.find(self.token) if self.token else _likely_shooter(context, targets)
        if not shooter or shooter.out_of_play:
            return None
        found = map(context.visibility.find, targets)
        return LineOfFire(token=shooter.id, targets=tuple(each.id for each in found if each and not each.out_of_play))

    def _shooter(self, context: Context, targets: Sequence[TokenId]) -> Token | None:
        return context.token(self.token) if self.token else _likely_shooter(context, targets)


def _likely_shooter(context: Context, targets: Sequence[TokenId]) -> Token | None:
    """Returns the user's token that is most likely to be aiming at the last target: first the one whose turn it is."""
    table, actor = context.table, context.actor
    target = context.visibility.find(targets[-1]) if targets else None
    if target is None:
        return None
    tokens = context.visibility.visible(turn_order.turn_takers(table))
    if actor.is_gm:
        side = turn_order.acting_side(table)
        tokens = [each for each in tokens if turn_order.has_turn(table, each) or (side and table.side(each) == side)]
    else:
        tokens = [each for each in tokens if actor.owns_or_shares(each)]

    def rank(token: Token) -> tuple[bool, ...]:
        has_turn, has_acted = turn_order.has_turn(table, token), turn_order.has_acted(table, token)
        return not has_turn, not actor.owns(token), has_acted, token.zone is not None

    return min((each for each in tokens if table.are_enemies(each, target)), key=rank, default=None)


def _describe_line(viewer: Viewer, shooter: Token, line: Line) -> Iterator[Widget]:
    say, report = viewer.wording.say, report_line(viewer.context, shooter, line)
    cover, candidates = describe_cover(viewer.table, report), describe_candidates(viewer.table, report)
    yield text(say("fire-target", target=line.target, distance=Length(line.distance_m)), "heading")
    yield text(viewer.wording.phrase(cover), "warning" if report.zones or report.blockers or report.wall else "text")
    if report.secret_blockers:
        yield text(say("fire-secret_blockers", hidden=viewer.context.tokens(report.secret_blockers)), "note")
    if not report.wall:
        yield text(viewer.wording.phrase(candidates))
    buttons = []
    if len(line.candidates) > 1 and not report.wall:
        pick = action(viewer, say("fire-pick"), Pick(token=shooter.id, target=line.target.id))
        buttons.append(button(pick, primary=True))
    yield replace(row(*buttons, button(Entry(say("fire-drop_target"), target=line.target.id))), key=line.target.id)


@panel("range")
class RangePanel(PanelState):
    """Lists the tokens within a radius of a token or of a spot."""

    token: TokenId | None = None
    at: Position | None = None  # a spot that was picked, which takes the place of the token
    radius: Name | None = None  # as typed

    def render(self, viewer: Viewer) -> Panel:
        table, say, token = viewer.table, viewer.wording.say, viewer.context.optional_token(self.token)
        radius = _DEFAULT_RADII[viewer.units.name] if self.radius is None else self.radius
        items = [
            row(self._centre_select(viewer), button(Entry(say("range-pick"), pick="at"))),
            text_input(say("range-radius", unit=viewer.units.name), radius, ["radius"], short=True),
        ]
        radius_m = viewer.units.parse_m(radius)
        if radius_m is None:
            return window(say("range-title"), [*items, text(say("range-bad_radius", value=radius), "warning")])
        centre = self.at or (table.point(token) if token else None)
        if not centre:
            return window(say("range-title"), items)
        inside = viewer.visibility.visible(declaring.tokens_within(table, centre, radius_m))
        items.append(text(say("range-inside", count=len(inside), tokens=inside) if inside else say("range-nobody")))
        items.append(text(say("range-note"), "note"))
        drawn = drawings.range_circle(viewer, centre, radius_m, inside)
        return window(say("range-title"), items, drawn)

    def _centre_select(self, viewer: Viewer) -> Widget:
        wording = viewer.wording
        choices = [Entry(wording.say("range-spot"), checked=True)] if self.at or not self.token else []
        choices += [
            value_entry(wording.label(token), token=token.id, at=None, checked=not self.at and token.id == self.token)
            for token in viewer.visibility.tokens()
        ]
        return select(wording.say("range-centre"), choices)

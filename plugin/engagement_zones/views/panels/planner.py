"""The move planner: the path so far, where it would end and why, and the command that walks it."""

from collections.abc import Iterator
from dataclasses import replace

from ...commands import permissions
from ...commands.moves import MoveToken
from ...protocol.panels import Drawing, Entry, Panel, Widget
from ...protocol.types import Corners, Name, Position
from ...rules import moves, reachable_area, restraint
from ...rules.errors import ErrorCode, Refusal
from ...rules.geometry import Point, at_most
from ...rules.model import Token, TokenId
from ...rules.moves import Plan
from ...rules.phrases import Length
from .. import drawings
from ..movement import head_counts_note, ways_to_leave
from ..viewer import Viewer
from ..widgets import action, button, checkbox, row, select, text, value_entry
from .base import PanelState, band, panel


@panel("planner")
class Planner(PanelState):
    """Previews a move, which is either being dragged or being clicked together corner by corner."""

    token: TokenId
    path: Corners = ()  # the corners that are set
    pointer: Position | None = None  # the corner under the pointer, which is not set yet
    kind: Name | None = None
    unstoppable: bool = False
    drag: bool = False
    free: bool = False  # Shift is down

    permission = permissions.PLAYERS

    @property
    def _corners(self) -> list[Point]:
        return [*self.path, self.pointer] if self.pointer else list(self.path)

    def render(self, viewer: Viewer) -> Panel:
        say, token, is_gm = viewer.wording.say, viewer.context.token(self.token), viewer.actor.is_gm
        title = say("planner-title", token=token)
        if self.free and is_gm:
            return band(title, [text(say("planner-free"))], self._free_drop_drawings(token))
        try:
            plan = moves.plan(viewer.table, viewer.actor, token, self._corners, self.kind, self.unstoppable)
        except Refusal as refusal:
            why = viewer.wording.explain(refusal)
            if self.drag and is_gm:
                return band(title, [text(say("planner-free_because", why=why))], self._free_drop_drawings(token))
            items = [text(why, "warning")]
            if refusal.code is ErrorCode.ENGAGED:
                items += [*ways_to_leave(viewer, token), self._unstoppable_checkbox(viewer)]
            return band(title, items)
        items = [row(text(self._length(viewer, plan), "strong"), *_explain_ending(viewer, plan))]
        if self.drag:
            items.append(text(say("planner-drag_help_gm" if is_gm else "planner-drag_help"), "note"))
        else:
            items += [self._controls(viewer, plan), text(say("planner-help"), "note")]
        return band(title, items, self._drawings(viewer, plan))

    def _length(self, viewer: Viewer, plan: Plan) -> str:
        length = Length(viewer.table.path(plan.move.path.points[0], *self._corners).length_m)
        if plan.allowance_m is None:
            return viewer.wording.say("planner-length_unlimited", length=length)
        return viewer.wording.say("planner-length", length=length, allowance=Length(plan.allowance_m))

    def _unstoppable_checkbox(self, viewer: Viewer) -> Widget:
        say = viewer.wording.say
        entry = value_entry(say("planner-unstoppable"), unstoppable=not self.unstoppable, checked=self.unstoppable)
        return checkbox(replace(entry, why=say("planner-before_corner") if self.path else None))

    def _controls(self, viewer: Viewer, plan: Plan) -> Widget:
        say, kinds = viewer.wording.say, viewer.table.settings.kinds
        controls = []
        if len(kinds) > 1:
            choices = [value_entry(kind.name, kind=kind.name, checked=kind == plan.mover.kind) for kind in kinds]
            controls.append(select(say("planner-kind"), choices))
        move = MoveToken(token=self.token, path=self.path, kind=plan.mover.kind.name, unstoppable=self.unstoppable)
        why = None if self.path else say("planner-no_corner")
        walk = action(viewer, say("planner-walk"), move) if self.path else Entry(say("planner-walk"), move, why=why)
        return row(
            *controls,
            self._unstoppable_checkbox(viewer),
            button(walk, primary=True, close=True),
            button(replace(value_entry(say("planner-back"), path=self.path[:-1]), why=why)),
            button(Entry(say("planner-quit")), close=True),
        )

    def _drawings(self, viewer: Viewer, plan: Plan) -> Iterator[Drawing]:
        table, walked = viewer.table, plan.move.path
        fixed = table.path(walked.points[0], *self.path)
        if at_most(fixed.length_m, walked.length_m):
            left_m = None if plan.allowance_m is None else plan.allowance_m - fixed.length_m
            rings = reachable_area.reachable(table, plan.mover, fixed.end, left_m, viewer.visibility.zones())
            yield drawings.area("reach", rings)
        if not self._corners:
            return
        arrives = plan.move.status == "arrived"
        if not arrives:
            wanted = table.path(walked.points[0], *self._corners)
            yield drawings.line("beyond", wanted.part(walked.length_m, wanted.length_m).points)
        yield drawings.line("path", walked.points)
        for corner in self.path:
            yield drawings.circle("dot", corner, 0.1)
        yield drawings.circle("ghost" if arrives else "halt", walked.end, plan.mover.token.size / 2)
        yield drawings.caption(walked.end, viewer.wording.length(walked.length_m, 1))

    def _free_drop_drawings(self, token: Token) -> list[Drawing]:
        points = [token.at, *self._corners]
        return [drawings.line("beyond", points), drawings.circle("ghost", points[-1], token.size / 2)]


def _explain_ending(viewer: Viewer, plan: Plan) -> Iterator[Widget]:
    """Says why a move ends before its last corner."""
    table, say, move, mover = viewer.table, viewer.wording.say, plan.move, plan.mover.token
    if move.status == "arrived":
        return
    yield text(say(f"planner-{move.status}", walked=Length(move.path.length_m), zone=move.zone), "warning")
    if move.zone is None:
        return
    zone = table.zones[move.zone]
    if move.status == "blocked":
        if viewer.actor.is_gm:
            heads = restraint.added_heads(table, zone, mover)
            note = say(
                "planner-capacity", occupants=table.occupancy[zone.id], capacity=table.capacity(zone), heads=heads
            )
            yield text(note, "note")
    elif table.is_over_capacity(zone) and zone in table.zones_of(mover):
        yield text(say("planner-overflow_kind", kind=table.settings.overflow_kind), "note")
    else:
        yield head_counts_note(viewer, zone.id, mover)

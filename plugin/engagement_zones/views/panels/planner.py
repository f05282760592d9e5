"""The move planner: the path so far, where it would end and why, and the command that walks it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...commands import permissions
from ...commands.moves import MoveToken
from ...commands.previews import SharePreview
from ...protocol.panels import Drawing, Entry, Panel, Widget
from ...protocol.types import Corners, Name, Position
from ...rules import abilities, allowances, moves, reachable_area, restraint, rounds
from ...rules.errors import ErrorCode, Refusal
from ...rules.geometry import Point, at_most, toward
from ...rules.limits import LIMITS
from ...rules.model import Offer, Token, TokenId
from ...rules.moves import Plan
from ...rules.phrases import Length
from .. import drawings
from ..movement import head_counts_note, move_caption, ways_to_leave
from ..viewer import Viewer
from ..widgets import action, button, checkbox, help_note, row, select, text, value_entry
from .base import PanelState, band, panel

_RING_LABEL_OFFSET_CELLS = 2.5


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
    route: bool = False  # each leg finds its own way (W3)

    permission = permissions.PLAYERS

    @property
    def _corners(self) -> list[Point]:
        return [*self.path, self.pointer] if self.pointer else list(self.path)

    def render(self, viewer: Viewer) -> Panel:
        say, token, is_gm = viewer.wording.say, viewer.context.token(self.token), viewer.actor.is_gm
        title = say("planner-title", token=token)
        table, is_dismounting = viewer.table, self.free and token.rides is not None
        if (self.free and is_gm) or (self.drag and not table.settings.strict_move):
            key = "planner-free" if not token.rides else "planner-dismount" if is_dismounting else "planner-with_mount"
            return band(title, [text(say(key))], self._free_drop_drawings(token))
        if is_dismounting:
            viewer = _without_mount(viewer, token)
            token = viewer.table.tokens[token.id]
        try:
            corners = tuple(self._corners)
            if self.route:
                corners = moves.routed(viewer.table, viewer.actor, token, corners, self.kind, self.unstoppable)
            plan = moves.plan(viewer.table, viewer.actor, token, corners, self.kind, self.unstoppable, stop_clear=True)
        except Refusal as refusal:
            why = viewer.wording.explain(refusal)
            if self.drag and is_gm:
                return band(title, [text(say("planner-free_because", why=why))], self._free_drop_drawings(token))
            items = [text(why, "warning")]
            if refusal.code is ErrorCode.ENGAGED:
                items += [*ways_to_leave(viewer, token), self._unstoppable_checkbox(viewer)]
            return band(title, items)
        offers = moves.foreseen_offers(viewer.table, viewer.actor, plan) if self._corners else ()
        items = [row(text(_describe_length(viewer, plan, corners), "strong"), *_explain_ending(viewer, plan))]
        items += _explain_interrupts(viewer, plan, offers)
        if reason := rounds.why_out_of_turn(table, plan.mover.token):
            items.append(text(say("planner-out_of_turn", why=viewer.wording.explain(reason)), "warning"))
        if self.drag:
            items.append(help_note(viewer, "planner-drag_help_gm" if is_gm else "planner-drag_help"))
            if is_dismounting or token.rides:
                items.append(text(say("planner-dismount" if is_dismounting else "planner-with_mount"), "note"))
        else:
            items += [self._controls(viewer, plan, self._fixed_corners(corners)), help_note(viewer, "planner-help")]
        # A GM's way may avoid what players cannot see, so each of them is shown the way that they would find.
        preview = SharePreview(token=token.id, path=tuple(self._corners), kind=self.kind, unstoppable=self.unstoppable)
        is_shared_whole = not is_gm and len(corners) <= LIMITS["corners"]
        preview = replace(preview, path=corners) if is_shared_whole else replace(preview, route=self.route)
        shares = preview if self._corners and not is_dismounting else None
        return replace(band(title, items, self._drawings(viewer, plan, corners, offers)), shares=shares)

    def _fixed_corners(self, corners: Sequence[Point]) -> tuple[Point, ...]:
        """Returns the part of the way that leads to the last corner that is set."""
        count = 0
        for corner in self.path:
            count = corners.index(corner, count) + 1
        return tuple(corners[:count])

    def _unstoppable_checkbox(self, viewer: Viewer) -> Widget:
        label = viewer.wording.say("planner-unstoppable")
        return checkbox(value_entry(label, unstoppable=not self.unstoppable, checked=self.unstoppable))

    def _controls(self, viewer: Viewer, plan: Plan, path: tuple[Point, ...]) -> Widget:
        say, settings = viewer.wording.say, viewer.table.settings
        controls = []
        if len(settings.kinds) > 1:
            is_automatic = settings.auto_kind and self.kind is None
            choices = (
                [value_entry(say("planner-automatic"), kind=None, checked=is_automatic)] if settings.auto_kind else []
            )
            choices += [
                value_entry(
                    viewer.wording.kind(kind.name), kind=kind.name, checked=kind == plan.mover.kind and not is_automatic
                )
                for kind in settings.kinds
            ]
            controls.append(select(say("planner-kind"), choices))
        move = MoveToken(token=self.token, path=path, kind=self.kind, unstoppable=self.unstoppable, stop_clear=True)
        why = None if self.path else say("planner-no_corner")
        walk = Entry(say("planner-walk"), move, why=why)
        if self.path:
            # It is the same for as long as only the pointer moves.
            walk = viewer.table.memo.get((viewer.actor, walk.label, move), partial(action, viewer, walk.label, move))
        controls += [
            checkbox(value_entry(say("planner-route"), route=not self.route, checked=self.route)),
            self._unstoppable_checkbox(viewer),
            button(walk, primary=True, close=True),
            button(replace(value_entry(say("planner-back"), path=self.path[:-1]), why=why)),
            button(Entry(say("planner-quit")), close=True),
        ]
        return replace(row(*controls), key="controls")

    def _drawings(
        self, viewer: Viewer, plan: Plan, corners: Sequence[Point], offers: Sequence[Offer]
    ) -> Iterator[Drawing]:
        table, walked = viewer.table, plan.move.path
        fixed = table.path(walked.points[0], *self._fixed_corners(corners))
        if at_most(fixed.length_m, walked.length_m):
            left_m = None if plan.allowance_m is None else plan.allowance_m - fixed.length_m
            rings = reachable_area.reachable(viewer.visibility, plan.mover, fixed.end, left_m, route=self.route)
            yield drawings.area("reach", rings)
            yield from _kind_rings(viewer, plan, fixed.end, fixed.length_m, self.pointer or fixed.end)
        if not self._corners:
            return
        for offer in offers:
            yield from (drawings.line("glow", walked.part(*stretch).points) for stretch in offer.stretches)
            yield drawings.highlight("threat", table.tokens[offer.token])
        arrives = plan.move.status == "arrived"
        if not arrives:
            wanted = table.path(walked.points[0], *corners)
            yield drawings.line("beyond", wanted.part(walked.length_m, wanted.length_m).points)
        yield drawings.line("path", walked.points)
        for corner in self.path:
            yield drawings.circle("dot", corner, 0.1)
        yield drawings.circle("ghost" if arrives else "halt", walked.end, plan.mover.token.size / 2)
        yield drawings.caption(walked.end, move_caption(viewer, plan.move))

    def _free_drop_drawings(self, token: Token) -> list[Drawing]:
        points = [token.at, *self._corners]
        return [drawings.line("beyond", points), drawings.circle("ghost", points[-1], token.size / 2)]


def planner_entry(viewer: Viewer, token: Token) -> Entry:
    """Returns the entry that opens the move planner."""
    entry = Planner(token=token.id, route=True).opening_entry(viewer.wording.say("menu-plan"))
    try:
        permissions.require_may_walk(viewer.context, token.id)
        restraint.mover_for(viewer.table, token)
    except Refusal as refusal:
        # An unstoppable move can still leave a zone, and is chosen in the planner.
        if refusal.code is not ErrorCode.ENGAGED:
            entry = replace(entry, why=viewer.wording.explain(refusal))
    return entry


def _describe_length(viewer: Viewer, plan: Plan, corners: Sequence[Point]) -> str:
    say, length = viewer.wording.say, Length(viewer.table.path(plan.move.path.points[0], *corners).length_m)
    parts = [viewer.wording.kind(plan.move.kind)] if len(viewer.table.settings.kinds) > 1 else []
    if plan.allowance_m is None:
        parts.append(say("planner-length_unlimited", length=length))
    else:
        parts.append(say("planner-length", length=length, allowance=Length(plan.allowance_m)))
    if walked_m := allowances.walked_m(viewer.table, plan.mover.token):
        parts.append(say("planner-walked", walked=Length(walked_m)))
    return " ".join(parts)


def _without_mount(viewer: Viewer, rider: Token) -> Viewer:
    """Returns the viewer of the table as it would be once the rider has got off."""
    fight = replace(viewer.context.fight, table=viewer.table.edit(rider, link=None))
    return replace(viewer, context=replace(viewer.context, fight=fight))


def _kind_rings(viewer: Viewer, plan: Plan, centre: Point, used_m: float, pointer: Point) -> Iterator[Drawing]:
    """Yields a ring for each kind of move with what is left of it, and its label beside the path."""
    table = viewer.table
    degrees = math.degrees(math.atan2(pointer[1] - centre[1], pointer[0] - centre[0]))
    names_by_length: dict[float, list[str]] = {}
    for kind in table.settings.kinds if len(table.settings.kinds) > 1 else []:
        allowance_m = allowances.left_m(table, plan.mover.token, kind)
        if allowance_m is not None and allowance_m > used_m:
            names_by_length.setdefault(allowance_m - used_m, []).append(viewer.wording.kind(kind.name))
    for left_m, names in names_by_length.items():
        radius = left_m / table.settings.metres_per_cell
        label = viewer.wording.say("planner-ring", kinds=names, left=Length(left_m))
        yield drawings.circle("ring", centre, radius)
        aside = math.degrees(_RING_LABEL_OFFSET_CELLS / max(radius, _RING_LABEL_OFFSET_CELLS))
        yield drawings.circle("label", toward(centre, degrees + aside, radius), 0, label)


def _explain_interrupts(viewer: Viewer, plan: Plan, offers: Sequence[Offer]) -> Iterator[Widget]:
    table, wording = viewer.table, viewer.wording
    if offers:
        enemies = [wording.with_rider(table.tokens[offer.token]) for offer in offers]
        yield text(wording.say("planner-interrupters", tokens=enemies), "warning")
    elif ability := abilities.find(plan.mover.token, table.settings.unstoppable_abilities):
        yield text(wording.say("planner-unstoppable_by", ability=ability.name), "note")


def _explain_ending(viewer: Viewer, plan: Plan) -> Iterator[Widget]:
    """Says why a move ends before its last corner."""
    table, say, move, mover = viewer.table, viewer.wording.say, plan.move, plan.mover.token
    if move.status == "arrived":
        return
    ending = "wall" if move.is_blocked_by_wall else move.status
    yield text(say(f"planner-{ending}", walked=Length(move.path.length_m), zone=move.zone), "warning")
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

"""The move planner: the path so far, where it would end and why, and the command that walks it."""

from collections.abc import Iterator, Sequence

from ..rules import holding, moves, reach
from ..rules.geometry import Point, at_most
from ..rules.moves import Plan
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from .bands import balance_note, ways_out
from .viewer import Data, Viewer
from .widgets import area, button, caption, check, circle, line, panel, row, select, setter, text


def planner(
    viewer: Viewer,
    token: Token,
    path: Sequence[Point] = (),
    pointer: Point | None = None,
    kind: str | None = None,
    unstoppable: bool = False,
    drag: bool = False,
    free: bool = False,
) -> Data:
    """`path` holds the corners that are set, and `pointer` the one under consideration."""
    table, say = viewer.table, viewer.say
    corners = [*path, pointer] if pointer else list(path)
    title = say("planner.title", token=token)
    if free and viewer.by.is_gm:
        return _free(viewer, token, corners, say("planner.free"))
    try:
        plan = moves.plan(table, viewer.by, token, corners, kind, unstoppable)
    except Refusal as refusal:
        if drag and viewer.by.is_gm:
            return _free(viewer, token, corners, say("planner.free_because", why=viewer.why(refusal)))
        items = [text(viewer.why(refusal), "warning")]
        if refusal.code == "engaged":
            items += [*ways_out(viewer, token), _unstoppable(viewer, path, unstoppable)]
        return panel("band", title, items)
    items = [row(text(_length(viewer, plan, corners), "strong"), *_ending(viewer, plan))]
    if drag:
        items.append(text(say("planner.drag_help_gm" if viewer.by.is_gm else "planner.drag_help"), "note"))
    else:
        items += [_controls(viewer, token, plan, path), text(say("planner.help"), "note")]
    return panel("band", title, items, _shapes(viewer, plan, path, corners))


def _free(viewer: Viewer, token: Token, corners: list[Point], note: str) -> Data:
    shapes = [line("beyond", [token.at, *corners]), circle("ghost", [token.at, *corners][-1], token.size / 2)]
    return panel("band", viewer.say("planner.title", token=token), [text(note)], shapes)


def _length(viewer: Viewer, plan: Plan, corners: list[Point]) -> str:
    length_m = viewer.table.path(plan.move.path.points[0], *corners).length_m
    if plan.allowance_m is None:
        return viewer.say("planner.length_unlimited", length_m=float(length_m))
    return viewer.say("planner.length", length_m=float(length_m), allowance_m=float(plan.allowance_m))


def _ending(viewer: Viewer, plan: Plan) -> Iterator[Data]:
    table, move, mover = viewer.table, plan.move, plan.mover.token
    if move.status == "arrived":
        return
    figures = {"walked_m": float(move.path.length_m), "zone": move.zone}
    yield text(viewer.say(f"planner.{move.status}", **figures), "warning")
    if move.zone is None:
        return
    zone = table.zones[move.zone]
    if move.status == "blocked":
        if viewer.by.is_gm:
            counts = {"occupants": table.occupancy[zone.id], "capacity": table.capacity(zone)}
            yield text(viewer.say("planner.room", **counts, heads=holding.newcomers(table, zone, mover)), "note")
    elif table.is_over(zone) and zone in table.zones_of(mover):
        yield text(viewer.say("planner.overflow_kind", kind=table.settings.overflow_kind), "note")
    else:
        yield from balance_note(viewer, zone.id, mover)


def _unstoppable(viewer: Viewer, path: Sequence[Point], on: bool) -> Data:
    entry = setter(viewer.say("planner.unstoppable"), unstoppable=not on)
    return check({**entry, "why": viewer.say("planner.before_corner")} if path else entry, on)


def _controls(viewer: Viewer, token: Token, plan: Plan, path: Sequence[Point]) -> Data:
    say, mover, kinds = viewer.say, plan.mover, viewer.table.settings.kinds
    choices = [(setter(kind.name, kind=kind.name), kind == mover.kind) for kind in kinds]
    command = {"do": "move", "token": token.id, "path": path, "kind": mover.kind.name, "unstoppable": mover.unstoppable}
    unready = {} if path else {"why": say("planner.no_corner")}
    return row(
        *([select(say("planner.kind"), choices)] if len(kinds) > 1 else []),
        _unstoppable(viewer, path, mover.unstoppable),
        button({"label": say("planner.walk"), "command": command, **unready}, primary=True, close=True),
        button({**setter(say("planner.back"), path=path[:-1]), **unready}),
        button({"label": say("planner.quit")}, close=True),
    )


def _shapes(viewer: Viewer, plan: Plan, path: Sequence[Point], corners: list[Point]) -> Iterator[Data]:
    table, walked = viewer.table, plan.move.path
    fixed = table.path(walked.points[0], *path)
    if at_most(fixed.length_m, walked.length_m):
        left_m = None if plan.allowance_m is None else plan.allowance_m - fixed.length_m
        yield area("reach", reach.reachable(table, plan.mover, fixed.end, left_m, moves.known_zones(table, viewer.by)))
    if not corners:
        return
    wished = table.path(walked.points[0], *corners)
    if plan.move.status != "arrived":
        yield line("beyond", wished.part(walked.length_m, wished.length_m).points)
    yield line("path", walked.points)
    yield from (circle("dot", corner, 0.1) for corner in path)
    yield circle("ghost" if plan.move.status == "arrived" else "halt", walked.end, plan.mover.token.size / 2)
    yield caption(walked.end, viewer.length(walked.length_m, 1))

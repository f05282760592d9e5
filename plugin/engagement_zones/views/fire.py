"""The line-of-fire check (L5) and the range check (D8)."""

from collections.abc import Iterator, Sequence

from ..rules import declaring, fire, sight
from ..rules.geometry import Point
from ..rules.limits import LIMITS
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from .viewer import Data, Viewer
from .widgets import action, button, caption, circle, field, line, panel, row, select, setter, text


def line_data(viewer: Viewer, found: fire.Line) -> Data:
    """What is unseen goes last, so that not even its place in a list tells anything."""

    def ids(tokens: list[Token]) -> list[str | None]:
        return sorted((viewer.id_if_seen(token.id) for token in tokens), key=lambda each: each is None)

    zones = (zone.id if sight.sees_zone(viewer.table, viewer.by, zone) else None for zone in found.zones)
    return {
        "target": found.target.id,
        "distance_m": found.distance_m,
        "zones": sorted(zones, key=lambda each: each is None),
        "blockers": ids(found.blockers),
        "candidates": ids(found.candidates),
    }


def line_of_fire(viewer: Viewer, token: Token, aimed_at: Sequence[str] = ()) -> Data:
    table, say = viewer.table, viewer.say
    targets = [target for target in map(viewer.find, aimed_at) if target and target.id != token.id]
    items, shapes = [] if targets else [text(say("fire.no_targets"), "note")], []
    for target in targets:
        try:
            found = fire.line(table, token, target)
        except Refusal as refusal:
            items += [text(viewer.label(target), "heading"), text(viewer.why(refusal), "warning")]
            continue
        items += _report(viewer, token, found)
        (x0, y0), (x1, y1) = ends = table.point(token), table.point(target)
        shapes.append(line("blocked" if found.zones or found.blockers else "clear", ends))
        shapes.append(caption(((x0 + x1) / 2, (y0 + y1) / 2), viewer.length(found.distance_m, 1)))
        shapes += [circle("halt", each.at, each.size / 2 + 0.15) for each in viewer.seen(found.blockers)]
    others = [each for each in viewer.seen(table.tokens.values()) if each.id != token.id and each not in targets]
    choices = [({"label": viewer.label(each), "target": each.id}, False) for each in others if not each.out_of_play]
    items.append(select(say("fire.add_target"), [({"label": "…"}, True), *choices]))
    return panel("window", say("fire.title_of", token=token), items, shapes)


def _report(viewer: Viewer, shooter: Token, found: fire.Line) -> Iterator[Data]:
    say, data = viewer.say, line_data(viewer, found)

    def labels(ids: list[str | None]) -> list[str]:
        return [viewer.label(viewer.table.tokens[each]) if each else say("word.hidden_token") for each in ids]

    zones = [say("word.zone", zone=each) if each else say("word.hidden_zone") for each in data["zones"]]
    blockers = zones + labels(data["blockers"])
    yield text(say("fire.target", target=found.target, distance_m=float(found.distance_m)), "heading")
    yield text(say("fire.blocked", blockers=blockers), "warning") if blockers else text(say("fire.clear"))
    yield text(say("fire.candidates", candidates=labels(data["candidates"])))
    pick = action(viewer, say("fire.pick"), "pick", token=shooter.id, target=found.target.id)
    buttons = [button(pick, primary=True)] if len(found.candidates) > 1 else []
    yield row(*buttons, button({"label": say("fire.drop_target"), "target": found.target.id}))


def range_check(viewer: Viewer, token: Token | None = None, at: Point | None = None, radius: str | None = None) -> Data:
    """A spot that was picked goes before the token."""
    table, say = viewer.table, viewer.say
    if radius is None:
        radius = "10" if viewer.unit == "ft" else "3"
    choices = [({"label": say("range.spot")}, True)] if at or not token else []
    choices += [
        (setter(viewer.label(each), token=each.id, at=None), not at and each == token)
        for each in viewer.seen(table.tokens.values())
    ]
    items = [
        row(select(say("range.centre"), choices), button({"label": say("range.pick"), "pick": "at"})),
        field(say("range.radius", unit=viewer.unit), radius, ["radius"], short=True),
    ]
    centre, radius_m = at or (token and table.point(token)), viewer.typed_length_m(radius)
    if radius_m is None or not 0 <= radius_m <= LIMITS["coordinate"]:
        return panel("window", say("range.title"), [*items, text(say("range.bad_radius", value=radius), "warning")])
    if not centre:
        return panel("window", say("range.title"), items)
    caught = viewer.seen(declaring.within(table, centre, radius_m))
    items.append(text(say("range.caught", count=len(caught), tokens=caught) if caught else say("range.nobody")))
    items.append(text(say("range.note"), "note"))
    shapes = [circle("range", centre, radius_m / table.settings.metres_per_cell), circle("dot", centre, 0.1)]
    shapes += [circle("caught", each.at, each.size / 2 + 0.15) for each in caught]
    return panel("window", say("range.title"), items, shapes)

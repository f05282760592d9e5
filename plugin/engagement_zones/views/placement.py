"""The panel for initial placement (P1 to P4)."""

import math
from collections.abc import Iterator, Sequence

from ..rules import placement, typed
from ..rules.limits import LIMITS
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from .viewer import Data, Viewer
from .widgets import action, button, check, circle, field, grid, line, panel, row, select, setter, text, toggled

_ARROWS = "→↘↓↙←↖↑↗"


def placement_panel(
    viewer: Viewer,
    token: Token,
    opposing: Token | None = None,
    distance: str | None = None,
    bearing: str = "270",
    flipped: Sequence[str] = (),
    situations: Sequence[str] = (),
) -> Data:
    """`flipped` holds the tokens that the GM wants placed or left against the default."""
    table, say = viewer.table, viewer.say
    title = say("placement.title_of", token=token)
    enemies = [each for each in table.tokens.values() if table.takes_part(each) and table.are_enemies(token, each)]
    if not enemies:
        return panel("window", title, [text(say("placement.no_enemy"), "warning")])
    opposing = opposing if opposing and opposing in enemies else min(enemies, key=lambda e: _stays(viewer, token, e))
    sides = {table.side(token), table.side(opposing)}
    listed = [each for each in table.tokens.values() if table.side(each) in sides and each not in (token, opposing)]
    stay = [each for each in listed if _stays(viewer, token, each) != (each.id in flipped)]
    if distance is None:
        usual = "30" if viewer.unit == "ft" else "10"
        distance = viewer.in_unit(table.settings.distances[0][1], 6) if table.settings.distances else usual
    leaders = [(setter(viewer.label(each), opposing=each.id), each == opposing) for each in enemies]
    items = [select(say("placement.opposing"), leaders), *_where(viewer, distance, bearing)]
    doing, shapes = _preview(viewer, token, opposing, distance, bearing, stay)
    items += [*doing, *_readout(viewer, token, opposing, situations)]
    if listed:
        head = [say("desk.token"), say("placement.stay"), say("menu.out_of_play")]
        items.append(grid(head, (_listed(viewer, each, each in stay, flipped) for each in listed)))
    return panel("window", title, items, shapes)


def _stays(viewer: Viewer, leader: Token, token: Token) -> bool:
    """An ambush and the bodies of the last fight stay where they are."""
    return bool(token.hidden_from) or (token.down and viewer.table.are_enemies(leader, token))


def _where(viewer: Viewer, distance: str, bearing: str) -> Iterator[Data]:
    say, distance_m = viewer.say, viewer.typed_length_m(distance)
    named = [
        (
            setter(say("placement.named", name=name, distance_m=float(length_m)), distance=viewer.in_unit(length_m, 6)),
            distance_m is not None and math.isclose(length_m, distance_m, abs_tol=1e-6),
        )
        for name, length_m in viewer.table.settings.distances
    ]
    by_name = [select(say("placement.by_name"), [({"label": "…"}, not any(on for _, on in named)), *named])]
    yield row(
        field(say("placement.distance", unit=viewer.unit), distance, ["distance"], short=True),
        *(by_name if named else []),
    )
    arrows = [
        button(setter(arrow, bearing=str(45 * step)), primary=_degrees(bearing) == 45 * step, hint=f"{45 * step}°")
        for step, arrow in enumerate(_ARROWS)
    ]
    yield field(say("placement.bearing"), bearing, ["bearing"], short=True)
    yield row(*arrows)


def _degrees(bearing: str) -> float | None:
    degrees = typed.number(bearing.strip().rstrip("°度"))
    return degrees % 360 if degrees is not None and abs(degrees) <= LIMITS["coordinate"] else None


def _preview(
    viewer: Viewer, token: Token, opposing: Token, distance: str, bearing: str, stay: list[Token]
) -> tuple[list[Data], list[Data]]:
    table, say = viewer.table, viewer.say
    distance_m, degrees = viewer.typed_length_m(distance), _degrees(bearing)
    try:
        if distance_m is None or not 0 <= distance_m <= LIMITS["coordinate"] or degrees is None:
            raise Refusal("bad_command", "placement")
        spots = placement.arrangement(table, token, opposing, distance_m, degrees, stay)
    except Refusal as refusal:
        why = viewer.why(refusal)
        return [text(why, "warning"), button({"label": say("placement.place"), "why": why}, primary=True)], []
    args = {"token": token.id, "opposing": opposing.id, "distance_m": distance_m, "bearing": degrees}
    place = action(viewer, say("placement.place"), "place", **args, stay=[each.id for each in stay])
    moving = [(table.tokens[each], spot) for each, spot in spots.items()]
    shapes = [circle("ghost", spot, each.size / 2, viewer.label(each)) for each, spot in moving if each.at != spot]
    return [button(place, primary=True)], [line("beyond", [token.at, spots[table.chain(opposing)[-1].id]]), *shapes]


def _readout(viewer: Viewer, token: Token, opposing: Token, situations: Sequence[str]) -> Iterator[Data]:
    say, modifiers = viewer.say, viewer.table.settings.modifiers
    found = placement.readout(viewer.table, token, opposing)
    yield text(say("placement.now", distance_m=float(found.distance_m)), "heading")
    if modifiers.by_distance:
        yield text(say("placement.modifier", note=found.modifier or say("placement.out_of_range")))
    if modifiers.situations:
        yield text(say("placement.situations"), "strong")
    chosen = [name for name, _ in modifiers.situations if name in situations]
    for name, note in modifiers.situations:
        label = say("placement.situation", name=name, note=note)
        yield check(setter(label, situations=toggled(chosen, name)), name in chosen)
    args = {"token": token.id, "opposing": opposing.id, "situations": chosen}
    yield button(action(viewer, say("placement.announce"), "announce", **args))


def _listed(viewer: Viewer, token: Token, stays: bool, flipped: Sequence[str]) -> Data:
    name, say = viewer.label(token), viewer.say
    out = action(viewer, f"{name} {say('menu.out_of_play')}", "out_of_play", token=token.id, on=not token.out_of_play)
    stay = setter(f"{name} {say('placement.stay')}", flipped=toggled(flipped, token.id))
    return row(text(name), check(stay, stays), check(out, token.out_of_play))

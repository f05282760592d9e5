"""The panel for initial placement (P1 to P5)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...commands import permissions
from ...commands.engaging import SetOutOfPlay
from ...commands.placement import Announce, Place
from ...protocol.panels import Drawing, Entry, Panel, Widget
from ...protocol.types import Name, Names, TokenIds
from ...rules import placement
from ...rules.errors import ErrorCode, Refusal
from ...rules.limits import LIMITS
from ...rules.model import Token, TokenId
from ...rules.phrases import Length
from ...rules.text_parsing import parse_number
from .. import drawings
from ..viewer import Viewer
from ..widgets import action, button, checkbox, grid, row, select, text, text_input, toggled, value_entry
from .base import PanelState, panel, window

# One for every 45 degrees, clockwise from the right.
_ARROWS = "→↘↓↙←↖↑↗"
_DEFAULT_DISTANCES = {"m": "10", "ft": "30"}
_DEFAULT_BACK_DISTANCES = {"m": "3", "ft": "10"}
_DEFAULT_BEARING = 270


@panel("placement")
class PlacementPanel(PanelState):
    """Lets the GM choose a distance and a bearing between two sides, and previews where everybody would stand."""

    token: TokenId
    opposing: TokenId | None = None
    distance: Name | None = None  # as typed
    bearing: Name | None = None  # as typed
    back_rank: TokenIds = ()
    back_distance: Name | None = None  # as typed
    in_line: bool = False
    overridden: TokenIds = ()  # the tokens whose "leave in place" the GM has changed from its default
    situations: Names = ()

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        table, wording, token = viewer.table, viewer.wording, viewer.context.token(self.token)
        title = wording.say("placement-title_of", token=token)
        enemies = [each for each in table.tokens.values() if table.takes_part(each) and table.are_enemies(token, each)]
        if not enemies:
            return window(title, [text(wording.say("placement-no_enemy"), "warning")])
        default_opposing = min(enemies, key=lambda enemy: _stays_by_default(viewer, token, enemy))
        opposing = next((enemy for enemy in enemies if enemy.id == self.opposing), default_opposing)
        sides = {table.side(token), table.side(opposing)}
        others = [each for each in table.tokens.values() if table.side(each) in sides and each not in (token, opposing)]
        staying = [each for each in others if _stays_by_default(viewer, token, each) != (each.id in self.overridden)]

        choices = [value_entry(wording.label(enemy), opposing=enemy.id, checked=enemy == opposing) for enemy in enemies]
        bearing = self._bearing_text(token, opposing)
        items = [select(wording.say("placement-opposing"), choices), self._distance_row(viewer)]
        items += [*_bearing_rows(viewer, bearing), self._formation_row(viewer)]
        buttons, drawn = self._preview(viewer, token, opposing, _degrees(bearing), staying)
        items += [*buttons, *self._readout(viewer, token, opposing)]
        if others:
            headings = map(wording.say, ["roster-token", "placement-back_rank", "placement-stay", "menu-out_of_play"])
            items.append(grid(headings, (self._token_row(viewer, each, each in staying) for each in others)))
        return window(title, items, drawn)

    def _distance_text(self, viewer: Viewer) -> str:
        if self.distance is not None:
            return self.distance
        named = viewer.table.settings.distances
        return viewer.units.format(named[0][1], 6) if named else _DEFAULT_DISTANCES[viewer.units.name]

    def _back_distance_text(self, viewer: Viewer) -> str:
        return _DEFAULT_BACK_DISTANCES[viewer.units.name] if self.back_distance is None else self.back_distance

    def _bearing_text(self, token: Token, opposing: Token) -> str:
        if self.bearing is not None:
            return self.bearing
        degrees = placement.bearing_to(token, opposing)
        return str(_DEFAULT_BEARING if degrees is None else degrees)

    def _distance_row(self, viewer: Viewer) -> Widget:
        say, units, typed = viewer.wording.say, viewer.units, self._distance_text(viewer)
        field = text_input(say("placement-distance", unit=units.name), typed, ["distance"], short=True)
        typed_m = viewer.table.settings.parse_length_m(typed)
        choices = [
            value_entry(
                say("placement-named", name=name, distance=Length(length_m)),
                distance=units.format(length_m, 6),
                checked=typed_m is not None and math.isclose(length_m, typed_m, abs_tol=1e-6),
            )
            for name, length_m in viewer.table.settings.distances
        ]
        if not choices:
            return row(field)
        unnamed = Entry("…", checked=not any(choice.checked for choice in choices))
        return row(field, select(say("placement-by_name"), [unnamed, *choices]))

    def _formation_row(self, viewer: Viewer) -> Widget:
        say = viewer.wording.say
        label = say("placement-back_distance", unit=viewer.units.name)
        in_line = value_entry(say("placement-in_line"), in_line=not self.in_line, checked=self.in_line)
        return row(
            text_input(label, self._back_distance_text(viewer), ["back_distance"], short=True), checkbox(in_line)
        )

    def _preview(
        self, viewer: Viewer, token: Token, opposing: Token, degrees: float | None, staying: Sequence[Token]
    ) -> tuple[list[Widget], list[Drawing]]:
        table, wording = viewer.table, viewer.wording
        label = wording.say("placement-place")
        distance_m = viewer.units.parse_m(self._distance_text(viewer))
        back_rank_m = viewer.units.parse_m(self._back_distance_text(viewer))
        try:
            if distance_m is None or back_rank_m is None or degrees is None:
                raise Refusal(ErrorCode.BAD_COMMAND, "placement")
            place = Place(
                token=token.id,
                opposing=opposing.id,
                distance_m=distance_m,
                bearing=degrees,
                stay=tuple(each.id for each in staying),
                back_rank=tuple(each for each in self.back_rank if each in table.tokens),
                back_rank_m=back_rank_m,
                in_line=self.in_line,
            )
            spots = placement.find_spots(table, token, opposing, distance_m, degrees, place.formation(viewer.context))
        except Refusal as refusal:
            why = wording.explain(refusal)
            return [text(why, "warning"), button(Entry(label, why=why), primary=True)], []
        drawn = [drawings.line("beyond", [token.at, spots[table.group_root(opposing).id]])]
        for token_id, spot in spots.items():
            moved = table.tokens[token_id]
            if moved.at != spot:
                drawn.append(drawings.circle("ghost", spot, moved.size / 2, wording.label(moved)))
        items = [button(action(viewer, label, place), primary=True)]
        if table.barriers_for_placing(token).separate(token.at, spots[table.group_root(opposing).id]):
            items.append(text(wording.say("placement-wall", token=token, target=opposing), "warning"))
        return items, drawn

    def _readout(self, viewer: Viewer, token: Token, opposing: Token) -> Iterator[Widget]:
        say, modifiers = viewer.wording.say, viewer.table.settings.modifiers
        readout = placement.readout(viewer.table, token, opposing)
        yield text(say("placement-now", distance=Length(readout.distance_m)), "heading")
        if modifiers.by_distance:
            yield text(say("placement-modifier", note=readout.modifier or say("placement-out_of_range")))
        if modifiers.situations:
            yield text(say("placement-situations"), "strong")
        ticked = tuple(name for name, _ in modifiers.situations if name in self.situations)
        for name, note in modifiers.situations:
            label = say("placement-situation", name=name, note=note)
            yield checkbox(value_entry(label, situations=toggled(ticked, name), checked=name in ticked))
        announce = Announce(token=token.id, opposing=opposing.id, situations=ticked)
        yield button(action(viewer, say("placement-announce"), announce))

    def _token_row(self, viewer: Viewer, token: Token, stays: bool) -> Widget:
        name, say = viewer.wording.label(token), viewer.wording.say
        stay = value_entry(
            f"{name} {say('placement-stay')}", overridden=toggled(self.overridden, token.id), checked=stays
        )
        toggle = SetOutOfPlay(token=token.id, on=not token.out_of_play)
        out_of_play = action(viewer, f"{name} {say('menu-out_of_play')}", toggle, checked=token.out_of_play)
        back_rank = value_entry(
            f"{name} {say('placement-back_rank')}",
            back_rank=toggled(self.back_rank, token.id),
            checked=token.id in self.back_rank,
        )
        return replace(row(text(name), *map(checkbox, [back_rank, stay, out_of_play])), key=token.id)


def _degrees(bearing: str) -> float | None:
    degrees = parse_number(bearing.strip().rstrip("°度"))
    return degrees % 360 if degrees is not None and abs(degrees) <= LIMITS["coordinate"] else None


def _bearing_rows(viewer: Viewer, bearing: str) -> Iterator[Widget]:
    say = viewer.wording.say
    arrows = [
        button(value_entry(arrow, bearing=str(degrees)), primary=_degrees(bearing) == degrees, hint=f"{degrees}°")
        for arrow, degrees in zip(_ARROWS, range(0, 360, 45), strict=True)
    ]
    yield text_input(say("placement-bearing"), bearing, ["bearing"], short=True)
    yield row(*arrows)


def _stays_by_default(viewer: Viewer, front: Token, token: Token) -> bool:
    """Hidden tokens, and enemies that fell in the last fight, stay where they are."""
    return bool(token.hidden_from) or (token.down and viewer.table.are_enemies(front, token))

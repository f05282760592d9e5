"""The band with which a user aims an area effect (L8)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...commands import permissions
from ...commands.previews import SharePreview
from ...commands.shooting import CastArea
from ...protocol.panels import Entry, Panel, Widget
from ...protocol.types import Name, Position, TokenIds
from ...rules import area_effects
from ...rules.limits import LIMITS
from ...rules.model import TokenId
from ...rules.phrases import Length
from ...rules.text_parsing import parse_number
from .. import drawings
from ..viewer import Viewer
from ..widgets import action, button, help_note, row, text, text_input, value_entry
from .base import PanelState, band, panel

_DEFAULT_RANGES = {"m": "30", "ft": "120"}
# The size table's row for this many heads is the default area, which in Sword World is that of a fireball.
_DEFAULT_HEADS = 5
_MAX_SIZE_BUTTONS = 6


@dataclass(frozen=True)
class _Texts:
    """What the three fields hold. A blank range or number of targets has no limit."""

    range: str
    radius: str
    max_targets: str


@panel("area")
class AreaBand(PanelState):
    """Follows the pointer with a circle and lists who is within it. A click draws the lots and posts the result."""

    token: TokenId
    pointer: Position | None = None
    over: TokenId | None = None  # the token under the pointer, whose point is then the centre
    # As typed.
    range: Name | None = None
    radius: Name | None = None
    max_targets: Name | None = None

    permission = permissions.PLAYERS

    def render(self, viewer: Viewer) -> Panel:
        table, say, token = viewer.table, viewer.wording.say, viewer.context.token(self.token)
        title, texts = say("area-title_of", token=token), self._texts(viewer)
        controls = list(_controls(viewer, texts))
        range_m, radius_m = viewer.units.parse_m(texts.range), viewer.units.parse_m(texts.radius)
        max_targets = _parse_count(texts.max_targets)
        if radius_m is None or (texts.range and range_m is None) or (texts.max_targets and max_targets is None):
            return replace(band(title, [text(say("area-bad_number"), "warning"), *controls]), aims=True)

        cells = table.settings.metres_per_cell
        drawn = [] if range_m is None else [drawings.circle("ring", table.point(token), range_m / cells)]
        over = viewer.visibility.find(self.over)
        centre = table.point(over) if over else self.pointer
        if centre is None:
            items = [
                text(say("area-aim"), "strong"),
                *controls,
                _buttons(viewer, Entry(say("area-cast"), why=say("area-aim"))),
            ]
            return replace(band(title, items, drawn), aims=True)

        change = CastArea(token=token.id, at=centre, radius_m=radius_m, range_m=range_m, max_targets=max_targets)
        cast = action(viewer, say("area-cast"), change)
        covered = area_effects.cover(table, viewer.actor, centre, radius_m)
        items = [text(cast.why, "warning")] if cast.why else list(_describe(viewer, covered, max_targets))
        if area_effects.is_behind_wall(viewer.visibility, token, centre, over):
            items.append(text(say("area-wall", token=token), "warning"))
        drawn += drawings.range_circle(viewer, centre, radius_m, [] if cast.why else covered.targets)
        preview = None if cast.why else SharePreview(token=token.id, at=centre, radius_m=radius_m)
        return replace(band(title, [*items, *controls, _buttons(viewer, cast)], drawn), aims=True, shares=preview)

    def _texts(self, viewer: Viewer) -> _Texts:
        sizes = viewer.table.settings.sizes
        size = next((each for each in sizes if each.heads >= _DEFAULT_HEADS), sizes[-1])
        return _Texts(
            range=(_DEFAULT_RANGES[viewer.units.name] if self.range is None else self.range).strip(),
            radius=viewer.units.format(size.radius_m) if self.radius is None else self.radius,
            max_targets=(str(size.heads) if self.max_targets is None else self.max_targets).strip(),
        )


def _parse_count(typed: str) -> int | None:
    number = parse_number(typed, "heads")
    return int(number) if number is not None and number.is_integer() and 1 <= number <= LIMITS["coordinate"] else None


def _controls(viewer: Viewer, texts: _Texts) -> Iterator[Widget]:
    say, units = viewer.wording.say, viewer.units
    sizes = [
        value_entry(
            say("area-size", radius=Length(size.radius_m), heads=size.heads),
            radius=units.format(size.radius_m),
            max_targets=str(size.heads),
        )
        for size in viewer.table.settings.sizes[:_MAX_SIZE_BUTTONS]
    ]
    fields = row(
        text_input(say("area-range", unit=units.name), texts.range, ["range"], short=True),
        text_input(say("range-radius", unit=units.name), texts.radius, ["radius"], short=True),
        text_input(say("area-max_targets"), texts.max_targets, ["max_targets"], short=True),
        *map(button, sizes),
    )
    yield replace(fields, key="fields")


def _buttons(viewer: Viewer, cast: Entry) -> Widget:
    say = viewer.wording.say
    quit_button = button(Entry(say("planner-quit")), close=True)
    return row(button(cast, primary=True, close=True), quit_button, help_note(viewer, "area-help"))


def _describe(viewer: Viewer, covered: area_effects.Coverage, max_targets: int | None) -> Iterator[Widget]:
    say, table = viewer.wording.say, viewer.table
    heads = table.heads(*covered.targets)
    names = [
        say("area-hit_count", token=token, count=table.heads(token)) if table.heads(token) > 1 else token
        for token in covered.targets
    ]
    if max_targets is not None and heads > max_targets:
        yield text(say("area-too_many", heads=heads, maximum=max_targets, tokens=names), "strong")
    else:
        yield text(say("area-inside", heads=heads, tokens=names) if names else say("range-nobody"), "strong")
    if covered.fallen:
        yield text(say("area-fallen", tokens=covered.fallen), "note")


@panel("hidden_in_area")
class HiddenInAreaBand(PanelState):
    """Tells the GM of the hidden tokens that the last area effect has covered."""

    tokens: TokenIds
    at: Position | None = None  # only so that the prompt opens again for another effect

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say = viewer.wording.say
        return band(say("ambush-title"), [text(say("area-hidden", hidden=viewer.context.tokens(self.tokens)))])

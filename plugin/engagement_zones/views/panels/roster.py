"""The roster, in which a GM edits every token and every user."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...commands import permissions
from ...commands.tokens import EditRoster
from ...commands.users import HandOver, SetUser
from ...protocol.panels import Entry, Panel, Widget
from ...protocol.types import HostFeature, TokenIds
from ...rules import sheets
from ...rules.guests import is_guest
from ...rules.model import ROLES, Token, UserId
from ...rules.movement import read_movement
from ...rules.pausing import pausing
from ..history import redo_entry, undo_entry
from ..sheet_entries import ability_entry, heads_source, mode_entries, movement_source
from ..units import format_number
from ..viewer import Viewer
from ..widgets import (
    PLACEHOLDER,
    action,
    button,
    checkbox,
    even_row,
    grid,
    row,
    select,
    text,
    text_input,
    toggled,
    value_entry,
)
from .bands import EndFightBand
from .base import PanelState, panel, window

_PAGE_ROWS = 50


@dataclass(frozen=True)
class _Cell:
    """One cell of the grid, which edits one token, or all the selected ones."""

    viewer: Viewer
    tokens: Sequence[Token]
    label: str

    @property
    def command(self) -> EditRoster:
        return EditRoster(tokens=tuple(token.id for token in self.tokens))

    def npc(self) -> Widget:
        is_on = all(token.npc for token in self.tokens)
        return self._checkbox(replace(self.command, npc=not is_on), is_on)

    def party(self) -> Widget:
        return text_input(self.label, _common(token.party for token in self.tokens), ["party"], self.command)

    def owner(self) -> Widget:
        wording, owners = self.viewer.wording, {token.owner for token in self.tokens}
        names: dict[UserId | None, str] = {None: wording.say("roster-nobody")}
        names |= {user: wording.user_name(user) for user in self.viewer.table.users}
        command = self.command
        choices = [
            Entry(name, command=replace(command, owner=user), checked=owners == {user}) for user, name in names.items()
        ]
        if any(choice.checked for choice in choices):
            return select(self.label, choices)
        # The tokens have several owners, or one whom only a restored save knows.
        saved_name = _common(self.viewer.table.saved_owner_names.get(owner, "") if owner else "" for owner in owners)
        current = (
            Entry(wording.say("roster-former_owner", name=saved_name), checked=True) if saved_name else PLACEHOLDER
        )
        return select(self.label, [current, *choices])

    def hidden(self) -> Widget:
        is_on = all(token.hidden_from for token in self.tokens)
        return self._checkbox(replace(self.command, hidden_from=frozenset() if is_on else "all"), is_on)

    def in_play(self) -> Widget:
        is_on = not any(token.out_of_play for token in self.tokens)
        return self._checkbox(replace(self.command, out_of_play=is_on), is_on)

    def heads(self) -> Widget:
        readings = [sheets.read_heads(token.sheet, self.viewer.table.settings) for token in self.tokens]
        typed = [token.heads for token in self.tokens]
        widget = self._override("heads", typed, [reading.heads for reading in readings], format_number)
        return replace(widget, note=_common(heads_source(self.viewer, reading) for reading in readings) or None)

    def movement(self) -> Widget:
        readings = [read_movement(token, self.viewer.table.settings) for token in self.tokens]
        from_sheets = [reading.length_m(token.mode) for token, reading in zip(self.tokens, readings, strict=True)]
        widget = self._override(
            "movement", [token.movement_m for token in self.tokens], from_sheets, self.viewer.units.format
        )
        widget = replace(widget, note=_common(movement_source(self.viewer, reading) for reading in readings) or None)
        modes = mode_entries(self.viewer, self.tokens[0], "roster-mode") if len(self.tokens) == 1 else []
        return (
            row(widget, select(self.viewer.wording.say("roster-modes_of", cell=self.label), modes)) if modes else widget
        )

    def ability(self, names: Sequence[str]) -> Widget:
        return checkbox(replace(ability_entry(self.viewer, self.tokens, names), label=self.label))

    def _checkbox(self, command: EditRoster, is_on: bool) -> Widget:
        return checkbox(Entry(self.label, command=command, checked=is_on))

    def _override(
        self,
        key: str,
        typed: Sequence[float | None],
        from_sheets: Sequence[float | None],
        write: Callable[[float], str],
    ) -> Widget:
        """Returns a field for the GM's own number, which shows the sheet's while it is blank."""
        value = _common("" if number is None else write(number) for number in typed)
        placeholder = _common("?" if number is None else write(number) for number in from_sheets)
        return replace(text_input(self.label, value, [key], self.command, short=True), placeholder=placeholder)


@dataclass(frozen=True)
class _Column:
    heading: str
    build: Callable[[_Cell], Widget]
    hidden_if_host_has: HostFeature | None = None  # the column is left out in a host that has this


_COLUMNS = (
    _Column("roster-npc", _Cell.npc, "sides"),
    _Column("roster-party", _Cell.party, "sides"),
    _Column("roster-owner", _Cell.owner, "owners"),
    _Column("roster-hidden", _Cell.hidden, "hiding"),
    _Column("roster-in_play", _Cell.in_play),
    _Column("roster-heads", _Cell.heads),
    _Column("roster-movement", _Cell.movement),
)


@panel("roster")
class RosterPanel(PanelState):
    """A grid of tokens and a grid of users."""

    selected: TokenIds = ()
    page: int = 0

    permission = permissions.GMS

    def render(self, viewer: Viewer) -> Panel:
        say = viewer.wording.say
        end_fight = EndFightBand().opening_entry(say("end-title"))
        items = [
            even_row(*map(button, [undo_entry(viewer), redo_entry(viewer), end_fight])),
            text(say("roster-help"), "note"),
            *self._page_buttons(viewer),
            self._token_grid(viewer),
            *setup_warnings(viewer),
        ]
        if not viewer.host_has("roles"):
            items += [text(say("roster-users"), "heading"), _user_grid(viewer)]
        return replace(window(say("roster-title"), items), wide=True)

    def _first_shown(self, viewer: Viewer) -> int:
        last_page = max(len(viewer.table.tokens) - 1, 0) // _PAGE_ROWS
        return min(self.page, last_page) * _PAGE_ROWS

    def _page_buttons(self, viewer: Viewer) -> Iterator[Widget]:
        count, shown = len(viewer.table.tokens), self._first_shown(viewer)
        pages = [
            value_entry(f"{first + 1}-{min(first + _PAGE_ROWS, count)}", page=page)
            for page, first in enumerate(range(0, count, _PAGE_ROWS))
        ]
        if len(pages) > 1:
            yield row(*(button(entry, primary=page == shown // _PAGE_ROWS) for page, entry in enumerate(pages)))

    def _token_grid(self, viewer: Viewer) -> Widget:
        say, tokens = viewer.wording.say, list(viewer.table.tokens.values())
        columns = [column for column in _COLUMNS if column.hidden_if_host_has not in viewer.context.host_features]
        ticked = set(self.selected)
        selected = [token for token in tokens if token.id in ticked]

        builders = {say(column.heading, unit=viewer.units.name): column.build for column in columns}
        for names in viewer.table.settings.ability_lists:
            builders.setdefault(names[0], partial(_Cell.ability, names=names))

        def token_row(key: str, toggle: Entry, name: str, edited: Sequence[Token]) -> Widget:
            cells = [
                build(_Cell(viewer, edited, f"{name} {heading}")) if edited else text("")
                for heading, build in builders.items()
            ]
            return replace(row(replace(checkbox(toggle), shows_label_in_grid=True), *cells), key=f"row {key}")

        # The first row edits all the selected tokens. It is always there, so that no row moves under the pointer.
        all_selected = bool(tokens) and selected == tokens
        label = say("roster-selected", count=len(selected)) if selected else say("roster-select_all")
        toggle_all = value_entry(
            label, selected=[] if all_selected else list(viewer.table.tokens), checked=all_selected
        )
        rows = [token_row("", toggle_all, say("roster-bulk"), selected)]
        selected_ids = [token.id for token in selected]
        first = self._first_shown(viewer)
        for token in pausing(tokens[first : first + _PAGE_ROWS]):
            name = viewer.wording.label(token)
            toggle = value_entry(name, selected=toggled(selected_ids, token.id), checked=token.id in ticked)
            rows.append(token_row(token.id, toggle, name, [token]))
        return grid([say("roster-token"), *builders], rows)


def setup_warnings(viewer: Viewer) -> Iterator[Widget]:
    """Warns if nobody can engage anybody, and of each sheet that gives a range of heads."""
    table, say = viewer.table, viewer.wording.say
    in_play = [token for token in table.tokens.values() if not token.out_of_play]
    if len(in_play) > 1 and len({table.side(token) for token in in_play} - {None}) < 2:
        yield text(say(f"roster-one_side_{table.settings.sides}"), "warning")
    for token in in_play:
        if token.heads is None and sheets.read_heads(token.sheet, table.settings).is_range:
            yield text(say("roster-range_of_heads", token=token, heads=table.heads(token)), "warning")


def _user_grid(viewer: Viewer) -> Widget:
    say = viewer.wording.say
    rows = []
    for user_id, user in viewer.table.users.items():
        name = viewer.wording.user_name(user_id)
        roles = [
            action(viewer, say(f"role-{role}"), SetUser(user=user_id, role=role), checked=role == user.role)
            for role in ROLES
            if role != "gm" or not is_guest(user_id)
        ]
        if user_id == viewer.actor.user:
            presence = say("roster-you")
            hand_over = text("")
        elif is_guest(user_id):
            presence = say("roster-guest" if user.online else "roster-offline")
            hand_over = text("")
        else:
            presence = say("roster-online" if user.online else "roster-offline")
            hand_over = button(action(viewer, say("roster-hand_over"), HandOver(user=user_id)))
        cells = [text(name), text(presence), select(f"{name} {say('roster-role')}", roles), hand_over]
        rows.append(replace(row(*cells), key=user_id))
    return grid(map(say, ["roster-user", "roster-presence", "roster-role", "roster-handing"]), rows)


def _common(values: Iterable[str]) -> str:
    """Returns the value if all are the same, or else blank."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else ""

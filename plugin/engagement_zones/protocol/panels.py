"""Menus and panels, as the data from which the shim draws them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from ..rules.geometry import Point
from ..rules.model import TokenId, ZoneId
from . import fields
from .replies import Result
from .types import CommandMessage, ReadWith


@dataclass(frozen=True)
class PanelRequest:
    """A panel to open, with its first values."""

    panel: Annotated[str, ReadWith(fields.name, 'GetPanel["panel"]')]
    values: Mapping[str, object]


@dataclass(frozen=True)
class Download:
    """A text file for the browser to save."""

    name: str
    text: str


@dataclass(frozen=True)
class PaletteLines:
    """Lines to add to a token's chat palette, unless it has them, and what to tell the user afterwards."""

    token: TokenId
    lines: Sequence[str]
    done: str


@dataclass(frozen=True)
class Entry:
    """A menu entry, or anything else that can be pressed. It is disabled if it has `why`."""

    label: str
    # What pressing it does.
    command: Annotated[CommandMessage, ReadWith(fields.any_object, "Command")] | None = None
    open: PanelRequest | None = None
    set: Mapping[str, object] | None = None  # changes the values of its own panel
    target: TokenId | None = None  # adds the token to the user's targets, or removes it
    reveal: Sequence[TokenId] | None = None  # has the host show these tokens
    mark_down: Sequence[TokenId] | None = None  # has the host mark these tokens as down
    mark_up: Sequence[TokenId] | None = None  # has the host clear that mark
    pick: str | None = None  # stores the next click on the table under this key of the panel's values
    download: Download | None = None
    palette: PaletteLines | None = None
    invite: bool = False  # has the browser save the page that invites players
    done: str | None = None  # what to tell the user once that page is saved
    close: bool = False
    resets_fields: bool = False  # discards what is typed in the open panels and not accepted, and its errors
    # How it looks.
    checked: bool | None = None
    why: str | None = None
    note: str | None = None  # a line of help under it
    separator: bool = False
    entries: "Sequence[Entry] | None" = None


TextKind = Literal["text", "strong", "heading", "note", "warning"]
WidgetKind = Literal[TextKind, "countdown", "button", "check", "select", "input", "slider", "upload", "row", "grid"]
# Ways to draw a row. `circles` draws each item as a circle whose radius is its `value`.
Look = Literal["actions", "card", "columns", "list", "token", "footer", "groups", "group", "circles"]


@dataclass(frozen=True, kw_only=True)
class Widget(Entry):
    """One part of a panel."""

    kind: WidgetKind
    # What a row is about. Its fields keep their text and focus when other rows come and go.
    key: str | None = None
    items: "Sequence[Widget] | None" = None  # of a row or a grid
    headings: Sequence[str] | None = field(default=None, metadata={"data_key": "head"})
    value: str | float | None = None
    # The path of keys under which the input is stored: in `command`, which is then sent, or else in the panel's values.
    into: Sequence[str] | None = None
    minimum: float | None = field(default=None, metadata={"data_key": "least"})
    maximum: float | None = field(default=None, metadata={"data_key": "most"})
    placeholder: str | None = None
    hint: str | None = None
    primary: bool = False
    short: bool = False
    # Given for a field whose text is rows, so that pasted lines stay apart. It goes between a spreadsheet's cells.
    cell_separator: str | None = None
    is_even: bool = False  # a row whose items keep one width and one line, whatever their text
    shows_label_in_grid: bool = field(default=False, metadata={"data_key": "labelled"})
    # A shim that knows none of the following draws a plain widget of its kind.
    look: Look | None = None
    token: TokenId | None = None  # the token that it stands for, which lights up when the user points at it
    zone: ZoneId | None = None  # the zone that a card is about
    icon: str | None = None
    shortcut: str | None = None  # the key that presses it
    touch_label: str | None = None  # replaces the label on a touch screen
    takes_focus: bool = False  # of a field, when it first appears
    is_expanded: bool | None = None  # of a button that shows and hides what follows it


@dataclass(frozen=True)
class Drawing:
    """Something that a panel draws on the table, in cells. An area's `outline` is an SVG path."""

    kind: Literal["line", "circle", "area", "caption"]
    style: str
    points: Sequence[Point] | None = None
    outline: str | None = None
    at: Point | None = None
    radius: float | None = None
    label: str | None = None


@dataclass(frozen=True)
class Panel(Result):
    """A band, window or corner box. It is not shown without items, and is closed once finished (`over`)."""

    place: Literal["band", "window", "corner"]
    title: str
    items: Sequence[Widget]
    drawings: Sequence[Drawing] = field(metadata={"data_key": "shapes"})
    is_finished: bool = field(default=False, metadata={"data_key": "over"})
    stays_open: bool = field(default=False, metadata={"data_key": "fixed"})
    wide: bool = False
    form: bool = False
    # It depends on hidden tokens, whose changes send a player no update, so the shim asks for it again now and then.
    is_polled: bool = False
    # It follows the pointer, which the shim gives it as `pointer` and `over`. A click presses its primary button.
    aims: bool = False
    # The command `preview` that the shim is to send, so that others see what is being chosen.
    shares: Annotated[CommandMessage, ReadWith(fields.any_object, 'Command<"preview">')] | None = None


@dataclass(frozen=True)
class Menu(Result):
    """A token's menu. Each of its entries is a submenu."""

    entries: Sequence[Entry]

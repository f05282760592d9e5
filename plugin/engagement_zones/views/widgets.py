"""Builds the entries and widgets that menus and panels are made of."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from ..commands import pipeline
from ..commands.base import Change, Command
from ..protocol.panels import Entry, Look, TextKind, Widget
from ..rules.errors import Refusal
from .viewer import Viewer

T = TypeVar("T")

SEPARATOR = Entry("", separator=True)
# The first choice of a select in which nothing is chosen yet.
PLACEHOLDER = Entry("…", checked=True)


def action(viewer: Viewer, label: str, change: Change, *, checked: bool | None = None) -> Entry:
    """Returns an entry that sends a command. If the command would be refused, the entry is disabled (V4)."""
    try:
        pipeline.dry_run(viewer.context, change)
    except Refusal as refusal:
        return Entry(label, command=change, checked=checked, why=viewer.wording.explain(refusal))
    return Entry(label, command=change, checked=checked)


def value_entry(label: str, /, *, checked: bool | None = None, **values: object) -> Entry:
    """Returns an entry that changes values of its own panel."""
    return Entry(label, set=values, checked=checked)


def toggled(items: Iterable[T], item: T) -> list[T]:
    """Returns the list with `item` removed if it was there, or else added."""
    items = list(items)
    return [each for each in items if each != item] if item in items else [*items, item]


def text(label: str, kind: TextKind = "text") -> Widget:
    """Returns a line of text."""
    return Widget(label, kind=kind)


def help_note(viewer: Viewer, key: str) -> Widget:
    """Returns a line of help. On a touch screen the message's `.touch` is shown, which speaks of taps."""
    return Widget(viewer.wording.say(key), kind="note", touch_label=viewer.wording.say(f"{key}.touch"))


def button(entry: Entry, *, primary: bool = False, close: bool = False, hint: str | None = None) -> Widget:
    """Returns a button that presses the entry. With `close`, the panel closes if it is accepted."""
    fields: dict[str, Any] = {**vars(entry), "close": close}
    return Widget(**fields, kind="button", primary=primary, hint=hint)


def checkbox(entry: Entry) -> Widget:
    """Returns a checkbox that presses the entry, and shows the entry's `checked`."""
    return Widget(**vars(entry), kind="check")


def select(label: str, choices: Iterable[Entry]) -> Widget:
    """Returns a drop-down list. The entry that is `checked` is selected."""
    return Widget(label, kind="select", entries=list(choices))


def text_input(
    label: str, value: str, into: Sequence[str], command: Command | None = None, *, short: bool = False
) -> Widget:
    """Returns a text field. Its text goes under the keys `into`: of `command` if given, or else of the panel."""
    return Widget(label, kind="input", value=value, into=into, command=command, short=short)


def row(*items: Widget, look: Look | None = None) -> Widget:
    """Returns widgets side by side, or arranged as `look` says."""
    return Widget("", kind="row", items=items, look=look)


def even_row(*items: Widget) -> Widget:
    """Returns widgets of equal width side by side. A long text is cut short, so that it moves nothing."""
    return Widget("", kind="row", items=items, is_even=True)


def grid(headings: Iterable[str], rows: Iterable[Widget]) -> Widget:
    """Returns a table of rows."""
    return Widget("", kind="grid", headings=list(headings), items=list(rows))

"""A setting that is a table, edited as rows of cells."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..commands.settings import ChangeSettingCell, ChangeSettingRow
from ..protocol.panels import Entry, Widget
from ..rules.phrases import Length
from ..rules.setting_tables import table_cells
from .viewer import Viewer
from .widgets import action, button, grid, row, text, text_input

# The panel's values that hold the cells of a row that is being added.
NEW_CELL_KEYS = ("new_1", "new_2", "new_3")
_MAX_CIRCLES = 8


def table_editor(viewer: Viewer, key: str, new_cells: Sequence[str] | None) -> Iterator[Widget]:
    """Yields the grid and its buttons. `new_cells` is what has been typed into a new row, if one is being added."""
    say = viewer.wording.say
    rows, headings = table_cells(key, getattr(viewer.table.settings, key)), say(f"setting-{key}.form").split(":")
    # An alliance may have any number of parties.
    headings += headings[-1:] * (max(map(len, rows), default=0) - len(headings))
    lines = [_row(viewer, key, rows, number, headings) for number in range(len(rows))]
    if new_cells is not None:
        cells = [
            text_input(say("form-new_cell", column=heading), typed, [name])
            for heading, typed, name in zip(headings, new_cells, NEW_CELL_KEYS, strict=False)
        ]
        cells[0] = replace(cells[0], takes_focus=True)
        lines.append(replace(row(*cells), key=f"{key} new"))
    if lines:
        yield replace(grid([*headings, say("form-remove")], lines), key=f"{key} grid")
    closed = {"adding": None, **dict.fromkeys(NEW_CELL_KEYS, "")}
    if new_cells is None:
        opened = Entry(say("form-add_row"), set={**closed, "adding": key})
        yield replace(row(button(opened, hint=say(f"setting-{key}"))), key=f"{key} buttons")
    else:
        add = Entry(
            say("form-add"), command=ChangeSettingRow(setting=key, row=len(rows), cells=tuple(new_cells)), set=closed
        )
        buttons = button(add, primary=True), button(Entry(say("planner-quit"), set=closed))
        yield replace(row(*buttons), key=f"{key} buttons")


def _row(viewer: Viewer, key: str, rows: Sequence[Sequence[str]], number: int, headings: Sequence[str]) -> Widget:
    say, cells = viewer.wording.say, []
    for column, heading in enumerate(headings):
        value = rows[number][column] if column < len(rows[number]) else ""
        change = ChangeSettingCell(setting=key, row=number, column=column, text="")
        field = text_input(say("form-cell", row=number + 1, column=heading), value, ["text"], change)
        cells.append(replace(field, key=str(column)))
    without = ChangeSettingRow(setting=key, row=number, cells=())
    remove = button(
        replace(action(viewer, "✕", without), resets_fields=True), hint=say("form-remove_row", row=number + 1)
    )
    return replace(row(*cells, remove), key=f"{key} {number}")


def size_picture(viewer: Viewer) -> Widget:
    """Returns the zones' sizes as circles, to scale."""
    circles = [
        replace(
            text(viewer.wording.say("form-size", heads=size.heads, radius=Length(size.radius_m)), "note"),
            value=size.radius_m,
        )
        for size in viewer.table.settings.sizes[:_MAX_CIRCLES]
    ]
    return row(*circles, look="circles")

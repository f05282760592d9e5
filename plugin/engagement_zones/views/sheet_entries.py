"""Shows what has been read from a token's sheet and where, in the roster and in the menu."""

from collections.abc import Sequence
from dataclasses import replace

from ..commands.moves import SetMoveMode
from ..commands.tokens import EditRoster
from ..protocol.panels import Entry
from ..rules import abilities, allowances
from ..rules.model import Token
from ..rules.movement import MovementReading
from ..rules.phrases import Length
from ..rules.sheets import Field, HeadsReading
from .viewer import Viewer
from .widgets import action

_MAX_SHOWN_LENGTH = 20
_MAX_MODES = 8


def mode_entries(viewer: Viewer, token: Token, key: str) -> list[Entry]:
    """Returns an entry for each mode of movement, if there are several. `key` is that of their label."""
    modes = allowances.modes(viewer.table, token)[:_MAX_MODES]
    current = token.mode if token.mode < len(modes) else 0
    entries = []
    for number, mode in enumerate(modes if len(modes) > 1 else []):
        label = viewer.wording.say(key, length=Length(mode.length_m), note=_shortened(mode.note)).strip()
        entries.append(action(viewer, label, SetMoveMode(token=token.id, mode=number), checked=number == current))
    return entries


def ability_entry(viewer: Viewer, tokens: Sequence[Token], names: Sequence[str]) -> Entry:
    """Returns the tick box for one effect, which any of `names` gives. Its note says where the ability was found."""
    found = [abilities.find(token, names) for token in tokens]
    has_it = all(found)
    changes: dict[str, bool | None] = dict.fromkeys(names)
    for token in tokens:
        needed = abilities.changes_for(token, names, has_it=not has_it)
        changes |= {name: value for name, value in needed.items() if value is not None}
    toggle = EditRoster(tokens=tuple(token.id for token in tokens), abilities=changes)
    ability = found[0] if len(tokens) == 1 else None
    entry = action(viewer, ability.name if ability else names[0], toggle, checked=has_it)
    if ability:
        return replace(entry, note=viewer.wording.say(f"found-{ability.place}", field=_shortened(ability.field)))
    is_overridden = len(tokens) == 1 and any(abilities.find_written(tokens[0], name) for name in names)
    return replace(entry, note=viewer.wording.say("found-gm") if is_overridden else None)


def heads_source(viewer: Viewer, reading: HeadsReading) -> str:
    """Says which fields gave the heads, or which could not be read. With no such field it is blank."""
    if len(reading.fields) > 1:
        return viewer.wording.say("found-parts", field=_shortened(reading.fields[0].label), count=len(reading.fields))
    if reading.fields:
        return _shortened(reading.fields[0].label)
    return _unreadable(viewer, reading.unreadable) if reading.unreadable else ""


def movement_source(viewer: Viewer, reading: MovementReading) -> str:
    """Says which fields gave the movement, or why it is unknown."""
    if reading.fields:
        return "+".join(_shortened(field.label) for field in reading.fields)
    return _unreadable(viewer, reading.unreadable) if reading.unreadable else viewer.wording.say("found-nothing")


def _unreadable(viewer: Viewer, field: Field) -> str:
    return viewer.wording.say("found-unreadable", field=_shortened(field.label), value=_shortened(field.value))


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN_LENGTH else text[: _MAX_SHOWN_LENGTH - 1] + "…"

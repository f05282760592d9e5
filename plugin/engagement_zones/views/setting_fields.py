"""The control for each type of setting. Labels and notes come from the catalogues."""

from collections.abc import Mapping
from dataclasses import replace

from ..commands import permissions
from ..commands.settings import ChangeSettings
from ..protocol.panels import Entry, Widget
from ..rules import host_scale
from ..rules.setting_types import Choice, KindName, Number, Switch, Text
from ..rules.settings import DEFAULTS, SETTING_TYPES
from .units import format_number
from .viewer import Viewer
from .widgets import checkbox, select, text_input


def setting_field(viewer: Viewer, key: str) -> Widget:
    """Returns the control for a setting, with its note. A player gets it disabled."""
    settings, say, setting_type = viewer.table.settings, viewer.wording.say, SETTING_TYPES[key]
    label, value = say(f"setting-{key}"), getattr(settings, key)
    notes = [viewer.wording.say_if_present(f"setting-{key}.note")]
    match setting_type:
        case Switch():
            widget = checkbox(_change(label, {key: not value}, checked=value))
        case Choice(choices):
            widget = _select(label, key, {choice: say(f"setting-{key}.{choice}") for choice in choices}, value)
        case KindName():
            names = {"": say(f"setting-{key}.blank")} | {kind.name: kind.name for kind in settings.kinds if kind.name}
            kind = settings.find_kind(value)
            widget = _select(label, key, names, kind.name if kind else "")
        case Number(unit=unit):
            shown = "" if value == "" else format_number(value, 6)
            widget = _text_field(label, key, shown, _default_number(viewer, key), short=True)
            if shown and unit == "m" and viewer.units.name != "m":
                notes.insert(0, f"= {viewer.wording.length(value, 1)}")
        case Text(parse=parse):
            widget = _text_field(label, key, value, str(DEFAULTS[key]), short=False)
            widget = replace(widget, cell_separator=":" if parse else ",")
    why = None if permissions.SETTINGS_EDITORS.allows(viewer.context) else say("form-gm_only")
    return replace(widget, note=" ".join(note for note in notes if note) or None, why=why)


def _default_number(viewer: Viewer, key: str) -> str:
    if key == "same_point_m" and viewer.host_has("scale"):
        return format_number(host_scale.default_same_point_m(viewer.table.settings))
    return "" if DEFAULTS[key] == "" else format_number(float(DEFAULTS[key]), 6)


def _text_field(label: str, key: str, value: str, default: str, *, short: bool) -> Widget:
    widget = text_input(label, value, ["values", key], ChangeSettings(values={}), short=short)
    return replace(widget, placeholder=default)


def _select(label: str, key: str, names: Mapping[str, str], current: str) -> Widget:
    return select(label, (_change(name, {key: value}, checked=value == current) for value, name in names.items()))


def _change(label: str, values: Mapping[str, object], *, checked: bool) -> Entry:
    return Entry(label, command=ChangeSettings(values=values), checked=checked)

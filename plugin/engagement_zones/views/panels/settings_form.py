"""The settings form. Its fields come from `Settings`, and its labels, notes and headings from the catalogues."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...commands import permissions
from ...commands.settings import ApplyPreset, ChangeSettings, ImportSettings
from ...commands.users import Reclaim
from ...protocol import settings_file
from ...protocol.panels import Download, Entry, Panel, Widget
from ...rules import host_scale
from ...rules.phrases import phrase, quote
from ...rules.presets import PRESETS, active_preset
from ...rules.setting_types import Choice, KindName, Number, Switch, Text
from ...rules.settings import DEFAULTS, SETTING_TYPES, TABLE_ONLY_KEYS
from ..units import format_number
from ..viewer import Viewer
from ..widgets import button, checkbox, row, select, text, text_input
from .base import PanelState, panel, window
from .roster import RosterPanel, setup_warnings


@panel("settings")
class SettingsForm(PanelState):
    """The switch for zones, and once that is on, every other setting. Players see it disabled."""

    needs_enabled = False

    def render(self, viewer: Viewer) -> Panel:
        settings, say = viewer.table.settings, viewer.wording.say
        may_edit = permissions.SETTINGS_EDITORS.allows(viewer.context)
        items = [_field(viewer, "enabled")]
        if not may_edit:
            reclaim = [] if viewer.host_has("roles") else [button(Entry(say("form-reclaim"), command=Reclaim()))]
            items.append(row(text(say("form-gm_only"), "note"), *reclaim))
        elif not settings.enabled:
            items.append(text(say("form-fight_kept" if viewer.table.zones else "form-intro"), "note"))
        if settings.enabled:
            items += _warnings(viewer)
            if may_edit:
                items += [*setup_warnings(viewer), _file_buttons(viewer), _preset_select(viewer)]
                items.append(text(say("form-typing"), "note"))
            items += _fields(viewer)
        return replace(window(say("form-title"), items), form=True)


def _warnings(viewer: Viewer) -> Iterator[Widget]:
    settings, say = viewer.table.settings, viewer.wording.say
    if "double_engagement" in settings.warnings:
        yield text(say("form-double_engagement"), "warning")
    for doubt in settings.doubts:
        yield text(say("form-doubtful_setting", doubt=doubt), "warning")
    for key, value in settings.unreadable.items():
        if key in SETTING_TYPES:
            yield text(say("form-unreadable_setting", label=phrase(f"setting-{key}"), value=quote(value)), "warning")


def _fields(viewer: Viewer) -> Iterator[Widget]:
    for key in SETTING_TYPES:
        if key in TABLE_ONLY_KEYS or (key in host_scale.SCALE_KEYS and viewer.host_has("scale")):
            continue
        if heading := viewer.wording.say_if_present(f"setting-{key}.section"):
            yield text(heading, "heading")
        yield _field(viewer, key)


def _field(viewer: Viewer, key: str) -> Widget:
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


def _file_buttons(viewer: Viewer) -> Widget:
    say = viewer.wording.say
    download = Download(settings_file.FILE_NAME, settings_file.write(viewer.table.settings))
    invite = [button(invitation_entry(viewer))] if viewer.host_has("invitation") else []
    return row(
        button(RosterPanel().opening_entry(say("roster-title"))),
        *invite,
        button(Entry(say("form-export"), download=download)),
        Widget(say("form-import"), kind="upload", command=ImportSettings(file=""), into=["file"], resets_fields=True),
    )


def invitation_entry(viewer: Viewer) -> Entry:
    """Returns the entry that saves the page which invites players."""
    return Entry(viewer.wording.say("menu-invite"), invite=True, done=viewer.wording.say("menu-invite_done"))


def _preset_select(viewer: Viewer) -> Widget:
    say, active = viewer.wording.say, active_preset(viewer.table.settings)
    choices = [
        Entry(say(f"preset-{name}"), command=ApplyPreset(name=name), checked=name == active, resets_fields=True)
        for name in PRESETS
    ]
    if not active:
        return select(say("form-preset"), [Entry(say("form-own"), checked=True), *choices])
    return replace(select(say("form-preset"), choices), note=say(f"preset-{active}.note"))

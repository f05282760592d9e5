"""The settings: a short form that fits into the host's own settings, and a window with all of them."""

from collections.abc import Iterator
from dataclasses import replace

from ...commands import permissions
from ...commands.settings import ApplyPreset, ImportSettings
from ...commands.users import Reclaim
from ...protocol import settings_file
from ...protocol.panels import Download, Entry, Panel, Widget
from ...protocol.types import Name, Names
from ...rules import host_scale
from ...rules.phrases import phrase, quote
from ...rules.presets import PRESETS, active_preset
from ...rules.settings import SETTING_TYPES, TABLE_KEYS, TABLE_ONLY_KEYS
from ..setting_fields import setting_field
from ..setting_rows import size_picture, table_editor
from ..viewer import Viewer
from ..widgets import button, row, select, text, toggled, value_entry
from .base import PanelState, panel, window
from .roster import RosterPanel, setup_warnings


@panel("settings")
class SettingsForm(PanelState):
    """The switch for zones and, once that is on, the preset and the way to everything else."""

    needs_enabled = False

    def render(self, viewer: Viewer) -> Panel:
        settings, say = viewer.table.settings, viewer.wording.say
        may_edit = permissions.SETTINGS_EDITORS.allows(viewer.context)
        items = [setting_field(viewer, "enabled")]
        if not may_edit:
            reclaim = [] if viewer.host_has("roles") else [button(Entry(say("form-reclaim"), command=Reclaim()))]
            items.append(row(text(say("form-gm_only"), "note"), *reclaim))
        elif not settings.enabled:
            items.append(text(say("form-fight_kept" if viewer.table.zones else "form-intro"), "note"))
        if settings.enabled:
            buttons = [button(AllSettings().opening_entry(say("form-all")))]
            if may_edit:
                items.append(replace(_preset_select(viewer), note=None))
                buttons.append(button(RosterPanel().opening_entry(say("roster-title"))))
                buttons += [button(invitation_entry(viewer))] if viewer.host_has("invitation") else []
            items += [row(*buttons), *_warnings(viewer), *(setup_warnings(viewer) if may_edit else [])]
        return replace(window(say("form-title"), items), form=True)


@panel("all_settings")
class AllSettings(PanelState):
    """The preset, and then every setting in its group. Players see it disabled."""

    toggled_groups: Names = ()  # the groups that the user has folded or unfolded, each by its first setting
    adding: Name | None = None  # the table to which a row is being added
    # That row's cells, as typed.
    new_1: Name = ""
    new_2: Name = ""
    new_3: Name = ""

    def render(self, viewer: Viewer) -> Panel:
        say = viewer.wording.say
        if permissions.SETTINGS_EDITORS.allows(viewer.context):
            items = [_preset_select(viewer), row(*_file_buttons(viewer), text(say("form-typing"), "note"))]
        else:
            items = [text(say("form-gm_only"), "note")]
        groups = [self._group(viewer, keys) for keys in _group_keys(viewer)]
        items += [*_warnings(viewer), row(*groups, look="groups")]
        return replace(window(say("form-title"), items), form=True, wide=True)

    def _group(self, viewer: Viewer, keys: list[str]) -> Widget:
        wording, first = viewer.wording, keys[0]
        folded_title = wording.say_if_present(f"setting-{first}.folded_section")
        is_expanded = (folded_title is None) != (first in self.toggled_groups)
        title = folded_title or wording.say(f"setting-{first}.section")
        toggle = button(value_entry(title, toggled_groups=toggled(self.toggled_groups, first)))
        fields = [widget for key in keys for widget in self._fields(viewer, key)] if is_expanded else []
        return replace(row(replace(toggle, is_expanded=is_expanded), *fields, look="group"), key=first)

    def _fields(self, viewer: Viewer, key: str) -> Iterator[Widget]:
        field = setting_field(viewer, key)
        if key in TABLE_KEYS and not field.why:
            yield text(field.label, "strong")
            if key == "size_table":
                yield size_picture(viewer)
            yield from table_editor(viewer, key, (self.new_1, self.new_2, self.new_3) if self.adding == key else None)
            field = replace(field, label=viewer.wording.say("form-as_text", label=field.label))
        yield field


def _group_keys(viewer: Viewer) -> list[list[str]]:
    """Returns the settings in groups. One that has a section's title in the catalogue starts a group."""
    groups: list[list[str]] = []
    for key in SETTING_TYPES:
        if key in TABLE_ONLY_KEYS or (key in host_scale.SCALE_KEYS and viewer.host_has("scale")):
            continue
        if any(viewer.wording.say_if_present(f"setting-{key}.{each}") for each in ("section", "folded_section")):
            groups.append([])
        groups[-1].append(key)
    return groups


def _warnings(viewer: Viewer) -> Iterator[Widget]:
    settings, say = viewer.table.settings, viewer.wording.say
    if "double_engagement" in settings.warnings:
        yield text(say("form-double_engagement"), "warning")
    for doubt in settings.doubts:
        yield text(say("form-doubtful_setting", doubt=doubt), "warning")
    for key, value in settings.unreadable.items():
        if key in SETTING_TYPES:
            yield text(say("form-unreadable_setting", label=phrase(f"setting-{key}"), value=quote(value)), "warning")


def _file_buttons(viewer: Viewer) -> Iterator[Widget]:
    say = viewer.wording.say
    download = Download(settings_file.FILE_NAME, settings_file.write(viewer.table.settings))
    yield button(Entry(say("form-export"), download=download))
    yield Widget(say("form-import"), kind="upload", command=ImportSettings(file=""), into=["file"], resets_fields=True)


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

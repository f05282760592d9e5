"""Commands that change a room's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from ..protocol import settings_file
from ..protocol.replies import AlertResult
from ..protocol.types import Blob, Name, Names
from ..rules import consequences, host_scale
from ..rules.errors import ErrorCode, Refusal
from ..rules.outcome import Outcome
from ..rules.phrases import Phrase, phrase
from ..rules.presets import PRESETS, PresetName
from ..rules.setting_tables import table_cells, table_text
from ..rules.setting_types import SettingValue
from ..rules.settings import TABLE_KEYS, Settings
from ..rules.table import Table
from ..rules.visibility import Visibility
from . import permissions
from .base import ConfirmableChange, command
from .context import Context
from .history import UndoPolicy

# A setting that makes a zone wider than this many times is probably mistyped, even if nothing merges.
_MAX_UNASKED_GROWTH = 2


@dataclass(frozen=True, kw_only=True)
class SettingsResult(AlertResult):
    """All the values in force, and codes for what a GM should check."""

    values: Mapping[str, SettingValue]
    warnings: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class SettingsChange(ConfirmableChange):
    """A change of some settings."""

    permission = permissions.GMS
    needs_enabled = False
    # False where the values were stored earlier, and must still open (S11).
    is_typed: ClassVar[bool] = True

    @property
    def undo_policy(self) -> UndoPolicy:
        return UndoPolicy.STEP if self.confirmed else UndoPolicy.STEP_IF_CONSEQUENCES

    def new_values(self, settings: Settings) -> Mapping[str, object]:
        """Returns the values to apply to these settings, as they were sent."""
        raise NotImplementedError

    def run(self, context: Context) -> Outcome:
        settings = context.table.settings
        values = self.new_values(settings)
        if "scale" in context.host_features:
            values = host_scale.without_scale(settings, values)
        return Outcome(replace(context.table, settings=settings.changed(values, is_typed=self.is_typed)))

    def result(self, context: Context, outcome: Outcome) -> SettingsResult:
        return SettingsResult(values=context.table.settings.values, warnings=context.table.settings.warnings)

    def warnings(self, context: Context, after: Table) -> list[Phrase]:
        warnings = super().warnings(context, after)
        before = context.table
        if before.settings.enabled and not after.settings.enabled:
            if before.hidden_tokens and "hiding" not in context.host_features:
                warnings.append(phrase("warning-reveals", tokens=consequences.names_or_count(before.hidden_tokens)))
            if before.wait:
                warnings.append(phrase("warning-discards_wait", token=before.tokens[before.wait.route.mover]))
        return warnings

    def sentences(self, visibility: Visibility, after: Table, tense: consequences.Tense) -> list[Phrase]:
        sentences = super().sentences(visibility, after, tense)
        if sentences or not (self.ask_first or self.confirmed):
            return sentences
        kept = [zone.id for zone in visibility.zones() if zone.id in after.areas]
        growth = max(
            (after.areas[each].half_cells / visibility.table.areas[each].half_cells for each in kept), default=1
        )
        return [phrase(f"consequence-grown.{tense}", factor=round(growth, 1))] if growth > _MAX_UNASKED_GROWTH else []

    def cause(self, before: Table, after: Table) -> Phrase:
        labels = after.settings.labels_of_changes(before.settings)
        return phrase("change-setting", label=labels[0]) if len(labels) == 1 else phrase("change-settings")


@command("settings")
class ChangeSettings(SettingsChange):
    """Changes the settings that are given."""

    values: Mapping[Name, object]

    def new_values(self, settings: Settings) -> Mapping[str, object]:
        return self.values


@command("setting_cell")
class ChangeSettingCell(SettingsChange):
    """Changes one cell of a setting that is a table. `row` and `column` count from 0."""

    setting: Name
    row: int
    column: int
    text: str

    def new_values(self, settings: Settings) -> Mapping[str, object]:
        rows = _rows_of(settings, self.setting)
        if self.row >= len(rows) or self.column > len(rows[self.row]):
            raise Refusal(ErrorCode.BAD_SETTING, "no_cell", setting=self.setting)
        rows[self.row][self.column : self.column + 1] = [self.text]
        return {self.setting: table_text(rows)}


@command("setting_row")
class ChangeSettingRow(SettingsChange):
    """Replaces one row of a table, or adds one after the last. With no `cells`, it removes the row."""

    setting: Name
    row: int
    cells: Names

    def new_values(self, settings: Settings) -> Mapping[str, object]:
        rows = _rows_of(settings, self.setting)
        if self.row > len(rows):
            raise Refusal(ErrorCode.BAD_SETTING, "no_cell", setting=self.setting)
        return {self.setting: table_text([*rows[: self.row], self.cells, *rows[self.row + 1 :]])}


def _rows_of(settings: Settings, key: str) -> list[list[str]]:
    if key not in TABLE_KEYS:
        raise Refusal(ErrorCode.BAD_SETTING, "no_cell", setting=key)
    return table_cells(key, getattr(settings, key))


@command("preset")
class ApplyPreset(SettingsChange):
    """Changes the settings to those of a preset (S9)."""

    name: PresetName

    def new_values(self, settings: Settings) -> Mapping[str, object]:
        return PRESETS[self.name]


@command("import_settings")
class ImportSettings(SettingsChange):
    """Changes the settings to those of an exported file, which is sent as Base64."""

    file: Blob

    is_typed = False

    def new_values(self, settings: Settings) -> Mapping[str, object]:
        return settings_file.read(self.file)

    def run(self, context: Context) -> Outcome:
        outcome = super().run(context)
        labels = outcome.table.settings.labels_of_changes(context.table.settings)
        return replace(
            outcome, alert=phrase("form-imported", labels=labels) if labels else phrase("form-imported_same")
        )

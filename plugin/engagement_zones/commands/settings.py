"""Commands that change a room's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..protocol import settings_file
from ..protocol.replies import Result
from ..protocol.types import Blob, Name
from ..rules import host_scale
from ..rules.outcome import Outcome
from ..rules.setting_types import SettingValue
from . import permissions
from .base import Change, command
from .context import Context
from .history import UndoPolicy


@dataclass(frozen=True)
class SettingsResult(Result):
    """All the values in force, and codes for what a GM should check."""

    values: Mapping[str, SettingValue]
    warnings: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class SettingsChange(Change):
    """A change of some settings."""

    permission = permissions.GMS
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def new_values(self) -> Mapping[str, object]:
        """Returns the values to apply, as they were sent."""
        raise NotImplementedError

    def run(self, context: Context) -> Outcome:
        settings, values = context.table.settings, self.new_values()
        if "scale" in context.host_features:
            values = host_scale.without_scale(settings, values)
        return Outcome(replace(context.table, settings=settings.changed(values)))

    def result(self, context: Context, outcome: Outcome) -> SettingsResult:
        return SettingsResult(context.table.settings.values, context.table.settings.warnings)


@command("settings")
class ChangeSettings(SettingsChange):
    """Changes the settings that are given."""

    values: Mapping[Name, object]

    def new_values(self) -> Mapping[str, object]:
        return self.values


@command("import_settings")
class ImportSettings(SettingsChange):
    """Changes the settings to those of an exported file, which is sent as Base64."""

    file: Blob

    def new_values(self) -> Mapping[str, object]:
        return settings_file.read(self.file)

"""The steps of the undo history (V5).

A step keeps the old values of only the fields that it changed, so undoing it leaves later facts alone.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from .model import Ambush, Report, TokenChanges, TokenId, Turns, UserId, Zone, ZoneChanges, ZoneId
from .setting_types import SettingValue
from .settings import TABLE_ONLY_KEYS, Settings
from .table import Table

UNDONE_TOKEN_FIELDS = (
    "at",
    "zone",
    "states",
    "out_of_play",
    "link",
    "notice",
    "npc",
    "party",
    "heads",
    "mode",
    "last_move",
)
UNDONE_ZONE_FIELDS = tuple(ZoneChanges.__annotations__)

Id = TypeVar("Id", TokenId, ZoneId)


@dataclass(frozen=True, slots=True)
class Step:
    """What it takes to reverse one command."""

    number: int
    command: str  # for the step's label
    token: TokenId | None = None  # for the step's label
    tokens: Mapping[TokenId, TokenChanges] = field(default_factory=dict)
    zones: Mapping[ZoneId, ZoneChanges] = field(default_factory=dict)
    zones_opened: tuple[ZoneId, ...] = ()
    zones_closed: tuple[Zone, ...] = ()
    turns: Turns | None = None
    # The command began a wait. When the wait ends, the step of the finished move replaces this one.
    waiting: bool = False
    settings: Mapping[str, SettingValue] = field(default_factory=dict)
    # For `take_back` (M15). The sender of a move is whoever began it.
    sender: UserId | None = None
    was_answered: bool = False

    @property
    def is_empty(self) -> bool:
        """Whether the command changed nothing that can be undone."""
        return self == Step(self.number, self.command, self.token, sender=self.sender, was_answered=self.was_answered)

    @property
    def separates_tokens(self) -> bool:
        """Whether the step ended a membership, a hold or a ride."""
        return any(old.get("zone") or old.get("link") for old in self.tokens.values())


@dataclass(frozen=True, slots=True)
class Fight:
    """A table with its undo history, the ambushes of which its GMs are told, and the last action's report."""

    table: Table = field(default_factory=Table)
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    steps_made: int = 0
    ambushes: tuple[Ambush, ...] = ()
    report: Report | None = None


def record_changes(step: Step, before: Table, after: Table) -> Step:
    """Returns `step` filled with the values that turn `after` back into `before`."""
    return replace(
        step,
        tokens=_old_values(before.tokens, after.tokens, UNDONE_TOKEN_FIELDS),
        zones=_old_values(before.zones, after.zones, UNDONE_ZONE_FIELDS),
        zones_opened=tuple(number for number in after.zones if number not in before.zones),
        zones_closed=tuple(zone for number, zone in before.zones.items() if number not in after.zones),
        turns=None if before.turns == after.turns else before.turns,
        waiting=before.wait is None and after.wait is not None,
        settings=_old_settings(before.settings, after.settings),
    )


def revert(table: Table, step: Step) -> Table:
    """Returns the table with the step's old values put back."""
    tokens = {
        key: replace(token, **step.tokens[key]) if key in step.tokens else token for key, token in table.tokens.items()
    }
    zones = {key: replace(zone, **step.zones[key]) if key in step.zones else zone for key, zone in table.zones.items()}
    zones.update((zone.id, zone) for zone in step.zones_closed)
    return replace(
        table,
        tokens=tokens,
        zones={number: zones[number] for number in sorted(zones) if number not in step.zones_opened},
        turns=step.turns or table.turns,
        wait=None if step.waiting else table.wait,
        settings=table.settings.restored(step.settings) if step.settings else table.settings,
    )


def _old_settings(before: Settings, after: Settings) -> dict[str, SettingValue]:
    if before is after:
        return {}
    old, new = before.stored, after.stored
    return {key: value for key, value in old.items() if value != new.get(key) and key not in TABLE_ONLY_KEYS}


def _old_values(before: Mapping[Id, object], after: Mapping[Id, object], names: Iterable[str]) -> dict[Id, Any]:
    old_values = {}
    for key, old in before.items():
        new = after.get(key, old)
        if new != old:
            old_values[key] = {name: getattr(old, name) for name in names if getattr(old, name) != getattr(new, name)}
    return {key: values for key, values in old_values.items() if values}

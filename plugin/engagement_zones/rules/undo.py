"""Undo and redo (V5). A step keeps the old value of only what it changed, so later facts stay."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from .pieces import Turns, Zone
from .table import Table

STEPS_KEPT = 100
TOKEN_FIELDS = ("at", "zone", "states", "out_of_play", "link", "notice")


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    command: str
    token: str | None = None
    tokens: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    zones: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    zones_opened: tuple[int, ...] = ()
    zones_closed: tuple[Zone, ...] = ()
    turns: Turns | None = None
    waiting: bool = False  # a move that has yet to happen; the walk will take its place

    @property
    def is_empty(self) -> bool:
        return self == Step(self.number, self.command, self.token)

    @property
    def parts_tokens(self) -> bool:
        """Whether it ended a membership, hold or ride."""
        return any(old.get("zone") or old.get("link") for old in self.tokens.values())


@dataclass(frozen=True, slots=True)
class Fight:
    """A table with its history."""

    table: Table = field(default_factory=Table)
    past: tuple[Step, ...] = ()
    future: tuple[Step, ...] = ()
    steps_made: int = 0


def recorded(step: Step, before: Table, after: Table) -> Step:
    """`step`, holding what would turn `after` back into `before`."""
    zone_fields = [spec.name for spec in fields(Zone)]
    return replace(
        step,
        tokens=_old_values(before.tokens, after.tokens, TOKEN_FIELDS),
        zones=_old_values(before.zones, after.zones, zone_fields),
        zones_opened=tuple(number for number in after.zones if number not in before.zones),
        zones_closed=tuple(zone for number, zone in before.zones.items() if number not in after.zones),
        turns=None if before.turns == after.turns else before.turns,
        waiting=before.wait is None and after.wait is not None,
    )


def _old_values(before: Mapping[Any, Any], after: Mapping[Any, Any], names: Any) -> dict[Any, dict[str, Any]]:
    old_values = {}
    for key, old in before.items():
        if (new := after.get(key, old)) is not old:
            old_values[key] = {name: getattr(old, name) for name in names if getattr(old, name) != getattr(new, name)}
    return {key: values for key, values in old_values.items() if values}


def reverted(table: Table, step: Step) -> Table:
    tokens = {
        key: replace(each, **step.tokens[key]) if key in step.tokens else each for key, each in table.tokens.items()
    }
    zones = {number: replace(zone, **step.zones.get(number, {})) for number, zone in table.zones.items()}
    zones.update((zone.id, zone) for zone in step.zones_closed)
    return replace(
        table,
        tokens=tokens,
        zones={number: zones[number] for number in sorted(zones) if number not in step.zones_opened},
        turns=step.turns or table.turns,
        wait=None if step.waiting else table.wait,
    )

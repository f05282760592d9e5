"""A room's settings (S1 to S8).

To add a setting, add a field to `Settings` and its label to each catalogue. The field's name is the public key.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from . import setting_tables as tables
from .errors import ErrorCode, Refusal
from .limits import require_within
from .phrases import Phrase, phrase
from .setting_types import (
    MIN_POSITIVE,
    CellLength,
    Choice,
    KindName,
    Number,
    SettingType,
    SettingValue,
    Switch,
    Text,
    bad_setting,
)
from .text_parsing import Unit, normalize, parse_names, parse_number, split_rows

METRES_PER_FOOT = 0.3048
# These describe one table, not a house rule. A settings file and an undo step leave them alone.
TABLE_ONLY_KEYS = ("enabled", "host_engagement")

T = TypeVar("T")


def _setting(default: T, setting_type: SettingType) -> T:
    return field(default=default, metadata={"type": setting_type})


@dataclass(frozen=True)
class Settings:
    """The values in force, in the order of the settings form, and what is derived from them."""

    enabled: bool = _setting(False, Switch())
    size_table: str = _setting("4:2:3,8:3:5,12:4:7,16:5:9,20:6:11", Text(tables.parse_sizes))
    spread_members: bool = _setting(False, Switch())
    ratio: float = _setting(2, Number(minimum=MIN_POSITIVE, unit="times"))
    ignore_down: bool = _setting(False, Switch())
    strict_move: bool = _setting(False, Switch())
    interrupts: bool = _setting(False, Switch())
    auto_kind: bool = _setting(False, Switch())
    move_per_round: bool = _setting(False, Switch())
    move_kinds: str = _setting("", Text(tables.parse_kinds))
    turn_style: str = _setting("order", Choice(("order", "sides")))
    chat_detail: bool = _setting(False, Switch())
    vocabulary: str = _setting("manual", Choice(("manual", "sword_world")))
    interrupt_seconds: float = _setting(15, Number(minimum=1, maximum=600, unit="seconds"))
    chat_interrupt_seconds: float = _setting(45, Number(minimum=1, maximum=600, unit="seconds"))
    interrupt_kind: str = _setting("", KindName())
    no_interrupt_kinds: str = _setting("", Text())
    secret_ambush: bool = _setting(False, Switch())
    hp_field: str = _setting("", Text())
    heads_field: str = _setting("", Text())
    move_field: str = _setting("移動,移動力,移動速度,速度,Speed", Text())
    ignore_block_ability: str = _setting("", Text())
    no_stray_ability: str = _setting("", Text())
    unstoppable_ability: str = _setting("", Text())
    kind_abilities: str = _setting("", Text(tables.parse_ability_caps))
    same_point_m: float = _setting(1, Number(minimum=0, unit="m"))
    large_tokens: str = _setting("centre", Choice(("centre", "body")))
    block_radius_m: float = _setting(0.5, Number(minimum=0, unit="m"))
    wall_height_m: float | Literal[""] = _setting("", Number(minimum=0, unit="m"))
    overflow_kind: str = _setting("", KindName())
    sides: str = _setting("npc", Choice(("npc", "party")))
    alliances: str = _setting("", Text(tables.parse_alliances))
    cell_unit: str = _setting("cell", Choice(("cell", "m", "ft")))
    cell_distance: float = _setting(1, CellLength(minimum=MIN_POSITIVE))
    distance_table: str = _setting("", Text(tables.parse_distances))
    modifier_table: str = _setting("", Text(tables.parse_modifiers, tables.check_modifiers))
    host_engagement: bool = _setting(False, Switch())

    # Stored values that this release cannot read. They stay stored, and the defaults apply until a GM replaces them.
    unreadable: Mapping[str, SettingValue] = field(default_factory=dict)

    @cached_property
    def sizes(self) -> tuple[tables.Size, ...]:
        return tables.parse_sizes(self.size_table)

    @cached_property
    def kinds(self) -> tuple[tables.MoveKind, ...]:
        return tables.parse_kinds(self.move_kinds)

    @cached_property
    def distances(self) -> tuple[tuple[str, float], ...]:
        return tables.parse_distances(self.distance_table)

    @cached_property
    def modifiers(self) -> tables.Modifiers:
        return tables.parse_modifiers(self.modifier_table)

    @cached_property
    def side_of_party(self) -> Mapping[str, str]:
        """For each allied party, the party that stands for its whole side."""
        return tables.parse_alliances(self.alliances)

    @cached_property
    def heads_fields(self) -> tuple[str, ...]:
        return parse_names(self.heads_field)

    @cached_property
    def move_fields(self) -> tuple[str, ...]:
        return parse_names(self.move_field)

    @cached_property
    def hp_fields(self) -> tuple[str, ...]:
        return parse_names(self.hp_field)

    @cached_property
    def kinds_without_interrupt(self) -> tuple[str, ...]:
        return parse_names(self.no_interrupt_kinds)

    @cached_property
    def ability_caps(self) -> tuple[tables.AbilityCap, ...]:
        return tables.parse_ability_caps(self.kind_abilities)

    @cached_property
    def unstoppable_abilities(self) -> tuple[str, ...]:
        return tuple(split_rows(self.unstoppable_ability))

    @cached_property
    def ignore_block_abilities(self) -> tuple[str, ...]:
        return tuple(split_rows(self.ignore_block_ability))

    @cached_property
    def no_stray_abilities(self) -> tuple[str, ...]:
        return tuple(split_rows(self.no_stray_ability))

    @cached_property
    def ability_lists(self) -> tuple[tuple[str, ...], ...]:
        """For each effect that an ability can have in this room, the names that give it."""
        lists = [self.no_stray_abilities, self.ignore_block_abilities, self.unstoppable_abilities]
        lists += [(row.ability,) for row in self.ability_caps]
        return tuple(dict.fromkeys(names for names in lists if names))

    @cached_property
    def named_kinds(self) -> Mapping[str, list[str]]:
        """For each setting that names kinds of move, those names. `move_kinds` must list them all."""
        return {
            "overflow_kind": [self.overflow_kind] if self.overflow_kind else [],
            "interrupt_kind": [self.interrupt_kind] if self.interrupt_kind else [],
            "no_interrupt_kinds": split_rows(self.no_interrupt_kinds),
            "kind_abilities": [row.kind for row in self.ability_caps],
        }

    @cached_property
    def unit(self) -> Unit:
        """The unit in which users see and type lengths."""
        return "ft" if self.cell_unit == "ft" else "m"

    @cached_property
    def metres_per_unit(self) -> float:
        return METRES_PER_FOOT if self.unit == "ft" else 1

    @cached_property
    def metres_per_cell(self) -> float:
        return 1 if self.cell_unit == "cell" else self.cell_distance * self.metres_per_unit

    @property
    def wall_height_cells(self) -> float | None:
        """The height from which terrain is a wall, or None if none is (W1)."""
        return None if self.wall_height_m == "" else self.wall_height_m / self.metres_per_cell

    @property
    def max_heads(self) -> int:
        """The heads in the last row of the size table, which is the largest capacity of a zone (S4)."""
        return self.sizes[-1].heads

    @property
    def warnings(self) -> list[str]:
        """Codes for what a GM should check (S8)."""
        codes = []
        if self.enabled and self.host_engagement:
            codes.append("double_engagement")
        if self.unreadable.keys() & SETTING_TYPES.keys():
            codes.append("unreadable_setting")
        if self.doubts:
            codes.append("doubtful_setting")
        return codes

    @property
    def doubts(self) -> list[Phrase]:
        """What is wrong with the values that came from stored data or a file, and would be refused if typed (S11)."""
        found = []
        for key in SETTING_TYPES:
            try:
                self._check(key)
            except Refusal as refusal:
                found.append(refusal.phrase)
        return found

    @property
    def stored(self) -> dict[str, SettingValue]:
        """The values to store, which `from_stored` reads."""
        return {**self.values, **self.unreadable}

    @property
    def values(self) -> dict[str, SettingValue]:
        """The values in force, by key."""
        return {key: getattr(self, key) for key in SETTING_TYPES}

    def labels_of_changes(self, before: "Settings") -> list[Phrase]:
        """Returns the labels of the settings whose values differ from the earlier ones."""
        return [phrase(f"setting-{key}") for key in SETTING_TYPES if getattr(self, key) != getattr(before, key)]

    def parse_length_m(self, text: str) -> float | None:
        """Reads a typed length as metres, or returns None. It is in the table's unit unless it names another."""
        metres_per_unit: dict[Unit, float] = {"m": 1, "ft": METRES_PER_FOOT}
        for unit in (self.unit, *metres_per_unit):
            if (amount := parse_number(text, unit)) is not None:
                return amount * metres_per_unit[unit]
        return None

    def find_kind(self, name: str) -> tables.MoveKind | None:
        """Returns the kind of move with this name, if it is listed."""
        return next((kind for kind in self.kinds if normalize(kind.name) == normalize(name)), None)

    def changed(self, values: Mapping[str, object], *, is_typed: bool = True) -> "Settings":
        """Returns these settings with `values` applied. One bad value refuses the whole change (S2).

        A value that can be read but is probably a slip is refused only if it is newly typed (S11).
        """
        new = replace(self, unreadable={key: value for key, value in self.unreadable.items() if key not in values})
        # The unit is read first, because the length of a cell may be typed with it.
        for key in sorted(values, key=lambda key: key != "cell_unit"):
            new = replace(new, **{key: new._read(key, values[key])})
            if is_typed and getattr(new, key) != getattr(self, key):
                new._check(key)
        for key, names in new.named_kinds.items():
            for name in names:
                if not new.find_kind(name):
                    raise bad_setting(key, phrase("cause-unlisted_kind", value=name))
        return new

    def restored(self, old_values: Mapping[str, SettingValue]) -> "Settings":
        """Returns these settings with some old values back. A kind that is then no longer listed becomes blank."""
        new = Settings.from_stored({**self.stored, **old_values})
        unreadable = {key: value for key, value in new.unreadable.items() if key not in new.named_kinds}
        return replace(new, unreadable=unreadable)

    @classmethod
    def from_stored(cls, values: Mapping[str, SettingValue]) -> "Settings":
        """Reads the settings of a stored room or a save. A value that `changed` refuses goes into `unreadable`."""
        readable = {key: value for key, value in values.items() if key in SETTING_TYPES}
        unreadable = {key: value for key, value in values.items() if key not in SETTING_TYPES}
        while True:
            try:
                return replace(cls().changed(readable, is_typed=False), unreadable=unreadable)
            except Refusal as refusal:
                key = str(refusal.phrase.values["setting"])
                unreadable[key] = readable.pop(key)

    def _check(self, key: str) -> None:
        setting_type = SETTING_TYPES[key]
        if isinstance(setting_type, Text) and setting_type.check:
            setting_type.check(getattr(self, key))

    def _read(self, key: str, value: object) -> Any:
        if key not in SETTING_TYPES:
            raise Refusal(ErrorCode.BAD_SETTING, "unknown", setting=key)
        if isinstance(value, str):
            require_within("text_length", len(value), setting=key)
        if value is None or (isinstance(value, str) and not value.strip()):
            return DEFAULTS[key]
        setting_type = SETTING_TYPES[key]
        if isinstance(setting_type, CellLength):
            setting_type = replace(setting_type, unit=self.unit)
        result = setting_type.read(key, value)
        return DEFAULTS[key] if result is None else result


SETTING_TYPES: Mapping[str, SettingType] = {
    spec.name: spec.metadata["type"] for spec in fields(Settings) if "type" in spec.metadata
}
DEFAULTS: Mapping[str, SettingValue] = Settings().values
# The settings whose text is rows of cells.
TABLE_KEYS = tuple(key for key, each in SETTING_TYPES.items() if isinstance(each, Text) and each.parse)

"""A room's settings (S1 to S8). A setting is a field here, and a label in each locale."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from . import setting_tables, typed
from .limits import LIMITS, require_within
from .refusal import Refusal
from .setting_tables import Kind, Modifiers, Size

METRES_PER_FOOT = 0.3048
# A scale below this would overflow when lengths are turned into cells.
_SMALLEST_POSITIVE = 1e-6


def _number(default: float, *, least: float, most: float = LIMITS["coordinate"], unit: str = "") -> float:
    return field(default=default, metadata={"least": least, "most": most, "unit": unit})


def _choice(*choices: str) -> str:
    return field(default=choices[0], metadata={"choices": choices})


@dataclass(frozen=True)
class Settings:
    enabled: bool = False
    size_table: str = "4:2:3,8:3:5,12:4:7,16:5:9,20:6:11"
    heads_field: str = ""
    same_point_m: float = _number(1, least=0, unit="m")
    ratio: float = _number(2, least=_SMALLEST_POSITIVE)
    ignore_down: bool = False
    sides: str = _choice("npc", "party")
    alliances: str = ""
    cell_unit: str = _choice("cell", "m", "ft")
    cell_distance: float = _number(1, least=_SMALLEST_POSITIVE, unit="m")
    strict_move: bool = False
    move_kinds: str = ""
    move_field: str = "移動,移動力,移動速度,速度,Speed"
    overflow_kind: str = ""
    interrupts: bool = False
    interrupt_kind: str = ""
    interrupt_seconds: float = _number(15, least=1, most=600)
    block_radius_m: float = _number(0.5, least=0, unit="m")
    ignore_block_ability: str = ""
    no_stray_ability: str = ""
    distance_table: str = ""
    modifier_table: str = ""
    host_engagement: bool = False

    @cached_property
    def sizes(self) -> tuple[Size, ...]:
        return setting_tables.sizes(self.size_table)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return setting_tables.kinds(self.move_kinds)

    @cached_property
    def distances(self) -> tuple[tuple[str, float], ...]:
        return setting_tables.distances(self.distance_table)

    @cached_property
    def modifiers(self) -> Modifiers:
        return setting_tables.modifiers(self.modifier_table)

    @cached_property
    def allied(self) -> Mapping[str, str]:
        return setting_tables.alliances(self.alliances)

    @cached_property
    def metres_per_unit(self) -> float:
        return METRES_PER_FOOT if self.cell_unit == "ft" else 1

    @cached_property
    def metres_per_cell(self) -> float:
        return 1 if self.cell_unit == "cell" else self.cell_distance * self.metres_per_unit

    @property
    def limit(self) -> int:
        return self.sizes[-1].heads

    @property
    def warnings(self) -> list[str]:
        return ["double_engagement"] if self.enabled and self.host_engagement else []

    @property
    def values(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in FIELDS}

    def kind(self, name: str) -> Kind | None:
        return next((kind for kind in self.kinds if typed.fold(kind.name) == typed.fold(name)), None)

    def changed(self, values: Mapping[str, object]) -> "Settings":
        """These settings with `values` taken whole, or a refusal (S2)."""
        new = self
        # The unit goes first: it says how the length of a cell may be spelt.
        for key in sorted(values, key=lambda key: key != "cell_unit"):
            new = replace(new, **{key: _read(key, values[key], new.cell_unit)})
        for table in ("sizes", "kinds", "distances", "modifiers", "allied"):
            getattr(new, table)
        for key in ("overflow_kind", "interrupt_kind"):
            if (name := getattr(new, key)) and not new.kind(name):
                raise Refusal("bad_setting", "unlisted_kind", setting=key, value=name)
        return new


FIELDS = {spec.name: spec for spec in fields(Settings)}


def _read(key: str, value: object, cell_unit: str) -> Any:
    if key not in FIELDS:
        raise Refusal("bad_setting", "unknown", setting=key)
    spec = FIELDS[key]
    if isinstance(value, str):
        require_within("text_length", len(value))
    if value is None or (isinstance(value, str) and not value.strip()):
        return spec.default
    if spec.type is float:
        unit = "ft" if key == "cell_distance" and cell_unit == "ft" else spec.metadata["unit"]
        return _read_number(key, value, unit, spec.metadata["least"], spec.metadata["most"])
    if spec.type is bool:
        if not isinstance(value, bool):
            raise Refusal("bad_setting", "switch", setting=key, value=str(value))
        return value
    if not isinstance(value, str):
        raise Refusal("bad_setting", "text", setting=key, value=str(value))
    if choices := spec.metadata.get("choices"):
        if typed.fold(value) not in choices:
            raise Refusal("bad_setting", "choice", setting=key, value=value, choices=choices)
        return typed.fold(value)
    require_within("table_rows", len(rows := typed.rows(value)), setting=key)
    return value.strip() if rows else spec.default


def _read_number(key: str, value: object, unit: str, least: float, most: float) -> float:
    number = typed.number(value, unit) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise Refusal("bad_setting", "number", setting=key, value=str(value))
    if not least <= number <= most:
        cause = "positive" if least == _SMALLEST_POSITIVE and number < least else "range"
        raise Refusal("bad_setting", cause, setting=key, value=str(value), least=least, most=most)
    return number

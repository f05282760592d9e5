"""The tables that a GM types into the settings (S4 to S6). No row is dropped in silence (S2)."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import typed
from .limits import LIMITS, require_within
from .refusal import Refusal


@dataclass(frozen=True, slots=True)
class Size:
    heads: int
    radius_m: float
    side_m: float


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    factor: float
    cap_m: float | None = None


@dataclass(frozen=True, slots=True)
class Modifiers:
    by_distance: tuple[tuple[float, str], ...]
    situations: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class _Row:
    setting: str
    number: int
    text: str

    def fault(self, cause: str, value: str = "") -> Refusal:
        return Refusal(
            "bad_setting",
            cause,
            setting=self.setting,
            row=self.number,
            text=self.text,
            value=value,
            most=LIMITS["coordinate"],
        )

    def fields(self, least: int, most: float) -> list[str]:
        fields = typed.fields(self.text)
        if not least <= len(fields) <= most:
            raise self.fault("row_form")
        return fields

    def figure(self, text: str, unit: str = "", *, zero: bool = False) -> float:
        value = typed.number(text, unit)
        if value is None:
            raise self.fault("row_number", text)
        if value < 0 or (value == 0 and not zero):
            raise self.fault("row_negative" if zero else "row_positive", text)
        if value > LIMITS["coordinate"]:
            raise self.fault("row_large", text)
        return value

    def name(self, text: str) -> str:
        if not text:
            raise self.fault("row_name")
        return text


def _rows(setting: str, texts: list[str]) -> Iterator[_Row]:
    require_within("table_rows", len(texts), setting=setting)
    return (_Row(setting, number, text) for number, text in enumerate(texts, 1))


def sizes(text: str) -> tuple[Size, ...]:
    found: dict[float, Size] = {}
    for row in _rows("size_table", typed.rows(text)):
        first, radius, *side = row.fields(2, 3)
        heads, radius_m = row.figure(first), row.figure(radius, "m")
        if not heads.is_integer():
            raise row.fault("row_whole", first)
        if heads in found:
            raise row.fault("row_repeated", first)
        found[heads] = Size(int(heads), radius_m, row.figure(side[0], "m") if side else 2 * radius_m)
    return tuple(found[heads] for heads in sorted(found))


def kinds(text: str) -> tuple[Kind, ...]:
    found: dict[str, Kind] = {}
    for row in _rows("move_kinds", typed.rows(text)):
        name, factor, *cap = row.fields(2, 3)
        if typed.fold(name) in found:
            raise row.fault("row_repeated", name)
        found[typed.fold(name)] = Kind(row.name(name), row.figure(factor), row.figure(cap[0], "m") if cap else None)
    return tuple(found.values()) or (Kind("", 1),)


def distances(text: str) -> tuple[tuple[str, float], ...]:
    found = []
    for row in _rows("distance_table", typed.rows(text)):
        name, length = row.fields(2, 2)
        found.append((row.name(name), row.figure(length, "m", zero=True)))
    return tuple(found)


def modifiers(text: str) -> Modifiers:
    by_distance, situations = [], []
    for row in _rows("modifier_table", _rows_with_commas(text)):
        head, *rest = (part.strip() for part in typed.FIELD_END.split(row.text, maxsplit=1))
        if not rest:
            raise row.fault("row_form")
        if not rest[0]:
            raise row.fault("row_note")
        if typed.number(head, "m") is None:
            situations.append((row.name(head), rest[0]))
        else:
            by_distance.append((row.figure(head, "m", zero=True), rest[0]))
    return Modifiers(tuple(sorted(by_distance, key=lambda entry: entry[0])), tuple(situations))


def _rows_with_commas(text: str) -> list[str]:
    """A piece without a colon continues the row before it, with the separator as typed."""
    rows: list[str] = []
    parts = ["", *typed.ROW_END.split(text)]
    for separator, piece in zip(parts[::2], parts[1::2], strict=True):
        if not piece.strip():
            continue
        if rows and not typed.FIELD_END.search(piece):
            rows[-1] += separator + piece
        else:
            rows.append(piece)
    return [row.strip() for row in rows]


def alliances(text: str) -> dict[str, str]:
    """Maps each allied party to one party that stands for its whole side (T8)."""
    sides: dict[str, set[str]] = {}
    for row in _rows("alliances", typed.rows(text)):
        parties = {typed.fold(row.name(name)) for name in row.fields(2, LIMITS["table_rows"])}
        side = parties.union(*(sides.get(party, ()) for party in parties))
        sides.update(dict.fromkeys(side, side))
    return {party: min(side) for party, side in sides.items()}

"""Parses the tables that a GM types into the settings (S4 to S6). A bad row is refused, never skipped (S2)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .errors import ErrorCode, Refusal
from .limits import LIMITS, require_within
from .phrases import Phrase, phrase
from .text_parsing import FIELD_SEPARATOR, ROW_SEPARATOR, Unit, normalize, parse_number, split_fields, split_rows


@dataclass(frozen=True, slots=True)
class Size:
    """A zone's size for up to this many heads."""

    heads: int
    radius_m: float
    side_m: float


@dataclass(frozen=True, slots=True)
class MoveKind:
    """A kind of move. It allows the token's movement times `factor`, up to `cap_m`."""

    name: str
    factor: float
    cap_m: float | None = None


@dataclass(frozen=True, slots=True)
class AbilityCap:
    """The cap that one kind of move has for a token with the ability."""

    ability: str
    kind: str
    cap_m: float


@dataclass(frozen=True, slots=True)
class Modifiers:
    """Notes by greatest distance, in ascending order, and notes by the name of a situation."""

    by_distance: tuple[tuple[float, str], ...]
    situations: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class _Row:
    """One row of a table. Each method reads a part of it, or raises a refusal that names the row."""

    setting: str
    number: int
    text: str

    def refusal(self, cause: Phrase) -> Refusal:
        label = phrase(f"setting-{self.setting}")
        return Refusal(
            ErrorCode.BAD_SETTING,
            "row",
            setting=self.setting,
            label=label,
            row=self.number,
            text=self.text,
            cause=cause,
        )

    def wrong_form(self) -> Refusal:
        return self.refusal(phrase("cause-wrong_form", form=phrase(f"setting-{self.setting}.form")))

    def fields(self, minimum: int, maximum: int) -> list[str]:
        fields = split_fields(self.text)
        if not minimum <= len(fields) <= maximum:
            raise self.wrong_form()
        return fields

    def amount(self, text: str, unit: Unit, *, allow_zero: bool = False) -> float:
        value = parse_number(text, unit)
        if value is None:
            raise self.refusal(phrase("cause-not_number", value=text))
        if value <= 0 and not allow_zero:
            raise self.refusal(phrase("cause-not_positive", value=text))
        if value < 0:
            raise self.refusal(phrase("cause-negative", value=text))
        if value > LIMITS["coordinate"]:
            raise self.refusal(phrase("cause-too_large", value=text, maximum=LIMITS["coordinate"]))
        return value

    def name(self, text: str) -> str:
        if not text:
            raise self.refusal(phrase("cause-missing_name"))
        return text


def _rows(setting: str, texts: list[str]) -> Iterator[_Row]:
    require_within("table_rows", len(texts), setting=setting)
    return (_Row(setting, number, text) for number, text in enumerate(texts, 1))


def parse_sizes(text: str) -> tuple[Size, ...]:
    """Reads rows of `heads:radius:side`, and sorts them by heads."""
    found: dict[float, Size] = {}
    for row in _rows("size_table", split_rows(text)):
        first, radius, *side = row.fields(2, 3)
        heads, radius_m = row.amount(first, "heads"), row.amount(radius, "m")
        if not heads.is_integer():
            raise row.refusal(phrase("cause-not_whole", value=first))
        if heads in found:
            raise row.refusal(phrase("cause-repeated", value=first))
        found[heads] = Size(int(heads), radius_m, row.amount(side[0], "m") if side else 2 * radius_m)
    return tuple(found[heads] for heads in sorted(found))


def parse_kinds(text: str) -> tuple[MoveKind, ...]:
    """Reads rows of `name:factor:cap`. Blank text gives one nameless kind."""
    found: dict[str, MoveKind] = {}
    for row in _rows("move_kinds", split_rows(text)):
        name, factor, *cap = row.fields(2, 3)
        if normalize(name) in found:
            raise row.refusal(phrase("cause-repeated", value=name))
        found[normalize(name)] = MoveKind(
            row.name(name), row.amount(factor, "times"), row.amount(cap[0], "m") if cap else None
        )
    return tuple(found.values()) or (MoveKind("", 1),)


def parse_ability_caps(text: str) -> tuple[AbilityCap, ...]:
    """Reads rows of `ability:kind:cap`."""
    found = []
    for row in _rows("kind_abilities", split_rows(text)):
        ability, kind, cap = row.fields(3, 3)
        found.append(AbilityCap(row.name(ability), row.name(kind), row.amount(cap, "m")))
    return tuple(found)


def parse_distances(text: str) -> tuple[tuple[str, float], ...]:
    """Reads rows of `name:metres`."""
    found = []
    for row in _rows("distance_table", split_rows(text)):
        name, length = row.fields(2, 2)
        found.append((row.name(name), row.amount(length, "m", allow_zero=True)))
    return tuple(found)


def parse_modifiers(text: str) -> Modifiers:
    """Reads rows of `metres:note` or `situation:note`."""
    by_distance, situations = [], []
    for row in _rows("modifier_table", _rows_with_commas(text)):
        head, *rest = (part.strip() for part in FIELD_SEPARATOR.split(row.text, maxsplit=1))
        if not rest:
            raise row.wrong_form()
        if not rest[0]:
            raise row.refusal(phrase("cause-missing_note"))
        if parse_number(head, "m") is None:
            situations.append((row.name(head), rest[0]))
        else:
            by_distance.append((row.amount(head, "m", allow_zero=True), rest[0]))
    return Modifiers(tuple(sorted(by_distance, key=lambda entry: entry[0])), tuple(situations))


def check_modifiers(text: str) -> None:
    """Refuses a repeated distance, and a row that lacks its colon and would be read as part of the row before (S11)."""
    distances = set()
    for row in _rows("modifier_table", _rows_with_commas(text)):
        first, *continuations = split_rows(row.text)
        head = FIELD_SEPARATOR.split(first)[0].strip()
        distance_m = parse_number(head, "m")
        if distance_m is not None and distance_m in distances:
            raise row.refusal(phrase("cause-repeated", value=head))
        distances.add(distance_m)
        for piece in continuations:
            word, *rest = piece.split()
            if rest and parse_number(word, "m") is not None:
                raise row.refusal(phrase("cause-missing_colon", value=piece))


def _rows_with_commas(text: str) -> list[str]:
    """Splits rows whose notes may hold commas. A piece without a colon continues the row before it."""
    rows: list[str] = []
    parts = ["", *ROW_SEPARATOR.split(text)]
    for separator, piece in zip(parts[::2], parts[1::2], strict=True):
        if not piece.strip():
            continue
        if rows and not FIELD_SEPARATOR.search(piece):
            rows[-1] += separator + piece
        else:
            rows.append(piece)
    return [row.strip() for row in rows]


def table_cells(setting: str, text: str) -> list[list[str]]:
    """Returns a table's text as rows of cells, as they were typed."""
    if setting == "modifier_table":
        rows = (FIELD_SEPARATOR.split(row, maxsplit=1) for row in _rows_with_commas(text))
        return [[cell.strip() for cell in row] for row in rows]
    return [split_fields(row) for row in split_rows(text)]


def table_text(rows: Iterable[Iterable[str]]) -> str:
    """Returns the text for rows of cells. Blank cells at the end of a row are left out, and so are blank rows."""
    return ",".join(filter(None, (":".join(cell.strip() for cell in row).rstrip(":") for row in rows)))


def parse_alliances(text: str) -> dict[str, str]:
    """Reads rows of `party:party`, and maps each party to one party that stands for its whole side (T8)."""
    sides: dict[str, set[str]] = {}
    for row in _rows("alliances", split_rows(text)):
        parties = {normalize(row.name(name)) for name in row.fields(2, LIMITS["table_rows"])}
        side = parties.union(*(sides.get(party, ()) for party in parties))
        sides.update(dict.fromkeys(side, side))
    return {party: min(side) for party, side in sides.items()}

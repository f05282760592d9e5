"""A character sheet, and the heads and hit points that are read from it (T3, T4, T18)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property

from .limits import LIMITS
from .pausing import pause
from .settings import Settings
from .text_parsing import normalize

# A minus or a bare point counts only at the very start: `4-6` and `Lv.5` hold whole, positive numbers.
_NUMBER = re.compile(r"(?:^[-−])?[0-9]+(?:\.[0-9]+)?|^\.[0-9]+")
_RANGE = re.compile(r"[0-9]+\s*(\+|[-~〜]\s*[0-9])")


@dataclass(frozen=True, slots=True)
class Field:
    """One field. `label` is its name as it was typed, and the other two are in the form in which they are compared."""

    label: str
    name: str
    value: str


@dataclass(frozen=True)
class Sheet:
    """The fields of a character sheet, as pairs of name and value."""

    entries: tuple[tuple[str, str | float], ...] = ()

    @cached_property
    def fields(self) -> list[Field]:
        return [
            Field(name.strip(), normalize(name), normalize(value) if isinstance(value, str) else f"{value:f}")
            for name, value in self.entries
        ]

    def named(self, name: str) -> Iterator[Field]:
        """Yields each field that has this normalized name."""
        return (field for field in self.fields if field.name == name)

    def matching(self, pattern: str) -> list[Field]:
        """Returns the fields whose names fit a normalized pattern, in which `*` is any text and `#` is digits."""
        pause()
        if not is_pattern(pattern):
            return list(self.named(pattern))
        # fnmatch's other special characters are escaped.
        regex = translate(re.sub(r"[?[]", r"[\g<0>]", pattern))
        regex = re.sub(r"(\\#)+", lambda marks: f"[0-9]{{{marks[0].count('#')},}}+", regex)
        return [field for field in self.fields if re.match(regex, field.name)]


@dataclass(frozen=True, slots=True)
class HeadsReading:
    """The heads that a sheet gives, and the fields that they come from: one with a number, or one for each part."""

    heads: int = 1
    fields: Sequence[Field] = ()
    # The field gives something like `4-6` or `4+`, about which the GM is warned.
    is_range: bool = False
    # A listed field that holds no number, if no other gave the heads.
    unreadable: Field | None = None


def is_pattern(name: str) -> bool:
    """Tells whether a listed name has a wildcard."""
    return "*" in name or "#" in name


def read_heads(sheet: Sheet, settings: Settings) -> HeadsReading:
    """Returns the heads that the sheet gives, or 1 (T4)."""
    unreadable = None
    for name in settings.heads_fields:
        if is_pattern(name) and (parts := sheet.matching(name)):
            return HeadsReading(len(parts), parts)
        for field in sheet.named(name):
            number = _first_number(field.value)
            if number is not None:
                heads = int(min(max(number, 1), LIMITS["coordinate"]))
                return HeadsReading(heads, [field], is_range=bool(_RANGE.match(field.value)))
            if field.value:
                unreadable = unreadable or field
    return HeadsReading(unreadable=unreadable)


def part_names(sheet: Sheet, settings: Settings) -> list[str]:
    """Returns what tells each part's field from the others, such as 頭部 for `頭部:HP`. Without such fields, none."""
    fields = read_heads(sheet, settings).fields
    if len(fields) < 2:
        return []
    words = [re.findall(r"[^\W_]+", field.label) for field in fields]
    shared = set(words[0]).intersection(*words)
    return [" ".join(word for word in own if word not in shared) or own[0] if own else "?" for own in words]


def has_no_hit_points(sheet: Sheet, settings: Settings) -> bool:
    """Tells whether the sheet has fields for hit points, and all of them are at 0 or less."""
    points = [_first_number(field.value) for name in settings.hp_fields for field in sheet.matching(name)]
    return bool(points) and all(each is not None and each <= 0 for each in points)


def _first_number(text: str) -> float | None:
    match = _NUMBER.search(text)
    return float(match[0].replace("−", "-")) if match else None

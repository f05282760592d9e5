"""Reads heads, movement and abilities from a character sheet (T3 to T7)."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property

from .limits import LIMITS
from .settings import METRES_PER_FOOT, Settings
from .text_parsing import normalize

# A minus or a bare point counts only at the very start: `-/26`, `4-6` and `Lv.5` hold whole, positive numbers.
_NUMBER = re.compile(
    r"((?:^-)?[0-9]+(?:\.[0-9]+)?|^\.[0-9]+)\s*(?:(m(?![a-z])|met[er]|メートル)|(ft|feet|フィート)|(マス))?"
)
_RANGE = re.compile(r"[0-9]+\s*(\+|[-~〜]\s*[0-9])")
_OPENING_BRACKETS = "([{<【〔《〈「『"
_CLOSING_BRACKETS = ")]}>】〕》〉」』"


@dataclass(frozen=True)
class Sheet:
    """The fields of a character sheet, as pairs of name and value."""

    entries: tuple[tuple[str, str | float], ...] = ()

    @cached_property
    def normalized(self) -> list[tuple[str, str]]:
        """The same pairs as text, in the form in which they are compared."""
        return [
            (normalize(name), normalize(value) if isinstance(value, str) else f"{value:f}")
            for name, value in self.entries
        ]

    def values_of(self, name: str) -> Iterator[str]:
        """Yields the value of each field that has this normalized name."""
        return (value for field, value in self.normalized if field == name)


def heads(sheet: Sheet, settings: Settings) -> int:
    """Returns the heads that the sheet gives, or 1 (T4)."""
    return _find_heads(sheet, settings)[0]


def has_range_of_heads(sheet: Sheet, settings: Settings) -> bool:
    """Tells whether the sheet gives a range such as `4-6` or `4+`, about which the GM is warned."""
    return bool(_RANGE.match(_find_heads(sheet, settings)[1]))


def movement_m(sheet: Sheet, settings: Settings) -> float | None:
    """Returns the first number outside brackets in the movement fields, in metres, or None (T5)."""
    for name in settings.move_fields:
        for value in sheet.values_of(name):
            if match := _NUMBER.search(_mask_brackets(value)):
                return _amount(match) * _metres_per_unit(match, settings)
    return None


def has_ability(sheet: Sheet, buffs: Sequence[str], abilities: Sequence[str]) -> bool:
    """Tells whether any of the normalized `abilities` occurs in a buff, or in a field's name or value (T7)."""
    if not abilities:
        return False
    texts = [*map(normalize, buffs), *(text for entry in sheet.normalized for text in entry)]
    return any(ability in text for ability in abilities for text in texts)


def _find_heads(sheet: Sheet, settings: Settings) -> tuple[int, str]:
    """Returns the heads, and the text that they were read from."""
    for name in settings.heads_fields:
        if "*" in name and (count := _count_fields(sheet, name)):
            return count, name
        for value in sheet.values_of(name):
            if match := _NUMBER.search(value):
                return max(int(_amount(match)), 1), value
    return 1, ""


def _count_fields(sheet: Sheet, pattern: str) -> int:
    # Only `*` is a wildcard, so fnmatch's other special characters are escaped.
    regex = re.compile(translate(re.sub(r"[?[]", r"[\g<0>]", pattern)))
    return sum(1 for field, _ in sheet.normalized if regex.match(field))


def _amount(match: re.Match[str]) -> float:
    return min(max(float(match[1]), 0), LIMITS["coordinate"])


def _metres_per_unit(match: re.Match[str], settings: Settings) -> float:
    _, metres, feet, cells = match.groups()
    if metres:
        return 1
    if feet:
        return METRES_PER_FOOT
    return settings.metres_per_cell if cells else settings.metres_per_unit


def _mask_brackets(text: str) -> str:
    """Replaces brackets and their contents with bars, which keep the digits on either side apart."""
    characters = []
    depth = 0
    for character in text:
        if character in _OPENING_BRACKETS:
            depth += 1
        characters.append("|" if depth else character)
        if depth and character in _CLOSING_BRACKETS:
            depth -= 1
    return "".join(characters)

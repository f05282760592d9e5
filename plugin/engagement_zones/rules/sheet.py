"""What the rules read from a character sheet (T3 to T7)."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache

from . import typed
from .limits import LIMITS
from .settings import METRES_PER_FOOT, Settings

Sheet = tuple[tuple[str, str | float], ...]

# A minus or a bare point counts only at the very start: `-/26`, `4-6` and `Lv.5` hold whole, positive numbers.
_NUMBER = re.compile(
    r"((?:^-)?[0-9]+(?:\.[0-9]+)?|^\.[0-9]+)\s*(?:(m(?![a-z])|met[er]|メートル)|(ft|feet|フィート)|(マス))?"
)
_OPENING, _CLOSING = "([{<【〔《〈「『", ")]}>】〕》〉」』"


@lru_cache(maxsize=256)
def names(setting: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(typed.fold, typed.rows(setting))))


def _values(sheet: Sheet, name: str) -> Iterator[str]:
    for field, value in sheet:
        if typed.fold(field) == name:
            yield typed.fold(value) if isinstance(value, str) else f"{value:f}"


def _amount(match: re.Match[str]) -> float:
    return min(max(float(match[1]), 0), LIMITS["coordinate"])


def _outside_brackets(text: str) -> str:
    kept, depth = [], 0
    for char in text:
        depth += char in _OPENING
        kept.append("|" if depth else char)
        depth -= depth > 0 and char in _CLOSING
    return "".join(kept)


@lru_cache(maxsize=4096)
def heads_entry(sheet: Sheet, heads_field: str) -> tuple[int, str]:
    """A token's heads, and the text that they were read from."""
    for name in names(heads_field):
        if "*" in name:
            pattern = re.sub(r"[?[]", r"[\g<0>]", name)
            if count := sum(fnmatchcase(typed.fold(field), pattern) for field, _ in sheet):
                return count, name
        for value in _values(sheet, name):
            if match := _NUMBER.search(value):
                return max(int(_amount(match)), 1), value
    return 1, ""


def has_open_heads(sheet: Sheet, heads_field: str) -> bool:
    """Whether the sheet gives a range such as `4-6` or `4+`, of which the GM should hear."""
    return bool(re.match(r"[0-9]+\s*(\+|[-~〜]\s*[0-9])", heads_entry(sheet, heads_field)[1]))


@lru_cache(maxsize=4096)
def _movement(sheet: Sheet, move_field: str) -> re.Match[str] | None:
    values = (value for name in names(move_field) for value in _values(sheet, name))
    return next(filter(None, (_NUMBER.search(_outside_brackets(value)) for value in values)), None)


def movement_m(sheet: Sheet, settings: Settings) -> float | None:
    if not (match := _movement(sheet, settings.move_field)):
        return None
    _, metres, feet, cells = match.groups()
    unit_m = 1 if metres else METRES_PER_FOOT if feet else settings.metres_per_cell if cells else None
    return _amount(match) * (unit_m or settings.metres_per_unit)


@lru_cache(maxsize=256)
def has_ability(sheet: Sheet, buffs: tuple[str, ...], setting: str) -> bool:
    if not (abilities := names(setting)):
        return False
    texts = [typed.fold(str(text)) for text in (*buffs, *(part for field in sheet for part in field))]
    return any(ability in text for ability in abilities for text in texts)

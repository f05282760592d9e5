"""Finds out whether a token has an ability, and where that is written (T7, T15)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from .limits import require_within
from .model import AbilityOverrides, Token
from .text_parsing import normalize


@dataclass(frozen=True, slots=True)
class Ability:
    """An ability that a token has. `name` is spelt as in the settings, and `field` is given for the place `sheet`."""

    name: str
    place: Literal["gm", "buff", "sheet", "palette"]
    field: str = ""


def find(token: Token, names: Sequence[str]) -> Ability | None:
    """Returns the first of these abilities that the token has. What a GM has said of one beats the sheet."""
    overrides = dict(token.abilities)
    for name in names:
        override = overrides.get(normalize(name))
        if override:
            return Ability(name, "gm")
        if override is None and (written := find_written(token, name)):
            return written
    return None


def find_written(token: Token, name: str) -> Ability | None:
    """Returns the ability if its name occurs in a field's name or text, a buff or the chat palette."""
    key = normalize(name)
    for field in token.sheet.fields:
        if key in field.name or key in field.value:
            return Ability(name, "sheet", field.label)
    if any(key in normalize(buff) for buff in token.buffs):
        return Ability(name, "buff")
    return Ability(name, "palette") if key in normalize(token.palette) else None


def overridden(token: Token, changes: Mapping[str, bool | None]) -> AbilityOverrides:
    """Returns the token's overrides with these changes. None leaves an ability to the sheet again."""
    merged = {**dict(token.abilities), **{normalize(name): has_it for name, has_it in changes.items()}}
    overrides = tuple(sorted((name, has_it) for name, has_it in merged.items() if has_it is not None))
    require_within("table_rows", len(overrides))
    return overrides


def changes_for(token: Token, names: Sequence[str], *, has_it: bool) -> dict[str, bool | None]:
    """Returns the fewest overrides with which the token has one of these abilities, or none of them."""
    written = [name for name in names if find_written(token, name)]
    changes: dict[str, bool | None] = dict.fromkeys(names)
    if not has_it:
        changes |= dict.fromkeys(written, False)
    elif not written:
        changes[names[0]] = True
    return changes

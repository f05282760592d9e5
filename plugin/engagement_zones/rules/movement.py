"""Reads how far a token can move, and in which modes, from its sheet and its chat palette (T5, T11 to T13)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .amounts import Amount, find_amounts
from .limits import LIMITS
from .model import Token
from .settings import METRES_PER_FOOT, Settings
from .sheets import Field
from .text_parsing import normalize

_REFERENCE = re.compile(r"\{([^{}]*)\}")
# As Udonarium reads a line of a chat palette: `//name=value`.
_VARIABLE = re.compile(r"^[^\S\n]*//([^={}\s]+)[^\S\n]*=(.+)$", re.MULTILINE)
_ONLY_DASHES = re.compile(r"[-−ー―—–‐][-−ー―—–‐/\s]*")
_MAX_REFERENCE_DEPTH = 20


@dataclass(frozen=True, slots=True)
class Mode:
    """One way of moving, such as 30 m with the note 飛行."""

    length_m: float
    note: str = ""


@dataclass(frozen=True, slots=True)
class MovementReading:
    """What a sheet says of a token's movement. With no `fields` it is unknown, and with no `modes` it is 0."""

    modes: Sequence[Mode] = ()  # those above 0
    fields: Sequence[Field] = ()
    # A listed field that holds no number, if no other gave the movement.
    unreadable: Field | None = None

    def length_m(self, mode: int) -> float | None:
        """Returns the movement in one mode, or in the first if the sheet no longer has that one."""
        if not self.modes:
            return 0 if self.fields else None
        return self.modes[mode if mode < len(self.modes) else 0].length_m


def read_movement(token: Token, settings: Settings) -> MovementReading:
    """Returns the movement in the first listed field, or sum of fields, that gives one."""
    reader, unread = _Reader(token, settings), []
    for entry in settings.move_fields:
        is_one_field = "+" not in entry or any(token.sheet.named(entry))
        first, *others = [entry] if is_one_field else addends(entry)
        bonuses = [field for name in others for field in list(token.sheet.named(name))[:1]]
        for field in token.sheet.named(first):
            if reading := reader.read(field, bonuses):
                return reading
            unread.append(field)
    if dashes := [field for field in unread if _ONLY_DASHES.fullmatch(field.value)]:
        return MovementReading(fields=dashes[:1])
    return MovementReading(unreadable=next((field for field in unread if field.value), None))


def addends(entry: str) -> list[str]:
    """Returns the names of the fields that an entry of `move_field` adds up."""
    return [name.strip() for name in entry.split("+")]


class _Reader:
    """Reads one token's fields, and remembers the value of each `{name}` that they refer to."""

    def __init__(self, token: Token, settings: Settings) -> None:
        self._token = token
        self._settings = settings
        self._values: dict[str, float | None] = {}

    def read(self, field: Field, bonuses: Sequence[Field]) -> MovementReading | None:
        own = self._amounts(field.value)
        added = [self._amounts(bonus.value) for bonus in bonuses]
        if not own or None in added:
            return None
        bonus_m = sum(self._length_m(amounts[0]) for amounts in added if amounts)
        # A bonus gives no mode to a creature that lacks it.
        usable = [amount for amount in own if amount.value > 0] or own[:1]
        modes = [Mode(min(self._length_m(amount) + bonus_m, LIMITS["coordinate"]), amount.note) for amount in usable]
        reading = MovementReading([mode for mode in modes if mode.length_m > 0])
        return replace(reading, fields=[field, *bonuses])

    def _length_m(self, amount: Amount) -> float:
        settings = self._settings
        metres = {"m": 1, "ft": METRES_PER_FOOT, "cells": settings.metres_per_cell, None: settings.metres_per_unit}
        return amount.value * metres[amount.unit]

    def _amounts(self, text: str, depth: int = 0) -> Sequence[Amount] | None:
        """Returns None if the text refers to something that has no value."""
        values = {name: self._value_of(name.strip(), depth + 1) for name in _REFERENCE.findall(text)}
        if None in values.values():
            return None
        return find_amounts(_REFERENCE.sub(lambda reference: f"({values[reference[1]]:f})", text))

    def _value_of(self, name: str, depth: int) -> float | None:
        if name not in self._values and depth <= _MAX_REFERENCE_DEPTH:
            # A reference that leads back to this name finds no value.
            self._values[name] = None
            amounts = self._amounts(self._definitions.get(name, ""), depth)
            self._values[name] = amounts[0].value if amounts else None
        return self._values.get(name)

    @cached_property
    def _definitions(self) -> dict[str, str]:
        """As in Udonarium, a variable of the palette comes before a field, and the first of a name counts."""
        variables = _VARIABLE.findall(normalize(self._token.palette))
        fields = [(field.name, field.value) for field in self._token.sheet.fields]
        return dict(reversed([*variables, *fields]))

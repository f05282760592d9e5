"""Turns replies and updates into JSON.

marshmallow could do this, but it would write every optional key, and take several times as long for a large panel.
"""

import json
from collections.abc import Mapping
from dataclasses import MISSING, is_dataclass
from functools import cache
from types import NoneType
from typing import Any

from .schemas import keys_of
from .types import CommandMessage

_PLAIN_TYPES = (str, int, float, NoneType)
_SEQUENCE_TYPES = (list, tuple)


def dump(value: object) -> Any:
    """Returns plain lists and dictionaries for a dataclass or a collection. A field at its default is left out."""
    if isinstance(value, _PLAIN_TYPES):
        return value
    if isinstance(value, _SEQUENCE_TYPES):
        return [item if isinstance(item, _PLAIN_TYPES) else dump(item) for item in value]
    if is_dataclass(value):
        return _dump_dataclass(value)
    if isinstance(value, Mapping):
        return {str(key): item if isinstance(item, _PLAIN_TYPES) else dump(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(value)
    raise TypeError(f"{type(value).__name__} has no form in JSON.")


def _dump_dataclass(value: object) -> dict[str, Any]:
    cls: type = type(value)
    dumped = {
        name: item if isinstance(item, _PLAIN_TYPES) else dump(item)
        for attribute, name, default in _written_keys(cls)
        if (item := getattr(value, attribute)) is not default and item != default
    }
    return {"do": value.do, **dumped} if isinstance(value, CommandMessage) else dumped


@cache
def _written_keys(cls: type) -> list[tuple[str, str, object]]:
    """Returns each field's attribute, its key, and the value at which it is left out."""
    return [(key.attribute, key.name, MISSING if key.is_required else key.default) for key in keys_of(cls)]


def to_text(data: object) -> str:
    """Writes plain data as JSON without spaces."""
    return json.dumps(data, separators=(",", ":"))

"""Turns replies and updates into JSON.

marshmallow could do this, but it would write every optional key, and take several times as long for a large panel.
"""

import json
from collections.abc import Mapping
from types import NoneType
from typing import Any

from .schemas import keys_of
from .types import CommandMessage

_PLAIN_TYPES = (str, int, float, NoneType)


def dump(value: object) -> Any:
    """Returns plain lists and dictionaries for a dataclass or a collection. A field at its default is left out."""
    if isinstance(value, _PLAIN_TYPES):
        return value
    if isinstance(value, list | tuple):
        return [item if isinstance(item, _PLAIN_TYPES) else dump(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Mapping):
        return {str(key): dump(item) for key, item in value.items()}
    dumped: dict[str, Any] = {"do": value.do} if isinstance(value, CommandMessage) else {}
    cls: type = type(value)
    for key in keys_of(cls):
        item = getattr(value, key.attribute)
        if key.is_required or (item is not key.default and item != key.default):
            dumped[key.name] = item if isinstance(item, _PLAIN_TYPES) else dump(item)
    return dumped


def to_text(data: object) -> str:
    """Writes plain data as JSON without spaces."""
    return json.dumps(data, separators=(",", ":"))

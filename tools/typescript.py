"""Writes Python type hints as TypeScript types."""

import dataclasses
import inspect
import json
from collections.abc import Mapping, Sequence
from enum import Enum
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from engagement_zones.protocol.schemas import Key, keys_of, union_members
from engagement_zones.protocol.types import ReadWith
from engagement_zones.rules.geometry import Point

_SIMPLE_TYPES: Mapping[object, str] = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    object: "unknown",
    NoneType: "null",
    Point: "Point",
}


class TypeScript:
    """Converts hints, and remembers the dataclasses that they mention so that each gets an interface."""

    def __init__(self) -> None:
        self._classes: list[type] = []

    def type_of(self, hint: Any) -> str:
        """Returns the TypeScript for a hint."""
        names = (name for member in union_members(hint) for name in self._alternatives(member))
        return " | ".join(dict.fromkeys(names))

    def key_of(self, key: Key, *, is_reply: bool) -> str:
        """Returns one line of an interface. In a reply, an optional key is left out and never null."""
        hint = self.type_of(key.hint)
        if is_reply and key.default is None:
            hint = hint.removesuffix(" | null")
        return f"{key.name}{'' if key.is_required else '?'}: {hint}"

    def interfaces(self, *, is_reply: bool) -> list[str]:
        """Returns an interface for each mentioned dataclass. The sidecar sends those with `is_reply`."""
        lines = []
        # The list grows while it is read, as interfaces mention further classes.
        for cls in self._classes:
            keys = [f"  {self.key_of(key, is_reply=is_reply)};" for key in keys_of(cls)]
            lines.append("")
            if summary := description(cls):
                lines.append(f"/** {summary} */")
            if keys:
                lines += [f"export interface {cls.__name__} {{", *keys, "}"]
            else:
                lines.append(f"export type {cls.__name__} = Record<never, never>;")
        return lines

    def _alternatives(self, hint: Any) -> list[str]:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            if isinstance(arguments[-1], ReadWith) and arguments[-1].typescript:
                return [arguments[-1].typescript]
            return [self.type_of(arguments[0])]
        if hint in _SIMPLE_TYPES:
            return [_SIMPLE_TYPES[hint]]
        if origin is Literal:
            return [json.dumps(argument) for argument in arguments]
        if origin in (tuple, frozenset, Sequence):
            item = self.type_of(arguments[0])
            return [f"({item})[]" if " | " in item else f"{item}[]"]
        if origin is Mapping:
            return [f"Record<string, {self.type_of(arguments[1])}>"]
        if hasattr(hint, "__supertype__"):
            return [self.type_of(hint.__supertype__)]
        if issubclass(hint, Enum):
            return [json.dumps(member.value) for member in hint]
        assert dataclasses.is_dataclass(hint) and isinstance(hint, type), hint
        if hint not in self._classes:
            self._classes.append(hint)
        return [hint.__name__]


def description(cls: type) -> str:
    """Returns a dataclass's own docstring on one line. `dataclass` makes one up for a class that has none."""
    text = " ".join((inspect.getdoc(cls) or "").split())
    return "" if text.startswith(f"{cls.__name__}(") else text

"""The kinds of value that messages are made of. Each says what it is in TypeScript, for the generated types."""

import math
from collections.abc import Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from ..rules import typed
from ..rules.limits import LIMITS, require_within
from ..rules.refusal import Refusal


class Kind(fields.Field[Any]):
    script_type = "unknown"

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return self.read(value)

    def read(self, value: Any) -> Any:
        raise NotImplementedError


class Flag(Kind):
    script_type = "boolean"

    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Not true or false.")
        return value


class Number(Kind):
    script_type = "number"

    def read(self, value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValidationError("Not a number.")
        if isinstance(value, float) and not math.isfinite(value):
            raise ValidationError("Not a finite number.")
        return value


class Figure(Number):
    """A coordinate, a length or a count."""

    def read(self, value: Any) -> float:
        number = super().read(value)
        require_within("coordinate", abs(number))
        return number


class Whole(Number):
    def read(self, value: Any) -> int:
        if (number := super().read(value)) != int(number) or not 0 <= number < 2**53:
            raise ValidationError("Not a whole number from 0 up.")
        return int(number)


class Count(Whole):
    """A number that the rules count on from, so it must start well below what can be stored."""

    def read(self, value: Any) -> int:
        require_within("coordinate", number := super().read(value))
        return number


class Override(Figure):
    """A figure as the GM types it. Blank is none."""

    script_type = "number | string"

    def __init__(self, least: int, unit: str = "") -> None:
        super().__init__(allow_none=True)
        self.least, self.unit = least, unit

    def read(self, value: Any) -> Any:
        if isinstance(value, str) and not value.strip():
            return None
        number = typed.number(value, self.unit) if isinstance(value, str) else super().read(value)
        if number is None or number < self.least:
            raise Refusal("bad_command", "number", field=self.name, value=str(value)[:50], least=self.least)
        number = super().read(number)
        return number if self.unit else int(number)


class Text(Kind):
    script_type = "string"
    limit = "text_length"

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Not text.")
        require_within(self.limit, len(value))
        return value


class Name(Text):
    limit = "name_length"


class Party(Name):
    def read(self, value: Any) -> str:
        return super().read(value).strip()


class Blob(Text):
    limit = "message_bytes"


class Id(Name):
    def read(self, value: Any) -> str:
        if value == "":
            raise ValidationError("An id cannot be empty.")
        return super().read(value)


class Point(Figure):
    script_type = "Point"

    def read(self, value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise ValidationError("Not a position of the form [x, y].")
        return super().read(value[0]), super().read(value[1])


class Many(fields.List[Any]):
    """A list that is read as a tuple, and whose length is checked before its items are."""

    def __init__(self, inner: fields.Field[Any], limit: str | None = "tokens", **kwargs: Any) -> None:
        super().__init__(inner, **kwargs)
        self.limit = limit

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        if not isinstance(value, list | tuple):
            raise ValidationError("Not a list.")
        if self.limit:
            require_within(self.limit, len(value))
        return tuple(super()._deserialize(value, attr, data, **kwargs))


class Audience(Id):
    script_type = 'string[] | "all"'

    def read(self, value: Any) -> Any:
        if value == "all":
            return value
        if not isinstance(value, list):
            raise ValidationError('Neither a list of users nor "all".')
        require_within("users", len(value))
        return frozenset(map(super().read, value))


class Sheet(Name):
    script_type = "Record<string, string | number>"

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict):
            raise ValidationError("Not an object of field names and values.")
        require_within("sheet_fields", len(value))
        return tuple((Name.read(self, name), self._entry(name, entry)) for name, entry in value.items())

    def _entry(self, name: str, entry: Any) -> str | float:
        if isinstance(entry, str):
            require_within("text_length", len(entry))
            return entry
        if isinstance(entry, bool) or not isinstance(entry, int | float) or not abs(entry) < 1e300:
            raise ValidationError(f"The value of {name!r} is neither text nor a finite number.")
        return entry


def one_of(*choices: str, **kwargs: Any) -> Name:
    return Name(validate=validate.OneOf(choices), **kwargs)


def length(**kwargs: Any) -> Figure:
    return Figure(validate=validate.Range(min=0), **kwargs)


def extent(**kwargs: Any) -> Figure:
    return Figure(validate=validate.Range(min=0, min_inclusive=False), **kwargs)


def shape(doc: str = "", /, **keys: fields.Field[Any]) -> Schema:
    schema = Schema.from_dict(dict(keys))
    schema.__doc__ = doc
    return schema()


def load(schema: Schema, message: object) -> dict[str, Any]:
    """The message as the schema reads it, or a refusal that names the field at fault."""
    try:
        loaded: dict[str, Any] = schema.load(message)  # type: ignore[arg-type]
    except ValidationError as error:
        field, cause = first_fault(error)
        raise Refusal("bad_command", "field", field=field, cause=cause) from None
    return loaded


def load_field(schema: Schema, key: str, value: object) -> Any:
    """As `load`, for one key, at a tenth of the cost."""
    try:
        return schema.fields[key].deserialize(value)
    except ValidationError as error:
        raise Refusal("bad_command", "field", field=key, cause=first_fault(error)[1]) from None


def first_fault(error: ValidationError) -> tuple[str, str]:
    path: list[str] = []
    found: Any = error.messages
    while isinstance(found, dict):
        key, found = next(iter(found.items()))
        path += [] if key == "_schema" else [str(key)[: LIMITS["name_length"]]]
    return ".".join(path) or "message", str(found[0])

"""Builds the marshmallow fields that messages and stored data are read with.

Each function configures one of marshmallow's own fields in two ways. It accepts only the matching JSON type, where
marshmallow would convert "2" to 2. And its error messages are keys in the catalogues, so that they can be translated.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from marshmallow import ValidationError, fields, validate

from ..rules.errors import ErrorCode, Refusal
from ..rules.geometry import Point
from ..rules.limits import require_within
from ..rules.pausing import pause, pausing
from ..rules.phrases import phrase, quote
from ..rules.sheets import Sheet
from ..rules.text_parsing import Unit, parse_number

Field = fields.Field[Any]

# Larger integers lose digits in JavaScript.
_MAX_SAFE_INTEGER = 2**53 - 1
_MAX_SHEET_NUMBER = 1e300


class AnyOf(fields.Field[Any]):
    """Reads a value with the first of several fields that accepts it, and reports one error for the whole value."""

    def __init__(self, alternatives: Sequence[Field], invalid: str = "invalid-value", **options: Any) -> None:
        super().__init__(error_messages=messages(invalid), **options)
        self._alternatives = alternatives

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        for alternative in self._alternatives:
            try:
                return alternative.deserialize(value)
            except ValidationError:
                continue
        raise self.make_error("invalid")

    def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> Any:
        return sorted(value) if isinstance(value, frozenset) else value


class _List(fields.List[Any]):
    """Stops at the first wrong item. marshmallow would go on, and keep an error for each."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return [_read_item(self.inner, item, index) for index, item in enumerate(value)]


class _Dict(fields.Dict):
    """Stops at the first wrong key or value."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return {
            _read_item(self.key_field, key, key, "key"): _read_item(self.value_field, item, key, "value")
            for key, item in value.items()
        }


def _read_item(field: Field | None, value: object, *path: object) -> Any:
    pause()
    try:
        return field.deserialize(value) if field else value
    except ValidationError as error:
        found: Any = error.messages
        for key in reversed(path):
            found = {key: found}
        raise ValidationError(found) from None


def messages(invalid: str) -> dict[str, Any]:
    """Returns the `error_messages` of a field. `invalid` is the key for a value of the wrong type."""
    return {"required": "invalid-missing", "null": "invalid-null", "invalid": invalid}


def boolean(**options: Any) -> Field:
    """True or false."""
    return fields.Boolean(**_strict_options((bool,), "invalid-boolean"), **options)


def number(**options: Any) -> Field:
    """Any finite number."""
    return fields.Float(**_strict_options((int, float), "invalid-number"), **options)


def bounded_number(*validators: Callable[[float], object], **options: Any) -> Field:
    """A number within the limit on coordinates and lengths."""
    return number(validate=[_require_bounded, *validators], **options)


def length(**options: Any) -> Field:
    """A bounded number from 0 up."""
    return bounded_number(validate.Range(min=0, error="invalid-negative"), **options)


def positive_length(**options: Any) -> Field:
    """A bounded number above 0."""
    return bounded_number(validate.Range(min=0, min_inclusive=False, error="invalid-not_positive"), **options)


def whole_number(*validators: Callable[[float], object], **options: Any) -> Field:
    """A whole number from 0 up. 2.0 counts as one, since JSON does not tell it from 2."""

    def require_whole(value: Any) -> Any:
        if value is None:
            return None
        if type(value) not in (int, float) or not 0 <= value <= _MAX_SAFE_INTEGER or value % 1:
            raise ValidationError("invalid-whole_number")
        return value

    error_messages = messages("invalid-whole_number")
    return fields.Integer(pre_load=require_whole, validate=validators, error_messages=error_messages, **options)


def counter(**options: Any) -> Field:
    """A whole number that the rules will increase, so it must start far below the largest that can be stored."""
    return whole_number(_require_bounded, **options)


def positive_count(**options: Any) -> Field:
    """A whole number from 1 up."""
    return whole_number(validate.Range(min=1, error="invalid-not_positive"), **options)


def number_or_text(key: str, minimum: int, unit: Unit, **options: Any) -> Field:
    """A number that may arrive as a GM typed it. Blank text is read as null."""

    def parse(value: Any) -> Any:
        if value is None or (isinstance(value, str) and not value.strip()):
            return None
        parsed = parse_number(value, unit) if isinstance(value, str) else number().deserialize(value)
        if parsed is None:
            raise Refusal(ErrorCode.BAD_COMMAND, "number", field=key, value=quote(value), minimum=minimum)
        if parsed < minimum:
            raise Refusal(ErrorCode.BAD_COMMAND, "too_small", field=key, value=quote(value), minimum=minimum)
        _require_bounded(parsed)
        # A program's fraction is rounded down like a sheet's (T4). A typed one is a slip.
        if unit == "heads" and isinstance(value, str) and not parsed.is_integer():
            raise Refusal(ErrorCode.BAD_COMMAND, "not_whole", field=key, value=quote(value))
        return parsed

    return fields.Float(pre_load=parse, error_messages=messages("invalid-number"), **options)


def text(limit: str | None = None, *validators: Callable[[str], object], **options: Any) -> Field:
    """Text that is no longer than the named limit."""
    checks = [_max_length(limit), *validators] if limit else validators
    return fields.String(validate=checks, **_strict_options((str,), "invalid-text"), **options)


def name(**options: Any) -> Field:
    """Short text."""
    return text("name_length", **options)


def identifier(**options: Any) -> Field:
    """Short text that is not empty."""
    return text("name_length", validate.Length(min=1, error="invalid-empty"), **options)


def secret(**options: Any) -> Field:
    """A random id that is long enough not to be guessed."""
    return text("name_length", validate.Regexp(r"[\w-]{16,128}\Z", re.ASCII, error="invalid-secret"), **options)


def choice(choices: Sequence[str], **options: Any) -> Field:
    """One of a few fixed words."""

    def require_choice(value: str) -> None:
        if value not in choices:
            raise ValidationError([phrase("invalid-choice", choices=choices)])

    return text("name_length", require_choice, **options)


def list_of(
    item: Field, limit: str | None = None, container: Callable[[Iterable[Any]], Any] = tuple, **options: Any
) -> Field:
    """A list, read into `container`. Its length is checked before its items, so a huge list costs nothing."""
    settings = _strict_options((list, tuple), "invalid-list", limit)
    return _List(item, post_load=container, **settings, **options)


def tuple_of(items: Sequence[Field], **options: Any) -> Field:
    """A list with one value for each of `items`."""
    return fields.Tuple(items, **_strict_options((list, tuple), "invalid-list"), **options)


def mapping(keys: Field, values: Field | None, limit: str | None = None, **options: Any) -> Field:
    """An object with any keys. With no field for its values, they are passed on unread."""
    return _Dict(keys=keys, values=values, **_strict_options((dict,), "invalid-object", limit), **options)


def any_object(**options: Any) -> Field:
    """An object that is not checked further."""
    return mapping(text(), None, **options)


def position(**options: Any) -> Field:
    """A point on the table, as [x, y] in cells."""

    def read(point: Any) -> Point | None:
        if point is None:
            return None
        if not _is_point(point):
            raise ValidationError("invalid-position")
        _require_bounded(max(map(abs, point)))
        return float(point[0]), float(point[1])

    return fields.Raw(post_load=read, error_messages=messages("invalid-position"), **options)


def polyline(**options: Any) -> Field:
    """Two or more points. A map has thousands, which a field for each number would take a second to read."""

    def read(points: Sequence[Any] | None) -> tuple[Point, ...] | None:
        if points is None:
            return None
        if len(points) < 2 or not all(map(_is_point, pausing(points))):
            raise ValidationError("invalid-polyline")
        _require_bounded(max(abs(value) for point in pausing(points) for value in point))
        return tuple((float(x), float(y)) for x, y in points)

    return fields.Raw(post_load=read, **_strict_options((list, tuple), "invalid-polyline"), **options)


def _is_point(value: Any) -> bool:
    is_pair = type(value) in (list, tuple) and len(value) == 2
    return is_pair and all(type(each) is int or (type(each) is float and math.isfinite(each)) for each in value)


def users(**options: Any) -> Field:
    """A list of users, read into a set."""
    return list_of(identifier(), "users", frozenset, **options)


def hidden_from(**options: Any) -> Field:
    """A list of users, or "all"."""
    return AnyOf([users(), choice(["all"])], "invalid-hidden_from", **options)


def sheet_value(**options: Any) -> Field:
    """The value of one field on a character sheet."""
    in_range = validate.Range(-_MAX_SHEET_NUMBER, _MAX_SHEET_NUMBER, min_inclusive=False, max_inclusive=False)
    return AnyOf([text("text_length"), number(validate=in_range)], **options)


def sheet(**options: Any) -> Field:
    """A character sheet, as an object of field names and values."""
    entries = mapping(name(), sheet_value(), "sheet_fields", post_load=lambda read: Sheet(tuple(read.items())))
    return AnyOf([entries], "invalid-sheet", **options)


def _strict_options(json_types: tuple[type, ...], invalid: str, limit: str | None = None) -> dict[str, Any]:
    """Returns the options that make a field refuse other JSON types, and collections larger than `limit`."""

    def require_type(value: Any) -> Any:
        # marshmallow has already refused null if the field does not allow it.
        if value is None:
            return None
        # Not `isinstance`, for which True is a number.
        if type(value) not in json_types:
            raise ValidationError(invalid)
        if limit:
            require_within(limit, len(value))
        return value

    return {"pre_load": require_type, "error_messages": messages(invalid) | {"special": invalid, "too_large": invalid}}


def _max_length(limit: str) -> Callable[[str], None]:
    return lambda value: require_within(limit, len(value))


def _require_bounded(value: float) -> None:
    require_within("coordinate", abs(value))

"""Derives a marshmallow schema from a dataclass, and reads messages with it.

A field with a default may be left out. `field(metadata={"data_key": ...})` gives a key that differs from its name.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema, ValidationError, post_load
from marshmallow.fields import Nested, Raw

from ..rules.errors import ErrorCode, Refusal
from ..rules.limits import LIMITS
from ..rules.model import TokenId, UserId, ZoneId
from ..rules.phrases import Phrase, phrase
from . import fields
from .types import MaxItems, ReadWith, Unset

T = TypeVar("T")

_DEFAULT_LIMIT: dict[str, Any] = {"limit": "list_items"}
_FIELD_BUILDERS: Mapping[object, Any] = {
    bool: fields.boolean,
    int: fields.whole_number,
    float: fields.number,
    str: fields.text,
    object: lambda **options: Raw(error_messages=fields.messages("invalid-value"), **options),
    TokenId: fields.identifier,
    UserId: fields.identifier,
    ZoneId: fields.whole_number,
}


class BaseSchema(Schema):
    """A schema whose own errors are keys in the catalogues, like those of its fields."""

    error_messages: ClassVar = {"unknown": "invalid-unknown_key", "type": "invalid-object"}  # type: ignore[misc]

    def load(self, data: Any, **options: Any) -> Any:
        """Reports one unknown key at most. marshmallow would keep an error for each."""
        if isinstance(data, dict) and len(data) > len(self.load_fields):
            known = {field.data_key or name for name, field in self.load_fields.items()}
            known.add(next(key for key in data if key not in known))
            data = {key: value for key, value in data.items() if key in known}
        return super().load(data, **options)


@dataclasses.dataclass(frozen=True)
class Key:
    """One field of a dataclass, as it appears in JSON."""

    attribute: str
    name: str
    hint: Any
    is_required: bool
    default: object


@cache
def keys_of(cls: type) -> list[Key]:
    """Returns the keys of a dataclass, in the order of its fields."""
    hints = get_type_hints(cls, include_extras=True)
    keys = []
    for spec in dataclasses.fields(cls):
        default = spec.default if spec.default_factory is dataclasses.MISSING else spec.default_factory()
        # A field that the constructor does not take says what kind of object this is, so it is always written.
        is_required = default is dataclasses.MISSING or not spec.init
        keys.append(Key(spec.name, spec.metadata.get("data_key", spec.name), hints[spec.name], is_required, default))
    return keys


def load(cls: type[T], message: object) -> T:
    """Reads JSON into the dataclass, or raises a refusal that names the first key that is wrong."""
    schema = schema_for(cls)  # type: ignore[arg-type]
    try:
        loaded: T = schema.load(message)  # type: ignore[arg-type]
    except ValidationError as error:
        raise bad_field(*first_error(error)) from None
    return loaded


def load_part(cls: type[T], message: Mapping[str, object]) -> tuple[T, dict[str, object]]:
    """Reads only the keys that the dataclass has. Also returns the other keys."""
    names = {key.name for key in keys_of(cls)}  # type: ignore[arg-type]
    part = {name: value for name, value in message.items() if name in names}
    return load(cls, part), {name: value for name, value in message.items() if name not in names}


def bad_field(field: str, cause: Phrase) -> Refusal:
    """Returns the refusal for one key of a message."""
    return Refusal(ErrorCode.BAD_COMMAND, field=field[: LIMITS["name_length"]], cause=cause)


def first_error(error: ValidationError) -> tuple[str, Phrase]:
    """Returns the path to the first value that is wrong, such as `tokens.1.size`, and the cause."""
    path = []
    found: object = error.messages
    while isinstance(found, dict | list):
        if isinstance(found, list):
            found = found[0]
            continue
        key, found = next(iter(found.items()))
        if key != "_schema":
            path.append(str(key))
    if not isinstance(found, Phrase):
        # Any other text is one of marshmallow's own messages, which are only in English.
        found = phrase(found if isinstance(found, str) and found.startswith("invalid-") else "invalid-value")
    return ".".join(path) or "message", found


@cache
def schema_for(cls: type) -> Schema:
    """Returns the schema that loads instances of a dataclass."""
    arguments = {spec.name for spec in dataclasses.fields(cls) if spec.init}

    class DataclassSchema(BaseSchema):
        @post_load
        def build(self, values: Mapping[str, object], **kwargs: object) -> object:
            return cls(**{name: value for name, value in values.items() if name in arguments})

    declared = {
        key.attribute: _field_for(key.hint, data_key=key.name, required=key.is_required) for key in keys_of(cls)
    }
    return DataclassSchema.from_dict(declared, name=f"{cls.__name__}Schema")()


def union_members(hint: Any) -> tuple[Any, ...]:
    """Returns the types in a union, or the one type of any other hint. `Unset` is never sent, so it is left out."""
    members = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    return tuple(member for member in members if member is not Unset)


def _field_for(hint: Any, **options: Any) -> fields.Field:
    members = union_members(hint)
    if NoneType in members or object in members:
        options["allow_none"] = True
    members = tuple(member for member in members if member is not NoneType)
    if len(members) > 1:
        return fields.AnyOf([_field_for(member) for member in members], **options)
    return _field_for_one_type(members[0], **options)


def _field_for_one_type(hint: Any, **options: Any) -> fields.Field:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        match arguments[-1]:
            case ReadWith(build):
                return build(**options)
            case MaxItems(limit):
                return _field_for(arguments[0], limit=limit, **options)
    if origin is Literal:
        return fields.choice(arguments, **options)
    if origin is tuple and arguments[-1] is not Ellipsis:
        return fields.tuple_of([_field_for(argument) for argument in arguments], **options)
    if origin in (tuple, Sequence):
        return fields.list_of(_field_for(arguments[0]), **_DEFAULT_LIMIT | options)
    if origin in (dict, Mapping):
        return fields.mapping(_field_for(arguments[0]), _field_for(arguments[1]), **_DEFAULT_LIMIT | options)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        # A function, because a dataclass may contain itself.
        return Nested(lambda: schema_for(hint), error_messages=fields.messages("invalid-object"), **options)
    field: fields.Field = _FIELD_BUILDERS[hint](**options)
    return field

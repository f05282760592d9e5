"""The stored form of the things on a table, which rooms and saves share.

Each dictionary below lists the stored keys of one class. The keys are part of the format and never change. Where a
class calls its field something else, or when a field is renamed, `attribute=` connects the two.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from marshmallow import ValidationError, post_dump, post_load, validate
from marshmallow.fields import Integer, Nested

from ..protocol import fields
from ..protocol.schemas import BaseSchema
from ..rules import model
from ..rules.geometry import Path
from ..rules.settings import Settings
from ..rules.sheets import Sheet
from ..rules.table import Table
from ..rules.undo import Step

# The rules may lay a picture out beyond the limit on positions that come in, but never this far.
_MAX_COORDINATE = 1e15


def object_field(
    build: Callable[..., object], keys: Mapping[str, fields.Field], omit_if_empty: Sequence[str] = (), **options: Any
) -> fields.Field:
    """Returns the field for an object with these keys. It is read by passing its values to `build`."""

    class ObjectSchema(BaseSchema):
        @post_load
        def to_object(self, values: Mapping[str, object], **kwargs: object) -> object:
            try:
                return build(**values)
            except TypeError:
                raise ValidationError("invalid-missing") from None

        @post_dump
        def omit_empty(self, data: Mapping[str, object], **kwargs: object) -> object:
            return {key: value for key, value in data.items() if value or key not in omit_if_empty}

    return Nested(ObjectSchema.from_dict(dict(keys)), error_messages=fields.messages("invalid-object"), **options)


def converted(stored: fields.Field, load: Callable[[Any], object], dump: Callable[[Any], object]) -> fields.Field:
    """Returns a field whose value passes through `load` after it is read, and through `dump` to be written."""

    class ConvertedField(fields.Field):
        def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> object:
            return load(stored.deserialize(value))

        def _serialize(self, value: Any, attr: str | None, obj: Any, **kwargs: Any) -> object:
            return dump(value)

    return ConvertedField(attribute=stored.attribute, required=stored.required, allow_none=stored.allow_none)


def set_of(item: fields.Field, **options: Any) -> fields.Field:
    """Returns the field for a set. It is written sorted, so that equal states give equal text."""
    return converted(fields.list_of(item, **options), frozenset, sorted)


def point(**options: Any) -> fields.Field:
    """Returns the field for a pair of numbers."""
    coordinate = validate.Range(-_MAX_COORDINATE, _MAX_COORDINATE, error="invalid-too_large")
    return fields.tuple_of([fields.number(validate=coordinate), fields.number(validate=coordinate)], **options)


def _load_settings(values: Mapping[str, Any]) -> Settings:
    """Only the JSON types are checked here. A value that the rules refuse is kept, and is not damage."""
    for key, value in values.items():
        if isinstance(value, dict | list) or (isinstance(value, float) and not math.isfinite(value)):
            raise ValidationError({key: "invalid-value"})
    return Settings.from_stored(values)


# Settings are stored under their public keys, which never change.
SETTINGS = converted(
    fields.mapping(fields.text(), None, required=True),
    _load_settings,
    lambda settings: settings.stored,
)

USER = object_field(model.User, {"role": fields.choice(model.ROLES), "online": fields.boolean(), "name": fields.name()})

_TOKEN_KEYS = {
    "id": fields.identifier(),
    "at": point(),
    "name": fields.name(),
    "size": fields.length(),
    "elevation": fields.bounded_number(),
    "sheet": converted(
        fields.list_of(fields.tuple_of([fields.name(), fields.sheet_value()]), "sheet_fields"),
        Sheet,
        lambda sheet: sheet.entries,
    ),
    "buffs": fields.list_of(fields.name(), "sheet_fields"),
    "palette": fields.text("text_length"),
    "placed_by": fields.name(),
    "npc": fields.boolean(),
    "party": fields.name(),
    "owner": fields.identifier(allow_none=True),
    "co_owners": set_of(fields.identifier(), limit="list_items"),
    "hidden_from": fields.hidden_from(),
    "heads": fields.positive_count(allow_none=True),
    "movement_m": fields.length(allow_none=True),
    "abilities": fields.list_of(fields.tuple_of([fields.text(), fields.boolean()]), "table_rows"),
    "needs_side": fields.boolean(),
    "suffix": fields.whole_number(),
    "zone": fields.positive_count(allow_none=True),
    "states": set_of(fields.choice(model.STATES), limit="list_items"),
    "out_of_play": fields.boolean(),
    "link": object_field(
        model.Link, {"carrier": fields.identifier(), "kind": fields.choice(["hold", "ride"])}, allow_none=True
    ),
    "notice": object_field(
        model.Notice,
        {
            "zones": set_of(fields.whole_number(), limit="list_items"),
            "round": fields.whole_number(),
            "ripe": fields.boolean(),
        },
        allow_none=True,
    ),
    "mode": fields.whole_number(),
    "last_move": object_field(
        model.LastMove,
        {"round": fields.whole_number(), "kind": fields.text(allow_none=True), "walked_m": fields.number()},
        allow_none=True,
    ),
}
_OPTIONAL_TOKEN_KEYS = [
    "elevation",
    "co_owners",
    "palette",
    "placed_by",
    "abilities",
    "needs_side",
    "mode",
    "last_move",
]
TOKEN = object_field(model.Token, _TOKEN_KEYS, omit_if_empty=_OPTIONAL_TOKEN_KEYS)

_ZONE_KEYS = {
    "id": fields.positive_count(),
    "centre": point(),
    "square": fields.boolean(),
    "capacity": fields.positive_count(allow_none=True),
    "forming": fields.boolean(),
    "untidy": fields.boolean(attribute="needs_layout"),
}
ZONE = object_field(model.Zone, _ZONE_KEYS)

_TURNS_KEYS = {
    "round": fields.whole_number(),
    "token": fields.identifier(allow_none=True),
    "order": fields.list_of(fields.identifier(), "list_items"),
    "acted": set_of(fields.identifier(), limit="list_items"),
    "side": fields.text(),
    "sides": fields.list_of(fields.text(), "list_items"),
}


def _turns_field(**options: Any) -> fields.Field:
    """Without the key `acted`, those before the current token have acted. It is written only where that is wrong."""
    stored = object_field(dict, _TURNS_KEYS, omit_if_empty=["side", "sides"], **options)

    def implied_acted(turns: model.Turns) -> frozenset[model.TokenId]:
        return frozenset(turns.order[: turns.order.index(turns.token)] if turns.token in turns.order else ())

    def load(values: Mapping[str, Any]) -> model.Turns:
        turns = model.Turns(**values)
        return turns if "acted" in values else replace(turns, acted=implied_acted(turns))

    def dump_turns(turns: model.Turns | None) -> object:
        data = dump(stored, turns)
        if turns and turns.acted == implied_acted(turns):
            del data["acted"]
        return data

    return converted(stored, load, dump_turns)


TURNS = _turns_field(required=True)

_PATH_KEYS = {
    "points": fields.list_of(point(), validate=validate.Length(min=1, error="invalid-empty")),
    "metres_per_cell": fields.number(),
}
_ROUTE_KEYS = {
    "mover": fields.identifier(),
    "kind": fields.text(),
    "path": object_field(Path, _PATH_KEYS),
    "status": fields.choice(get_args(model.MoveStatus)),
    "shut": fields.whole_number(allow_none=True, attribute="shut_zone"),
    "stop": object_field(model.Stop, {"along_m": fields.number(), "zone": fields.whole_number()}, allow_none=True),
}
_OFFER_KEYS = {
    "token": fields.identifier(),
    "standing": fields.choice(get_args(model.Standing)),
    "stretches": fields.list_of(point()),
    "answerer": fields.name(),
}
_ANSWER_KEYS = {
    "offers": fields.list_of(object_field(model.Offer, _OFFER_KEYS)),
    "along_m": fields.number(),
    "taker": fields.identifier(allow_none=True, attribute="zone_member"),
}
_WAIT_KEYS = {
    "route": object_field(model.Route, _ROUTE_KEYS),
    "deadline": fields.number(),
    "zone": fields.whole_number(allow_none=True),
    "offers": fields.list_of(object_field(model.Offer, _OFFER_KEYS)),
    "answers": fields.list_of(object_field(model.Answer, _ANSWER_KEYS)),
    "seconds": fields.length(),
    "guest": fields.identifier(),
    "passed": fields.list_of(fields.identifier()),
}
WAIT = object_field(
    model.Wait, _WAIT_KEYS, omit_if_empty=["seconds", "guest", "passed"], allow_none=True, required=True
)

_STEP_KEYS = {
    "number": fields.whole_number(),
    "command": fields.identifier(),
    "token": fields.identifier(allow_none=True),
    "tokens": fields.mapping(fields.identifier(), object_field(dict, _TOKEN_KEYS)),
    # JSON's keys are text, which marshmallow's own Integer converts.
    "zones": fields.mapping(Integer(), object_field(dict, _ZONE_KEYS)),
    "zones_opened": fields.list_of(fields.whole_number()),
    "zones_closed": fields.list_of(ZONE),
    "turns": _turns_field(allow_none=True),
    "waiting": fields.boolean(),
    "settings": fields.mapping(fields.text(), None),
    "sender": fields.identifier(),
    "answered": fields.boolean(attribute="was_answered"),
}
STEP = object_field(Step, _STEP_KEYS, omit_if_empty=["settings", "sender", "answered"])

_AMBUSH_KEYS = {
    "token": fields.identifier(),
    "hidden": fields.list_of(fields.identifier()),
    "round": fields.whole_number(),
}
_DISMISSED_KEY = {"dismissed": fields.boolean(attribute="is_dismissed")}
_MOVE_AMBUSH_KEYS = {
    **_AMBUSH_KEYS,
    "path": fields.list_of(point()),
    "kind": fields.text(),
    "sender": fields.identifier(allow_none=True),
    "after_step": fields.whole_number(),
}
_SHOT_AMBUSH_KEYS = {**_AMBUSH_KEYS, "target": fields.identifier(), "ends": fields.tuple_of([point(), point()])}
MOVE_AMBUSH = object_field(model.MoveAmbush, _MOVE_AMBUSH_KEYS | _DISMISSED_KEY)
SHOT_AMBUSH = object_field(model.ShotAmbush, _SHOT_AMBUSH_KEYS | _DISMISSED_KEY)

_HIT_KEYS = {"token": fields.identifier(), "parts": fields.list_of(fields.whole_number())}
_AREA_REPORT_KEYS = {
    "token": fields.identifier(),
    "centre": point(),
    "radius_m": fields.length(),
    "hits": fields.list_of(object_field(model.Hit, _HIT_KEYS)),
    "heads": fields.whole_number(),
    "hidden": fields.list_of(fields.identifier()),
}
_FAILURE_KEYS = {
    "tokens": fields.list_of(fields.identifier()),
    "reason": fields.choice(get_args(model.FailureReason)),
    "answerer": fields.name(),
}
_INTERRUPT_REPORT_KEYS = {
    "token": fields.identifier(),
    "failures": fields.list_of(object_field(model.FailedInterrupt, _FAILURE_KEYS)),
}
AREA_REPORT = object_field(model.AreaReport, _AREA_REPORT_KEYS)
INTERRUPT_REPORT = object_field(model.InterruptReport, _INTERRUPT_REPORT_KEYS)

OWNER_NAMES = fields.mapping(fields.identifier(), fields.name(), "list_items")


def dump(field: fields.Field, value: object) -> Any:
    """Returns the plain data that `field` stores for a value."""
    return field.serialize("value", {"value": value})


def with_lasting_notices(table: Table) -> Table:
    """Gives round 0 to each notice that is ripe for good (R6). Format 1 may mark one only by `ripe`."""
    for token in table.tokens.values():
        if token.notice and token.notice.ripe and token.notice.round >= max(table.turns.round, 1):
            table = table.edit(token, notice=replace(token.notice, round=0))
    return table


def require_consistent(table: Table) -> None:
    """Raises ValidationError if the table refers to something that it lacks, since the rules do not check that."""
    if any(token.zone or token.link for token in table.removed_tokens.values()):
        raise ValidationError({"shelf": "invalid-reference"})
    if table.wait and table.wait.route.mover not in table.tokens:
        raise ValidationError({"wait": "invalid-reference"})
    for token in table.tokens.values():
        if token.zone is not None and token.zone not in table.zones:
            raise ValidationError({"tokens": "invalid-reference"})
        carried = {token.id}
        while token.link:
            if token.link.carrier in carried or token.link.carrier not in table.tokens:
                raise ValidationError({"tokens": "invalid-reference"})
            token = table.tokens[token.link.carrier]
            carried.add(token.id)

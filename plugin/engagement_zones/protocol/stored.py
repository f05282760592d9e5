"""The stored form of a fight, format 1. Whatever changes it needs a new number and a migration.

Pieces are written field by field under their own names, and read back through these schemas.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields as dataclass_fields
from functools import cache
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from ..rules import pieces
from ..rules.geometry import Path
from ..rules.settings import Settings
from ..rules.table import Table
from ..rules.undo import TOKEN_FIELDS, Step
from .kinds import Audience, Flag, Id, Many, Name, Number, Sheet, Whole, length, one_of, shape
from .replies import Spot

FORMAT = 1


@cache
def _names(kind: type) -> tuple[str, ...]:
    return tuple(spec.name for spec in dataclass_fields(kind))


def _plain(piece: object) -> object:
    if isinstance(piece, frozenset):
        return sorted(piece)
    return {name: getattr(piece, name) for name in _names(type(piece))}  # type: ignore[arg-type]


dumps = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


class Built(fields.Nested):
    """Reads an object into one of the rules' frozen pieces."""

    def __init__(self, build: Callable[..., Any], keys: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(shape(**keys), **kwargs)
        self.build = build

    def _deserialize(self, value: Any, attr: str | None, data: Any, *args: Any, **kwargs: Any) -> Any:
        values = super()._deserialize(value, attr, data, *args, **kwargs)
        try:
            return self.build(**values)
        except TypeError:
            raise ValidationError("A field is missing.") from None


class Set(Many):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return frozenset(super()._deserialize(value, attr, data, **kwargs))


class Place(Spot):
    def read(self, value: Any) -> Any:
        if not isinstance(value, list) or len(value) != 2 or max(abs(Number().read(each)) for each in value) > 1e15:
            raise ValidationError("Not a position.")
        return super().read(value)


class Pairs(Sheet):
    def read(self, value: Any) -> Any:
        try:
            return super().read(dict(value))
        except (TypeError, ValueError):
            raise ValidationError("Not a list of names and values.") from None


def _optional(kind: Callable[..., Any], *args: Any) -> Any:
    return kind(*args, allow_none=True)


def _positive(**kwargs: Any) -> Whole:
    return Whole(validate=validate.Range(min=1), **kwargs)


_TOKEN = {
    "id": Id(),
    "at": Place(),
    "name": Name(),
    "size": length(),
    "sheet": Pairs(),
    "buffs": Many(Name(), "sheet_fields"),
    "npc": Flag(),
    "party": Name(),
    "owner": _optional(Id),
    "hidden_from": Audience(),
    "heads": _optional(_positive),
    "movement_m": _optional(length),
    "suffix": Whole(),
    "zone": _optional(_positive),
    "states": Set(one_of(*pieces.STATES)),
    "out_of_play": Flag(),
    "link": _optional(Built, pieces.Link, {"carrier": Id(), "kind": one_of("hold", "ride")}),
    "notice": _optional(Built, pieces.Notice, {"zones": Set(Whole()), "round": Whole(), "ripe": Flag()}),
}
_ZONE = {
    "id": _positive(),
    "centre": Place(),
    "square": Flag(),
    "capacity": _optional(_positive),
    "forming": Flag(),
    "untidy": Flag(),
}
_TURNS = {"round": Whole(), "token": _optional(Id), "order": Many(Id(), None)}
_OFFERS = {"token": Id(), "standing": Id(), "stretches": Many(Place(), None), "answerer": Name()}
_ROUTE = {
    "mover": Id(),
    "kind": fields.String(),
    "path": Built(Path, {"points": Many(Place(), None, validate=validate.Length(min=1)), "metres_per_cell": Number()}),
    "status": Id(),
    "shut": _optional(Whole),
    "stop": _optional(Built, pieces.Stop, {"along_m": Number(), "zone": Whole()}),
}
_ANSWER = {"offers": Many(Built(pieces.Offer, _OFFERS)), "along_m": Number(), "taker": _optional(Id)}
_WAIT = {
    "route": Built(pieces.Route, _ROUTE),
    "deadline": Number(),
    "zone": _optional(Whole),
    "offers": Many(Built(pieces.Offer, _OFFERS)),
    "answers": Many(Built(pieces.Answer, _ANSWER)),
}
_USER = {"role": one_of(*pieces.ROLES), "online": Flag(), "name": Name()}

TABLE: Schema = shape(
    settings=fields.Dict(keys=Name(), required=True),
    users=fields.Dict(keys=Id(), values=Built(pieces.User, _USER), load_default=dict),
    tokens=Many(Built(pieces.Token, _TOKEN), required=True),
    shelf=Many(Built(pieces.Token, _TOKEN), required=True),
    zones=Many(Built(pieces.Zone, _ZONE), required=True),
    zones_made=Whole(required=True),
    bounds=_optional(Place),
    turns=Built(pieces.Turns, _TURNS, required=True),
    wait=_optional(Built, pieces.Wait, _WAIT),
)

STEP = Built(
    Step,
    {
        "number": Whole(),
        "command": Id(),
        "token": _optional(Id),
        "tokens": fields.Dict(keys=Id(), values=Built(dict, {name: _TOKEN[name] for name in TOKEN_FIELDS})),
        "zones": fields.Dict(keys=fields.Integer(), values=Built(dict, _ZONE)),
        "zones_opened": Many(Whole(), None),
        "zones_closed": Many(Built(pieces.Zone, _ZONE), None),
        "turns": _optional(Built, pieces.Turns, _TURNS),
        "waiting": Flag(),
    },
)


def load_table(data: Any) -> Table:
    """Raises ValidationError, or Refusal for a bad setting or a limit."""
    values = TABLE.load(data)
    values["settings"] = Settings().changed(values["settings"])
    values["zones"] = {zone.id: zone for zone in sorted(values["zones"], key=lambda zone: zone.id)}
    for key in ("tokens", "shelf"):
        values[key] = {token.id: token for token in values[key]}
    table = Table(**values)
    _require_whole(table)
    return table


def _require_whole(table: Table) -> None:
    """The rules follow these references without looking."""
    if any(token.zone or token.link for token in table.shelf.values()):
        raise ValidationError({"shelf": ["A token off the table is in a zone or carried."]})
    if table.wait and table.wait.route.mover not in table.tokens:
        raise ValidationError({"wait": ["The mover does not exist."]})
    for token in table.tokens.values():
        if token.zone is not None and token.zone not in table.zones:
            raise ValidationError({"tokens": ["A token is in a zone that does not exist."]})
        passed = {token.id}
        while token.link:
            if token.link.carrier in passed or token.link.carrier not in table.tokens:
                raise ValidationError({"tokens": ["A token's carrier is missing, or is carried by it."]})
            token = table.tokens[token.link.carrier]
            passed.add(token.id)

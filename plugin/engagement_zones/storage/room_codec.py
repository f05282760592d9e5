"""The stored form of a room: named parts of JSON, so that a command writes only the few that it changed.

`split` and `join` convert between a `RoomState` and its parts. `encode` and `decode` convert between parts and text.
As in `table_codec`, the keys and the names of the parts belong to the format and never change.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from marshmallow import ValidationError

from ..protocol import fields, json_input
from ..protocol.json_output import to_text
from ..protocol.replies import ChatEffect, Effect, PlaceEffect
from ..protocol.schemas import first_error
from ..rules.errors import Refusal
from ..rules.model import AreaReport, InterruptReport, MoveAmbush, ShotAmbush
from ..rules.pausing import pausing
from ..rules.phrases import phrase
from ..rules.table import Table
from ..rules.undo import Fight
from ..rules.walls.model import Walls
from . import migrations, table_codec, wall_codec
from .errors import StorageError
from .room_state import MAX_RECEIPTS, Accounts, Address, ChatOptions, Preview, Receipt, RoomState, Seat
from .table_codec import converted, object_field, point, set_of

# A room's parts by name, as objects. `_PART_FIELDS` gives the type of each.
Parts = dict[str, Any]

_ADDRESS_KEYS = {
    "sid": fields.text(attribute="socket_id"),
    "channel": fields.text(),
    "key": fields.text(),
    "deflate": fields.boolean(attribute="takes_compressed"),
}
_PREVIEW_KEYS = {
    "token": fields.identifier(),
    "path": fields.list_of(point()),
    "kind": fields.text(allow_none=True),
    "unstoppable": fields.boolean(),
    "targets": fields.list_of(fields.identifier()),
    "at": point(allow_none=True),
    "radius_m": fields.length(),
    "route": fields.boolean(),
}
_SEAT_KEYS = {
    "id": fields.identifier(),
    "user": fields.identifier(),
    "language": fields.identifier(),
    "has": set_of(fields.identifier(), attribute="host_features"),
    "worker": fields.identifier(),
    "address": object_field(Address, _ADDRESS_KEYS, omit_if_empty=["channel", "key", "deflate"]),
    "guests": fields.mapping(fields.identifier(), fields.name()),
    "preview": object_field(Preview, _PREVIEW_KEYS),
}
_ACCOUNTS_KEYS = {
    "badges": fields.mapping(fields.identifier(), fields.identifier(), attribute="user_by_browser"),
    "moves": fields.mapping(fields.identifier(), set_of(fields.identifier()), attribute="movable_tokens"),
}
_CHAT_OPTIONS_KEYS = {"language": fields.identifier(), "has_dice": fields.boolean()}
_RECOVERY_CODE = fields.tuple_of([fields.name(), fields.number()])
_ROOM_KEYS = {
    "format": fields.whole_number(required=True),
    "voice": object_field(ChatOptions, _CHAT_OPTIONS_KEYS, required=True, attribute="chat_options"),
    "accounts": object_field(Accounts, _ACCOUNTS_KEYS, load_default=Accounts),
    "seats": fields.list_of(object_field(Seat, _SEAT_KEYS, omit_if_empty=["guests", "preview"]), required=True),
    "claims": fields.mapping(fields.identifier(), _RECOVERY_CODE, required=True, attribute="recovery_codes"),
    "visited": fields.number(allow_none=True, load_default=None, attribute="visited_at"),
    "tickets": fields.mapping(fields.identifier(), fields.identifier(), attribute="user_by_ticket"),
    "moved": fields.number(attribute="moved_at"),
}

_PLACE_EFFECT_KEYS = {
    "token": fields.identifier(),
    "at": point(),
    "via": fields.list_of(point()),
    "id": fields.whole_number(required=True),
}
_CHAT_EFFECT_KEYS = {
    "text": fields.text(),
    "as": fields.identifier(allow_none=True, attribute="speaker"),
    "name": fields.text(),
    "roll": fields.boolean(),
    "to": fields.name(),
    "id": fields.whole_number(required=True),
}
_EFFECT_FIELDS = {
    "place": object_field(PlaceEffect, _PLACE_EFFECT_KEYS, omit_if_empty=["via"]),
    "chat": object_field(ChatEffect, _CHAT_EFFECT_KEYS, omit_if_empty=["roll", "to"]),
}


def _load_effect(data: dict[str, Any]) -> object:
    return _EFFECT_FIELDS[data.pop("type")].deserialize(data)


def _dump_effect(effect: Effect) -> object:
    return {"type": effect.type, **table_codec.dump(_EFFECT_FIELDS[effect.type], effect)}


_EFFECT = converted(fields.any_object(), _load_effect, _dump_effect)
_FLOW_KEYS = {
    "effects": fields.list_of(_EFFECT, required=True, attribute="pending_effects"),
    "effects_made": fields.whole_number(required=True),
    "view_number": fields.whole_number(required=True, attribute="update_number"),
    "skipped": fields.mapping(fields.identifier(), fields.whole_number(), attribute="skipped_updates"),
}
_ORDER_KEYS = {
    "tokens": fields.list_of(fields.identifier(), required=True),
    "shelf": fields.list_of(fields.identifier(), required=True, attribute="removed_tokens"),
}
_TABLE_KEYS = {
    "zones": fields.list_of(table_codec.ZONE, required=True),
    "zones_made": fields.whole_number(required=True),
    "bounds": point(allow_none=True, load_default=None),
}
# These lists are written at every step, and `list` is far faster than dumping each number through its field.
_HISTORY_KEYS = {
    "past": converted(fields.list_of(fields.whole_number(), required=True), tuple, list),
    "future": converted(fields.list_of(fields.whole_number(), required=True), tuple, list),
    "steps_made": fields.whole_number(required=True),
}
_RECEIPT_KEYS = {
    "number": fields.whole_number(),
    "user": fields.identifier(),
    "command_id": fields.identifier(),
    "reply": fields.text(),
}

# By a part's name, up to any slash.
_PART_FIELDS = {
    "room": object_field(dict, _ROOM_KEYS, omit_if_empty=["tickets", "moved"]),
    "flow": object_field(dict, _FLOW_KEYS, omit_if_empty=["skipped"]),
    "settings": table_codec.SETTINGS,
    "users": fields.mapping(fields.identifier(), table_codec.USER),
    "order": object_field(dict, _ORDER_KEYS),
    "table": object_field(dict, _TABLE_KEYS),
    "moment": object_field(dict, {"turns": table_codec.TURNS, "wait": table_codec.WAIT}),
    "history": object_field(dict, _HISTORY_KEYS),
    "move_ambushes": fields.list_of(table_codec.MOVE_AMBUSH),
    "shot_ambushes": fields.list_of(table_codec.SHOT_AMBUSH),
    "area_report": table_codec.AREA_REPORT,
    "interrupt_report": table_codec.INTERRUPT_REPORT,
    "owner_names": table_codec.OWNER_NAMES,
    "walls": wall_codec.WALLS,
    "sights": wall_codec.SIGHTS,
    "token": table_codec.TOKEN,
    "shelf": table_codec.TOKEN,
    "step": table_codec.STEP,
    "receipt": object_field(Receipt, _RECEIPT_KEYS),
}


def split(state: RoomState) -> Parts:
    """Returns the parts of a room."""
    fight, table = state.fight, state.table
    parts: Parts = {
        "room": {
            "format": migrations.FORMAT,
            "chat_options": state.chat_options,
            "accounts": state.accounts,
            "seats": state.seats,
            "recovery_codes": state.recovery_codes,
            "visited_at": state.visited_at,
            "user_by_ticket": state.user_by_ticket,
            "moved_at": state.moved_at,
        },
        "flow": {
            "pending_effects": state.pending_effects,
            "effects_made": state.effects_made,
            "update_number": state.update_number,
            "skipped_updates": state.skipped_updates,
        },
        "settings": table.settings,
        "users": table.users,
        "order": {"tokens": tuple(table.tokens), "removed_tokens": tuple(table.removed_tokens)},
        "table": {"zones": tuple(table.zones.values()), "zones_made": table.zones_made, "bounds": table.bounds},
        "moment": {"turns": table.turns, "wait": table.wait},
        "history": {
            "past": tuple(step.number for step in fight.past),
            "future": tuple(step.number for step in fight.future),
            "steps_made": fight.steps_made,
        },
    }
    optional_parts = {
        "move_ambushes": tuple(each for each in fight.ambushes if isinstance(each, MoveAmbush)),
        "shot_ambushes": tuple(each for each in fight.ambushes if isinstance(each, ShotAmbush)),
        "area_report": fight.report if isinstance(fight.report, AreaReport) else None,
        "interrupt_report": fight.report if isinstance(fight.report, InterruptReport) else None,
        "owner_names": table.saved_owner_names,
        "walls": table.walls,
        "sights": table.sights,
    }
    parts |= {name: part for name, part in optional_parts.items() if part}
    parts |= {_token_part("token", token.id): token for token in table.tokens.values()}
    parts |= {_token_part("shelf", token.id): token for token in table.removed_tokens.values()}
    parts |= {f"step/{step.number}": step for step in (*fight.past, *fight.future)}
    parts |= {f"receipt/{receipt.number % MAX_RECEIPTS}": receipt for receipt in state.receipts}
    return parts


def join(parts: Parts) -> RoomState:
    """Returns the room that these parts make up. Raises StorageError if they do not fit together."""
    with _reporting_damage():
        room, flow, history = parts["room"], parts["flow"], parts["history"]
        table = _join_table(parts)
        if any(seat.user not in table.users for seat in room["seats"]):
            raise ValidationError({"seats": "invalid-reference"})
        past = tuple(parts[f"step/{number}"] for number in history["past"])
        future = tuple(parts[f"step/{number}"] for number in history["future"])
        ambushes = (*parts.get("move_ambushes", ()), *parts.get("shot_ambushes", ()))
        report = parts.get("area_report") or parts.get("interrupt_report")
        receipts = (part for name, part in parts.items() if name.startswith("receipt/"))
        return RoomState(
            fight=Fight(table, past, future, history["steps_made"], ambushes, report),
            chat_options=room["chat_options"],
            seats=room["seats"],
            accounts=room["accounts"],
            pending_effects=flow["pending_effects"],
            effects_made=flow["effects_made"],
            update_number=flow["update_number"],
            skipped_updates=flow.get("skipped_updates", {}),
            receipts=tuple(sorted(receipts, key=lambda receipt: receipt.number)),
            recovery_codes=room["recovery_codes"],
            visited_at=room["visited_at"],
            user_by_ticket=room.get("user_by_ticket", {}),
            moved_at=room.get("moved_at"),
        )


def encode(parts: Parts) -> dict[str, str]:
    """Returns the text of each part."""
    return {name: to_text(table_codec.dump(_field_of(name), part)) for name, part in pausing(parts.items())}


def decode(texts: Mapping[str, str]) -> Parts:
    """Reads parts, and migrates them if the part `room` names an earlier format. Raises StorageError."""
    with _reporting_damage():
        found_format = stored_format(texts)
        # Before parsing the other parts, which a later format may store in another way.
        if found_format > migrations.FORMAT:
            raise migrations.NewerFormat
        data = {name: json_input.loads(text) for name, text in texts.items()}
        data = migrations.upgrade(data, found_format, migrations.ROOM_MIGRATIONS)
        # A part that a later release has added is left alone.
        return {name: _load_part(name, value) for name, value in data.items() if _prefix(name) in _PART_FIELDS}


def stored_format(texts: Mapping[str, str]) -> int:
    """Returns the format that the part `room` names. Changes that leave that part alone are in the current format."""
    with _reporting_damage():
        return int(json_input.loads(texts["room"])["format"]) if "room" in texts else migrations.FORMAT


def read_presence(room_text: str) -> tuple[float | None, tuple[Seat, ...]]:
    """Returns when a room was last visited, and its seats, from the text of its part `room` alone."""
    room = decode({"room": room_text})["room"]
    return room["visited_at"], room["seats"]


def read_deadline(texts: Mapping[str, str]) -> float | None:
    """Returns the deadline of a room's waiting move, without decoding its other parts."""
    moment = decode({name: texts.get(name, "") for name in ("room", "moment")})["moment"]
    return moment["wait"].deadline if moment["wait"] else None


def _join_table(parts: Parts) -> Table:
    order, zones = parts["order"], parts["table"]["zones"]
    table = Table(
        settings=parts["settings"],
        users=parts["users"],
        tokens={token_id: parts[_token_part("token", token_id)] for token_id in order["tokens"]},
        removed_tokens={token_id: parts[_token_part("shelf", token_id)] for token_id in order["removed_tokens"]},
        zones={zone.id: zone for zone in sorted(zones, key=lambda zone: zone.id)},
        zones_made=parts["table"]["zones_made"],
        bounds=parts["table"]["bounds"],
        walls=parts.get("walls", Walls()),
        sights=parts.get("sights", {}),
        turns=parts["moment"]["turns"],
        wait=parts["moment"]["wait"],
        saved_owner_names=parts.get("owner_names", {}),
    )
    table_codec.require_consistent(table)
    return table_codec.with_lasting_notices(table)


@lru_cache(maxsize=20_000)
def _token_part(prefix: str, token_id: str) -> str:
    # The id is written as JSON, since it may have characters that a store's keys cannot.
    return f"{prefix}/{json.dumps(token_id)}"


def _prefix(name: str) -> str:
    return name.partition("/")[0]


def _field_of(name: str) -> fields.Field:
    return _PART_FIELDS[_prefix(name)]


def _load_part(name: str, value: object) -> object:
    try:
        return _field_of(name).deserialize(value)
    except ValidationError as error:
        # The message leaves out a token's id, because the token may be hidden from whoever reads it.
        raise ValidationError({_prefix(name): error.messages}) from None


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except migrations.NewerFormat:
        raise StorageError("newer") from None
    except ValidationError as error:
        field, cause = first_error(error)
        raise StorageError("damaged", cause=phrase("invalid-at", field=field, cause=cause)) from None
    except KeyError:
        raise StorageError("damaged", cause=phrase("invalid-missing")) from None
    except (TypeError, ValueError, ArithmeticError, Refusal):
        raise StorageError("damaged", cause=phrase("invalid-encoding")) from None

"""A record as named parts of JSON, so that a command writes only the few that it changed."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from marshmallow import ValidationError, fields

from ..protocol import stored
from ..protocol.kinds import Flag, Id, Many, Name, Number, Whole, first_fault, shape
from ..protocol.replies import Effect
from ..protocol.stored import Built, Set
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from ..rules.undo import Fight
from .commands import Voice
from .record import RECEIPTS_KEPT, Receipt, Record, Seat

_EFFECT = Effect()
_EFFECT_KEYS = {"place": {"id", "token", "at"}, "chat": {"id", "text"}}


def _check_effect(effect: Mapping[str, Any]) -> None:
    if not _EFFECT_KEYS[_EFFECT.load(effect)["type"]] <= effect.keys():
        raise ValidationError("A field is missing.")


_SEAT = {"id": Id(), "user": Id(), "language": Id(), "has": Set(Id()), "worker": Id(), "address": fields.Dict()}
_RECEIPT = Built(Receipt, {"number": Whole(), "user": Id(), "command_id": Id(), "reply": fields.String()})
_ROOM = shape(
    format=Whole(required=True),
    voice=Built(Voice, {"language": Id(), "has_dice": Flag()}, required=True),
    seats=Many(Built(Seat, _SEAT), None, required=True),
    claims=fields.Dict(keys=Id(), values=fields.Tuple((Name(), Number())), required=True),
    effects=Many(fields.Dict(validate=_check_effect), None, required=True),
    effects_made=Whole(required=True),
    view_number=Whole(required=True),
)
_HISTORY = shape(
    past=Many(Whole(), required=True), future=Many(Whole(), required=True), steps_made=Whole(required=True)
)


def changed(old: Record | None, new: Record) -> dict[str, str | None]:
    """The parts to write; None deletes one."""
    before, after = dict(_singles(old)) if old else {}, dict(_singles(new))
    parts: dict[str, Any] = {key: value for key, value in after.items() if key not in before or before[key] != value}
    old_fight, fight = old.fight if old else Fight(), new.fight
    parts |= _tokens("token", old_fight.table.tokens, fight.table.tokens)
    parts |= _tokens("shelf", old_fight.table.shelf, fight.table.shelf)
    if old is None or old_fight.past is not fight.past or old_fight.future is not fight.future:
        was, now = ({step.number: step for step in (*each.past, *each.future)} for each in (old_fight, fight))
        parts |= {f"step/{number}": now.get(number) for number in was.keys() ^ now.keys()}
        numbers = {key: [step.number for step in getattr(fight, key)] for key in ("past", "future")}
        parts["history"] = {**numbers, "steps_made": fight.steps_made}
    if old is None or old.receipts is not new.receipts:
        parts |= {f"receipt/{each.number % RECEIPTS_KEPT}": each for each in new.receipts[-1 if old else 0 :]}
    return {key: None if value is None else stored.dumps(value) for key, value in parts.items()}


def _singles(record: Record) -> Iterator[tuple[str, object]]:
    table = record.fight.table
    yield "room", {"format": stored.FORMAT, "voice": record.voice, "seats": record.seats, "claims": record.claims}
    yield "flow", {"effects": record.effects, "effects_made": record.effects_made, "view_number": record.view_number}
    yield "settings", table.settings
    yield "users", table.users
    yield "order", {"tokens": list(table.tokens), "shelf": list(table.shelf)}
    yield "table", {"zones": list(table.zones.values()), "zones_made": table.zones_made, "bounds": table.bounds}
    yield "moment", {"turns": table.turns, "wait": table.wait}


def _tokens(prefix: str, old: Mapping[str, Token], new: Mapping[str, Token]) -> dict[str, Token | None]:
    if old is new:
        return {}
    keys = [*(key for key, token in new.items() if old.get(key) is not token), *(old.keys() - new.keys())]
    return {_key(prefix, key): new.get(key) for key in keys}


def _key(prefix: str, token_id: str) -> str:
    # As JSON, since an id may hold what a store's keys cannot.
    return f"{prefix}/{json.dumps(token_id)}"


def read(parts: Mapping[str, str]) -> Record:
    try:
        if json.loads(parts["room"])["format"] <= stored.FORMAT:
            return _read({key: json.loads(text) for key, text in parts.items()})
    except ValidationError as error:
        raise Refusal("storage", "damaged", cause=": ".join(first_fault(error))) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, Refusal) as error:
        raise Refusal("storage", "damaged", cause=f"{type(error).__name__} {error}") from None
    raise Refusal("storage", "newer")


def _read(data: Mapping[str, Any]) -> Record:
    room, history = _ROOM.load(data["room"] | data["flow"]), _HISTORY.load(data["history"])
    del room["format"]
    tokens = {
        key: [data[_key(prefix, each)] for each in data["order"][key]]
        for key, prefix in (("tokens", "token"), ("shelf", "shelf"))
    }
    table = stored.load_table(
        {"settings": data["settings"], "users": data["users"], **tokens, **data["table"], **data["moment"]}
    )
    past, future = (
        tuple(stored.STEP.deserialize(data[f"step/{n}"]) for n in history[key]) for key in ("past", "future")
    )
    receipts = (_RECEIPT.deserialize(value) for key, value in data.items() if key.startswith("receipt/"))
    if any(seat.user not in table.users for seat in room["seats"]):
        raise ValidationError({"seats": ["A seat's user does not exist."]})
    fight = Fight(table, past, future, history["steps_made"])
    return Record(fight, receipts=tuple(sorted(receipts, key=lambda each: each.number)), **room)

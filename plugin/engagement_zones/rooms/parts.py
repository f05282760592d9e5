"""A record as named parts of JSON, so that a command writes only the few that it changed."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from marshmallow import ValidationError, fields

from ..protocol import stored
from ..protocol.kinds import Flag, Id, Many, Name, Number, Whole, first_fault, shape
from ..protocol.replies import Effect
from ..protocol.stored import Built, Set
from ..rules.pieces import Token
from ..rules.refusal import Refusal
from ..rules.settings import Settings
from ..rules.table import Table
from ..rules.undo import Fight
from .accounts import Accounts
from .commands import Voice
from .record import RECEIPTS_KEPT, Receipt, Record, Seat

_EFFECT = Effect()
_EFFECT_KEYS = {"place": {"id", "token", "at"}, "chat": {"id", "text"}}


def _check_effect(effect: Mapping[str, Any]) -> None:
    if not _EFFECT_KEYS[_EFFECT.load(effect)["type"]] <= effect.keys():
        raise ValidationError("A field is missing.")


_SEAT = {"id": Id(), "user": Id(), "language": Id(), "has": Set(Id()), "worker": Id(), "address": fields.Dict()}
_RECEIPT = Built(Receipt, {"number": Whole(), "user": Id(), "command_id": Id(), "reply": fields.String()})
_ACCOUNTS = {"badges": fields.Dict(keys=Id(), values=Id()), "moves": fields.Dict(keys=Id(), values=Set(Id()))}
_ROOM = shape(
    accounts=Built(Accounts, _ACCOUNTS),
    format=Whole(required=True),
    voice=Built(Voice, {"language": Id(), "has_dice": Flag()}, required=True),
    seats=Many(Built(Seat, _SEAT), None, required=True),
    claims=fields.Dict(keys=Id(), values=fields.Tuple((Name(), Number())), required=True),
    effects=Many(fields.Dict(validate=_check_effect), None, required=True),
    effects_made=Whole(required=True),
    view_number=Whole(required=True),
    visited=Number(allow_none=True),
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
        numbers, done = list(now), len(fight.past)
        parts["history"] = {"past": numbers[:done], "future": numbers[done:], "steps_made": fight.steps_made}
    if old is None or old.receipts is not new.receipts:
        parts |= {f"receipt/{each.number % RECEIPTS_KEPT}": each for each in new.receipts[-1 if old else 0 :]}
    return {key: None if value is None else stored.dumps(value) for key, value in parts.items()}


def _singles(record: Record) -> Iterator[tuple[str, object]]:
    table = record.fight.table
    company = {"seats": record.seats, "claims": record.claims, "visited": record.visited}
    yield "room", {"format": stored.FORMAT, "voice": record.voice, "accounts": record.accounts, **company}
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


@contextmanager
def _reading(room_part: str | None) -> Iterator[None]:
    try:
        is_newer = room_part is not None and json.loads(room_part)["format"] > stored.FORMAT
        if not is_newer:
            yield
            return
    except ValidationError as error:
        raise Refusal("storage", "damaged", cause=": ".join(first_fault(error))) from None
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError, Refusal) as error:
        raise Refusal("storage", "damaged", cause=f"{type(error).__name__} {error}") from None
    raise Refusal("storage", "newer")


def read(parts: Mapping[str, str]) -> Record:
    with _reading(parts.get("room")):
        return _read({key: json.loads(text) for key, text in parts.items()})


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


def patched(old: Record, changes: Mapping[str, str | None]) -> Record:
    """What `read` would give after another worker's changes. Reading a full history again would cost far more."""
    with _reading(changes.get("room")):
        data = {key: json.loads(text) for key, text in changes.items() if text is not None}
        room = _ROOM.load(data.get("room", {}) | data.get("flow", {}), partial=True)
        room.pop("format", None)
        fight = replace(old.fight, table=_patched_table(old.fight.table, data))
        if "history" in data:
            history, steps = (
                _HISTORY.load(data["history"]),
                {step.number: step for step in (*fight.past, *fight.future)},
            )
            steps |= {step.number: step for step in _pieces(stored.STEP, "step/", data)}
            past, future = (tuple(steps[n] for n in history[key]) for key in ("past", "future"))
            fight = Fight(fight.table, past, future, history["steps_made"])
        fresh = sorted(_pieces(_RECEIPT, "receipt/", data), key=lambda each: each.number)
        return replace(old, fight=fight, receipts=(*old.receipts, *fresh)[-RECEIPTS_KEPT:], **room)


def _all(prefix: str, data: Mapping[str, Any]) -> list[Any]:
    return [value for key, value in data.items() if key.startswith(prefix)]


def _pieces(kind: Built, prefix: str, data: Mapping[str, Any]) -> list[Any]:
    return [kind.deserialize(value) for value in _all(prefix, data)]


def _patched_table(old: Table, data: Mapping[str, Any]) -> Table:
    found = {key: data[key] for key in ("settings", "users") if key in data}
    found |= {"tokens": _all("token/", data), "shelf": _all("shelf/", data)}
    found |= data.get("table", {}) | data.get("moment", {})
    values = {key: stored.TABLE.fields[key].deserialize(value) for key, value in found.items()}
    if "settings" in values:
        values["settings"] = Settings().changed(values["settings"])
    if "zones" in values:
        values["zones"] = {zone.id: zone for zone in values["zones"]}
    for key in ("tokens", "shelf"):
        known = {**getattr(old, key), **{token.id: token for token in values[key]}}
        values[key] = {name: known[name] for name in data["order"][key]} if "order" in data else known
    return replace(old, **values)


def deadline(parts: Mapping[str, str]) -> float | None:
    with _reading(parts.get("room")):
        wait = json.loads(parts["moment"])["wait"]
        return float(wait["deadline"]) if wait else None


def company(room_part: str) -> tuple[float | None, set[str]]:
    """When a room was last visited, and the workers of its seats."""
    with _reading(room_part):
        room = _ROOM.load(json.loads(room_part), partial=True)
        return room.get("visited"), {seat.worker for seat in room["seats"]}

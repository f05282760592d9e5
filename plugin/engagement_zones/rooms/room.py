"""One room. Every change is one version-checked transaction; what is in memory is only a cache."""

import hashlib
import json
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from ..protocol import stored
from ..protocol.commands import QUESTIONS, Command
from ..rules import facts
from ..rules.limits import LIMITS
from ..rules.outcome import Actor
from ..rules.refusal import Refusal
from ..rules.table import Table
from ..views.viewer import Data, Viewer
from . import parts
from .commands import Voice, perform
from .record import Record, Seat
from .store import Conflict, Store
from .sync import synced
from .updates import Updates

Send = Callable[[Seat, Data], None]
T = TypeVar("T")

_CLAIM_SECONDS = 600


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:24]


class Room:
    def __init__(self, room_id: str, store: Store, send: Send, clock: Callable[[], float]) -> None:
        self.id = room_id
        self._store, self._send, self._clock = store, send, clock
        self._lock = threading.RLock()
        self._version, self._record = 0, Record()
        self._updates = Updates()
        self._left: set[str] = set()  # seats that have gone, until the store has been told

    def enter(self, seat: Seat, name: str, *, founding: bool = False) -> None:
        def change(record: Record, now: float) -> tuple[Record, None]:
            table = _with_space_for(record.fight.table, seat.user)
            role = {"role": "gm"} if founding else {}
            table = facts.user(table, seat.user, name=" ".join(name.split()), **role).table
            voice = Voice(seat.language, "dice" in seat.has) if founding else record.voice
            # A seat that enters again keeps its place, and with it the job of reporting.
            seats = {each.id: each for each in (*record.seats, seat)}
            return replace(record, fight=replace(record.fight, table=table), voice=voice).with_seats(
                seats.values()
            ), None

        self._left.discard(seat.id)
        self._transact(change, whole_for=seat.id, founding=founding)

    def leave(self, seat_id: str) -> None:
        self._left.add(seat_id)
        self.tidy()

    def tidy(self) -> None:
        """Lets lapsed seats go and an overdue move go on, as any command would first."""
        self._transact(lambda record, now: (record, None))

    def act(self, seat_id: str, command: Command, command_id: str | None = None) -> Data:
        def change(record: Record, now: float) -> tuple[Record, Data]:
            seat = _seat(record, seat_id)
            keeps_receipt = command_id is not None and command.name not in QUESTIONS
            for receipt in record.receipts if keeps_receipt else ():
                if receipt.command_id == command_id and receipt.user == seat.user:
                    return record, json.loads(receipt.reply)
            done = perform(record.viewer(seat, now), command, record.voice)
            record = record.after(done)
            if command.name == "user":
                record = record.with_seats(record.seats)
            if command_id and keeps_receipt and done.reply["ok"]:
                record = record.with_receipt(seat.user, command_id, stored.dumps(done.reply))
            return record, done.reply

        return self._transact(change)

    def sync(self, seat_id: str, report: Mapping[str, Any]) -> Data:
        return self._transact(lambda record, now: synced(record, _seat(record, seat_id), report, now))

    def offer_claim(self, seat_id: str) -> tuple[str, str]:
        """A one-time code that makes the seat's user a GM, and that user's name."""
        code = secrets.token_urlsafe(16)

        def change(record: Record, now: float) -> tuple[Record, str]:
            seat = _seat(record, seat_id)
            claims = {**record.claims, seat.user: (digest(code), now + _CLAIM_SECONDS)}
            return replace(record, claims=claims), record.viewer(seat, now).user_name(seat.user)

        return code, self._transact(change)

    def redeem(self, code: str) -> bool:
        def change(record: Record, now: float) -> tuple[Record, bool]:
            for user, (expected, expiry) in record.claims.items():
                if secrets.compare_digest(expected, digest(code)) and now < expiry:
                    table = facts.user(record.fight.table, user, role="gm").table
                    return replace(record, fight=replace(record.fight, table=table), claims={}), True
            return record, False

        return self._transact(change)

    def _transact(
        self, change: Callable[[Record, float], tuple[Record, T]], whole_for: str | None = None, founding: bool = False
    ) -> T:
        with self._lock:
            while True:
                old, now, left = self._current(founding), self._clock(), set(self._left)
                new, result = change(self._tidied(old, now), now)
                is_news = whole_for or _is_news(old, new)
                new = replace(new, view_number=old.view_number + 1) if is_news else new
                try:
                    self._commit(old, new)
                except Conflict:
                    continue
                self._left -= left
                for seat, update in self._updates.between(old, new, now, whole_for) if is_news else ():
                    self._send(seat, update)
                return result

    def _current(self, founding: bool) -> Record:
        if self._store.version(self.id) != self._version:
            version, found = self._store.load(self.id)
            self._version, self._record = version, parts.read(found) if version else Record()
        if not self._version and not founding:
            raise Refusal("unknown_room")
        return self._record

    def _commit(self, old: Record, new: Record) -> None:
        if new is not old:
            if changed := parts.changed(old if self._version else None, new):
                wait = new.fight.table.wait
                self._store.commit(self.id, self._version, changed, wait.deadline if wait else None)
                self._version += 1
            self._record = new

    def _tidied(self, record: Record, now: float) -> Record:
        seats = [seat for seat in record.seats if seat.id not in self._left and self._store.is_alive(seat.worker)]
        if len(seats) != len(record.seats):
            record = record.with_seats(seats)
        if (wait := record.fight.table.wait) and now >= wait.deadline:
            clock = Viewer(record.fight, Actor(None, "gm", now), record.voice.language)
            record = record.after(perform(clock, Command("tick", {}), record.voice))
        return record


def _is_news(old: Record, new: Record) -> bool:
    return new.fight is not old.fight or new.seats is not old.seats or new.effects_made != old.effects_made


def _seat(record: Record, seat_id: str) -> Seat:
    for seat in record.seats:
        if seat.id == seat_id:
            return seat
    raise Refusal("no_room")


def _with_space_for(table: Table, user: str) -> Table:
    """A long campaign meets many browsers. When the list is full, an absent player who owns nothing gives way."""
    if user in table.users or len(table.users) < LIMITS["users"]:
        return table
    owners = {token.owner for token in table.tokens.values()}
    idle = (key for key, each in table.users.items() if each.role == "player" and not each.online and key not in owners)
    gone = next(idle, None)
    return replace(table, users={key: each for key, each in table.users.items() if key != gone})

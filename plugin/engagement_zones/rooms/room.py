"""One room. Every change is one version-checked transaction; what is in memory is only a cache."""

import hashlib
import json
import secrets
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ..protocol import stored
from ..protocol.commands import QUESTIONS, Command
from ..rules import facts
from ..rules.limits import LIMITS, require_within
from ..rules.outcome import Actor
from ..rules.refusal import Refusal
from ..rules.table import Table
from ..views.viewer import Data, Viewer
from . import parts
from .accounts import Accounts
from .commands import Voice, perform
from .record import Record, Seat
from .store import Cluster, Conflict, Store
from .sync import synced
from .updates import Delivery, Updates

Send = Callable[[Sequence[Seat], Data], None]
T = TypeVar("T")

_CLAIM_SECONDS = 600
# Any player may ask for a link, and must not be able to flood the console with them.
_CLAIM_PAUSE_SECONDS = 10


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:24]


class Room:
    def __init__(
        self,
        room_id: str,
        store: Store,
        send: Send,
        clock: Callable[[], float],
        untidy: set["Room"],
        cluster: Cluster | None = None,
    ) -> None:
        self.id = room_id
        self._store, self._send, self._clock, self._cluster = store, send, clock, cluster
        self._lock = threading.RLock()
        self._version, self._record = 0, Record()
        self._updates = Updates()
        self._outbox: deque[Delivery] = deque()
        # This worker's seats count only while they are here, so one that left while the disk was full is no ghost.
        self._here: set[str] = set()
        self._untidy = untidy  # the rooms in which a seat has gone, and the store has not been told

    def user_for(self, badge: str) -> str | None:
        with self._lock:
            record = self._current(founding=False)
        return record.accounts.user_for(record.fight.table, badge)

    def enter(self, seat: Seat, name: str, *, founding: bool = False, badge: str | None = None) -> None:
        """`badge` is that of a founder who has an account in the host."""

        def change(record: Record, now: float) -> tuple[Record, None]:
            record = replace(record, accounts=Accounts({badge: seat.user})) if badge else record
            table = _with_space_for(record.fight.table, seat.user)
            role = {"role": "gm"} if founding else {}
            table = facts.user(table, seat.user, name=" ".join(name.split()), **role).table
            voice = Voice(seat.language, "dice" in seat.has) if founding else record.voice
            # A seat that enters again keeps its place, and with it the job of reporting.
            seats = {each.id: each for each in (*record.seats, seat)}
            require_within("users", len(seats))
            record = replace(record, fight=replace(record.fight, table=table), voice=voice, visited=now)
            return record.with_seats(seats.values()), None

        with self._lock:
            was_here = seat.id in self._here
            self._here.add(seat.id)
            try:
                self._transact(change, whole_for=seat.id, founding=founding)
            except BaseException as error:
                if not was_here:
                    self._here.discard(seat.id)
                if is_passing(error):
                    # The store may have taken the seat, and only its answer been lost.
                    self._untidy.add(self)
                raise

    def leave(self, seat_id: str) -> None:
        with self._lock:
            self._here.discard(seat_id)
            self.tidy()

    def forget(self) -> None:
        """Drops the cache. A store that has been away may come back with another state under the same version."""
        with self._lock:
            self._version, self._record = 0, Record()

    def tidy(self) -> None:
        """Lets lapsed seats go and an overdue move go on, as any command would first."""
        with self._lock:
            self._untidy.discard(self)
            try:
                self._transact(lambda record, now: (record, None))
            except Refusal as refusal:
                if is_passing(refusal):
                    self._untidy.add(self)
                raise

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

    def offer_claim(self, seat_id: str) -> tuple[str, str] | None:
        """A one-time code that makes the seat's user a GM, and that user's name. None if they have just had one."""
        code = secrets.token_urlsafe(16)

        def change(record: Record, now: float) -> tuple[Record, tuple[str, str] | None]:
            seat, expiry = _seat(record, seat_id), now + _CLAIM_SECONDS
            claims = {user: claim for user, claim in record.claims.items() if now < claim[1]}
            if seat.user in claims and expiry - claims[seat.user][1] < _CLAIM_PAUSE_SECONDS:
                return record, None
            claims[seat.user] = digest(code), expiry
            return replace(record, claims=claims), (code, record.viewer(seat, now).user_name(seat.user))

        return self._transact(change)

    def redeem(self, code: str) -> bool:
        def change(record: Record, now: float) -> tuple[Record, bool]:
            for user, (expected, expiry) in record.claims.items():
                if secrets.compare_digest(expected, digest(code)) and now < expiry:
                    table = facts.user(record.fight.table, user, role="gm").table
                    record = replace(record, fight=replace(record.fight, table=table), claims={})
                    return record.with_seats(record.seats), True
            return record, False

        return self._transact(change)

    def _transact(
        self, change: Callable[[Record, float], tuple[Record, T]], whole_for: str | None = None, founding: bool = False
    ) -> T:
        with self._lock:
            while True:
                old, now = self._current(founding), self._clock()
                new, result = change(self._tidied(old, now), now)
                deliveries = []
                # The views come first: a state that cannot be shown must not be stored.
                if whole_for or _is_news(old, new):
                    new = replace(new, view_number=old.view_number + 1)
                    deliveries = self._updates.between(old, new, now, whole_for)
                try:
                    self._commit(old, new, deliveries)
                except Conflict:
                    continue
                if not self._cluster:
                    self._deliver(deliveries)
                return result

    def _deliver(self, deliveries: Sequence[Delivery]) -> None:
        # A send may find its socket dead, whose leaving is then the next change. Its updates queue behind these.
        self._outbox.extend(deliveries)
        if len(self._outbox) > len(deliveries):
            return
        try:
            while self._outbox:
                self._send(*self._outbox[0])
                self._outbox.popleft()
        finally:
            self._outbox.clear()

    def _current(self, founding: bool) -> Record:
        if self._store.version(self.id) != self._version:
            self._version, self._record = self._caught_up()
        if not self._version and not founding:
            raise Refusal("unknown_room")
        return self._record

    def _caught_up(self) -> tuple[int, Record]:
        if self._cluster and self._version and (recent := self._cluster.changes(self.id, self._version)):
            return recent[0], parts.patched(self._record, recent[1])
        version, found = self._store.load(self.id)
        return version, parts.read(found) if version else Record()

    def _commit(self, old: Record, new: Record, deliveries: Sequence[Delivery]) -> None:
        if new is not old:
            if changed := parts.changed(old if self._version else None, new):
                wait = new.fight.table.wait
                deadline = wait.deadline if wait else None
                if self._cluster:
                    self._cluster.commit(self.id, self._version, changed, deadline, deliveries)
                else:
                    self._store.commit(self.id, self._version, changed, deadline)
                self._version += 1
            self._record = new

    def _counts(self, seat: Seat) -> bool:
        return seat.id in self._here if seat.worker == self._store.worker else self._store.is_alive(seat.worker)

    def _tidied(self, record: Record, now: float) -> Record:
        seats = [seat for seat in record.seats if self._counts(seat)]
        if len(seats) != len(record.seats):
            record = replace(record.with_seats(seats), visited=now)
        if (wait := record.fight.table.wait) and now >= wait.deadline:
            clock = Viewer(record.fight, Actor(None, "gm", now), record.voice.language)
            record = record.after(perform(clock, Command("tick", {}), record.voice))
        return record


def is_passing(error: BaseException) -> bool:
    """Whether the fault is the store's, so that a later try may succeed."""
    return isinstance(error, Refusal) and error.code == "storage" and error.reason not in ("damaged", "newer")


def named(error: BaseException) -> str:
    """For the log: an exception's own message may quote a token's name."""
    return repr(error) if isinstance(error, Refusal) else type(error).__name__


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
    owners = {token.owner for token in (*table.tokens.values(), *table.shelf.values())}
    idle = (key for key, each in table.users.items() if each.role == "player" and not each.online and key not in owners)
    gone = next(idle, None)
    return replace(table, users={key: each for key, each in table.users.items() if key != gone})

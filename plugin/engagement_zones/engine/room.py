"""A room's transactions.

A transaction reads the stored state, applies a function to it, and commits the result together with the updates for
the pages. If another worker has committed in between, it starts again from that worker's state.
"""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from ..commands.interrupts import Tick
from ..rules import waits
from ..rules.actors import System
from ..rules.errors import ErrorCode, Refusal
from ..rules.pausing import pause
from ..storage.errors import Conflict, StorageError
from ..storage.room_cache import RoomCache
from ..storage.room_state import RoomState, Seat
from ..storage.store import Store
from . import changes, seats, updates
from .delivery import Publisher

T = TypeVar("T")

# Takes a room's state and the time, and returns the next state and a value for the caller. It may run more than once.
Transaction = Callable[[RoomState, float], tuple[RoomState, T]]


class Room:
    """One room in this process. Its transactions run one at a time."""

    def __init__(
        self, room_id: str, store: Store, publisher: Publisher, clock: Callable[[], float], needs_cleanup: set["Room"]
    ) -> None:
        """The room adds itself to `needs_cleanup` while the store has a seat whose page has gone."""
        self.id = room_id
        self.clock = clock
        self.lock = threading.RLock()
        # The seats whose pages are connected to this worker. Any other seat of this worker is removed by the next
        # transaction, so a failed write leaves no stale seat.
        self.connected_seats: set[str] = set()
        self._store = store
        self._publisher = publisher
        self._needs_cleanup = needs_cleanup
        self._cache = RoomCache(store, room_id)
        self._sent_views: updates.SeatViews | None = None
        self._time_before_setback: float | None = None

    def read(self) -> RoomState:
        """Returns the stored state, and writes nothing."""
        with self.lock:
            state = self._cache.read()
        if state is None:
            raise Refusal(ErrorCode.UNKNOWN_ROOM)
        return state

    def wait_for_turn(self) -> None:
        """Lets other rooms go first if they have waited long. The lock keeps this room's messages in their order."""
        with self.lock:
            pause()

    def transact(self, transaction: Transaction[T], *, whole_view_for: str | None = None, create: bool = False) -> T:
        """Runs and commits a transaction. The seat `whole_view_for` is sent its whole view, even if nothing changed."""
        with self.lock:
            while True:
                old = (self._cache.read() or RoomState()) if create else self.read()
                now = self.clock()
                new, value = transaction(self._cleaned_up(old, now), now)
                try:
                    self._commit(old, seats.update_online(new), now, whole_view_for)
                except Conflict:
                    continue
                self._time_before_setback = None
                return value

    def change_seats_in_memory(self, change: Callable[[RoomState, float], RoomState], *, whole_view_for: str) -> None:
        """Changes who is in the room while the store refuses writes. The next commit that succeeds stores it.

        The fight must stay as it is stored, so no overdue wait is ended.
        """
        with self.lock:
            old, now = self.read(), self.clock()
            new = change(self._without_stale_seats(old, now), now)
            self._commit(old, seats.update_online(new), now, whole_view_for, in_memory=True)
            # Another worker may store a different state under the same update number.
            self._sent_views = None
            self.clean_up_later()

    def clean_up(self) -> None:
        """Removes the seats whose pages have gone and ends an overdue wait, as every transaction does first."""
        with self.lock:
            self._needs_cleanup.discard(self)
            try:
                self.transact(lambda state, now: (state, None))
            except StorageError as error:
                if error.is_transient:
                    self.clean_up_later()
                raise

    def clean_up_later(self) -> None:
        """Has the directory call `clean_up` until that succeeds."""
        self._needs_cleanup.add(self)

    def clock_was_set_back(self, last_time: float) -> None:
        """Has a waiting move keep the time that it had left at the clock's last reading."""
        self._time_before_setback = last_time
        self.clean_up_later()

    def clear_cache(self) -> None:
        """Forgets what is in memory. A store that was unreachable may return with other data under the same version."""
        with self.lock:
            self._cache.clear()
            self._sent_views = None

    def _commit(
        self, old: RoomState, new: RoomState, now: float, whole_view_for: str | None, *, in_memory: bool = False
    ) -> None:
        if not whole_view_for and not updates.is_visible_change(old, new):
            self._cache.write(new, partial(self._publisher.commit, self.id, deliveries=()))
            return
        new = replace(new, update_number=old.update_number + 1)
        before = self._sent_views
        if before is None or before.update_number != old.update_number:
            before = updates.build_views(old, now, before)
        # The views are built before the commit, so that a state that cannot be shown is never stored.
        after = updates.build_views(new, now, before)
        new, deliveries = updates.build_deliveries(old, new, before, after, now, whole_view_for)
        if in_memory:
            self._cache.keep_unstored(new)
            self._publisher.send_unstored(deliveries)
        else:
            self._cache.write(new, partial(self._publisher.commit, self.id, deliveries=deliveries))
        self._sent_views = after

    def _cleaned_up(self, state: RoomState, now: float) -> RoomState:
        state = self._without_stale_seats(state, now)
        if state.table.wait:
            state = state.with_table(waits.follow_clock(state.table, now, self._time_before_setback))
        wait = state.table.wait
        if wait and now >= wait.deadline:
            state = changes.apply(state, changes.run_as(state, System(), Tick(seconds=0), now))
        return state

    def _without_stale_seats(self, state: RoomState, now: float) -> RoomState:
        connected = tuple(filter(self._is_connected, state.seats))
        if len(connected) == len(state.seats):
            return state
        return seats.update_online(replace(state, seats=connected, visited_at=now))

    def _is_connected(self, seat: Seat) -> bool:
        if seat.worker == self._store.worker:
            return seat.id in self.connected_seats
        return self._store.is_alive(seat.worker)

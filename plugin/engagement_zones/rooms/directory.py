"""The rooms of one store."""

import logging
import secrets
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from ..rules.limits import require_within
from ..rules.refusal import Refusal
from .room import Room, Send, named
from .store import Cluster, Store

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2


class Directory:
    def __init__(
        self, store: Store, send: Send, clock: Callable[[], float] = time.time, cluster: Cluster | None = None
    ) -> None:
        self.store, self._send, self._clock, self._cluster = store, send, clock, cluster
        # A room stays in memory for just as long as a connection holds it.
        self._open: WeakValueDictionary[str, Room] = WeakValueDictionary()
        # Or until a departure is stored: other workers would go on counting the seat.
        self._untidy: set[Room] = set()
        self._failing: dict[str, float] = {}  # when to try each again

    def room(self, room_id: str) -> Room:
        room = self._open.get(room_id) or Room(
            room_id, self.store, self._send, self._clock, self._untidy, self._cluster
        )
        self._open[room_id] = room
        return room

    def open_count(self) -> int:
        return len(self._open)

    def recheck_seats(self) -> None:
        """For when a worker has gone. A room that nobody has open is tidied by whoever next enters."""
        self._untidy.update(self._open.values())

    def forget(self) -> None:
        for room in list(self._open.values()):
            room.forget()

    def new_room(self) -> Room:
        require_within("rooms", self.store.count() + 1)
        return self.room(secrets.token_urlsafe(18))

    def tidy(self) -> None:
        """Ends overdue waits and stores the departures that could not be stored. One room's fault stops no other."""
        now = self._clock()
        untidy = [room.id for room in self._untidy]
        failing = {}
        for room_id in {*self.store.due(now), *untidy}:
            retry_at = self._failing.get(room_id)
            if retry_at is not None and now < retry_at:
                failing[room_id] = retry_at
                continue
            try:
                self.room(room_id).tidy()
            except Exception as error:
                failing[room_id] = now + _RETRY_SECONDS
                if retry_at is None:
                    log.warning("A room cannot go on yet: %s", named(error), exc_info=not isinstance(error, Refusal))
        self._failing = failing

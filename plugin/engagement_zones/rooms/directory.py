"""The rooms of one store."""

import logging
import secrets
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from ..rules.limits import require_within
from ..rules.refusal import Refusal
from .room import Room, Send
from .store import Store

log = logging.getLogger(__name__)

_RETRY_SECONDS = 2


class Directory:
    def __init__(self, store: Store, send: Send, clock: Callable[[], float] = time.time) -> None:
        self.store, self._send, self._clock = store, send, clock
        # A room stays in memory for just as long as a connection holds it.
        self._open: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._failing: dict[str, float] = {}  # when to try each again

    def room(self, room_id: str) -> Room:
        room = self._open.get(room_id) or Room(room_id, self.store, self._send, self._clock)
        self._open[room_id] = room
        return room

    def new_room(self) -> Room:
        require_within("rooms", self.store.count() + 1)
        return self.room(secrets.token_urlsafe(18))

    def tidy(self) -> None:
        """Ends overdue waits and stores the departures that could not be stored. One room's fault stops no other."""
        now = self._clock()
        untidy = [room.id for room in self._open.values() if room.is_untidy]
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
                    log.warning("A room cannot go on yet: %r", error, exc_info=not isinstance(error, Refusal))
        self._failing = failing

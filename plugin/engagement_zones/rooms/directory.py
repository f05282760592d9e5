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


class Directory:
    def __init__(self, store: Store, send: Send, clock: Callable[[], float] = time.time) -> None:
        self.store, self._send, self._clock = store, send, clock
        # A room stays in memory for just as long as a connection holds it.
        self._open: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._failing: set[str] = set()

    def room(self, room_id: str) -> Room:
        room = self._open.get(room_id) or Room(room_id, self.store, self._send, self._clock)
        self._open[room_id] = room
        return room

    def new_room(self) -> Room:
        require_within("rooms", self.store.count() + 1)
        return self.room(secrets.token_urlsafe(18))

    def end_overdue_waits(self) -> None:
        failing = set()
        for room_id in self.store.due(self._clock()):
            try:
                self.room(room_id).tidy()
            except Refusal as refusal:
                failing.add(room_id)
                if room_id not in self._failing:
                    log.warning("A waiting move cannot go on yet: %s %s", refusal.code, refusal.reason)
        self._failing = failing

"""Socket.IO's Redis message queue, with two changes.

Each worker has a channel of its own, so that none reads the updates of the others' users. And a commit publishes its
updates itself, this worker's included: they arrive in the order of the commits, even if the committer dies at once.
"""

import itertools
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import gevent
import redis
from gevent.event import Event
from socketio import RedisManager

from ..rooms.redis_store import PATIENCE_SECONDS, RedisStore, channel_of
from ..rooms.updates import Delivery
from .switchboard import events
from .transport import HookJson

_RETRY_SECONDS = 0.5


class MessageQueue(RedisManager):  # type: ignore[misc]
    def __init__(self, url: str, store: RedisStore, after_break: Callable[[], object]) -> None:
        super().__init__(url, channel=channel_of(store.worker))
        self._store, self._after_break = store, after_break
        self.subscribed = Event()
        self._numbers = itertools.count()
        self._awaited: dict[int, Event] = {}

    def changes(self, room: str, since: int) -> tuple[int, dict[str, str | None]] | None:
        return self._store.changes(room, since)

    def commit(
        self, room: str, version: int, parts: Mapping[str, str | None], deadline: float | None, news: Sequence[Delivery]
    ) -> None:
        emits: dict[str, list[object]] = {}
        for seats, update in news:
            for worker in {seat.worker for seat in seats}:
                emits.setdefault(worker, []).extend(events([seat for seat in seats if seat.worker == worker], update))
        own, number = self._store.worker, next(self._numbers)
        letters = {worker: HookJson.dumps([number if worker == own else None, each]) for worker, each in emits.items()}
        arrived = self._awaited[number] = Event()
        try:
            self._store.commit(room, version, parts, deadline, letters)
            # As with one process, a user has the update before the acknowledgement.
            if own in letters and self.subscribed.is_set():
                arrived.wait(PATIENCE_SECONDS)
        finally:
            del self._awaited[number]

    def _listen(self) -> Iterator[dict[str, Any]]:
        for letter in self._letters():
            number, emits = json.loads(letter)
            for event, data, sids in emits:
                yield {"method": "emit", "event": event, "data": data, "namespace": "/", "room": sids}
            if arrived := self._awaited.get(number):
                arrived.set()

    def _letters(self) -> Iterator[str]:
        for attempt in itertools.count():
            try:
                with self._store.client.pubsub() as subscription:
                    subscription.subscribe(self.channel)
                    # Every renewal of the lease sends an empty letter, so silence means a broken line.
                    while message := subscription.get_message(timeout=PATIENCE_SECONDS):
                        if message["type"] == "subscribe":
                            if attempt:
                                self._after_break()
                            self.subscribed.set()
                        elif message["data"]:
                            yield message["data"]
            except redis.RedisError:
                pass  # The worker reports that it is not subscribed.
            self.subscribed.clear()
            gevent.sleep(_RETRY_SECONDS)

"""One of several processes on one Redis: its lease, its health, and how it retires."""

import logging
import math
import time
from contextlib import suppress
from typing import Any

import gevent
from flask import Flask
from gevent.pool import Group

from ..rooms.redis_store import RedisStore
from ..rules.refusal import Refusal
from ..views.viewer import Data
from .connection import Connection
from .message_queue import MessageQueue
from .metrics import Metrics
from .session import Sidecar
from .switchboard import Switchboard

log = logging.getLogger(__name__)

_RENEWAL_SECONDS = 1
_RETIRING_SECONDS = 20
_POLL_SECONDS = 0.02


class _Switchboard(Switchboard):
    """Here a command waits for Redis, so others run meanwhile, and a hang-up must wait its turn."""

    def __init__(self, server: Any, sidecar: Sidecar, metrics: Metrics) -> None:
        super().__init__(server, sidecar)
        self._metrics = metrics
        self.departures = Group()
        self._busy: set[str] = set()
        self._dismissed: set[str] = set()

    def hook(self, sid: str, name: str, message: object = None) -> Data:
        if sid in self._dismissed:
            # This one is not begun, so its shim sends it again to the next worker.
            self.dismiss(sid)
        began = time.perf_counter()
        self._busy.add(sid)
        try:
            reply = super().hook(sid, name, message)
        finally:
            self._busy.discard(sid)
        if sid in self._dismissed:
            # This runs once the acknowledgement has been queued.
            gevent.spawn(self.dismiss, sid)
        self._metrics.answered(name, reply, time.perf_counter() - began)
        return reply

    def dismiss(self, sid: str) -> None:
        if sid in self._busy:
            self._dismissed.add(sid)
        else:
            self._dismissed.discard(sid)
            self.hang_up(sid)

    def dismiss_all(self) -> None:
        for sid in list(self.connections):
            self.dismiss(sid)

    def _close(self, connection: Connection) -> None:
        # The queue's reader may be the one that finds a socket dead, and it cannot wait for its own letters.
        self.departures.spawn(connection.close)


class Worker:
    def __init__(self, url: str, store: RedisStore) -> None:
        self.store, self.queue = store, MessageQueue(url, store, self._start_afresh)
        self._has_lease, self._rooms = True, math.nan

    def start(self, app: Flask, server: Any, sidecar: Sidecar) -> None:
        self._directory, metrics = sidecar.directory, Metrics()
        self._board = _Switchboard(server, sidecar, metrics)
        metrics.gauge("connections", "Open sockets.", lambda: len(self._board.connections))
        metrics.gauge("open_rooms", "Rooms in this worker's memory.", self._directory.open_count)
        metrics.gauge("stored_rooms", "Rooms in Redis.", lambda: self._rooms)
        metrics.gauge("workers", "Workers that hold a lease.", lambda: len(self.store.workers))
        metrics.gauge("healthy", "1 while /healthz answers 200.", lambda: self.trouble() is None)
        app.add_url_rule("/metrics", view_func=metrics.page)
        for name, value in self.store.risky_settings().items():
            log.warning("Redis may lose acknowledged commands. Set `%s %s` in its configuration.", name, value)
        self.store.renew()
        self._rooms = self.store.count()
        # The library would subscribe only when the first page connects, and miss that page's first updates.
        server.manager_initialized = True
        self.queue.initialize()
        if not self.queue.subscribed.wait(_RETIRING_SECONDS):
            raise Refusal("redis", "no_channel")
        self._renewing = gevent.spawn(self._keep_lease)

    def trouble(self) -> str | None:
        return None if self._has_lease and self.queue.subscribed.is_set() else "Redis is away or takes no writes"

    def _keep_lease(self) -> None:
        while True:
            gevent.sleep(_RENEWAL_SECONDS)
            known = self.store.workers
            try:
                was_held = self.store.renew()
            except Refusal as refusal:
                if self._has_lease:
                    cause = refusal.figures.get("cause", "no answer")
                    log.error("Redis is away or takes no writes (%s). Commands are refused until it is back.", cause)
                self._has_lease = False
                continue
            if not self._has_lease:
                log.warning("Redis is back.")
            self._has_lease = True
            if not was_held:
                self._start_afresh()
            if known - self.store.workers:
                self._directory.recheck_seats()
            try:
                self._rooms = self.store.count()
            except Refusal:
                self._rooms = math.nan

    def _start_afresh(self) -> None:
        """Updates may have been missed, or seats been given up by others. Entering again mends both."""
        log.warning("This worker was out of touch with Redis, so its pages connect again.")
        gevent.spawn(self._directory.forget)
        self._board.dismiss_all()

    def retire(self) -> None:
        """Answers the commands that have begun, and gives up every seat, so that nobody waits for the lease."""
        with suppress(gevent.Timeout), gevent.Timeout(_RETIRING_SECONDS):
            while self._board.connections or len(self._board.departures):
                self._board.dismiss_all()
                gevent.sleep(_POLL_SECONDS)
            # The sockets' writers have still to send what is queued.
            gevent.sleep(10 * _POLL_SECONDS)
        self._renewing.kill()

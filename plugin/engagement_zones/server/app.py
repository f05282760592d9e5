"""Puts the sidecar together: Flask, Socket.IO and the rooms."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask
from flask_socketio import SocketIO

from ..rooms.directory import Directory
from ..rooms.expiry import expire
from ..rooms.record import Seat
from ..rooms.store import Store
from ..rules.limits import LIMITS
from ..rules.refusal import Refusal
from ..views.viewer import Data
from . import sealing
from .guard import Guard
from .pages import pages
from .quotas import MemoryTally, Quotas
from .session import Sidecar
from .switchboard import Switchboard, events
from .transport import SOCKET_OPTIONS, HookJson, uncompressed

if TYPE_CHECKING:
    from .worker import Worker

log = logging.getLogger(__name__)

_DEADLINE_CHECK_SECONDS = 0.2
_EXPIRY_CHECK_SECONDS = 3600
_DAY_SECONDS = 86_400


@dataclass(frozen=True)
class Options:
    host_dir: Path | None = None
    allowed_origins: Sequence[str] = ()
    messages_per_second: float = LIMITS["messages_per_second"]
    public_url: str | None = None
    client_connections: int | None = None
    client_rooms: int | None = None
    expire_days: float | None = None


def create_app(
    store: Store, options: Options, show_claim: Callable[[str, str], None], worker: "Worker | None" = None
) -> Flask:
    app, queue = Flask(__name__, static_folder=None), worker.queue if worker else None
    # The libraries would add handlers of their own, and warn of every stray request.
    quiet = log.getChild("library")
    quiet.setLevel(logging.ERROR)
    io = SocketIO(app, json=HookJson, client_manager=queue, logger=quiet, engineio_logger=quiet, **SOCKET_OPTIONS)

    def send(seats: Sequence[Seat], update: Data) -> None:
        for event, data, sids in events(seats, update):
            io.server.emit(event, data, to=sids)

    quotas = None
    if options.client_connections or options.client_rooms:
        tally = worker.store.tally if worker else MemoryTally()
        quotas = Quotas(options.client_connections, options.client_rooms, tally)
    directory, key = Directory(store, send, cluster=queue), sealing.SidecarKey(store)
    sidecar = Sidecar(directory, key, show_claim, options.messages_per_second, quotas, bool(options.public_url))
    if worker:
        worker.start(app, io.server, sidecar)
    else:
        Switchboard(io.server, sidecar)
    io.start_background_task(_keep_time, io, directory)
    if options.expire_days:
        io.start_background_task(_keep_expiring, io, store, options.expire_days * _DAY_SECONDS)
    app.register_blueprint(pages(directory, options.host_dir, worker.trouble if worker else lambda: None))
    app.wsgi_app = Guard(uncompressed(app.wsgi_app), options.allowed_origins)  # type: ignore[method-assign]
    return app


def _keep_time(io: SocketIO, directory: Directory) -> None:
    while True:
        io.sleep(_DEADLINE_CHECK_SECONDS)
        try:
            directory.tidy()
        except Refusal:
            # The store is away. Users hear of it with their next command, and the deadlines keep.
            io.sleep(1)
        except Exception:
            log.exception("Deadlines could not be checked")
            io.sleep(5)


def _keep_expiring(io: SocketIO, store: Store, idle_seconds: float) -> None:
    while True:
        # Not at once: after a restart, those who were seated get their seats back first.
        io.sleep(min(_EXPIRY_CHECK_SECONDS, idle_seconds / 2))
        deleted = 0
        try:
            for room in store.rooms():
                deleted += expire(store, room, time.time() - idle_seconds)
                io.sleep(0.001)
        except Refusal as refusal:
            log.warning("Idle rooms could not be checked: %r", refusal)
        if deleted:
            log.warning("Idle rooms deleted: %d", deleted)

"""Builds the sidecar's Flask app from a store and the command line's options."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import gevent
from flask import Flask

from ..engine.connection import socket_events
from ..engine.delivery import Delivery, LocalPublisher, Publisher
from ..engine.directory import Directory, log_failure
from ..engine.engine import Engine
from ..engine.gm_recovery import RecoveryLink
from ..engine.relay_crypto import RelayCrypto
from ..rules.limits import LIMITS
from ..storage.errors import StorageError
from ..storage.expiry import delete_if_idle
from ..storage.store import Store
from .crypto_primitives import CryptographyPrimitives
from .guard import Guard
from .handlers import socketio
from .http_routes import create_routes
from .quotas import DAY_SECONDS, LocalCounters, Quotas
from .slow_readers import hang_up_on_slow_readers_forever
from .sockets import EXTENSION_NAME, Sockets
from .time_slices import start_time_slices
from .transport import SOCKET_OPTIONS, without_compression

if TYPE_CHECKING:
    from .cluster.worker import Worker

log = logging.getLogger(__name__)

_CLEANUP_INTERVAL_SECONDS = 0.2
_EXPIRY_INTERVAL_SECONDS = 3600
_CLOSE_TIMEOUT_SECONDS = 5


@dataclass(frozen=True)
class Options:
    """The options of `serve` that the app needs. docs/command-line.md and docs/shared-sidecar.md explain them."""

    host_dir: Path | None = None
    allowed_origins: Sequence[str] = ()
    messages_per_second: float = LIMITS["messages_per_second"]
    public_url: str | None = None
    client_connections: int | None = None
    client_rooms: int | None = None
    expire_days: float | None = None


def create_app(
    store: Store,
    options: Options,
    show_recovery_link: Callable[[RecoveryLink], None],
    health_problem: Callable[[], str | None],
    worker: "Worker | None" = None,
) -> Flask:
    """Returns the app, with its background tasks started. `worker` is given when the store is Redis."""
    app = Flask(__name__, static_folder=None)
    # Given no logger, the libraries would add their own handlers, and warn of every stray request.
    library_log = log.getChild("library")
    library_log.setLevel(logging.ERROR)
    socketio.init_app(app, logger=library_log, engineio_logger=library_log, **SOCKET_OPTIONS)

    crypto = RelayCrypto(store, CryptographyPrimitives())
    publisher: Publisher = worker.create_publisher(crypto) if worker else LocalPublisher(store, partial(_send, crypto))
    directory = Directory(store, publisher)
    engine = Engine(
        directory,
        crypto,
        show_recovery_link,
        options.messages_per_second,
        "operator" if options.public_url else "console",
    )
    sockets = Sockets(engine, _create_quotas(options, worker), _close_transport)
    app.extensions[EXTENSION_NAME] = sockets
    if worker:
        worker.start(app, directory, sockets)

    start_time_slices()
    gevent.spawn(hang_up_on_slow_readers_forever, socketio.server)
    gevent.spawn(_clean_up_forever, directory)
    if options.expire_days:
        gevent.spawn(_delete_idle_rooms_forever, store, options.expire_days * DAY_SECONDS)
    app.register_blueprint(create_routes(directory, options.host_dir, health_problem))
    app.wsgi_app = Guard(without_compression(app.wsgi_app), options.allowed_origins)  # type: ignore[method-assign]
    return app


def _send(crypto: RelayCrypto, delivery: Delivery) -> None:
    for event, data, socket_ids in socket_events(delivery, crypto):
        socketio.emit(event, data, to=socket_ids)


def _close_transport(socket_id: str) -> None:
    """Closes the Engine.IO connection under a socket. A client reconnects after that, but not after `disconnect`."""
    server = socketio.server
    for _, transport_id in server.manager.get_participants("/", socket_id):
        # It waits until all is sent, which never happens if the client has stopped reading.
        with suppress(gevent.Timeout), gevent.Timeout(_CLOSE_TIMEOUT_SECONDS):
            server.eio.disconnect(transport_id)


def _create_quotas(options: Options, worker: "Worker | None") -> Quotas | None:
    if not (options.client_connections or options.client_rooms):
        return None
    increment = worker.store.increment if worker else LocalCounters().increment
    return Quotas(options.client_connections, options.client_rooms, increment, is_behind_proxy=bool(options.public_url))


def _clean_up_forever(directory: Directory) -> None:
    while True:
        gevent.sleep(_CLEANUP_INTERVAL_SECONDS)
        try:
            directory.clean_up()
        except StorageError:
            # Users are told with their next command, and the deadlines stay in the store.
            gevent.sleep(1)
        except Exception:
            log.exception("Deadlines could not be checked")
            gevent.sleep(5)


def _delete_idle_rooms_forever(store: Store, idle_seconds: float) -> None:
    while True:
        # It waits first, so that after a restart the pages that had a seat can enter again.
        gevent.sleep(min(_EXPIRY_INTERVAL_SECONDS, idle_seconds / 2))
        deleted = 0
        try:
            for room in store.room_ids():
                deleted += delete_if_idle(store, room, time.time() - idle_seconds)
                gevent.sleep(0.001)
        except StorageError as error:
            log_failure("Idle rooms could not be checked", error)
        if deleted:
            log.warning("Idle rooms deleted: %d", deleted)

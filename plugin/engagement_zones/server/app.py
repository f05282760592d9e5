"""Puts the sidecar together: Flask, Socket.IO and the rooms."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from flask import Flask
from flask_socketio import SocketIO

from ..rooms.directory import Directory
from ..rooms.record import Seat
from ..rooms.store import Store
from ..rules.limits import LIMITS
from ..rules.refusal import Refusal
from ..views.viewer import Data
from . import sealing
from .connection import Connection
from .guard import Guard
from .pages import pages
from .session import Sidecar
from .transport import HOOK_EVENT, SOCKET_OPTIONS, HookJson, uncompressed

log = logging.getLogger(__name__)

_DEADLINE_CHECK_SECONDS = 0.2


@dataclass(frozen=True)
class Options:
    host_dir: Path | None = None
    allowed_origins: Sequence[str] = ()
    messages_per_second: float = LIMITS["messages_per_second"]


def create_app(store: Store, options: Options, show_claim: Callable[[str, str], None]) -> Flask:
    app = Flask(__name__, static_folder=None)
    io = SocketIO(app, json=HookJson, **SOCKET_OPTIONS)

    def send(seats: Sequence[Seat], update: Data) -> None:
        if direct := [seat.address["sid"] for seat in seats if "channel" not in seat.address]:
            io.server.emit("update", update, to=direct)
        for address in (seat.address for seat in seats if "channel" in seat.address):
            letter = {"channel": address["channel"], "sealed": sealing.seal(address["key"], {"update": update})}
            io.server.emit("relayed", letter, to=address["sid"])

    directory = Directory(store, send)
    _listen(io, Sidecar(directory, sealing.SidecarKey(store), show_claim, options.messages_per_second))
    io.start_background_task(_keep_time, io, directory)
    app.register_blueprint(pages(directory, options.host_dir))
    app.wsgi_app = Guard(uncompressed(app.wsgi_app), options.allowed_origins)  # type: ignore[method-assign]
    return app


def _listen(io: SocketIO, sidecar: Sidecar) -> None:
    """The hooks need no request context, so they sit on the Socket.IO server itself and save building one."""
    connections: dict[str, Connection] = {}

    def connect(sid: str, environ: object, auth: object = None) -> None:
        connections[sid] = Connection(sidecar, sid)

    def disconnect(sid: str, reason: object = None) -> None:
        if connection := connections.pop(sid, None):
            connection.close()

    def hook(sid: str, name: str, message: object = None) -> Data:
        connection = connections[sid]
        reply = connection.handle(name, message)
        # It was found dead meanwhile, perhaps before it had taken the seat that it must now give up.
        if sid not in connections:
            connection.close()
        return reply

    for event, handler in (("connect", connect), ("disconnect", disconnect), (HOOK_EVENT, hook)):
        io.server.on(event, handler)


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

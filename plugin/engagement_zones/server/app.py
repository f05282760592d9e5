"""Puts the sidecar together: Flask, Socket.IO and the rooms."""

import json
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flask import Flask
from flask_socketio import SocketIO

from ..protocol import wire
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

log = logging.getLogger(__name__)

SOCKET_OPTIONS: dict[str, Any] = {
    "async_mode": "gevent",
    # One client's messages are handled in the order sent.
    "async_handlers": False,
    # A page that has gone silently is noticed within 15 s, not 45.
    "ping_interval": 5,
    "ping_timeout": 10,
    # Beyond this the library hangs up without a word, so our own limit, which explains itself, is far lower.
    "max_http_buffer_size": 16 * LIMITS["message_bytes"],
    # The guard has already checked the origin.
    "cors_allowed_origins": "*",
}
_DEADLINE_CHECK_SECONDS = 0.2


@dataclass(frozen=True)
class Options:
    host_dir: Path | None = None
    allowed_origins: Sequence[str] = ()
    messages_per_second: float = LIMITS["messages_per_second"]


class _Json:
    """Socket.IO's JSON. An event that is past a limit arrives as its refusal, and is answered like any other."""

    dumps = staticmethod(json.dumps)

    @staticmethod
    def loads(text: str, **options: Any) -> Any:
        if not (event := re.match(r'\[\s*"(\w{1,50})"', text)):
            return json.loads(text, **options)
        try:
            return wire.parse(text)
        except Refusal as refusal:
            return [event[1], refusal]


def create_app(store: Store, options: Options, show_claim: Callable[[str, str], None]) -> Flask:
    app = Flask(__name__, static_folder=None)
    io = SocketIO(app, json=_Json, **SOCKET_OPTIONS)

    def send(seat: Seat, update: Data) -> None:
        address = seat.address
        if "channel" in address:
            letter = {"channel": address["channel"], "sealed": sealing.seal(address["key"], {"update": update})}
            io.emit("relayed", letter, to=address["sid"])
        else:
            io.emit("update", update, to=address["sid"])

    directory = Directory(store, send)
    _listen(io, Sidecar(directory, sealing.SidecarKey(store), show_claim, options.messages_per_second))
    io.start_background_task(_keep_time, io, directory)
    app.register_blueprint(pages(directory, options.host_dir))
    app.wsgi_app = Guard(app.wsgi_app, options.allowed_origins)  # type: ignore[method-assign]
    return app


def _listen(io: SocketIO, sidecar: Sidecar) -> None:
    """The hooks need no request context, so they sit on the Socket.IO server itself and save building one."""
    connections: dict[str, Connection] = {}

    def connect(sid: str, environ: object, auth: object = None) -> None:
        connections[sid] = Connection(sidecar, sid)

    def disconnect(sid: str, reason: object = None) -> None:
        if connection := connections.pop(sid, None):
            connection.close()

    def hook(name: object, sid: str, message: object = None, *more: object) -> Data:
        return connections[sid].handle(str(name), message)

    for event, handler in (("connect", connect), ("disconnect", disconnect), ("*", hook)):
        io.server.on(event, handler)


def _keep_time(io: SocketIO, directory: Directory) -> None:
    while True:
        io.sleep(_DEADLINE_CHECK_SECONDS)
        try:
            directory.end_overdue_waits()
        except Refusal:
            # The store is away. Users hear of it with their next command, and the deadlines keep.
            io.sleep(1)
        except Exception:
            log.exception("Deadlines could not be checked")
            io.sleep(5)

"""The open sockets of this process, each with its connection to the engine."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from wsgiref.types import WSGIEnvironment

import gevent
from gevent.event import Event
from gevent.lock import Semaphore
from gevent.pool import Group

from ..engine.connection import Connection
from ..engine.engine import Engine
from ..i18n.translator import language_for
from ..protocol.json_output import dump
from ..protocol.replies import failure
from ..protocol.types import JsonObject
from ..rules.errors import ErrorCode, Refusal
from ..views.errors import reply_error
from ..views.wording import Wording
from .quotas import ClientQuota, Quotas

# The key of the `Sockets` in a Flask app's `extensions`.
EXTENSION_NAME = "engagement_zones"

# A socket that is over its client's quota stays open this long, so that its page can be told why.
_REJECTED_SECONDS = 3


@dataclass
class _Socket:
    connection: Connection
    quota: ClientQuota | None
    rejection: Refusal | None = None
    is_closing: bool = False
    busy: Semaphore = field(default_factory=Semaphore)  # held while one of its messages is handled
    closed: Event = field(default_factory=Event)


class Sockets:
    """Opens and closes connections for the Socket.IO handlers, and can disconnect a page."""

    def __init__(self, engine: Engine, quotas: Quotas | None, close_transport: Callable[[str], None]) -> None:
        """`close_transport` closes a socket after what is queued for it has been sent, and causes a call of `close`."""
        self._engine = engine
        self._quotas = quotas
        self._close_transport = close_transport
        self._sockets: dict[str, _Socket] = {}
        self._closing = Group()
        # Each is called with the hook, the reply and the seconds that it took.
        self.reply_listeners: list[Callable[[str, JsonObject, float], None]] = []

    @property
    def count(self) -> int:
        return len(self._sockets)

    @property
    def is_idle(self) -> bool:
        """Whether no socket is open, and every closed one has given up its seats."""
        return not self._sockets and not len(self._closing)

    def open(self, socket_id: str, environ: WSGIEnvironment) -> None:
        """Registers a new socket."""
        quota = self._quotas.for_request(environ) if self._quotas else None
        connection = Connection(self._engine, socket_id, quota)
        socket = _Socket(connection, quota)
        self._sockets[socket_id] = socket
        try:
            if quota:
                quota.add(connection)
        except Refusal as refusal:
            socket.rejection = refusal
            gevent.spawn_later(_REJECTED_SECONDS, self.disconnect, socket_id)

    def close(self, socket_id: str) -> None:
        """Forgets a socket that has closed, and gives up its seats."""
        socket = self._sockets.pop(socket_id, None)
        if socket is None:
            return
        socket.closed.set()
        if socket.quota:
            socket.quota.remove(socket.connection)

        def give_up_seats() -> None:
            with socket.busy:
                socket.connection.close()

        # In another greenlet, because a dead socket may be found while a transaction is sending its updates.
        self._closing.spawn(give_up_seats)

    def handle(self, socket_id: str, hook: str, message: object) -> JsonObject:
        """Returns the reply to a message."""
        socket = self._sockets.get(socket_id)
        if socket and socket.is_closing:
            # The message is neither run nor answered, so its page sends it again after it has reconnected.
            socket.closed.wait()
        if socket is None or socket.is_closing:
            return _refuse(Refusal(ErrorCode.NO_ROOM), message)
        if socket.rejection:
            return _refuse(socket.rejection, message)
        started = time.perf_counter()
        with socket.busy:
            reply = socket.connection.handle(hook, message)
        for listener in self.reply_listeners:
            listener(hook, reply, time.perf_counter() - started)
        return reply

    def disconnect(self, socket_id: str) -> None:
        """Closes a socket once its current message is answered. Its page then reconnects and enters again."""
        socket = self._sockets.get(socket_id)
        if socket is None or socket.is_closing:
            return
        socket.is_closing = True

        def close_when_answered() -> None:
            socket.busy.wait()
            self._close_transport(socket_id)

        self._closing.spawn(close_when_answered)

    def disconnect_all(self) -> None:
        """Disconnects every socket."""
        for socket_id in list(self._sockets):
            self.disconnect(socket_id)


def _refuse(refusal: Refusal, message: object) -> JsonObject:
    """Answers a socket that has no session. Its first message is a `hello`, which names its language."""
    tag = message.get("language") if isinstance(message, dict) else None
    wording = Wording.without_room(language_for(tag if isinstance(tag, str) else "ja"))
    reply: JsonObject = dump(failure(reply_error(wording, refusal)))
    return reply

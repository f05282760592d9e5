"""Joins Socket.IO's events to connections, and updates to its events."""

from collections.abc import Iterator, Sequence
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent

from ..locales import language_for
from ..rooms.commands import refused
from ..rooms.record import Seat
from ..rules.refusal import Refusal
from ..rules.undo import Fight
from ..views import chat
from ..views.viewer import Data
from . import sealing
from .clients import client_of
from .connection import Connection
from .session import Sidecar
from .transport import HOOK_EVENT

# Long enough to be told why. The shim then connects again by itself.
_TURNED_AWAY_SECONDS = 3


def events(seats: Sequence[Seat], update: Data) -> Iterator[tuple[str, Data, list[str]]]:
    """What to emit, and to which sockets."""
    if direct := [seat.address["sid"] for seat in seats if "channel" not in seat.address]:
        yield "update", update, direct
    for address in (seat.address for seat in seats if "channel" in seat.address):
        letter = {"channel": address["channel"], "sealed": sealing.seal(address["key"], {"update": update})}
        yield "relayed", letter, [address["sid"]]


class Switchboard:
    """The hooks need no request context, so they sit on the Socket.IO server itself and save building one."""

    def __init__(self, server: Any, sidecar: Sidecar) -> None:
        self._server, self._sidecar = server, sidecar
        self.connections: dict[str, Connection] = {}
        self._turned_away: dict[str, Refusal] = {}
        for event, handler in (("connect", self.connect), ("disconnect", self.disconnect), (HOOK_EVENT, self.hook)):
            server.on(event, handler)

    def connect(self, sid: str, environ: WSGIEnvironment, auth: object = None) -> None:
        quotas = self._sidecar.quotas
        client = client_of(environ, behind_proxy=self._sidecar.has_operator) if quotas else ""
        connection = Connection(self._sidecar, sid, client)
        try:
            if quotas:
                quotas.hold(client, connection)
            self.connections[sid] = connection
        except Refusal as refusal:
            self._turned_away[sid] = refusal
            gevent.spawn_later(_TURNED_AWAY_SECONDS, self.hang_up, sid)

    def disconnect(self, sid: str, reason: object = None) -> None:
        self._turned_away.pop(sid, None)
        if connection := self.connections.pop(sid, None):
            if self._sidecar.quotas:
                self._sidecar.quotas.release(connection.client, connection)
            self._close(connection)

    def _close(self, connection: Connection) -> None:
        connection.close()

    def hook(self, sid: str, name: str, message: object = None) -> Data:
        if not (connection := self.connections.get(sid)):
            tag = message.get("language") if isinstance(message, dict) else None
            reader = chat.public(Fight(), language_for(tag if isinstance(tag, str) else "ja"))
            return refused(reader, self._turned_away.get(sid) or Refusal("no_room"))
        reply = connection.handle(name, message)
        # It was found dead meanwhile, perhaps before it had taken the seat that it must now give up.
        if sid not in self.connections:
            connection.close()
        return reply

    def hang_up(self, sid: str) -> None:
        """Closes the socket, after all that is queued for it. Its shim connects again and enters anew."""
        transport = self._server.manager.eio_sid_from_sid(sid, "/")
        if socket := self._server.eio.sockets.get(transport):
            socket.close(wait=False)

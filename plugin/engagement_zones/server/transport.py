"""The options of the Socket.IO server, and the checks on each packet before it reaches a handler."""

import json
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from socketio import packet

from ..engine.session import unknown_hook
from ..protocol import json_input
from ..rules.errors import Refusal
from ..rules.limits import LIMITS

_EVENT_TYPES = (packet.EVENT, packet.BINARY_EVENT)
# Socket.IO would run its own handler for an event that a client sends under one of these names.
_RESERVED_EVENTS = ("connect", "disconnect", "*")
# No handler has this name, so an event that is given it reaches the catch-all handler.
_REFUSED_EVENT = ""


class CheckedPacket(packet.Packet):  # type: ignore[misc]
    """Replaces an event that is too large, is not JSON or has a reserved name with its refusal.

    The client then gets an answer and keeps its connection. Every other packet is left as it is.
    """

    # No reply holds bytes, and searching each for some takes longer than writing it.
    uses_binary_events = False
    json = SimpleNamespace(loads=json_input.parse, dumps=json.dumps)

    def decode(self, encoded_packet: Any) -> Any:
        """Reads a packet, and returns how many binary attachments follow it."""
        try:
            attachment_count = super().decode(encoded_packet)
        except Refusal as refusal:
            if self.packet_type not in _EVENT_TYPES:
                raise
            self.packet_type: int = packet.EVENT
            self.data: Any = [_REFUSED_EVENT, refusal]
            return 0
        if self.packet_type in _EVENT_TYPES:
            name = self.data[0] if isinstance(self.data, list) and self.data else None
            if not isinstance(name, str) or name in _RESERVED_EVENTS:
                self.data = [_REFUSED_EVENT, unknown_hook(name)]
        return attachment_count


SOCKET_OPTIONS: dict[str, Any] = {
    "async_mode": "gevent",
    # One client's messages are handled in the order in which they were sent.
    "async_handlers": False,
    # A page that has gone without closing its socket is noticed within 15 s, where the default takes 45.
    "ping_interval": 5,
    "ping_timeout": 10,
    # Above this the library disconnects with no explanation, so it is far above our own limit, which gives one.
    "max_http_buffer_size": 16 * LIMITS["message_bytes"],
    # `guard.py` has already checked the origin.
    "cors_allowed_origins": "*",
    "serializer": CheckedPacket,
}


def without_compression(app: WSGIApplication) -> WSGIApplication:
    """Turns WebSocket compression off. Updates are small, and it costs time and a zlib state for each socket."""

    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return app(environ, start_response)

    return middleware

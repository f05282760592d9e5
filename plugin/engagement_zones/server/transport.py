"""How Socket.IO is tuned, and how its events reach the hooks."""

import json
import re
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from socketio.packet import Packet

from ..protocol import wire
from ..rules.limits import LIMITS
from ..rules.refusal import Refusal

HOOK_EVENT = "hook"
_EVENT_NAME = re.compile(r'\s*\[\s*"(\w{1,50})"')


class _TextPacket(Packet):  # type: ignore[misc]
    # Otherwise the library walks through every outgoing message in search of bytes.
    uses_binary_events = False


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
    "serializer": _TextPacket,
}


class HookJson:
    """Socket.IO's JSON. Every event arrives as `HOOK_EVENT` with its own name and its message.

    The library would take an event called "connect" or "disconnect" for the real thing.
    A message that is past a limit arrives as its refusal, and is answered like any other.
    """

    _encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode

    @classmethod
    def dumps(cls, data: object, **options: Any) -> str:
        return cls._encode(data)

    @staticmethod
    def loads(text: str, **options: Any) -> Any:
        if not text.lstrip().startswith("["):
            return json.loads(text, **options)
        name = found[1] if (found := _EVENT_NAME.match(text)) else ""
        try:
            return [HOOK_EVENT, name, *wire.parse(text)[1:2]]
        except Refusal as refusal:
            return [HOOK_EVENT, name, refusal]


def uncompressed(app: WSGIApplication) -> WSGIApplication:
    """Declines WebSocket compression: updates are small, and it costs time and a zlib state for each socket."""

    def declining(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        return app(environ, start_response)

    return declining

"""The listening socket and the WSGI server on it."""

import os
import socket
import sys
from contextlib import ExitStack, suppress
from typing import Any
from wsgiref.types import WSGIApplication

from gevent import pywsgi

from ..rules.refusal import Refusal
from .collector import Collector

_DESCRIPTORS = 10_240
# A living page answers a ping every few seconds.
_SILENCE_SECONDS = 20


class _Handler(pywsgi.WSGIHandler):
    def run_application(self) -> None:
        super().run_application()
        # When a WebSocket is over, there is no next request to wait for.
        if self.environ and self.environ.get("HTTP_UPGRADE"):
            self.close_connection = True


class _Server(pywsgi.WSGIServer):
    def __init__(self, listener: socket.socket, app: WSGIApplication) -> None:
        # No access log: it would hold the one-time links.
        super().__init__(listener, app, log=None, handler_class=_Handler)
        self._collector = Collector()

    def handle(self, sock: Any, address: Any) -> None:
        # Socket.IO gives up on a silent page, but would keep its socket open until the page closed it.
        sock.settimeout(_SILENCE_SECONDS)
        try:
            super().handle(sock, address)
        finally:
            self._collector.connection_ended()


def listen(bind: str, port: int) -> socket.socket:
    with ExitStack() as undo:
        try:
            listener = undo.enter_context(socket.socket(socket.AF_INET6 if ":" in bind else socket.AF_INET))
            # On Windows this option would let two programs share the port instead.
            if os.name != "nt":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            # Without it, an update followed by an acknowledgement waits 40 ms for the peer's delayed ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            listener.bind((bind, port))
            listener.listen(1024)
        except (OSError, TypeError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Refusal("listen", bind=bind, port=port, cause=cause) from None
        undo.pop_all()
    return listener


def server(listener: socket.socket, app: WSGIApplication) -> pywsgi.WSGIServer:
    allow_many_sockets()
    return _Server(listener, app)


def allow_many_sockets() -> None:
    """A WebSocket takes two descriptors, and macOS starts a process with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _DESCRIPTORS if hard == resource.RLIM_INFINITY else min(_DESCRIPTORS, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))

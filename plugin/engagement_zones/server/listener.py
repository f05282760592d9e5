"""Opens the listening socket, and builds the WSGI server on it."""

import errno
import os
import socket
import sys
from contextlib import ExitStack, suppress
from typing import Any, cast
from wsgiref.types import WSGIApplication, WSGIEnvironment

import gevent.socket
from gevent import pywsgi

from ..rules.phrases import TranslatableError
from .gc_tuning import GarbageCollector

# In a request's environ: the function that ends its connection at once.
HANG_UP_KEY = "engagement_zones.hang_up"

_MAX_DESCRIPTORS = 10_240
# An open page answers a ping every few seconds, so only a dead connection is silent this long.
_READ_TIMEOUT_SECONDS = 20


class _Connection(gevent.socket.socket):
    """A client's socket, on which every failed write raises the same error, on every system."""

    def sendall(self, data: Any, flags: int = 0) -> None:
        try:
            super().sendall(data, flags)
        except OSError as error:
            # After a timeout part of a message may have been sent, so nothing may follow it.
            self.hang_up()
            # simple-websocket, when it closes a connection, expects only a broken pipe.
            raise BrokenPipeError(errno.EPIPE, error.strerror) from error

    def hang_up(self) -> None:
        """Ends the connection, which also wakes the greenlets that wait to read or write."""
        with suppress(OSError):
            self.shutdown(socket.SHUT_RDWR)


class _Handler(pywsgi.WSGIHandler):
    def get_environ(self) -> WSGIEnvironment:
        return {**super().get_environ(), HANG_UP_KEY: cast(_Connection, self.socket).hang_up}

    def run_application(self) -> None:
        super().run_application()
        # When a WebSocket has ended, there is no next request to wait for.
        if self.environ and self.environ.get("HTTP_UPGRADE"):
            self.close_connection = True


class _Server(pywsgi.WSGIServer):
    def __init__(self, listener: socket.socket, app: WSGIApplication) -> None:
        # There is no access log, because it would record the one-time links.
        super().__init__(listener, app, log=None, handler_class=_Handler)
        self._garbage_collector = GarbageCollector()
        self._garbage_collector.start()

    def do_read(self) -> Any:
        """Accepts a connection. For one that its client has already reset, gevent would print a traceback and pause."""
        try:
            return super().do_read()
        except OSError as error:
            if isinstance(error, ConnectionError) or error.errno == errno.ENOTCONN:
                return None
            raise

    def handle(self, sock: Any, address: Any) -> None:
        connection = _Connection(sock.family, sock.type, sock.proto, sock.detach())
        # Socket.IO gives up on a silent page, but would keep its socket open until the page closed it.
        connection.settimeout(_READ_TIMEOUT_SECONDS)
        try:
            # gevent answers half a request with a 400, and does not expect its client to have gone.
            with suppress(BrokenPipeError):
                super().handle(connection, address)
        finally:
            connection.close()
            self._garbage_collector.count_ended_connection()


def listen(bind: str, port: int) -> socket.socket:
    """Returns a listening socket, or raises an error that says why the address cannot be used."""
    with ExitStack() as cleanup:
        try:
            listener = cleanup.enter_context(socket.socket(socket.AF_INET6 if ":" in bind else socket.AF_INET))
            # On Windows this option would let two programs share the port instead.
            if os.name != "nt":
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            # Without it, an update followed by an acknowledgement waits 40 ms for the peer's delayed ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            listener.bind((bind, port))
            listener.listen(1024)
        except (OSError, TypeError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise TranslatableError("cli_error-listen", bind=bind, port=port, cause=cause) from None
        cleanup.pop_all()
    return listener


def create_server(listener: socket.socket, app: WSGIApplication) -> pywsgi.WSGIServer:
    """Returns a server for the app. It is not started yet."""
    raise_descriptor_limit()
    return _Server(listener, app)


def raise_descriptor_limit() -> None:
    """Allows more open files: a WebSocket takes two descriptors, and macOS starts a process with only 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MAX_DESCRIPTORS if hard == resource.RLIM_INFINITY else min(_MAX_DESCRIPTORS, hard)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))

"""The listening socket and the WSGI server on it."""

import os
import socket
from wsgiref.types import WSGIApplication

from gevent import pywsgi

from ..rules.refusal import Refusal


def listen(bind: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in bind else socket.AF_INET)
    # On Windows this option would let two programs share the port instead.
    if os.name != "nt":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Without it, an update followed by an acknowledgement waits 40 ms for the peer's delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    try:
        listener.bind((bind, port))
        listener.listen(1024)
    except OSError as error:
        listener.close()
        raise Refusal("listen", bind=bind, port=port, cause=error.strerror or str(error)) from None
    return listener


def server(listener: socket.socket, app: WSGIApplication) -> pywsgi.WSGIServer:
    # No access log: it would hold the one-time links.
    return pywsgi.WSGIServer(listener, app, log=None)

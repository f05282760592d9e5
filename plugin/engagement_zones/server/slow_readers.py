"""Hangs up on clients that do not read. Engine.IO would queue their replies and updates without limit."""

import gevent
from socketio import Server

from .listener import HANG_UP_KEY

# Several times the largest reply, so that a page on a slow line is not cut off.
_MAX_QUEUED_CHARACTERS = 8_000_000
_CHECK_INTERVAL_SECONDS = 0.25


def hang_up_on_slow_readers_forever(server: Server) -> None:
    """Checks every socket's queue, a few times a second."""
    while True:
        gevent.sleep(_CHECK_INTERVAL_SECONDS)
        for transport_id, transport in list(server.eio.sockets.items()):
            waiting = transport.queue.queue
            if waiting and sum(len(packet.data or "") for packet in waiting if packet) > _MAX_QUEUED_CHARACTERS:
                _hang_up(server, transport_id)


def _hang_up(server: Server, transport_id: str) -> None:
    if hang_up := server.environ.get(transport_id, {}).get(HANG_UP_KEY):
        hang_up()
    server.eio.sockets.pop(transport_id).close(wait=False, abort=True)

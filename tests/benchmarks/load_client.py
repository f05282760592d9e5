"""Simulates many users in one thread, against either the sidecar or the bare server."""

import itertools
import json
import secrets
import selectors
from dataclasses import dataclass
from time import perf_counter

from tests.benchmarks import tables
from tests.support.client import PACKET, TIMEOUT_SECONDS, open_websocket


@dataclass
class Exchange:
    """One message, with its acknowledgement and the updates that it causes."""

    began: float
    updates_pending: int
    reply: dict | None = None
    answered_ms: float = 0
    all_updated_ms: float = 0

    @property
    def is_complete(self):
        return self.reply is not None and self.updates_pending <= 0


class Room:
    """One WebSocket for each user of a room. It has one exchange in progress at a time."""

    def __init__(self, client, *ports):
        """Connects the users, spreading them evenly over the ports."""
        self._client, self._numbers = client, itertools.count()
        self.sockets = [open_websocket(ports[user % len(ports)]) for user in range(tables.USERS)]
        self.exchange, self.extra_keys = None, {}
        for web_socket in self.sockets:
            client.selector.register(web_socket.sock, selectors.EVENT_READ, (self, web_socket))

    def send(self, user, hook, message, updates=0, began=None):
        """Starts an exchange, which is complete once the reply and `updates` updates have arrived."""
        self.exchange = Exchange(began or perf_counter(), updates)
        self.sockets[user].send(f"42{next(self._numbers)}{json.dumps([hook, message | self.extra_keys])}")
        return self.exchange

    def call(self, *arguments, **options):
        """Sends a message, and returns its exchange once that is complete."""
        exchange = self.send(*arguments, **options)
        self._client.wait(exchange)
        return exchange

    def receive(self, web_socket):
        """Reads one packet, and records its time in the current exchange."""
        text = web_socket.recv()
        if text == "2":  # an Engine.IO ping
            web_socket.send("3")
            return
        packet, exchange = PACKET.fullmatch(text), self.exchange
        content = json.loads(packet[3])
        elapsed_ms = 1000 * (perf_counter() - exchange.began)
        if packet[1] == "3":
            exchange.reply, exchange.answered_ms = content[0], elapsed_ms
            assert exchange.reply["ok"], exchange.reply
        else:
            exchange.updates_pending -= 1
            exchange.all_updated_ms = elapsed_ms


class LoadClient:
    """Creates rooms, and reads all their sockets through one selector."""

    def __init__(self):
        self.selector = selectors.DefaultSelector()

    def listen(self, seconds):
        """Handles the packets that are ready, waiting at most `seconds` for the first."""
        for key, _ in self.selector.select(seconds):
            room, web_socket = key.data
            room.receive(web_socket)

    def wait(self, exchange):
        while not exchange.is_complete:
            assert perf_counter() < exchange.began + TIMEOUT_SECONDS, "No answer."
            self.listen(1)

    def bare_room(self, port):
        """Returns a room on the bare server, which needs the room's id in every message."""
        room = Room(self, port)
        room.extra_keys = {"room": secrets.token_urlsafe(18)}
        for user in range(tables.USERS):
            room.call(user, "enter", {})
        return room

    def sidecar_room(self, port, size, *other_ports):
        """Returns a room on the sidecar, with `size` tokens and zones and all its users."""
        room = Room(self, port, *other_ports)
        created = room.call(0, "enter", {"room": None, "secret": secrets.token_urlsafe(18)}, updates=1)
        for hook, message in tables.setup_messages(size):
            room.call(0, hook, message)
        view = room.call(0, "onAction", {"do": "view"}).reply["result"]
        assert (len(view["tokens"]), len(view["zones"])) == size
        for user in range(1, tables.USERS):
            entry = {"room": created.reply["result"]["room"], "secret": secrets.token_urlsafe(18)}
            room.call(user, "enter", entry, updates=user + 1)
        return room

    def close(self):
        for key in list(self.selector.get_map().values()):
            key.data[1].shutdown()
        self.selector.close()

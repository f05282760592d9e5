"""Many users in one thread. The same code talks to the sidecar and to the floor."""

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
    updates_due: int
    reply: dict | None = None
    answered_ms: float = 0
    all_told_ms: float = 0

    @property
    def is_over(self):
        return self.reply is not None and self.updates_due <= 0


class Room:
    def __init__(self, crowd, *ports):
        """Its users take the ports in turn."""
        self._crowd, self._numbers = crowd, itertools.count()
        self.links = [open_websocket(ports[user % len(ports)]) for user in range(tables.USERS)]
        self.exchange, self.address = None, {}
        for link in self.links:
            crowd.selector.register(link.sock, selectors.EVENT_READ, (self, link))

    def send(self, user, hook, message, updates=0, began=None):
        self.exchange = Exchange(began or perf_counter(), updates)
        self.links[user].send(f"42{next(self._numbers)}{json.dumps([hook, message | self.address])}")
        return self.exchange

    def call(self, *arguments, **options):
        exchange = self.send(*arguments, **options)
        self._crowd.wait(exchange)
        return exchange

    def hear(self, link):
        if (text := link.recv()) == "2":
            link.send("3")
            return
        packet, exchange = PACKET.fullmatch(text), self.exchange
        content = json.loads(packet[3])
        elapsed_ms = 1000 * (perf_counter() - exchange.began)
        if packet[1] == "3":
            exchange.reply, exchange.answered_ms = content[0], elapsed_ms
            assert exchange.reply["ok"], exchange.reply
        else:
            exchange.updates_due, exchange.all_told_ms = exchange.updates_due - 1, elapsed_ms


class Crowd:
    def __init__(self):
        self.selector = selectors.DefaultSelector()

    def listen(self, seconds):
        for key, _ in self.selector.select(seconds):
            room, link = key.data
            room.hear(link)

    def wait(self, exchange):
        while not exchange.is_over:
            assert perf_counter() < exchange.began + TIMEOUT_SECONDS, "No answer."
            self.listen(1)

    def floor_room(self, port):
        room = Room(self, port)
        room.address = {"room": secrets.token_urlsafe(18)}
        for user in range(tables.USERS):
            room.call(user, "enter", {})
        return room

    def sidecar_room(self, port, size, *other_ports):
        room = Room(self, port, *other_ports)
        founded = room.call(0, "enter", {"room": None, "secret": secrets.token_urlsafe(18)}, updates=1)
        for hook, message in tables.setting_up(size):
            room.call(0, hook, message)
        view = room.call(0, "onAction", {"do": "view"}).reply["result"]
        assert (len(view["tokens"]), len(view["zones"])) == size
        for user in range(1, tables.USERS):
            entry = {"room": founded.reply["result"]["room"], "secret": secrets.token_urlsafe(18)}
            room.call(user, "enter", entry, updates=user + 1)
        return room

    def close(self):
        for key in list(self.selector.get_map().values()):
            key.data[1].shutdown()
        self.selector.close()

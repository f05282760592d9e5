"""The engine in this process, with no sockets, a clock that the test sets, and any store."""

import json
import secrets

from engagement_zones.engine.delivery import LocalPublisher
from engagement_zones.engine.directory import Directory
from engagement_zones.engine.engine import Engine
from engagement_zones.engine.session import Session
from engagement_zones.server.relay_crypto import SidecarCrypto
from engagement_zones.storage import room_codec
from engagement_zones.storage.memory_store import MemoryStore
from engagement_zones.storage.room_state import Address
from tests.support.client import Pages


class LocalEngine:
    def __init__(self, store=None):
        self.store = store or MemoryStore()
        self.now = 0
        self.links = []
        self.lines = {}
        self.directory = Directory(self.store, LocalPublisher(self.store, self._send), lambda: self.now)
        self.engine = Engine(self.directory, SidecarCrypto(self.store), self.links.append, 1e9)
        self.pages = _LocalPages(self)

    def stored(self, room):
        """The room as a new process would read it."""
        return room_codec.join(room_codec.decode(self.store.load(room)[1]))

    def _send(self, delivery):
        for seat in delivery.seats:
            line = self.lines.get(seat.address.socket_id)
            for listener in line.listeners if line else ():
                listener("update", _through_json(delivery.update))


class _LocalPages(Pages):
    def socket(self):
        return _Line(self.sidecar)


class _Line:
    """Takes the place of a `Socket`."""

    def __init__(self, local):
        socket_id = secrets.token_hex(8)
        self.listeners = []
        self._session = Session(local.engine, Address(socket_id))
        local.lines[socket_id] = self

    def call(self, hook, message):
        return _through_json(self._session.handle(hook, _through_json(message)))

    def close(self):
        self._session.close()


def _through_json(data):
    return json.loads(json.dumps(data))

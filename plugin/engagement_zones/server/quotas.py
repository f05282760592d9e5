"""How much of a shared sidecar one client may take."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable
from typing import Protocol

from ..rules.refusal import Refusal

_DAY_SECONDS = 86_400

Tally = Callable[[str, int], int]


class _Holder(Protocol):
    @property
    def users(self) -> int: ...


class MemoryTally:
    """Counts for a process that is alone. All counts start anew together."""

    def __init__(self) -> None:
        self._counts, self._since = Counter[str](), time.monotonic()

    def __call__(self, name: str, seconds: int) -> int:
        if time.monotonic() - self._since >= seconds:
            self._counts, self._since = Counter(), time.monotonic()
        self._counts[name] += 1
        return self._counts[name]


class Quotas:
    def __init__(self, connections: int | None, rooms_a_day: int | None, tally: Tally) -> None:
        self._most_connections, self._most_rooms, self._tally = connections, rooms_a_day, tally
        self._held: dict[str, set[_Holder]] = {}

    def require_space(self, client: str) -> None:
        """A relayed player counts as a connection, or one socket could carry hundreds."""
        if (most := self._most_connections) and sum(each.users for each in self._held.get(client, ())) >= most:
            raise Refusal("over_limit", "client_connections", most=most)

    def hold(self, client: str, connection: _Holder) -> None:
        self.require_space(client)
        self._held.setdefault(client, set()).add(connection)

    def release(self, client: str, connection: _Holder) -> None:
        self._held[client].discard(connection)
        if not self._held[client]:
            del self._held[client]

    def spend_room(self, client: str) -> None:
        name = hashlib.sha256(client.encode()).hexdigest()[:24]
        if (most := self._most_rooms) and self._tally(name, _DAY_SECONDS) > most:
            raise Refusal("over_limit", "client_rooms", most=most)

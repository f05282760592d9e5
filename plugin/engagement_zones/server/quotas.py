"""Limits how much of a shared sidecar one client may use."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from wsgiref.types import WSGIEnvironment

from ..engine.accounts import digest
from ..engine.connection import Connection
from ..rules.errors import ErrorCode, Refusal
from .clients import client_of

DAY_SECONDS = 86_400

# Adds 1 to the counter of this name, which is reset after this many seconds, and returns the count.
Increment = Callable[[str, int], int]


class LocalCounters:
    """Counters for a sidecar with one process. They are all reset together."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._reset_at = time.monotonic()

    def increment(self, name: str, seconds: int) -> int:
        """Adds 1 to a counter, and returns the count."""
        if time.monotonic() - self._reset_at >= seconds:
            self._counts.clear()
            self._reset_at = time.monotonic()
        self._counts[name] += 1
        return self._counts[name]


@dataclass(frozen=True)
class Quotas:
    """The limits, and the connections that each client has open in this process. None means no limit."""

    max_connections: int | None
    max_rooms_per_day: int | None
    increment: Increment
    is_behind_proxy: bool
    connections: dict[str, set[Connection]] = field(default_factory=dict)

    def for_request(self, environ: WSGIEnvironment) -> "ClientQuota":
        """Returns the quota of the client that sent a request."""
        return ClientQuota(self, client_of(environ, behind_proxy=self.is_behind_proxy))


@dataclass(frozen=True)
class ClientQuota:
    """The limits as they apply to one client."""

    quotas: Quotas
    client: str

    def require_free_connection(self) -> None:
        """Refuses a client that is at its limit. Each relayed player counts, or one socket could carry hundreds."""
        maximum = self.quotas.max_connections
        in_use = sum(connection.session_count for connection in self.quotas.connections.get(self.client, ()))
        if maximum and in_use >= maximum:
            raise Refusal(ErrorCode.OVER_LIMIT, "client_connections", maximum=maximum)

    def count_new_room(self) -> None:
        """Counts a new room, or refuses it."""
        maximum = self.quotas.max_rooms_per_day
        # A digest, so that no client's address is stored.
        counter = digest(self.client)
        if maximum and self.quotas.increment(counter, DAY_SECONDS) > maximum:
            raise Refusal(ErrorCode.OVER_LIMIT, "client_rooms", maximum=maximum)

    def add(self, connection: Connection) -> None:
        """Counts a new connection, or refuses it."""
        self.require_free_connection()
        self.quotas.connections.setdefault(self.client, set()).add(connection)

    def remove(self, connection: Connection) -> None:
        """Stops counting a connection."""
        remaining = self.quotas.connections.pop(self.client, set()) - {connection}
        if remaining:
            self.quotas.connections[self.client] = remaining

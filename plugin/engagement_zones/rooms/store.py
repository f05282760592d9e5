"""What a room needs from a store. A store that cannot do its work raises the refusal `storage`."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from .updates import Delivery


class Conflict(Exception):
    """The room has changed since it was read."""


class Store(Protocol):
    worker: str  # names this process among those that share the store

    def version(self, room: str) -> int:
        """0 for a room that does not exist."""

    def load(self, room: str) -> tuple[int, dict[str, str]]:
        """A room's version and parts, as of one moment."""

    def commit(self, room: str, version: int, parts: Mapping[str, str | None], deadline: float | None) -> None:
        """Writes all the parts or none, if the room is still at `version`, which then goes up by one."""

    def part(self, room: str, name: str) -> str | None:
        """One part, for a look at a room that is not worth loading."""

    def delete(self, room: str, version: int) -> None:
        """Removes a room, if it is still at `version`."""

    def rooms(self) -> list[str]: ...

    def due(self, now: float) -> list[str]:
        """The rooms whose deadline has passed."""

    def count(self) -> int:
        """How many rooms there are."""

    def keep(self, name: str, first_value: str) -> str:
        """A value that is set once and for all."""

    def is_alive(self, worker: str) -> bool:
        """Whether a worker's seats still count."""

    def close(self) -> None: ...


class Cluster(Protocol):
    """What a room needs besides, where other workers change it too."""

    def changes(self, room: str, since: int) -> tuple[int, dict[str, str | None]] | None:
        """The version, and the parts written or deleted after `since`. None if that was too long ago."""

    def commit(
        self, room: str, version: int, parts: Mapping[str, str | None], deadline: float | None, news: Sequence[Delivery]
    ) -> None:
        """As a store's, and sends the updates in the same step, so that they arrive in the order of the commits."""

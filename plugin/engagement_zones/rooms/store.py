"""What a room needs from a store. A store that cannot do its work raises the refusal `storage`."""

from collections.abc import Mapping
from typing import Protocol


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

    def due(self, now: float) -> list[str]:
        """The rooms whose deadline has passed."""

    def count(self) -> int:
        """How many rooms there are."""

    def keep(self, name: str, first_value: str) -> str:
        """A value that is set once and for all."""

    def is_alive(self, worker: str) -> bool:
        """Whether a worker's seats still count."""

    def close(self) -> None: ...

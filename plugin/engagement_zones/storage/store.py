"""The interface of a store. Any method raises `StorageError` if the store cannot do its work."""

from collections.abc import Mapping
from typing import Protocol


class Store(Protocol):
    """Holds rooms, each as a version number, a deadline and named parts of text."""

    worker: str  # identifies this process among those that share the store

    def version(self, room: str) -> int:
        """Returns the room's version, or 0 if it does not exist."""

    def load(self, room: str) -> tuple[int, dict[str, str]]:
        """Returns the room's version and its parts, both as of one moment."""

    def changes_since(self, room: str, version: int) -> tuple[int, dict[str, str | None]] | None:
        """Returns the current version and the parts written or deleted since `version`, or None if it cannot tell."""

    def commit(self, room: str, version: int, parts: Mapping[str, str | None], deadline: float | None) -> None:
        """Writes all the parts or none, and adds 1 to the version. A part that is None is deleted.

        Raises `Conflict` if the room is no longer at `version`.
        """

    def part(self, room: str, name: str) -> str | None:
        """Returns one part, without loading the room."""

    def delete(self, room: str, version: int) -> None:
        """Removes a room. Raises `Conflict` if it is no longer at `version`."""

    def room_ids(self) -> list[str]:
        """Returns the ids of all rooms."""

    def overdue_room_ids(self, now: float) -> list[str]:
        """Returns the ids of the rooms whose deadline has passed."""

    def room_count(self) -> int:
        """Returns how many rooms there are."""

    def set_default(self, name: str, value: str) -> str:
        """Stores a value that belongs to no room, unless the name has one already. Returns the stored value."""

    def is_alive(self, worker: str) -> bool:
        """Tells whether a worker is running, so that its seats still count."""

    def close(self) -> None:
        """Releases the store's files or connections."""

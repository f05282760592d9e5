"""Deletes rooms that nobody has visited for a long time."""

from . import room_codec
from .errors import Conflict, StorageError
from .store import Store


def delete_if_idle(store: Store, room: str, idle_since: float) -> bool:
    """Deletes the room if it is empty and was last visited before `idle_since`, and tells whether it did.

    A room that is damaged, or of a newer format, is left untouched.
    """
    try:
        # The version is read first, so that the deletion fails if anybody enters from here on.
        version = store.version(room)
        visited_at, seats = room_codec.read_presence(store.part(room, "room") or "")
        if visited_at is None or visited_at >= idle_since or any(store.is_alive(seat.worker) for seat in seats):
            return False
        store.delete(room, version)
    except Conflict:
        return False
    except StorageError as error:
        if error.is_transient:
            raise
        return False
    return True

"""Deletes rooms in which nobody has been for long."""

from ..rules.refusal import Refusal
from . import parts
from .room import is_passing
from .store import Conflict, Store


def expire(store: Store, room: str, before: float) -> bool:
    """Whether the room was deleted. One that is damaged, or of a newer format, is left untouched."""
    try:
        # The version first: whoever enters after this look makes the deletion fail.
        version = store.version(room)
        visited, workers = parts.company(store.part(room, "room") or "")
        if visited is None or visited >= before or any(map(store.is_alive, workers)):
            return False
        store.delete(room, version)
    except Conflict:
        return False
    except Refusal as refusal:
        if is_passing(refusal):
            raise
        return False
    return True

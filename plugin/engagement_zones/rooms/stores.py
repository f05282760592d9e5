"""Opens a store by its address, and copies one into another."""

import secrets
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..rules.refusal import Refusal
from . import parts
from .sqlite_store import FILE_NAME, SqliteStore
from .store import Conflict, Store

if TYPE_CHECKING:
    from .redis_store import RedisStore


def open_redis(url: str) -> "RedisStore":
    if not (find_spec("redis") and find_spec("prometheus_client")):
        raise Refusal("redis", "missing")
    from .redis_store import RedisStore

    return RedisStore(url)


def _open(address: str) -> Store:
    return open_redis(address) if "://" in address else SqliteStore(Path(address))


def copy(source: str, target: str) -> int:
    """Each is a data folder or a Redis URL. Every room is copied as of one moment, damaged or not."""
    if "://" not in source and not Path(source, FILE_NAME).is_file():
        raise Refusal("copy", "no_source", path=source)
    with closing(_open(source)) as origin:
        if not (rooms := origin.rooms()):
            raise Refusal("copy", "empty")
        # Shims know a sidecar by its key, so the rooms are of no use under another.
        key = origin.keep("key", str(secrets.randbits(255) | 1))
        with closing(_open(target)) as destination:
            if destination.count() or destination.keep("key", key) != key:
                raise Refusal("copy", "in_use")
            return sum(_copy_room(room, origin, destination) for room in rooms)


def _copy_room(room: str, origin: Store, destination: Store) -> bool:
    version, found = origin.load(room)
    if not version:
        return False  # It has expired meanwhile.
    deadline = None
    with suppress(Refusal):
        deadline = parts.deadline(found)
    try:
        destination.commit(room, 0, found, deadline)
    except Conflict:
        raise Refusal("copy", "in_use") from None
    return True

"""Opens a store by its address, and copies all rooms from one store to another."""

import secrets
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..rules.phrases import TranslatableError
from . import room_codec
from .errors import Conflict, StorageError
from .sqlite_store import FILE_NAME, SqliteStore
from .store import Store

if TYPE_CHECKING:
    from .redis_store import RedisStore


def open_redis(url: str) -> "RedisStore":
    """Connects to Redis, or explains that the optional packages are missing."""
    if not (find_spec("redis") and find_spec("prometheus_client")):
        raise TranslatableError("cli_error-redis.missing")
    from .redis_store import RedisStore

    return RedisStore(url)


def copy(source: str, target: str) -> int:
    """Copies every room, even a damaged one, and returns their number. Each side is a data folder or a Redis URL."""
    if "://" not in source and not Path(source, FILE_NAME).is_file():
        raise TranslatableError("cli_error-copy.no_source", path=source)
    with closing(_open(source)) as origin:
        rooms = origin.room_ids()
        if not rooms:
            raise TranslatableError("cli_error-copy.empty")
        # Shims recognize a sidecar by its key, so the rooms are of no use under another.
        key = origin.set_default("key", str(secrets.randbits(255) | 1))
        with closing(_open(target)) as destination:
            if destination.room_count() or destination.set_default("key", key) != key:
                raise TranslatableError("cli_error-copy.in_use")
            return sum(_copy_room(room, origin, destination) for room in rooms)


def _open(address: str) -> Store:
    return open_redis(address) if "://" in address else SqliteStore(Path(address))


def _copy_room(room: str, origin: Store, destination: Store) -> bool:
    version, texts = origin.load(room)
    if not version:
        return False  # It was deleted after the rooms were listed.
    try:
        deadline = room_codec.read_deadline(texts)
    except StorageError:
        deadline = None
    try:
        destination.commit(room, 0, texts, deadline)
    except Conflict:
        raise TranslatableError("cli_error-copy.in_use") from None
    return True

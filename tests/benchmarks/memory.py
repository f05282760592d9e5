"""Rooms with no sockets, to see what they hold by themselves."""

import gc
import json
import secrets
import tracemalloc
from contextlib import closing

from engagement_zones.rooms.directory import Directory
from engagement_zones.rooms.record import RECEIPTS_KEPT
from engagement_zones.rooms.sqlite_store import SqliteStore
from engagement_zones.rules.undo import STEPS_KEPT
from engagement_zones.server.sealing import SidecarKey
from engagement_zones.server.session import Session, Sidecar
from tests.benchmarks import tables

_ROOMS = 10


def _call(session, hook, message):
    # Through JSON, so that rooms share no strings that they would not share in life.
    reply = session.handle(hook, json.loads(json.dumps(message)))
    assert reply["ok"], reply
    return reply["result"]


def played_room(sidecar, size):
    """The sessions of a room whose undo history and receipts are full."""
    sessions, room = [Session(sidecar, {}) for _ in range(tables.USERS)], None
    for session in sessions:
        room = _call(session, "enter", {"room": room, "secret": secrets.token_urlsafe(18)})["room"]
    for hook, message in tables.setting_up(size):
        _call(sessions[0], hook, message)
    for turn in range(max(STEPS_KEPT, RECEIPTS_KEPT)):
        _call(sessions[1], "onTokenDrop", tables.drop(size, turn))
    return sessions


def mb_per_room(folder):
    with closing(SqliteStore(folder)) as store:
        sidecar = Sidecar(Directory(store, lambda seats, update: None), SidecarKey(store), print)
        # The first fills the caches that all rooms share.
        rooms = [played_room(sidecar, tables.USUAL)]
        tracemalloc.start()
        rooms += [played_room(sidecar, tables.USUAL) for _ in range(_ROOMS)]
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return held / _ROOMS / 1e6

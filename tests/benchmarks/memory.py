"""Measures the memory that a room takes, without any sockets."""

import gc
import json
import secrets
import tracemalloc
from contextlib import closing

from engagement_zones.commands.history import MAX_STEPS
from engagement_zones.engine.delivery import LocalPublisher
from engagement_zones.engine.directory import Directory
from engagement_zones.engine.engine import Engine
from engagement_zones.engine.relay_crypto import RelayCrypto
from engagement_zones.engine.session import Session
from engagement_zones.server.crypto_primitives import CryptographyPrimitives
from engagement_zones.storage.room_state import MAX_RECEIPTS, Address
from engagement_zones.storage.sqlite_store import SqliteStore
from tests.benchmarks import tables

_ROOMS = 10


def local_engine(store):
    """Returns an engine with no rate limit, whose updates are written as JSON and then dropped."""
    crypto = RelayCrypto(store, CryptographyPrimitives())
    publisher = LocalPublisher(store, lambda delivery: json.dumps(delivery.update))
    return Engine(Directory(store, publisher), crypto, lambda link: None, 1e9)


def call(session, hook, message):
    """Sends a message that must succeed, and returns its result."""
    # Through JSON, so that rooms share no strings that they would not share in production.
    reply = session.handle(hook, json.loads(json.dumps(message)))
    assert reply["ok"], (message.get("do", hook), reply)
    return reply["result"]


def played_room(engine, size):
    """Plays a room until its undo history and receipts are full, and returns its sessions."""
    sessions, room = [Session(engine, Address("socket")) for _ in range(tables.USERS)], None
    for session in sessions:
        room = call(session, "enter", {"room": room, "secret": secrets.token_urlsafe(18)})["room"]
    for hook, message in tables.setup_messages(size):
        call(sessions[0], hook, message)
    for turn in range(max(MAX_STEPS, MAX_RECEIPTS)):
        call(sessions[1], "onTokenDrop", tables.drop(size, turn))
    return sessions


def mb_per_room(folder):
    """Returns the megabytes that Python allocates for one such room, on average."""
    with closing(SqliteStore(folder)) as store:
        engine = local_engine(store)
        # The first room builds what all rooms share, such as schemas.
        rooms = [played_room(engine, tables.USUAL)]
        tracemalloc.start()
        rooms += [played_room(engine, tables.USUAL) for _ in range(_ROOMS)]
        gc.collect()
        allocated_bytes, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return allocated_bytes / _ROOMS / 1e6

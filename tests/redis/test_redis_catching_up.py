"""A worker reads only what others have changed, and must end up with what a full reading gives."""

import random
from contextlib import closing
from types import SimpleNamespace

import pytest

from engagement_zones.protocol import commands
from engagement_zones.rooms import parts
from engagement_zones.rooms.directory import Directory
from engagement_zones.rooms.record import Seat
from engagement_zones.rooms.redis_store import RedisStore
from tests.server.fights import SETTINGS, TOKENS, random_command


@pytest.mark.parametrize("seed", range(2))
def test_a_patched_record_is_the_stored_one(store, seed):
    chance = random.Random(seed)
    with closing(RedisStore(store.url)) as rooms:
        cluster = SimpleNamespace(changes=rooms.changes, commit=lambda *arguments: rooms.commit(*arguments[:-1]))
        room = Directory(rooms, print, cluster=cluster).new_room()
        room.enter(Seat("gm", "gm", "en", frozenset(), rooms.worker, {}), "GM", founding=True)
        version, record = 1, parts.read(rooms.load(room.id)[1])
        setting_up = [{"do": "settings", "values": {"enabled": True, **SETTINGS}}]
        setting_up += [{"do": "token", **each} for each in TOKENS]
        others = [*setting_up, {"do": "remove", "token": "c"}, {"do": "table", "width": 40, "height": 40}]
        played = (random_command(chance) if chance.random() < 0.85 else chance.choice(others) for _ in range(400))
        for number, command in enumerate([*setting_up, *played]):
            room.act("gm", commands.read(command), str(number))
            if chance.random() < 0.1 or number % 25 == 0:
                version, changes = rooms.changes(room.id, version)
                record, (stored_version, found) = parts.patched(record, changes), rooms.load(room.id)
                whole = parts.read(found)
                assert (version, record) == (stored_version, whole)
                assert list(record.fight.table.tokens) == list(whole.fight.table.tokens)
        assert record.receipts[0].number > 0, "the oldest receipts must have been overwritten"
        assert rooms.changes(room.id, 1) is None

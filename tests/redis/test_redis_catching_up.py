"""A worker reads only what others have changed, and must end up with what a full read gives."""

import random
from contextlib import closing

import pytest

from engagement_zones.storage.redis_store import RedisStore
from engagement_zones.storage.room_cache import RoomCache
from tests.server.fights import SETTINGS, TOKENS, random_command
from tests.support.engine import LocalEngine


@pytest.mark.parametrize("seed", range(2))
def test_a_cache_that_catches_up_has_the_stored_room(store, seed, monkeypatch):
    chance = random.Random(seed)
    with closing(RedisStore(store.url)) as rooms, closing(RedisStore(store.url)) as other_workers_store:
        local = LocalEngine(rooms)
        gm = local.pages.gm(TOKENS, **SETTINGS)
        cache = RoomCache(other_workers_store, gm.room)
        cache.read()
        # From here on, a full read fails the test.
        monkeypatch.setattr(other_workers_store, "load", None)
        facts = [{"do": "token", **each} for each in TOKENS]
        facts += [{"do": "remove", "token": "c", "keep": True}, {"do": "table", "width": 40, "height": 40}]
        for number in range(400):
            command = random_command(chance) if chance.random() < 0.85 else chance.choice(facts)
            gm.call("onAction", **command, id=str(number))
            if chance.random() < 0.1 or number % 25 == 0:
                state, stored = cache.read(), local.stored(gm.room)
                assert state == stored
                assert list(state.table.tokens) == list(stored.table.tokens)
        assert state.receipts[0].number > 0, "the oldest receipts must have been overwritten"
        assert rooms.changes_since(gm.room, 1) is None

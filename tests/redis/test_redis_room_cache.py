"""A worker's cache reads only the parts that other workers changed, and must end up equal to a full read."""

import random
from contextlib import closing

import pytest

from engagement_zones.storage.redis_store import RedisStore
from engagement_zones.storage.room_cache import RoomCache
from tests.server.random_commands import SETTINGS, TOKENS, random_command
from tests.support.engine import LocalEngine


@pytest.mark.parametrize("seed", range(2))
def test_a_cache_that_catches_up_has_the_stored_room(store, seed, monkeypatch):
    rng = random.Random(seed)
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
            command = random_command(rng) if rng.random() < 0.85 else rng.choice(facts)
            gm.call("onAction", **command, id=str(number))
            if rng.random() < 0.1 or number % 25 == 0:
                state, stored = cache.read(), local.stored(gm.room)
                assert state == stored
                assert list(state.table.tokens) == list(stored.table.tokens)
        assert state.receipts[0].number > 0, "the oldest receipts must have been overwritten"
        assert rooms.changes_since(gm.room, 1) is None

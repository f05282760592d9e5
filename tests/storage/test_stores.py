"""The behaviour that the memory, SQLite and Redis stores have in common."""

from contextlib import ExitStack, closing
from functools import partial

import pytest

from engagement_zones.storage.errors import Conflict
from engagement_zones.storage.memory_store import MemoryStore
from engagement_zones.storage.redis_store import RedisStore
from engagement_zones.storage.sqlite_store import SqliteStore
from tests.redis.servers import Redis


@pytest.fixture(params=["memory", "sqlite", "redis"])
def open_store(request, tmp_path):
    """A function that opens a store of each kind. SQLite and Redis stores that it opens share their data."""
    with ExitStack() as stack:
        if request.param == "memory":
            create = MemoryStore
        elif request.param == "sqlite":
            create = partial(SqliteStore, tmp_path)
        else:
            create = partial(RedisStore, stack.enter_context(Redis(tmp_path)).url)
        yield lambda: stack.enter_context(closing(create()))


@pytest.fixture
def store(open_store):
    return open_store()


def test_a_room_that_does_not_exist_has_version_zero(store):
    assert (store.version("r"), store.load("r"), store.room_count()) == (0, (0, {}), 0)


def test_a_commit_writes_and_deletes_the_parts_named_and_no_others(store):
    store.commit("r", 0, {"kept": "1", "changed": "2", "gone": "3"}, None)
    store.commit("other", 0, {"gone": "4"}, None)
    store.commit("r", 1, {"changed": "竜", "gone": None, "never": None}, None)
    assert store.load("r") == (2, {"kept": "1", "changed": "竜"})
    assert (store.load("other"), store.room_count()) == ((1, {"gone": "4"}), 2)


@pytest.mark.parametrize("stale", [0, 1, 3])
def test_a_commit_on_another_version_writes_nothing(store, stale):
    store.commit("r", 0, {"part": "1"}, None)
    store.commit("r", 1, {"part": "2"}, None)
    with pytest.raises(Conflict):
        store.commit("r", stale, {"part": "late"}, 5)
    assert (store.load("r"), store.overdue_room_ids(9)) == ((2, {"part": "2"}), [])


def test_a_room_is_due_from_its_deadline_until_that_is_cleared(store):
    store.commit("r", 0, {"part": "1"}, 100)
    assert (store.overdue_room_ids(99.9), store.overdue_room_ids(100)) == ([], ["r"])
    store.commit("r", 1, {"part": "2"}, None)
    assert store.overdue_room_ids(200) == []


@pytest.mark.parametrize("open_store", ["sqlite", "redis"], indirect=True)
def test_rooms_deadlines_and_default_values_outlive_a_worker_but_its_seats_do_not(open_store):
    first = open_store()
    first.commit("r", 0, {"part": "1"}, 100)
    assert (first.set_default("key", "one"), first.is_alive(first.worker)) == ("one", True)
    first.close()
    second = open_store()
    assert (second.load("r"), second.overdue_room_ids(100), second.set_default("key", "two")) == (
        (1, {"part": "1"}),
        ["r"],
        "one",
    )
    assert not second.is_alive(first.worker)


def test_rooms_are_listed_and_one_part_is_read_alone(store):
    for room in ("r", "other"):
        store.commit(room, 0, {"part": room}, None)
    assert sorted(store.room_ids()) == ["other", "r"]
    assert [store.part("r", "part"), store.part("r", "never"), store.part("never", "part")] == ["r", None, None]


def test_a_room_is_deleted_whole_unless_it_has_changed(store):
    store.commit("r", 0, {"part": "1"}, 100)
    store.commit("r", 1, {"part": "2"}, 100)
    with pytest.raises(Conflict):
        store.delete("r", 1)
    assert store.load("r") == (2, {"part": "2"})
    store.delete("r", 2)
    assert (store.load("r"), store.room_ids(), store.room_count(), store.overdue_room_ids(200)) == ((0, {}), [], 0, [])


def test_a_commit_may_contain_the_parts_of_the_largest_room(store):
    parts = {f"token/{n}": "{}" for n in range(10_000)}
    store.commit("r", 0, parts, None)
    assert store.load("r") == (1, parts)


def test_a_default_is_set_only_once(store):
    assert [store.set_default("key", value) for value in ("one", "two")] == ["one", "one"]

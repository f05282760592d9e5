"""Rooms in situations that a socket test cannot arrange: a set clock, a second worker, a fault at an exact step."""

import gc
import random
import subprocess
import sys
import tracemalloc

import pytest

from engagement_zones.engine import gm_recovery
from engagement_zones.rules.limits import LIMITS
from engagement_zones.storage.errors import StorageError
from engagement_zones.views import table_view
from tests.server.random_commands import SETTINGS, TOKENS, random_command
from tests.support.engine import LocalEngine


@pytest.fixture
def gm(local):
    return local.pages.gm(TOKENS, **SETTINGS)


def test_the_stored_room_equals_the_room_in_memory_after_every_command(local, gm):
    rng = random.Random(1)
    for number in range(150):
        gm.call("onAction", **random_command(rng), id=str(number))
        assert local.stored(gm.room) == local.directory.room(gm.room).read()


def test_a_wait_ends_at_its_deadline_with_nobody_there(local, gm):
    assert gm.do("move", token="a", path=[[0, 9]])["move"]["status"] == "waiting"
    gm.close()
    for now, is_waiting in ((599, True), (600, False)):
        local.now = now
        local.directory.clean_up()
        assert bool(local.stored(gm.room).table.wait) == is_waiting


@pytest.mark.parametrize("restarts", [False, True])
def test_a_wait_does_not_grow_when_the_clock_is_set_back(local, gm, restarts):
    local.now = 5000
    gm.do("settings", values={"interrupt_seconds": 8})
    gm.do("move", token="a", path=[[0, 9]])
    local.now = 5003
    local.directory.clean_up()
    if restarts:
        local = LocalEngine(local.store)
    local.now = 1403
    page = local.pages.another_page(gm) if restarts else gm
    local.directory.clean_up()
    # A new process cannot know how much of the wait had passed.
    seconds_left = 8 if restarts else 5
    assert page.view()["wait"]["seconds_left"] == seconds_left
    local.now += seconds_left
    local.directory.clean_up()
    assert page.view()["wait"] is None


def test_questions_write_nothing_even_when_a_wait_is_overdue(local, gm):
    gm.do("move", token="a", path=[[0, 9]])
    local.now = 601
    before = local.store.load(gm.room)
    questions = {"view": {}, "save": {}, "menu": {"token": "b"}, "panel": {"panel": "roster"}}
    for do, keys in questions.items():
        gm.do(do, **keys, id=do)
    assert local.store.load(gm.room) == before


def test_a_command_that_changes_nothing_writes_nothing(local, gm):
    before = local.store.load(gm.room)
    gm.do("settings", values={"strict_move": True})
    gm.refusal("leave", token="a")
    assert local.store.load(gm.room) == before


def test_a_recovery_link_is_valid_for_ten_minutes(local, gm):
    player, room = local.pages.player(gm), local.directory.room(gm.room)

    def new_code():
        player.do("reclaim")
        return local.recovery_links[-1].path.rpartition("/")[2]

    code = new_code()
    local.now = 600
    assert not gm_recovery.redeem(room, code)
    assert gm_recovery.redeem(room, new_code())
    assert player.view()["role"] == "gm"


def test_a_recovery_link_can_be_had_at_once_after_the_clock_was_set_back(local, gm):
    player = local.pages.player(gm)
    for now in (5000, 1400):
        local.now = now
        player.do("reclaim")
    assert len(local.recovery_links) == 2


def test_past_the_limit_no_room_is_created(local, gm, monkeypatch):
    monkeypatch.setitem(LIMITS, "rooms", 1)
    assert gm.call("enter", room=None, secret=gm.secret)["error"]["limit"] == "rooms"


def test_a_full_room_forgets_an_absent_player_to_seat_a_new_one(local, gm, monkeypatch):
    monkeypatch.setitem(LIMITS, "users", 2)
    first, second = local.pages.player(gm), local.pages.guest()
    assert second.call("enter", room=gm.room, secret=second.secret)["error"]["limit"] == "users"
    first.close()
    second.enter(gm.room)
    assert list(local.stored(gm.room).table.users) == [gm.id, second.id]


def test_a_state_that_cannot_be_shown_is_not_stored(local, gm, monkeypatch):
    before = local.store.load(gm.room)
    monkeypatch.setattr(table_view, "build_view", lambda *arguments: 1 / 0)
    assert gm.refusal("declare", token="a", target="x")["code"] == "internal"
    assert local.store.load(gm.room) == before


def test_after_a_failed_write_the_next_update_follows_the_last_one_sent(local, gm, monkeypatch):
    def fail(*arguments):
        raise StorageError("failed", cause="disk full")

    with monkeypatch.context() as patch:
        patch.setattr(local.store, "commit", fail)
        assert gm.refusal("declare", token="a", target="x")["code"] == "storage"
    gm.do("state", token="b", state="down", on=True)
    assert gm.view()["zones"] == []


def test_a_command_that_conflicts_with_another_workers_write_is_run_again_on_the_new_state(local, gm, monkeypatch):
    class SharedStore:
        """The same store under another worker's id."""

        worker = "other"

        def __getattr__(self, name):
            return getattr(local.store, name)

    monkeypatch.setattr(local.store, "is_alive", lambda worker: True)
    other = LocalEngine(SharedStore()).pages.another_page(gm)
    commit = local.store.commit

    def commit_after_other_worker(*arguments):
        monkeypatch.setattr(local.store, "commit", commit)
        other.do("state", token="a", state="down", on=True)
        commit(*arguments)

    monkeypatch.setattr(local.store, "commit", commit_after_other_worker)
    assert gm.refusal("declare", token="a", target="x")["code"] == "down"
    assert not local.stored(gm.room).table.zones


def test_nothing_of_a_sheet_stays_in_memory_after_its_room_has_closed(local):
    def play(word):
        gm = local.pages.gm(heads_field="人数,*:HP", ignore_block_ability="鷹の目")
        for edit in range(20):
            gm.sync(tokens=[{"token": "a", "sheet": {"人数": f"{edit} {word * 10_000}", "Speed": f"{edit} m"}}])
            gm.do("line_of_fire", token="a", targets=["x"])
            gm.do("panel", panel="planner", values={"token": "a", "pointer": [1, 1]})
        gm.close()
        local.store.delete(gm.room, local.store.version(gm.room))
        local.connections.clear()

    # The first run builds what all rooms share, such as schemas and the outlines of areas.
    play("狼")
    tracemalloc.start()
    play("竜")
    gc.collect()
    allocated_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert local.directory.open_count() == 0
    # Each version of the sheet takes 20 kB, and as much again once it is normalized.
    assert allocated_bytes < 60_000


def test_the_engine_runs_where_the_servers_libraries_do_not_exist():
    program = """
import sys
for name in ("flask", "flask_socketio", "socketio", "gevent", "sqlite3", "cryptography", "redis", "click"):
    sys.modules[name] = None
from engagement_zones.engine.connection import Connection
from engagement_zones.engine.delivery import LocalPublisher
from engagement_zones.engine.directory import Directory
from engagement_zones.engine.engine import Engine
from engagement_zones.storage.memory_store import MemoryStore

store = MemoryStore()
connection = Connection(Engine(Directory(store, LocalPublisher(store, id)), None, id), "page")
connection.handle("enter", {"room": None, "secret": "s" * 16})
print(connection.handle("onAction", {"do": "view"})["result"]["role"])
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert run.stdout.strip() == "gm", run.stderr

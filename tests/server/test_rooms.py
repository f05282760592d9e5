"""What a socket cannot arrange: a clock that jumps, a second worker, and a fault at one exact step."""

import random
from contextlib import closing
from types import SimpleNamespace

import pytest

from engagement_zones.protocol import commands
from engagement_zones.rooms import parts
from engagement_zones.rooms.directory import Directory
from engagement_zones.rooms.record import Seat
from engagement_zones.rooms.sqlite_store import SqliteStore
from engagement_zones.rules.limits import LIMITS
from engagement_zones.rules.refusal import Refusal
from engagement_zones.views import table_view
from tests.server.fights import SETTINGS, TOKENS, random_command


@pytest.fixture
def world(tmp_path):
    """A room with the seat "gm". `heard` gets each seat's id with its update."""
    with closing(SqliteStore(tmp_path)) as store:
        world = SimpleNamespace(store=store, now=0, heard=[], on_send=lambda seat: None)

        def send(seats, update):
            for seat in seats:
                world.on_send(seat)
                world.heard.append((seat.id, update))

        world.directory = Directory(store, send, lambda: world.now)
        world.room = world.directory.new_room()
        sit(world, "gm", founding=True)
        act(world.room, do="settings", values={"enabled": True, **SETTINGS})
        for each in TOKENS:
            act(world.room, do="token", **each)
        yield world


def sit(world, name, **options):
    world.room.enter(Seat(name, name, "en", frozenset(), world.store.worker, {}), name, **options)


def act(room, seat="gm", **command):
    return room.act(seat, commands.read(command))


def stored(world):
    return parts.read(world.store.load(world.room.id)[1])


def test_the_stored_parts_are_the_fight_after_every_command(world):
    chance = random.Random(1)
    for _ in range(150):
        act(world.room, **random_command(chance))
        assert stored(world).fight == world.room._record.fight


def test_a_wait_ends_at_its_deadline_with_nobody_there(world):
    assert act(world.room, do="move", token="a", path=[[0, 9]])["result"]["move"]["status"] == "waiting"
    world.room.leave("gm")
    for world.now, is_waiting in ((599, True), (600, False)):
        world.directory.tidy()
        assert bool(stored(world).fight.table.wait) == is_waiting


def test_a_link_is_good_for_ten_minutes(world):
    sit(world, "player")
    code, _ = world.room.offer_claim("player")
    world.now = 600
    assert not world.room.redeem(code)
    assert world.room.redeem(world.room.offer_claim("player")[0])


def test_past_the_limit_no_room_is_made(world, monkeypatch):
    monkeypatch.setitem(LIMITS, "rooms", 1)
    with pytest.raises(Refusal) as refused:
        world.directory.new_room()
    assert refused.value.figures["limit"] == "rooms"


def test_a_full_room_forgets_an_absent_player_to_seat_a_new_one(world, monkeypatch):
    monkeypatch.setitem(LIMITS, "users", 2)
    sit(world, "first")
    with pytest.raises(Refusal, match="users"):
        sit(world, "second")
    world.room.leave("first")
    sit(world, "second")
    assert list(stored(world).fight.table.users) == ["gm", "second"]


def test_updates_keep_their_order_when_sending_one_finds_a_socket_dead(world):
    for name in ("dead", "last"):
        sit(world, name)
    world.heard.clear()
    world.on_send = lambda seat: seat.id == "dead" and world.room.leave("dead")
    act(world.room, do="declare", token="a", target="x")
    first, second = (update["number"] for seat, update in world.heard if seat == "last")
    assert second == first + 1


def test_a_state_that_cannot_be_shown_is_not_stored(world, monkeypatch):
    before = world.store.load(world.room.id)
    monkeypatch.setattr(table_view, "own_part", lambda viewer: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        act(world.room, do="declare", token="a", target="x")
    assert world.store.load(world.room.id) == before


def test_a_command_that_another_worker_overtakes_is_done_again_on_the_new_state(world, monkeypatch):
    commit = world.store.commit
    alive = {"is_alive": lambda worker: True, "worker": "other"}
    view_of_store = SimpleNamespace(version=world.store.version, load=world.store.load, commit=commit, **alive)
    other = Directory(view_of_store, lambda seats, update: None).room(world.room.id)

    def overtaken(*arguments):
        monkeypatch.undo()
        act(other, do="state", token="a", state="down", on=True)
        commit(*arguments)

    monkeypatch.setattr(world.store, "commit", overtaken)
    assert act(world.room, do="declare", token="a", target="x")["error"]["code"] == "down"
    assert not stored(world).fight.table.zones

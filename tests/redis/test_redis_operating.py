"""Quotas and expiry, on both stores, and the log."""

import json
import logging
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from engagement_zones.server.clients import client_of, is_operator
from engagement_zones.server.logs import RedactingFormatter
from engagement_zones.storage.expiry import delete_if_idle
from engagement_zones.storage.sqlite_store import SqliteStore
from tests.redis.playing import is_hung_up
from tests.redis.servers import Redis, worker
from tests.server.remote import Channel
from tests.support.client import Pages, User, eventually
from tests.support.sidecar import COMMAND, Sidecar, failed_start

QUOTAS = "--public-url", "https://example.com/zones", "--client-connections", 3, "--client-rooms", 2


@pytest.fixture(params=["sqlite", "redis"])
def start(request, tmp_path):
    with ExitStack() as stack:
        store = stack.enter_context(Redis(tmp_path)) if request.param == "redis" else None

        def started(*options):
            sidecar = stack.enter_context(worker(store, *options) if store else Sidecar(tmp_path, *options))
            return stack.enter_context(Pages(sidecar))

        yield started


def socket_from(pages, address):
    """As the proxy would pass it on."""
    return pages.socket(header={"X-Forwarded-For": address})


def found_room(user):
    return user.call("enter", room=None, secret=user.secret)


def test_one_clients_quotas_leave_another_alone(start):
    pages = start(*QUOTAS)
    greedy = User(socket_from(pages, "192.0.2.1"))
    assert [found_room(greedy)["ok"] for _ in range(2)] == [True, True]
    second = User(socket_from(pages, "198.51.100.9, 192.0.2.1"))
    assert "2 rooms a day" in found_room(second)["error"]["message"]

    channel = Channel(greedy)
    assert greedy.call("relay", channel="c" * 16, open=channel.public)["error"]["code"] == "over_limit"
    reply = socket_from(pages, "192.0.2.1").call("hello", {"protocol": 1, "language": "en"})
    assert "Too many connections" in reply["error"]["message"]
    assert found_room(User(socket_from(pages, "192.0.2.2")))["ok"]
    second.close()
    assert eventually(lambda: socket_from(pages, "192.0.2.1").call("hello", {"protocol": 1})["ok"])


def test_new_rooms_are_counted_over_all_workers_and_a_surplus_socket_is_closed(store):
    with worker(store, *QUOTAS) as one, worker(store, *QUOTAS) as other, Pages(one) as here, Pages(other) as there:
        users = [pages.outsider() for pages in (here, there, here, here)]
        assert [found_room(user)["ok"] for user in users] == [True, True, False, False]
        surplus = here.socket()
        eventually(lambda: is_hung_up(surplus))
        assert not is_hung_up(users[0].line)


@pytest.mark.parametrize(
    ("peer", "forwarded", "behind_proxy", "client"),
    [
        ("127.0.0.1", "1.2.3.4", False, "127.0.0.1"),
        ("10.0.0.2", "9.9.9.9, 1.2.3.4", True, "1.2.3.4"),
        ("5.6.7.8", "1.2.3.4", True, "5.6.7.8"),
        ("127.0.0.1", "nonsense", True, "127.0.0.1"),
        ("::ffff:127.0.0.1", "::ffff:1.2.3.4", True, "1.2.3.4"),
        ("::1", "2001:db8:0:1:2:3:4:5", True, "2001:db8:0:1::/64"),
    ],
)
def test_which_address_counts(peer, forwarded, behind_proxy, client):
    assert client_of({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}, behind_proxy=behind_proxy) == client


def test_a_public_address_is_no_operator():
    assert [is_operator({"REMOTE_ADDR": peer}) for peer in ("10.0.0.2", "5.6.7.8", "")] == [True, False, False]


def test_an_idle_room_expires_and_one_with_a_silent_user_does_not(start):
    pages = start("--expire-days", 1 / 86_400)
    stayer, leaver = pages.gm(), pages.gm()
    leaver.close()
    pages.sidecar.says("Idle rooms deleted: 1")
    assert pages.outsider().call("enter", room=leaver.room, secret=leaver.secret)["error"]["code"] == "unknown_room"
    assert len(stayer.view()["tokens"]) == 4


def test_expiry_spares_a_recent_a_damaged_and_a_newer_room(tmp_path):
    empty = {"format": 1, "voice": {}, "claims": {}, "seats": []}
    rooms = {
        "old": json.dumps(empty | {"visited": 5}),
        "recent": json.dumps(empty | {"visited": 15}),
        "newer": json.dumps(empty | {"format": 99, "visited": 5}),
        "damaged": "{",
    }
    with closing(SqliteStore(tmp_path)) as store:
        for room, part in rooms.items():
            store.commit(room, 0, {"room": part}, None)
        assert [room for room in rooms if delete_if_idle(store, room, 10)] == ["old"]
        assert sorted(store.room_ids()) == ["damaged", "newer", "recent"]


def test_the_log_tells_where_a_fault_was_and_not_what_it_was_about():
    name = "The hidden dragon"
    try:
        {}[name]
    except KeyError:
        record = logging.makeLogRecord({"msg": "Exception on /gm/room-id/code [GET]", "exc_info": sys.exc_info()})
    text = RedactingFormatter().format(record)
    assert [word in text for word in ("KeyError", __file__, name, "room-id")] == [True, True, False, False]


def test_an_expiry_that_is_no_number_is_refused(tmp_path):
    arguments = ["serve", "--no-browser", "--port", "0", "--data", tmp_path, "--expire-days", "nan"]
    ended = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=60)
    assert (ended.returncode, "Not a number" in ended.stderr) == (2, True)


def test_a_public_url_that_shims_would_not_pass_on_is_explained(tmp_path):
    assert "https://example.com/zones/" in failed_start(tmp_path, "--public-url", "http://example.com")

"""The operator's features: quotas and room expiry on both SQLite and Redis, and redaction in the log."""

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
from tests.redis.helpers import is_disconnected
from tests.redis.servers import Redis, worker
from tests.server.relay_client import Channel
from tests.support.client import Pages, User, eventually
from tests.support.sidecar import COMMAND, Sidecar, start_and_fail

QUOTAS = "--public-url", "https://example.com/zones", "--client-connections", 3, "--client-rooms", 2


@pytest.fixture(params=["sqlite", "redis"])
def start(request, tmp_path):
    """A function that starts a sidecar with these options on each kind of store, and returns its `Pages`."""
    with ExitStack() as stack:
        store = stack.enter_context(Redis(tmp_path)) if request.param == "redis" else None

        def started(*options):
            sidecar = stack.enter_context(worker(store, *options) if store else Sidecar(tmp_path, *options))
            return stack.enter_context(Pages(sidecar))

        yield started


def socket_from(pages, address):
    """Opens a socket that appears to come from `address` through the proxy."""
    return pages.socket(header={"X-Forwarded-For": address})


def create_room(user):
    return user.call("enter", room=None, secret=user.secret)


def test_one_clients_quotas_do_not_affect_another(start):
    pages = start(*QUOTAS)
    first = User(socket_from(pages, "192.0.2.1"))
    assert [create_room(first)["ok"] for _ in range(2)] == [True, True]
    second = User(socket_from(pages, "198.51.100.9, 192.0.2.1"))
    assert "2 rooms a day" in create_room(second)["error"]["message"]

    channel = Channel(first)
    assert first.call("relay", channel="c" * 16, open=channel.public_key)["error"]["code"] == "over_limit"
    reply = socket_from(pages, "192.0.2.1").call("hello", {"protocol": 1, "language": "en"})
    assert "Too many connections" in reply["error"]["message"]
    assert create_room(User(socket_from(pages, "192.0.2.2")))["ok"]
    second.close()
    assert eventually(lambda: socket_from(pages, "192.0.2.1").call("hello", {"protocol": 1})["ok"])


def test_new_rooms_are_counted_over_all_workers_and_a_socket_over_the_quota_is_closed(store):
    with (
        worker(store, *QUOTAS) as one,
        worker(store, *QUOTAS) as other,
        Pages(one) as first_pages,
        Pages(other) as second_pages,
    ):
        users = [pages.guest() for pages in (first_pages, second_pages, first_pages, first_pages)]
        assert [create_room(user)["ok"] for user in users] == [True, True, False, False]
        over_quota = first_pages.socket()
        eventually(lambda: is_disconnected(over_quota))
        assert not is_disconnected(users[0].connection)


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
def test_the_forwarded_address_identifies_a_client_only_behind_a_trusted_proxy(peer, forwarded, behind_proxy, client):
    assert client_of({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}, behind_proxy=behind_proxy) == client


def test_a_request_from_a_public_address_is_not_from_the_operator():
    assert [is_operator({"REMOTE_ADDR": peer}) for peer in ("10.0.0.2", "5.6.7.8", "")] == [True, False, False]


def test_an_idle_room_expires_and_one_with_a_connected_user_does_not(start):
    pages = start("--expire-days", 1 / 86_400)
    connected_gm, absent_gm = pages.gm(), pages.gm()
    absent_gm.close()
    pages.sidecar.says("Idle rooms deleted: 1")
    assert pages.guest().call("enter", room=absent_gm.room, secret=absent_gm.secret)["error"]["code"] == "unknown_room"
    assert len(connected_gm.view()["tokens"]) == 4


def test_expiry_keeps_a_recent_a_damaged_and_a_newer_room(tmp_path):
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


def test_the_log_has_an_exceptions_type_and_location_but_no_game_data():
    name = "The hidden dragon"
    try:
        {}[name]
    except KeyError:
        record = logging.makeLogRecord({"msg": "Exception on /gm/room-id/code [GET]", "exc_info": sys.exc_info()})
    text = RedactingFormatter().format(record)
    assert [word in text for word in ("KeyError", __file__, name, "room-id")] == [True, True, False, False]


def test_an_expiry_that_is_not_a_number_is_refused(tmp_path):
    arguments = ["serve", "--no-browser", "--port", "0", "--data", tmp_path, "--expire-days", "nan"]
    process = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=60)
    assert (process.returncode, "Not a number" in process.stderr) == (2, True)


def test_a_public_url_without_https_is_refused_with_an_example(tmp_path):
    assert "https://example.com/zones/" in start_and_fail(tmp_path, "--public-url", "http://example.com")


def test_a_shared_sidecar_logs_an_uncaught_error_without_its_message():
    program = """
import gevent
from engagement_zones.server import logs
logs.configure(redact=True)
def failing_task(name):
    raise ValueError(name)
gevent.spawn(failing_task, "The hidden" + " dragon").join()
"""
    log = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60).stderr
    assert [word in log for word in ("failing_task", "ValueError", "hidden dragon")] == [True, True, False]

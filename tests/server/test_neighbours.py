"""One client's flood, huge message or dead connection costs the other rooms nothing."""

import base64
import json
import socket
import struct
import zlib

import pytest
import websocket

from tests.support.client import Pages, eventually, open_websocket, token
from tests.support.sidecar import Sidecar

MANY_TOKENS = [token(f"t{n}", n % 30, n // 30) for n in range(300)]


@pytest.fixture
def sidecar(tmp_path):
    with Sidecar(tmp_path, "--rate", 100_000) as started:
        yield started


@pytest.fixture
def pages(sidecar):
    with Pages(sidecar) as opened:
        yield opened


def test_another_room_is_served_in_the_middle_of_a_burst(pages):
    busy, neighbour = pages.gm(MANY_TOKENS), pages.gm()
    busy.connection.received.clear()
    numbers = [busy.connection.send("onAction", {"do": "view"}) for _ in range(300)]
    assert neighbour.attempt("menu", token="a")["ok"]
    assert len(busy.connection.received) < len(numbers)
    assert busy.connection.wait_for_reply(numbers[-1])["ok"]


def test_a_save_that_inflates_to_a_million_items_is_refused_for_its_size(pages):
    content = json.dumps({"turns": {"order": [0] * 1_000_001}})
    save = "ez1:" + base64.b64encode(zlib.compress(content.encode())).decode()
    error = pages.gm().refusal("restore", save=save)
    assert (error["code"], error["field"]) == ("bad_save", "save")
    assert "too large" in error["message"]


@pytest.mark.parametrize("key", ["present", "done"])
def test_a_long_list_is_refused_before_its_items_are_read(pages, key):
    error = pages.guest().call("onTableSync", **{key: [None] * 100_000})["error"]
    assert error["limit"] == "list_items"


def test_the_first_of_many_errors_is_named(pages):
    gm = pages.gm()
    assert gm.call("onTableSync", done=[1, "x", None] * 1000)["error"]["field"] == "done.1"
    assert gm.call("onTableSync", **{f"key{n}": 1 for n in range(1000)})["error"]["field"] == "key0"


def test_a_client_that_does_not_read_is_hung_up_on_and_nothing_is_printed(sidecar, pages):
    gm = pages.gm(MANY_TOKENS)
    deaf = open_websocket(sidecar.port)
    deaf.send("421" + json.dumps(["enter", {"room": gm.room, "secret": "deaf" * 5, "name": "Deaf"}]))

    def is_online():
        users = json.dumps(gm.do("panel", panel="roster")["items"][-1])
        return "Deaf" in users and "Offline" not in users.title()

    eventually(is_online)

    def is_cut_off():
        try:
            for _ in range(10):
                deaf.send('422["onAction",{"do":"view"}]')
            # It goes on answering the pings that it cannot read.
            deaf.send("3")
        except (OSError, websocket.WebSocketException):
            return True
        return not is_online()

    eventually(is_cut_off)
    deaf.shutdown()
    assert gm.view()["tokens"]
    assert not any("Traceback" in line for line in sidecar.output)


def test_connections_that_are_reset_with_replies_on_the_way_print_nothing(sidecar, pages):
    gm = pages.gm(MANY_TOKENS)
    for count in range(20):
        gone = open_websocket(sidecar.port)
        gone.send("421" + json.dumps(["enter", {"room": gm.room, "secret": "gone" * 5}]))
        for _ in range(count % 4):
            gone.send('422["onAction",{"do":"view"}]')
        gone.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        gone.shutdown()
    assert gm.view()["tokens"]
    assert not any("Traceback" in line for line in sidecar.output)

"""The hooks are ordinary Flask-SocketIO handlers, and a developer can add more."""

import sys
import threading

import socketio as socketio_client

from engagement_zones.engine.connection import RELAY_HOOK
from engagement_zones.engine.session import HOOKS
from engagement_zones.rules.limits import LIMITS
from engagement_zones.server.handlers import socketio
from tests.support import sidecar as sidecar_module
from tests.support.client import Pages, eventually
from tests.support.sidecar import Sidecar

WITH_ADDED_HANDLER = """
from gevent import monkey
monkey.patch_all()
from flask import request
from flask_socketio import emit
from engagement_zones.cli import main
from engagement_zones.server.handlers import socketio

@socketio.on("my event")
def on_my_event(first, second):
    emit("question", first, callback=lambda answer: print("answered", answer, flush=True))
    return {"sum": first + second, "event": request.event["message"]}

main()
"""


def test_an_added_handler_gets_its_event_its_arguments_and_its_callback(tmp_path, monkeypatch):
    monkeypatch.setattr(sidecar_module, "COMMAND", [sys.executable, "-c", WITH_ADDED_HANDLER])
    with Sidecar(tmp_path) as sidecar, Pages(sidecar) as pages:
        socket = pages.socket()
        assert socket.wait_for_reply(socket.send_text('["my event",1,2]')) == {"sum": 3, "event": "my event"}
        assert socket.received[0] == '421["question",1]'
        socket.send_packet("431[7]")
        assert sidecar.says("answered 7")


def test_every_hook_has_its_own_handler():
    events = {event for event, _, _ in socketio.handlers}
    assert events == {*HOOKS, RELAY_HOOK, "connect", "disconnect", "*"}


def test_extra_arguments_are_ignored(gm):
    assert gm.connection.wait_for_reply(gm.connection.send_text('["onAction",{"do":"view"},1,2]'))["ok"]


def test_updates_keep_their_order_while_pages_close(pages, gm, player):
    for turn in range(10):
        leaving = pages.player(gm)
        number = gm.connection.send("onTokenDrop", {"token": "a", "at": [turn, 1]})
        leaving.close()
        assert gm.connection.wait_for_reply(number)["ok"]
    eventually(lambda: "away" in str(gm.do("panel", panel="roster")))
    # `view_from_updates` fails on an update that is missing or out of order.
    assert eventually(lambda: player.view_from_updates()["tokens"]["a"]["at"] == [9, 1])


def test_an_oversized_binary_event_is_refused_like_any_other(gm):
    gm.connection.send_packet(f'450-900["onAction","{"x" * LIMITS["message_bytes"]}"]')
    assert gm.connection.wait_for_reply(900)["error"]["limit"] == "message_bytes"


def test_the_sidecar_closes_the_transport_of_a_client_that_began_by_polling(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Sidecar(tmp_path, "--client-connections", 1) as sidecar, Pages(sidecar) as pages:
        pages.guest()
        client = socketio_client.Client(reconnection=False)
        packets, closed = [], threading.Event()
        client.connect(sidecar.url, wait_timeout=60)
        client.eio.on("message", packets.append)
        client.eio.on("disconnect", lambda *reason: closed.set())
        assert closed.wait(60)
        # No Socket.IO DISCONNECT packet came first, after which a browser's client would not reconnect.
        assert packets == []

"""What a shim does on the wire, without a browser. Every reply and update is held to its schema."""

import http.client
import itertools
import json
import re
import secrets
import socket
import threading
import time
from contextlib import closing, suppress

import websocket

from engagement_zones.protocol import PROTOCOL
from engagement_zones.protocol.views import Update
from tests.support.schemas import require_reply, require_type

TIMEOUT_SECONDS = 60
PACKET = re.compile(r"4([23])(\d*)(.*)", re.DOTALL)


def eventually(condition):
    """Waits for something true, and gives it."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.01)
    return found


def get(port, path, headers=None):
    """The status and the body of a request to a sidecar on loopback."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


def open_websocket(port, **options):
    """A WebSocket on loopback that has been through Socket.IO's handshake."""
    # A socket of our own, so that no proxy in the environment is asked.
    plain = socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
    link = websocket.create_connection(address, socket=plain, skip_utf8_validation=True, **options)
    assert link.recv().startswith("0")
    link.send("40")
    assert link.recv().startswith("40")
    return link


class Socket:
    """A Socket.IO connection that can also send what no library would."""

    def __init__(self, port, **options):
        self.heard = []  # every packet, as text
        self.listeners = []
        self._link, self._numbers = open_websocket(port, **options), itertools.count(1)
        self._answers, self._changed, self._is_open = {}, threading.Condition(), True
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        try:
            with suppress(OSError, websocket.WebSocketException):
                while text := self._link.recv():
                    self._take(text)
        finally:
            with self._changed:
                self._is_open = False
                self._changed.notify_all()

    def _take(self, text):
        if text == "2":
            self._link.send("3")
        elif packet := PACKET.fullmatch(text):
            self.heard.append(text)
            content = json.loads(packet[3])
            if packet[1] == "2":
                for listener in self.listeners:
                    listener(*content)
            else:
                with self._changed:
                    self._answers[int(packet[2])] = content[0]
                    self._changed.notify_all()

    def send_packet(self, text):
        try:
            self._link.send(text)
        except (OSError, websocket.WebSocketException) as error:
            raise ConnectionError("The sidecar has gone.") from error

    def send_text(self, text):
        number = next(self._numbers)
        self.send_packet(f"42{number}{text}")
        return number

    def send(self, hook, message):
        return self.send_text(json.dumps([hook, message]))

    def answer(self, number):
        with self._changed:
            assert self._changed.wait_for(lambda: number in self._answers or not self._is_open, TIMEOUT_SECONDS)
            if number not in self._answers:
                raise ConnectionError("The sidecar has gone.")
            return self._answers.pop(number)

    def call(self, hook, message):
        return self.answer(self.send(hook, message))

    def close(self):
        """As a closed tab does: without a word."""
        with suppress(OSError, AttributeError):
            self._link.sock.shutdown(socket.SHUT_RDWR)
        self._reader.join()
        self._link.shutdown()


class User:
    """One page. `line` is a `Socket`, or anything else that has its `call`, `listeners` and `close`."""

    def __init__(self, line, secret=None, language="en"):
        self.line, self.secret, self.language = line, secret or secrets.token_urlsafe(18), language
        self.room = self.id = None
        self.updates = []
        line.listeners.append(lambda event, update: event == "update" and self.updates.append(update))
        self.key = self.ask("hello", protocol=PROTOCOL, language=language)["key"]

    def call(self, hook, /, **message):
        reply = self.line.call(hook, message)
        require_reply(reply, message.get("do") if hook == "onAction" else None)
        return reply

    def ask(self, hook, /, **message):
        """The result of a message that must succeed."""
        reply = self.call(hook, **message)
        assert reply["ok"], reply
        return reply["result"]

    def enter(self, room, **more):
        result = self.ask("enter", room=room, secret=self.secret, **more)
        self.room, self.id = result["room"], result["user"]
        return self

    def attempt(self, do, /, **keys):
        return self.call("onAction", do=do, **keys)

    def do(self, do, /, **keys):
        return self.ask("onAction", do=do, **keys)

    def refusal(self, do, /, **keys):
        reply = self.attempt(do, **keys)
        assert not reply["ok"], reply
        return reply["error"]

    def sync(self, **report):
        return self.ask("onTableSync", **report)

    def latest(self):
        """The newest update. A socket keeps its order, so after a round trip nothing older is on its way."""
        self.ask("hello", protocol=PROTOCOL, language=self.language)
        return self.updates[-1]

    def carry_out(self):
        """Acknowledges the effects that are this shim's job, and gives them."""
        effects = self.latest()["effects"]
        self.sync(done=[effect["id"] for effect in effects])
        return effects

    def view(self):
        """The whole view, having checked that the updates add up to it."""
        whole, drawn = self.do("view"), self.drawn()
        assert timeless(drawn) == timeless(whole), (drawn, whole)
        return whole

    def drawn(self):
        """The view that the updates make, applied in order."""
        view, number = None, None
        for update in list(self.updates):
            require_type(Update, update)
            if update.get("whole"):
                view = {"tokens": {}, "zones": {}}
            else:
                assert update["number"] == number + 1, "An update is missing or out of order."
            number = update["number"]
            view |= update["view"]
            for key in ("tokens", "zones"):
                view[key] = {name: entry for name, entry in (view[key] | update[key]).items() if entry is not None}
        return view | {"zones": sorted(view["zones"].values(), key=lambda zone: zone["id"])}

    def close(self):
        self.line.close()


def timeless(view):
    return view | {"wait": view["wait"] and view["wait"] | {"seconds_left": None}}


class Pages:
    """Opens pages on a sidecar, and closes them all."""

    def __init__(self, sidecar):
        self.sidecar, self._sockets = sidecar, []

    def socket(self, **options):
        self._sockets.append(Socket(self.sidecar.port, **options))
        return self._sockets[-1]

    def outsider(self, secret=None, language="en"):
        return User(self.socket(), secret, language)

    def gm(self, tokens=None, **settings):
        """The founder of a room that is switched on. By default it has a and b against x and y, with a beside x."""
        gm = self.outsider().enter(None, name="GM", has=["dice"])
        gm.ask("onRoomSettings", values={"enabled": True, **settings})
        gm.sync(tokens=TOKENS if tokens is None else tokens)
        return gm

    def player(self, gm, language="en", **more):
        return self.outsider(language=language).enter(gm.room, **more)

    def spectator(self, gm):
        user = self.player(gm)
        gm.do("user", user=user.id, role="spectator")
        return user

    def again(self, user):
        """Another page in the same browser."""
        return self.outsider(user.secret, user.language).enter(user.room)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for each in self._sockets:
            each.close()


def token(name, x, y, *, npc=False, **more):
    return {"token": name, "name": name.upper(), "at": [x, y], "start": {"npc": npc}, "sheet": {"Speed": 30}, **more}


TOKENS = [token("a", 10.5, 10), token("b", 20, 20), token("x", 10, 10, npc=True), token("y", 25, 22, npc=True)]

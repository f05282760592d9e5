"""One user's conversation with the sidecar, whether it has a socket of its own or is relayed: the hooks."""

import logging
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .. import __version__
from ..locales import language_for
from ..protocol import PROTOCOL, commands, hooks, kinds, wire
from ..rooms.commands import Voice, perform, refused, succeeded
from ..rooms.directory import Directory
from ..rooms.record import Seat
from ..rooms.room import Room, digest
from ..rules.limits import LIMITS, exceeded
from ..rules.outcome import Actor
from ..rules.refusal import Refusal
from ..rules.undo import Fight
from ..views.viewer import Data, Viewer
from .sealing import SidecarKey

log = logging.getLogger(__name__)

# A pause earns this many seconds' worth of messages, so that a burst is no fault.
_BURST_SECONDS = 5


@dataclass(frozen=True)
class Sidecar:
    directory: Directory
    key: SidecarKey
    show_claim: Callable[[str, str], None]  # a user's name and the path of their link, for the console
    messages_per_second: float = LIMITS["messages_per_second"]


class Session:
    def __init__(self, sidecar: Sidecar, address: Mapping[str, str]) -> None:
        self._sidecar, self._address = sidecar, address
        self._seat_id, self._language = secrets.token_hex(8), "ja"
        self._room: Room | None = None
        self._credit, self._credited_at = _BURST_SECONDS * sidecar.messages_per_second, time.monotonic()

    def handle(self, hook: str, message: object) -> Data:
        """Always answers, whatever the message and whatever goes wrong."""
        try:
            self._spend()
            if hook not in HOOKS:
                raise Refusal("bad_command", "field", field="hook", cause=f"Unknown hook {hook[:50]!r}.")
            return HOOKS[hook](self, wire.screened(message))
        except Refusal as refusal:
            return self.refused(refusal)
        except Exception:
            log.exception("The hook %s failed", hook)
            return self.refused(Refusal("internal"))

    def refused(self, refusal: Refusal) -> Data:
        return refused(self._outsider, refusal)

    def close(self) -> None:
        room, self._room = self._room, None
        try:
            if room:
                room.leave(self._seat_id)
        except Refusal as refusal:
            log.warning("A departure is not stored yet: %s %s", refusal.code, refusal.reason)

    @property
    def _outsider(self) -> Viewer:
        """Outside a room, one sees the empty room that switching the plugin on would make."""
        return Viewer(Fight(), Actor(None, "gm"), self._language)

    def _spend(self) -> None:
        now, rate = time.monotonic(), self._sidecar.messages_per_second
        self._credit = min(self._credit + (now - self._credited_at) * rate, _BURST_SECONDS * rate)
        self._credited_at = now
        if self._credit < 1:
            raise exceeded("messages_per_second", rate)
        self._credit -= 1

    def _seated(self) -> Room:
        if not self._room:
            raise Refusal("no_room")
        return self._room

    def hello(self, message: Data) -> Data:
        # A later shim may say more than this sidecar knows, and must still be told who has to update.
        hello = kinds.load(hooks.HELLO, {key: message[key] for key in hooks.HELLO.fields if key in message})
        self._language = language_for(hello["language"])
        if hello["protocol"] != PROTOCOL:
            raise Refusal("version", "shim" if hello["protocol"] < PROTOCOL else "sidecar")
        return succeeded({"version": __version__, "key": self._sidecar.key.public})

    def enter(self, message: Data) -> Data:
        entry, directory = kinds.load(hooks.ENTER, message), self._sidecar.directory
        room = directory.room(entry["room"]) if entry["room"] else directory.new_room()
        if room is not self._room:
            self.close()
        user, has = digest(entry["secret"]), frozenset(entry["has"])
        seat = Seat(self._seat_id, user, self._language, has, directory.store.worker, self._address)
        room.enter(seat, entry["name"], founding=not entry["room"])
        self._room = room
        return succeeded({"room": room.id, "user": user})

    def exit(self, message: Data) -> Data:
        self.close()
        return succeeded({})

    def reclaim(self, message: Data) -> Data:
        room = self._seated()
        code, name = room.offer_claim(self._seat_id)
        self._sidecar.show_claim(name, f"gm/{room.id}/{code}")
        return succeeded({"notice": self._outsider.say("form.reclaim_sent")})

    def on_action(self, message: Data) -> Data:
        command_id = kinds.load(hooks.COMMAND_ID, {"id": message.pop("id")})["id"] if "id" in message else None
        if message.get("do") == "reclaim":
            return self.reclaim(message)
        command = commands.read(message)
        if command.name == "tick" or "online" in command.args:
            field = "do" if command.name == "tick" else "online"
            raise Refusal("bad_command", "field", field=field, cause="Exists only in a replay.")
        if not self._room and command.name == "panel":
            return perform(self._outsider, command, Voice()).reply
        return self._seated().act(self._seat_id, command, command_id)

    def on_token_drop(self, message: Data) -> Data:
        return self.on_action({**message, "do": "drop"})

    def on_context_menu(self, message: Data) -> Data:
        return self.on_action({**message, "do": "menu"})

    def on_room_settings(self, message: Data) -> Data:
        command: dict[str, Any] = {"do": "settings"} if "values" in message else {"do": "panel", "panel": "settings"}
        return self.on_action(message | command)

    def on_table_sync(self, message: Data) -> Data:
        report = kinds.load(hooks.SYNC, message)
        return self._seated().sync(self._seat_id, report)


HOOKS: Mapping[str, Callable[[Session, Data], Data]] = {
    "hello": Session.hello,
    "enter": Session.enter,
    "exit": Session.exit,
    "onTokenDrop": Session.on_token_drop,
    "onContextMenu": Session.on_context_menu,
    "onRoomSettings": Session.on_room_settings,
    "onTableSync": Session.on_table_sync,
    "onAction": Session.on_action,
}

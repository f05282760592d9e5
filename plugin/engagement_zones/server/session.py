"""One user's conversation with the sidecar, whether it has a socket of its own or is relayed: the hooks."""

import logging
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .. import __version__
from ..locales import language_for
from ..protocol import PROTOCOL, commands, hooks, kinds, wire
from ..rooms.commands import Voice, perform, refused, succeeded
from ..rooms.directory import Directory
from ..rooms.record import Seat
from ..rooms.room import Room, digest, named
from ..rules.limits import LIMITS
from ..rules.outcome import Actor
from ..rules.refusal import Refusal
from ..rules.undo import Fight
from ..views.viewer import Data, Viewer
from .quotas import Quotas
from .rate import Rate
from .sealing import SidecarKey

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sidecar:
    directory: Directory
    key: SidecarKey
    show_claim: Callable[[str, str], None]  # a user's name and the path of their link, for the console
    messages_per_second: float = LIMITS["messages_per_second"]
    quotas: Quotas | None = None
    has_operator: bool = False  # the console is somebody else's


class Session:
    def __init__(self, sidecar: Sidecar, address: Mapping[str, str], client: str = "") -> None:
        self._sidecar, self._address, self._client = sidecar, address, client
        self._seat_id, self._language = secrets.token_hex(8), "ja"
        self._room: Room | None = None
        self._rate = Rate(sidecar.messages_per_second)

    def handle(self, hook: str, message: object) -> Data:
        return self.answer(lambda: self._hook(hook, message))

    def _hook(self, hook: str, message: object) -> Data:
        self._rate.spend()
        if hook not in HOOKS:
            raise Refusal("bad_command", "field", field="hook", cause=f"Unknown hook {hook[:50]!r}.")
        return HOOKS[hook](self, wire.screened(message))

    def answer(self, work: Callable[[], Data]) -> Data:
        """Always answers, whatever the message and whatever goes wrong."""
        try:
            return work()
        except Refusal as refusal:
            return refused(self._outsider, refusal)
        except Exception:
            log.exception("A message could not be handled")
            return refused(self._outsider, Refusal("internal"))

    def close(self) -> None:
        room, self._room = self._room, None
        try:
            if room:
                room.leave(self._seat_id)
        except Exception as error:
            # The directory tries again, and the socket's other users must still leave.
            log.warning("A departure is not stored yet: %s", named(error))

    @property
    def _outsider(self) -> Viewer:
        """Outside a room, one sees the empty room that switching the plugin on would make."""
        return Viewer(Fight(), Actor(None, "gm"), self._language)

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
        if not entry["room"] and self._sidecar.quotas:
            self._sidecar.quotas.spend_room(self._client)
        room = directory.room(entry["room"]) if entry["room"] else directory.new_room()
        badge, has, founding = digest(entry["secret"]), frozenset(entry["has"]), not entry["room"]
        account = entry.get("account") if founding else None
        if not (user := (account or badge) if founding else room.user_for(badge)):
            return succeeded({"badge": badge})
        seat = Seat(self._seat_id, user, self._language, has, directory.store.worker, self._address)
        room.enter(seat, entry["name"], founding=founding, badge=badge if account else None)
        # Only now, so that a refusal leaves the user where they were.
        if room is not self._room:
            self.close()
        self._room = room
        return succeeded({"room": room.id, "user": user})

    def exit(self, message: Data) -> Data:
        self.close()
        return succeeded({})

    def reclaim(self, message: Data) -> Data:
        room = self._seated()
        if claim := room.offer_claim(self._seat_id):
            code, name = claim
            self._sidecar.show_claim(name, f"gm/{room.id}/{code}")
        notice = "form.reclaim_ask" if self._sidecar.has_operator else "form.reclaim_sent"
        return succeeded({"notice": self._outsider.say(notice)})

    def on_action(self, message: Data) -> Data:
        command_id = kinds.load_field(hooks.COMMAND_ID, "id", message.pop("id")) if "id" in message else None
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

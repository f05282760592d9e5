"""One socket: its own user, and the remote players for whom its page relays."""

from dataclasses import dataclass

from ..protocol import hooks, kinds, wire
from ..rooms.commands import succeeded
from ..rules.limits import require_within
from ..rules.refusal import Refusal
from ..views.viewer import Data
from . import sealing
from .session import Session, Sidecar


@dataclass
class _Channel:
    key: str
    session: Session
    last_number: int = 0


class Connection:
    def __init__(self, sidecar: Sidecar, sid: str) -> None:
        self._sidecar, self._sid = sidecar, sid
        self._own = Session(sidecar, {"sid": sid})
        self._channels: dict[str, _Channel] = {}

    def handle(self, hook: str, message: object) -> Data:
        if hook != "relay":
            return self._own.handle(hook, message)
        try:
            return succeeded(self._relay(kinds.load(hooks.RELAY, wire.screened(message))))
        except Refusal as refusal:
            return self._own.refused(refusal)
        except ValueError as error:
            return self._own.refused(Refusal("bad_command", "field", field="sealed", cause=str(error)))

    def close(self) -> None:
        channels, self._channels = self._channels, {}
        for session in (*(channel.session for channel in channels.values()), self._own):
            session.close()

    def _relay(self, message: Data) -> Data:
        name = message["channel"]
        if "open" in message and name not in self._channels:
            require_within("users", len(self._channels) + 1)
            key, salt = self._sidecar.key.agree(message["open"])
            self._channels[name] = _Channel(
                key, Session(self._sidecar, {"sid": self._sid, "channel": name, "key": key})
            )
            return {"salt": salt}
        if name not in self._channels:
            raise Refusal("no_room")
        if message.get("close"):
            self._channels.pop(name).session.close()
            return {}
        channel = self._channels[name]
        letter = kinds.load(hooks.SEALED, wire.parse(sealing.unseal(channel.key, message.get("sealed", ""))))
        # Every peer hears every letter, and could send one again.
        if letter["number"] <= channel.last_number:
            raise ValueError("This letter has been read before.")
        channel.last_number = letter["number"]
        reply = channel.session.handle(letter["hook"], letter["message"])
        return {"sealed": sealing.seal(channel.key, {"number": letter["number"], "reply": reply})}

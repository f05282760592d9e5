"""One socket: its own user, and the remote players for whom its page relays."""

from dataclasses import dataclass

from ..protocol import hooks, kinds, wire
from ..rooms.commands import succeeded
from ..rules.limits import require_within
from ..rules.refusal import Refusal
from ..views.viewer import Data
from . import sealing
from .rate import Rate
from .session import Session, Sidecar


@dataclass
class _Channel:
    key: str
    session: Session
    last_number: int = 0


class Connection:
    def __init__(self, sidecar: Sidecar, sid: str, client: str = "") -> None:
        self._sidecar, self._sid, self.client = sidecar, sid, client
        self._own = Session(sidecar, {"sid": sid}, client)
        self._channels: dict[str, _Channel] = {}
        # Apart from the relaying user's own rate, which peers must not be able to use up.
        self._openings = Rate(sidecar.messages_per_second)

    @property
    def users(self) -> int:
        return 1 + len(self._channels)

    def handle(self, hook: str, message: object) -> Data:
        if hook != "relay":
            return self._own.handle(hook, message)
        return self._own.answer(lambda: succeeded(self._relay(kinds.load(hooks.RELAY, wire.screened(message)))))

    def close(self) -> None:
        channels, self._channels = self._channels, {}
        for session in (*(channel.session for channel in channels.values()), self._own):
            session.close()

    def _relay(self, message: Data) -> Data:
        name = message["channel"]
        if "open" in message:
            return self._open(name, message["open"])
        if name not in self._channels:
            raise Refusal("no_room")
        if message.get("close"):
            self._channels.pop(name).session.close()
            return {}
        return self._read(self._channels[name], message.get("sealed", ""))

    def _open(self, name: str, their_public: str) -> Data:
        self._openings.spend()
        if name in self._channels:
            raise _wrong("channel", "This channel is open already.")
        require_within("users", len(self._channels) + 1)
        if self._sidecar.quotas:
            self._sidecar.quotas.require_space(self.client)
        try:
            key, salt = self._sidecar.key.agree(their_public)
        except ValueError:
            raise _wrong("open", "Not a public key on P-256.") from None
        address = {"sid": self._sid, "channel": name, "key": key}
        self._channels[name] = _Channel(key, Session(self._sidecar, address, self.client))
        return {"salt": salt}

    def _read(self, channel: _Channel, sealed: str) -> Data:
        try:
            text = sealing.unseal(channel.key, sealed)
        except ValueError:
            raise _wrong("sealed", "The seal is broken.") from None
        letter = kinds.load(hooks.SEALED, wire.parse(text))
        # Every peer hears every letter, and could send one again.
        if letter["number"] <= channel.last_number:
            raise _wrong("sealed", "This letter has been read before.")
        channel.last_number = letter["number"]
        reply = channel.session.handle(letter["hook"], letter["message"])
        return {"sealed": sealing.seal(channel.key, {"number": letter["number"], "reply": reply})}


def _wrong(field: str, cause: str) -> Refusal:
    return Refusal("bad_command", "field", field=field, cause=cause)

"""One socket: the session of its own page, and those of the remote players for whom that page relays.

A relayed message is encrypted from the player's page to the engine. The pages in between see only ciphertext.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..protocol import json_input, schemas
from ..protocol.json_output import to_text
from ..protocol.messages import Relay, RelayedMessage, RelayResult
from ..protocol.replies import success
from ..protocol.types import UNSET, JsonObject
from ..rules.errors import ErrorCode, Refusal
from ..rules.limits import require_within
from ..rules.phrases import phrase
from ..storage.room_state import Address
from . import relay_compression
from .delivery import Delivery
from .engine import Engine, Quota
from .rate import RateLimit
from .relay_crypto import RelayCrypto
from .replay_window import ReplayWindow
from .session import Session

RELAY_HOOK = "relay"

# An event's name, its data, and the sockets to send it to.
SocketEvent = tuple[str, JsonObject, list[str]]


@dataclass
class _Channel:
    key: str
    session: Session
    numbers: ReplayWindow = field(default_factory=ReplayWindow)


class Connection:
    """Passes a socket's messages to the right session."""

    def __init__(self, engine: Engine, socket_id: str, quota: Quota | None = None) -> None:
        self._engine = engine
        self._socket_id = socket_id
        self._quota = quota
        self._own_session = Session(engine, Address(socket_id), quota)
        self._channels: dict[str, _Channel] = {}
        # Separate from the page's own rate limit, which its peers must not be able to use up.
        self._opening_rate_limit = RateLimit(engine.messages_per_second)

    @property
    def session_count(self) -> int:
        """The page's own session, and one for each relayed player."""
        return 1 + len(self._channels)

    def handle(self, hook: str, message: object) -> JsonObject:
        """Returns the reply to one event from the socket."""
        if hook == RELAY_HOOK:
            return self._own_session.reply_to(lambda: success(self._relay(message)))
        return self._own_session.handle(hook, message)

    def close(self) -> None:
        """Gives up the seats of all its sessions."""
        sessions = [*(channel.session for channel in self._channels.values()), self._own_session]
        self._channels = {}
        for session in sessions:
            session.close()

    def _relay(self, message: object) -> RelayResult:
        request = schemas.load(Relay, json_input.require_object(message))
        if request.public_key is not UNSET:
            return self._open(request.channel, request.public_key)
        if request.channel not in self._channels:
            raise Refusal(ErrorCode.NO_ROOM)
        if request.close:
            self._channels.pop(request.channel).session.close()
            return RelayResult()
        return self._forward(self._channels[request.channel], request.ciphertext)

    def _open(self, name: str, their_public_key: str) -> RelayResult:
        self._opening_rate_limit.spend()
        if name in self._channels:
            raise schemas.bad_field("channel", phrase("invalid-channel_open"))
        require_within("users", len(self._channels) + 1)
        if self._quota:
            self._quota.require_free_connection()
        try:
            key, salt = self._engine.crypto.agree_key(their_public_key)
        except ValueError:
            raise schemas.bad_field("open", phrase("invalid-public_key")) from None
        self._channels[name] = _Channel(key, Session(self._engine, Address(self._socket_id, name, key), self._quota))
        return RelayResult(salt=salt)

    def _forward(self, channel: _Channel, ciphertext: str) -> RelayResult:
        crypto = self._engine.crypto
        try:
            text = crypto.decrypt(channel.key, ciphertext)
        except ValueError:
            raise schemas.bad_field("sealed", phrase("invalid-ciphertext")) from None
        relayed = schemas.load(RelayedMessage, json_input.parse(text))
        # Every peer receives every ciphertext, and could send one again.
        if not channel.numbers.accept(relayed.number):
            raise schemas.bad_field("sealed", phrase("invalid-replayed"))
        # Taken first, because the reply that brings the dictionary cannot be compressed with it.
        address = channel.session.address
        reply = channel.session.handle(relayed.hook, relayed.message)
        return RelayResult(ciphertext=_seal(crypto, channel.key, address, {"number": relayed.number, "reply": reply}))


def _seal(crypto: RelayCrypto, key: str, address: Address, content: JsonObject) -> str:
    if not address.takes_compressed:
        return crypto.encrypt(key, to_text(content))
    return crypto.encrypt(key, relay_compression.compress(content))


def socket_events(delivery: Delivery, crypto: RelayCrypto) -> Iterator[SocketEvent]:
    """Yields the events that carry out a delivery."""
    addresses = [seat.address for seat in delivery.seats]
    if direct := [address.socket_id for address in addresses if not address.key]:
        yield "update", delivery.update, direct
    for address in addresses:
        if address.key:
            ciphertext = _seal(crypto, address.key, address, {"update": delivery.update})
            yield "relayed", {"channel": address.channel, "sealed": ciphertext}, [address.socket_id]

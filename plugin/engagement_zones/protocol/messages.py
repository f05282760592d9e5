"""The messages of a connection that are not commands, each followed by its result.

The docstrings of the messages become their lines in docs/commands.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from ..rules.model import UserId
from .replies import Result
from .types import UNSET, Blob, HostFeature, Identifier, MaxItems, Name, Secret, Unset


@dataclass(frozen=True)
class Hello:
    """Compares versions and sets the language. The result has the sidecar's version and public key.

    With `deflate`, a relayed page is sent a `dictionary`, and all later messages are compressed.
    """

    protocol: int
    language: Name = "ja"
    deflate: bool = False


@dataclass(frozen=True)
class HelloResult(Result):
    """`key` is the public key for the relay. `features` lists the words that `enter` accepts in `has`."""

    version: str
    key: str
    features: Sequence[HostFeature] | None = None
    dictionary: str | None = None


@dataclass(frozen=True)
class Enter:
    """Takes a seat in `room`, or with null in a new room as its GM. `secret` identifies the user.

    An `update` with the whole view comes before the reply. Send it again for a new name, or after a gap in the updates.
    A room that was made with an `account` seats only browsers that a GM's page has confirmed.
    Any other browser gets only its id, as `badge`.
    A new room with `contents`, from `move_out`, is that room again. There each user's `secret` is their old `ticket`.
    """

    room: Secret | None
    secret: Secret
    name: Name = ""
    has: Annotated[tuple[HostFeature, ...], MaxItems("tokens")] = ()
    account: UserId | Unset = UNSET
    contents: Blob | Unset = UNSET


@dataclass(frozen=True)
class EnterResult(Result):
    """It has the room, the user and their ticket, or else only the browser's id."""

    room: str | None = None
    user: UserId | None = None
    ticket: str | None = None
    browser_id: str | None = field(default=None, metadata={"data_key": "badge"})


@dataclass(frozen=True)
class Exit:
    """Gives up the seat."""


@dataclass(frozen=True)
class Relay:
    """Carries a remote player's encrypted messages: `open` with their public key, then `sealed`, then `close`."""

    channel: Secret
    public_key: Name | Unset = field(default=UNSET, metadata={"data_key": "open"})
    ciphertext: Blob = field(default="", metadata={"data_key": "sealed"})
    close: bool = False


@dataclass(frozen=True)
class RelayResult(Result):
    """`open` gets the salt for the channel's key, and `sealed` gets the encrypted reply."""

    salt: str | None = None
    ciphertext: str | None = field(default=None, metadata={"data_key": "sealed"})


@dataclass(frozen=True)
class RelayedMessage:
    """What a relayed ciphertext holds. A number is accepted once, so a recorded message cannot be sent again."""

    number: int
    hook: Name
    message: object


@dataclass(frozen=True)
class CommandId:
    """The key that any command may carry, so that sending it twice applies it once."""

    id: Identifier | Unset = UNSET


@dataclass(frozen=True)
class ReplaySender(CommandId):
    """The keys that a line of a replay may add to its command."""

    room: Identifier = "main"
    by: UserId = UserId("gm")  # noqa: RUF009 (a string)
    language: Name = "ja"

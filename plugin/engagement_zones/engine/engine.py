"""What all the connections of one process share, and what the engine needs from whoever runs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..rules.limits import LIMITS
from .directory import Directory
from .gm_recovery import RecoveryLink


class RelayCrypto(Protocol):
    """The engine's end of the encrypted channels to remote players. Keys and ciphertexts are Base64."""

    public_key: str

    def agree_key(self, their_public_key: str) -> tuple[str, str]:
        """Returns a new channel's key, and the salt from which the player derives the same. Raises ValueError."""

    def encrypt(self, key: str, text: str) -> str:
        """Encrypts a message for the channel's player."""

    def decrypt(self, key: str, ciphertext: str) -> str:
        """Decrypts a message. Raises ValueError for any that the channel's player did not encrypt."""


class Quota(Protocol):
    """One client's share of a sidecar that many use. Each method refuses when the share is used up."""

    def require_free_connection(self) -> None:
        """Checks that the client may have one more connection or relayed player."""

    def count_new_room(self) -> None:
        """Counts one new room."""


@dataclass(frozen=True)
class Engine:
    """The rooms, and the services that sessions use."""

    directory: Directory
    crypto: RelayCrypto
    show_recovery_link: Callable[[RecoveryLink], None]
    messages_per_second: float = LIMITS["messages_per_second"]
    # True where an operator reads the console, and not the GM.
    has_operator: bool = False

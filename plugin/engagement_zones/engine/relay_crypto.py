"""The engine's end of the relay's encryption. static/js/shim/connection/relay-crypto.js is the other end.

The key comes from ECDH on P-256 with the engine's permanent key, through HKDF-SHA-256 with a random salt.
Messages are encrypted with AES-256-GCM.
"""

import base64
import hmac
import secrets
from typing import Protocol

from ..storage.errors import StorageError
from ..storage.store import Store

_KEY_BYTES = 32
_SALT_BYTES = 16
_NONCE_BYTES = 12
# Each direction authenticates its own label, so that a message cannot be sent back to its sender.
_FROM_PLAYER = b"up"
_TO_PLAYER = b"down"


class CryptoPrimitives(Protocol):
    """The algorithms that a library provides. A private key is a P-256 scalar, and a public key an encoded point."""

    def generate_private_key(self) -> int:
        """Returns a new private key."""

    def public_key(self, private_key: int) -> bytes:
        """Returns the uncompressed point. Raises ValueError if the number is not a private key."""

    def shared_secret(self, private_key: int, their_public_key: bytes) -> bytes:
        """Returns the result of ECDH. Raises ValueError if the bytes are not a point on the curve."""

    def derive_key(self, secret: bytes, salt: bytes, info: bytes, length: int) -> bytes:
        """Returns the result of HKDF-SHA-256."""

    def encrypt(self, key: bytes, nonce: bytes, plaintext: bytes, associated_data: bytes) -> bytes:
        """Returns the AES-GCM ciphertext, followed by its tag."""

    def decrypt(self, key: bytes, nonce: bytes, ciphertext: bytes, associated_data: bytes) -> bytes:
        """Reverses `encrypt`. Raises ValueError if the tag does not match."""


class RelayCrypto:
    """Encrypts the channels to remote players, with a private key from the store. Keys and ciphertexts are Base64."""

    def __init__(self, store: Store, primitives: CryptoPrimitives) -> None:
        self._primitives = primitives
        try:
            self._private_key = int(store.set_default("key", str(primitives.generate_private_key())))
            self.public_key = _to_base64(primitives.public_key(self._private_key))
        except ValueError:
            raise StorageError("damaged_key") from None
        self._signing_key = hmac.digest(str(self._private_key).encode(), b"engagement-zones signing", "sha256")

    def agree_key(self, their_public_key: str) -> tuple[str, str]:
        """Returns a new channel's key, and the salt from which the player derives the same. Raises ValueError."""
        shared_secret = self._primitives.shared_secret(self._private_key, base64.b64decode(their_public_key))
        # With a new salt for each channel, a recorded conversation cannot be played again.
        salt = secrets.token_bytes(_SALT_BYTES)
        key = self._primitives.derive_key(shared_secret, salt, b"engagement-zones", _KEY_BYTES)
        return _to_base64(key), _to_base64(salt)

    def encrypt(self, key: str, text: str | bytes) -> str:
        """Encrypts a message for the channel's player."""
        nonce, plaintext = secrets.token_bytes(_NONCE_BYTES), text.encode() if isinstance(text, str) else text
        return _to_base64(nonce + self._primitives.encrypt(base64.b64decode(key), nonce, plaintext, _TO_PLAYER))

    def decrypt(self, key: str, ciphertext: str) -> str:
        """Decrypts a message. Raises ValueError for any that the channel's player did not encrypt."""
        data = base64.b64decode(ciphertext)
        nonce, encrypted = data[:_NONCE_BYTES], data[_NONCE_BYTES:]
        return self._primitives.decrypt(base64.b64decode(key), nonce, encrypted, _FROM_PLAYER).decode()

    def sign(self, text: str) -> str:
        """Returns the text's HMAC-SHA-256 in hexadecimal, which only a holder of the private key can compute."""
        return hmac.digest(self._signing_key, text.encode("utf-8", "surrogatepass"), "sha256").hex()


def _to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()

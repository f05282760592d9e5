"""The sidecar's end of the relay's encryption. static/js/shim/connection/relay-crypto.js is the other end.

The key comes from ECDH on P-256 with the sidecar's permanent key, through HKDF-SHA-256 with a random salt.
Messages are encrypted with AES-256-GCM.
"""

import base64
import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from ..storage.errors import StorageError
from ..storage.store import Store

_KEY_BYTES = 32
_SALT_BYTES = 16
_NONCE_BYTES = 12
# Each direction authenticates its own label, so that a message cannot be sent back to its sender.
_FROM_PLAYER = b"up"
_TO_PLAYER = b"down"


class SidecarCrypto:
    """Implements `RelayCrypto`, which describes the methods, with a private key that is kept in the store."""

    def __init__(self, store: Store) -> None:
        new_key = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
        try:
            self._private_key = ec.derive_private_key(int(store.set_default("key", str(new_key))), ec.SECP256R1())
        except ValueError:
            raise StorageError("damaged_key") from None
        point = self._private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = _to_base64(point)

    def agree_key(self, their_public_key: str) -> tuple[str, str]:
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.b64decode(their_public_key))
        # With a new salt for each channel, a recorded conversation cannot be played again.
        salt = secrets.token_bytes(_SALT_BYTES)
        shared_secret = self._private_key.exchange(ec.ECDH(), theirs)
        key = HKDF(hashes.SHA256(), _KEY_BYTES, salt, b"engagement-zones").derive(shared_secret)
        return _to_base64(key), _to_base64(salt)

    def encrypt(self, key: str, text: str) -> str:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return _to_base64(nonce + AESGCM(base64.b64decode(key)).encrypt(nonce, text.encode(), _TO_PLAYER))

    def decrypt(self, key: str, ciphertext: str) -> str:
        data = base64.b64decode(ciphertext)
        try:
            return (
                AESGCM(base64.b64decode(key)).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], _FROM_PLAYER).decode()
            )
        except InvalidTag:
            raise ValueError("The message was not encrypted with this channel's key.") from None


def _to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()

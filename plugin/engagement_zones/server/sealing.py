"""Sealed channels, from a remote player's page all the way to the sidecar.

The pages in between, the GM's included, see only ciphertext. static/js/shim/sealing.js is the other end:
ECDH on P-256 with the sidecar's lasting key, HKDF-SHA-256 with a salt of the sidecar's, then AES-256-GCM.
"""

import base64
import json
import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from ..rooms.store import Store
from ..rules.refusal import Refusal

_NONCE_BYTES = 12
# Each direction has its own label, so that nothing can be sent back to its sender.
_UP, _DOWN = b"up", b"down"


def _text(data: bytes) -> str:
    return base64.b64encode(data).decode()


class SidecarKey:
    def __init__(self, store: Store) -> None:
        fresh = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
        try:
            self._private = ec.derive_private_key(int(store.keep("key", str(fresh))), ec.SECP256R1())
        except ValueError:
            raise Refusal("storage", "damaged_key") from None
        self.public = _text(self._private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    def agree(self, their_public: str) -> tuple[str, str]:
        """A channel's key, and the salt that makes a recorded conversation useless. Raises ValueError."""
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.b64decode(their_public))
        salt = secrets.token_bytes(16)
        key = HKDF(hashes.SHA256(), 32, salt, b"engagement-zones").derive(self._private.exchange(ec.ECDH(), theirs))
        return _text(key), _text(salt)


def seal(key: str, content: object) -> str:
    nonce = secrets.token_bytes(_NONCE_BYTES)
    plain = json.dumps(content, separators=(",", ":")).encode()
    return _text(nonce + AESGCM(base64.b64decode(key)).encrypt(nonce, plain, _DOWN))


def unseal(key: str, sealed: str) -> str:
    """Raises ValueError for anything that the channel's own player did not seal."""
    data = base64.b64decode(sealed)
    try:
        return AESGCM(base64.b64decode(key)).decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], _UP).decode()
    except InvalidTag:
        raise ValueError("The seal is broken.") from None

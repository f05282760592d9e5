"""A remote player's end of an encrypted relay channel.

It is written from the protocol and shares no code with the sidecar, so that it checks the sidecar's cryptography.
"""

import base64
import itertools
import json
import secrets
import zlib

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def to_base64(data):
    return base64.b64encode(data).decode()


class Channel:
    """Replaces a `Socket` with a channel through the page of the user `relay`."""

    def __init__(self, relay):
        self.name, self.listeners, self.sent_messages = secrets.token_urlsafe(18), [], []
        self._socket, self._numbers = relay.connection, itertools.count(1)
        private_key = ec.generate_private_key(ec.SECP256R1())
        self.public_key = to_base64(
            private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        )
        salt = base64.b64decode(relay.call_ok("relay", channel=self.name, open=self.public_key)["salt"])
        sidecar_key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.b64decode(relay.key))
        key = HKDF(hashes.SHA256(), 32, salt, b"engagement-zones").derive(private_key.exchange(ec.ECDH(), sidecar_key))
        self._cipher = AESGCM(key)
        self._socket.listeners.append(self._on_event)

    def _on_event(self, event, data):
        if event == "relayed" and data["channel"] == self.name:
            for listener in self.listeners:
                listener("update", self.decrypt(data["sealed"])["update"])

    def encrypt(self, hook, message):
        """Returns the next message in encrypted form, and records it in `sent_messages`."""
        nonce, plaintext = secrets.token_bytes(12), {"number": next(self._numbers), "hook": hook, "message": message}
        self.sent_messages.append(to_base64(nonce + self._cipher.encrypt(nonce, json.dumps(plaintext).encode(), b"up")))
        return self.sent_messages[-1]

    def decrypt(self, encrypted):
        """Returns the content of an encrypted message from the sidecar."""
        data = base64.b64decode(encrypted)
        plaintext = self._cipher.decrypt(data[:12], data[12:], b"down")
        if plaintext[0] == 0:
            plaintext = zlib.decompressobj(-15, self._dictionary).decompress(plaintext[1:])
        return json.loads(plaintext)

    def ask_for_compression(self):
        """Does what a shim does in its first `hello`. Call it before entering."""
        self._dictionary = self.call("hello", {"protocol": 1, "deflate": True})["result"]["dictionary"].encode()
        return self

    def post(self, encrypted):
        """Sends an encrypted message through the relay, and returns the reply that the relay sees."""
        return self._socket.call("relay", {"channel": self.name, "sealed": encrypted})

    def call(self, hook, message):
        return self.decrypt(self.post(self.encrypt(hook, message))["result"]["sealed"])["reply"]

    def close(self):
        self._socket.call("relay", {"channel": self.name, "close": True})

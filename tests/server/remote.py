"""A remote player's end of a sealed channel, written from the protocol and not with the sidecar's own code."""

import base64
import itertools
import json
import secrets

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def text(data):
    return base64.b64encode(data).decode()


class Channel:
    """Stands in for a `Socket`, through the page of `relay`."""

    def __init__(self, relay):
        self.name, self.listeners, self.letters = secrets.token_urlsafe(18), [], []
        self._socket, self._numbers = relay.line, itertools.count(1)
        private = ec.generate_private_key(ec.SECP256R1())
        self.public = text(private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
        salt = base64.b64decode(relay.ask("relay", channel=self.name, open=self.public)["salt"])
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.b64decode(relay.key))
        key = HKDF(hashes.SHA256(), 32, salt, b"engagement-zones").derive(private.exchange(ec.ECDH(), theirs))
        self._cipher = AESGCM(key)
        self._socket.listeners.append(self._hear)

    def _hear(self, event, letter):
        if event == "relayed" and letter["channel"] == self.name:
            for listener in self.listeners:
                listener("update", self.unseal(letter["sealed"])["update"])

    def seal(self, hook, message):
        nonce, letter = secrets.token_bytes(12), {"number": next(self._numbers), "hook": hook, "message": message}
        self.letters.append(text(nonce + self._cipher.encrypt(nonce, json.dumps(letter).encode(), b"up")))
        return self.letters[-1]

    def unseal(self, sealed):
        data = base64.b64decode(sealed)
        return json.loads(self._cipher.decrypt(data[:12], data[12:], b"down"))

    def post(self, sealed):
        return self._socket.call("relay", {"channel": self.name, "sealed": sealed})

    def call(self, hook, message):
        return self.unseal(self.post(self.seal(hook, message))["result"]["sealed"])["reply"]

    def close(self):
        self._socket.call("relay", {"channel": self.name, "close": True})

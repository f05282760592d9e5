"""JSON text as Base64 of zlib, which passes unchanged through JSON and through any host's XML."""

import base64
import zlib

from ..rules.limits import LIMITS
from ..rules.pausing import pausing

_MAX_INFLATED_BYTES = 10 * LIMITS["message_bytes"]
# Each of these marks may become an object in memory. A table of 1,000 tokens with long sheets has about 400,000.
_JSON_MARKS, _MAX_MARKS = ',"[{', 1_000_000
# The rest of a message is left for its other keys.
_MAX_COMPRESSED_LENGTH = LIMITS["message_bytes"] - 2000


class TooLarge(Exception):
    """The text would not fit into a message, or is cut short, or inflates to more than its limit."""


def compress(text: str) -> str:
    """Raises TooLarge for a text that could not be sent back and read."""
    encoded = text.encode()
    compressed = base64.b64encode(zlib.compress(encoded)).decode()
    if len(encoded) >= _MAX_INFLATED_BYTES or len(compressed) > _MAX_COMPRESSED_LENGTH or _has_too_many_values(text):
        raise TooLarge
    return compressed


def decompress(compressed: str) -> str:
    """Raises TooLarge, or ValueError for what `compress` did not write."""
    decompressor = zlib.decompressobj()
    try:
        content = decompressor.decompress(base64.b64decode(compressed), _MAX_INFLATED_BYTES)
    except zlib.error as error:
        raise ValueError(str(error)) from None
    if not decompressor.eof:
        raise TooLarge
    text = content.decode()
    if _has_too_many_values(text):
        raise TooLarge
    return text


def _has_too_many_values(text: str) -> bool:
    return sum(map(text.count, pausing(_JSON_MARKS))) > _MAX_MARKS

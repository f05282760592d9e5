"""Leaves out the parts of a panel that its page has already, such as the reachable area during a drag."""

import base64
import hashlib
from collections.abc import Sequence

from ..protocol.json_output import to_text
from ..protocol.types import JsonObject

_DIGEST_BYTES = 6
# A shorter part compresses to less than its digest does.
_MIN_LENGTH = 130


def leave_out(panel: JsonObject, known: Sequence[str]) -> JsonObject:
    """Replaces each known widget and drawing with its index in `known`, and gives the others a `digest`."""
    indexes = {digest: index for index, digest in enumerate(known)}

    def shorten(part: JsonObject) -> JsonObject | int:
        text = to_text(part)
        if len(text) < _MIN_LENGTH:
            return part
        digest = base64.b64encode(hashlib.sha256(text.encode()).digest()[:_DIGEST_BYTES]).decode()
        return indexes.get(digest, {**part, "digest": digest})

    return {**panel, **{key: [*map(shorten, panel[key])] for key in ("items", "shapes")}}

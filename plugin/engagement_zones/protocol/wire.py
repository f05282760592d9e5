"""JSON from outside, held to the limits before any schema looks at it."""

import json
import math
from typing import Any

from ..rules.limits import LIMITS, exceeded, require_within
from ..rules.refusal import Refusal


def parse(text: str) -> Any:
    require_within("message_bytes", len(text) if text.isascii() else len(text.encode("utf-8", "replace")))
    try:
        return json.loads(text)
    except RecursionError:
        raise exceeded("nesting") from None
    except ValueError as error:
        raise Refusal("bad_command", "not_json", cause=str(error)) from None


def screened(message: object) -> dict[str, Any]:
    """A copy of a message that is an object, not too deep, and free of NaN and infinities."""
    if isinstance(message, Refusal):
        raise message
    if not isinstance(message, dict):
        raise Refusal("bad_command", "field", field="message", cause="Not an object.")
    for key, value in message.items():
        _screen(value, key, 1)
    return dict(message)


def _screen(value: object, field: str, depth: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise Refusal("bad_command", "field", field=field[: LIMITS["name_length"]], cause="Not a finite number.")
    if isinstance(value, dict | list):
        require_within("nesting", depth + 1)
        for inner in value.values() if isinstance(value, dict) else value:
            _screen(inner, field, depth + 1)

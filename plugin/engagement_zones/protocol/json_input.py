"""Parses JSON from outside, and checks its size and depth before any schema reads it."""

import json
import math
import re
from itertools import accumulate
from typing import Any

from ..rules.errors import ErrorCode, Refusal
from ..rules.limits import over_limit, require_within
from ..rules.pausing import pause, pausing
from ..rules.phrases import phrase
from .schemas import bad_field
from .types import JsonObject

# What Notepad, PowerShell and Japanese editors save.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp932"]

# Far above the limit `nesting`, which is checked after parsing, and far below what overflows a stack.
_MAX_PARSED_DEPTH = 100
_PIECE_LENGTH = 50_000
_NOT_BRACKETS = re.compile(r"[^\[\]{}]+")
_DEPTH_CHANGES = {"[": 1, "{": 1, "]": -1, "}": -1}


class TooDeep(ValueError):
    """The text is nested too deeply to be parsed safely."""


def decode_text(content: bytes) -> str:
    """Returns the text in a file's bytes. Raises ValueError if they are not text."""
    # Imported here, because it is slow to load and few rooms ever read a file.
    import chardet

    detected = chardet.detect(content, include_encodings=_ENCODINGS, no_match_encoding="cp932")
    return content.decode(detected["encoding"] or "utf-8")


def loads(text: str) -> Any:
    """Parses JSON that anyone may have written. Raises ValueError, which is `TooDeep` if it is nested too deeply.

    The depth is checked first, because under Pyodide the parser's recursion would end the interpreter.
    """
    if text.count("[") + text.count("{") > _MAX_PARSED_DEPTH and _depth(text) > _MAX_PARSED_DEPTH:
        raise TooDeep
    pause()
    return json.loads(text)


def _depth(text: str) -> int:
    """Returns how deeply brackets are nested. It is exact up to the first syntax error, where the parser stops."""
    without_escapes = text.replace("\\\\", "").replace('\\"', "")
    outside_strings = "".join(without_escapes.split('"')[::2])
    depth = deepest = 0
    for start in pausing(range(0, len(outside_strings), _PIECE_LENGTH)):
        brackets = _NOT_BRACKETS.sub("", outside_strings[start : start + _PIECE_LENGTH])
        depths = list(accumulate(map(_DEPTH_CHANGES.__getitem__, brackets), initial=depth))
        depth, deepest = depths[-1], max(deepest, *depths)
    return deepest


def parse(text: str) -> Any:
    """Parses JSON, or refuses text that is too long, too deep or not JSON."""
    require_within("message_bytes", len(text.encode("utf-8", "replace")))
    try:
        return loads(text)
    except TooDeep:
        raise over_limit("nesting") from None
    except json.JSONDecodeError as error:
        raise Refusal(ErrorCode.BAD_COMMAND, "not_json", line=error.lineno, column=error.colno) from None
    except ValueError:
        raise Refusal(ErrorCode.BAD_COMMAND, "long_number") from None


def require_object(message: object) -> JsonObject:
    """Returns a message that is an object, is not nested too deeply, and has no NaN or infinity."""
    if not isinstance(message, dict):
        raise bad_field("message", phrase("invalid-object"))
    for key, value in pausing(message.items()):
        _check_value(value, key, depth=1)
    return message


def _check_value(value: object, field: str, depth: int) -> None:
    if isinstance(value, float) and not math.isfinite(value):
        raise bad_field(field, phrase("invalid-number"))
    if isinstance(value, dict | list):
        require_within("nesting", depth + 1)
        for inner in pausing(value.values() if isinstance(value, dict) else value):
            _check_value(inner, field, depth + 1)

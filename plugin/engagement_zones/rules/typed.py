"""Text as people type it (S3, T3)."""

import re
import unicodedata
from functools import lru_cache

ROW_END = re.compile(r"([,，、､;；\r\n\u2028]+)")
FIELD_END = re.compile("[:：]")

# A Japanese keyboard gives these for the full stop and the minus key.
_KEYS = str.maketrans("。ー−", ".--", "\u200b\ufeff")
_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*([a-z]*)")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared: no case, no width, no outer spaces."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def rows(text: str) -> list[str]:
    return [row.strip() for row in ROW_END.split(text)[::2] if row.strip()]


def fields(row: str) -> list[str]:
    parts = [part.strip() for part in FIELD_END.split(row)]
    return parts[:-1] if len(parts) > 1 and not parts[-1] else parts


def number(text: str, unit: str = "") -> float | None:
    """The number that `text` spells, which may end in `unit`."""
    match = _NUMBER.fullmatch(fold(text.translate(_KEYS)))
    return float(match[1]) if match and match[2] in ("", unit) else None

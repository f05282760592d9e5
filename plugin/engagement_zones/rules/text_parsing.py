"""Reads names, numbers and tables as people type them, in any width and with any separator (S3, T3)."""

import re
import unicodedata

ROW_SEPARATOR = re.compile(r"([,，、､;；\r\n\u2028]+)")
FIELD_SEPARATOR = re.compile("[:：]")

# A Japanese keyboard gives these for the full stop and the minus key. The last two are invisible and are removed.
_JAPANESE_KEYS = str.maketrans("。ー−", ".--", "\u200b\ufeff")
_NUMBER = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))\s*([a-z]*)")


def normalize(text: str) -> str:
    """Returns the form in which names are compared: without case, character width or outer spaces."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def split_rows(text: str) -> list[str]:
    """Splits a list or a table into rows, and drops the empty ones."""
    return [row.strip() for row in ROW_SEPARATOR.split(text)[::2] if row.strip()]


def split_fields(row: str) -> list[str]:
    """Splits a row at its colons. A trailing colon is ignored."""
    parts = [part.strip() for part in FIELD_SEPARATOR.split(row)]
    return parts[:-1] if len(parts) > 1 and not parts[-1] else parts


def parse_names(text: str) -> tuple[str, ...]:
    """Returns the distinct, normalized names in a list."""
    return tuple(dict.fromkeys(map(normalize, split_rows(text))))


def parse_number(text: str, unit: str = "") -> float | None:
    """Returns the number in `text`, which may end in `unit`, or None if it is not a number."""
    match = _NUMBER.fullmatch(normalize(text.translate(_JAPANESE_KEYS)))
    return float(match[1]) if match and match[2] in ("", unit) else None

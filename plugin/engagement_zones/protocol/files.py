"""What users carry about: the blob in a host's save, a settings file and a replay."""

import base64
import codecs
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from marshmallow import ValidationError

from ..rules.limits import LIMITS
from ..rules.refusal import Refusal
from ..rules.table import Table
from ..views.settings_form import FILE_FORMAT, NOT_EXPORTED
from . import stored, wire
from .kinds import first_fault

_SAVE = re.compile(r"ez([0-9]{1,9}):(.*)", re.DOTALL)
# A byte order mark, or a brace of two or four bytes. A stray NUL in a first line is neither.
_WIDE = re.compile(rb"\xff\xfe|\0*\xfe\xff|\0*\{\0")
_MOST_UNPACKED_BYTES = 10 * LIMITS["message_bytes"]
# The rules count on from a save's numbers, and the room must still be able to store them.
_MOST_COUNTED = 2**32


def write_save(table: Table) -> str:
    """The fight and the settings, with no room, secret or role. Base64 passes through any host's XML unchanged."""
    data = {
        "settings": table.settings,
        "tokens": list(table.tokens.values()),
        "shelf": list(table.shelf.values()),
        "zones": list(table.zones.values()),
        "zones_made": table.zones_made,
        "bounds": table.bounds,
        "turns": table.turns,
    }
    return f"ez{stored.FORMAT}:{base64.b64encode(zlib.compress(stored.dumps(data).encode())).decode()}"


def read_save(text: str) -> Table:
    if not (match := _SAVE.fullmatch(text.strip())):
        raise Refusal("bad_save", "unreadable", cause="no format mark")
    if int(match[1]) > stored.FORMAT:
        raise Refusal("bad_save", "newer")
    try:
        unpacker = zlib.decompressobj()
        packed = unpacker.decompress(base64.b64decode(match[2]), _MOST_UNPACKED_BYTES)
        if not unpacker.eof:
            raise ValueError("cut short, or too large")
        table = stored.load_table(json.loads(packed))
        suffixes = (token.suffix for token in (*table.tokens.values(), *table.shelf.values()))
        if max(table.zones_made, table.turns.round, *table.zones, *suffixes) > _MOST_COUNTED:
            raise ValueError("a number is too large")
        return table
    except ValidationError as error:
        raise Refusal("bad_save", "unreadable", field="save", cause=": ".join(first_fault(error))) from None
    except (ValueError, RecursionError, zlib.error) as error:
        raise Refusal("bad_save", "unreadable", field="save", cause=str(error)) from None


def read_settings(encoded: str) -> dict[str, Any]:
    try:
        content = wire.screened(wire.parse(_decoded(base64.b64decode(encoded))))
    except ValueError as error:
        raise Refusal("bad_file", "unreadable", cause=str(error)) from None
    except Refusal as refusal:
        raise Refusal("bad_file", "unreadable", cause=refusal.figures.get("cause", refusal.reason)) from None
    version, values = content.get("format"), content.get("settings")
    if not isinstance(version, int | float) or not isinstance(values, dict):
        raise Refusal("bad_file", "unreadable", cause='"format", "settings"')
    if version > FILE_FORMAT:
        raise Refusal("bad_file", "newer")
    return {key: value for key, value in values.items() if key not in NOT_EXPORTED}


def _decoded(content: bytes) -> str:
    """Whatever Notepad and its kin save. `detect_encoding` knows the marks, and UTF-16 without one."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return content.removeprefix(codecs.BOM_UTF8).decode("cp932")


def lines(file: BinaryIO) -> Iterator[str]:
    """The lines of a replay that are not blank, each as soon as it is complete."""
    first = file.readline()
    if _WIDE.match(first):
        # PowerShell's `>` writes UTF-16, in which a line does not end at a byte.
        content = first + file.read()
        found: Iterable[str] = content.decode(json.detect_encoding(content), "replace").split("\n")
    else:
        found = map(_line, chain([first], file))
    return filter(str.strip, found)


def _line(content: bytes) -> str:
    try:
        return _decoded(content)
    except UnicodeDecodeError:
        # Not JSON, so that it is refused rather than played with a mangled name.
        return "\ufffd" + content.decode("utf-8", "replace")

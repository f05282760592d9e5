"""Configures the log."""

import logging
import re
import traceback
from typing import Any

import gevent

_LINK = re.compile(r"/gm/\S+")


class RedactingFormatter(logging.Formatter):
    """For a shared sidecar: says what failed and where, and never what a user sent."""

    def formatException(self, info: Any) -> str:
        """Leaves out the exception's own message, which may quote a token's name or a secret."""
        kind, _, frames = info
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(frames))}{kind.__name__}"

    def format(self, record: logging.LogRecord) -> str:
        # Flask names the path of a request that failed.
        return _LINK.sub("/gm/…", super().format(record))


class RedactingErrorStream:
    """Receives the traceback that gevent prints for an uncaught error, and logs only its frames and its type."""

    def __init__(self) -> None:
        self._frames: list[str] = []

    def write(self, text: str) -> None:
        """Takes one frame, or the `Type: message` that follows the frames. Anything else is left out."""
        if text.startswith('  File "'):
            self._frames.append(text)
        elif self._frames and text.strip() and not text.startswith(" "):
            logging.error("A task failed\n%s%s", "".join(self._frames), text.partition(":")[0].strip())
            self._frames.clear()

    def flush(self) -> None:
        """Does nothing, since `write` logs at once."""


def configure(*, redact: bool) -> None:
    """Sends the log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter((RedactingFormatter if redact else logging.Formatter)("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    if redact:
        hub: Any = gevent.get_hub()
        hub.exception_stream = RedactingErrorStream()

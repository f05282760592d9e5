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


def configure(*, redact: bool) -> None:
    """Sends the log to standard error."""
    handler = logging.StreamHandler()
    handler.setFormatter((RedactingFormatter if redact else logging.Formatter)("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    if redact:
        # gevent would print uncaught errors unredacted. Flask, Socket.IO and `tasks.spawn` log theirs instead.
        hub: Any = gevent.get_hub()
        hub.exception_stream = None

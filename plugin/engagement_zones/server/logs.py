"""The log. It tells what failed and where, and never what a user sent."""

import logging
import re
import traceback
from typing import Any

import gevent

_LINK = re.compile(r"/gm/\S+")


class Discreet(logging.Formatter):
    def formatException(self, info: Any) -> str:
        """An exception's own message may quote a token's name or a secret."""
        kind, _, frames = info
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(frames))}{kind.__name__}"

    def format(self, record: logging.LogRecord) -> str:
        # Flask names the path of a request that failed.
        return _LINK.sub("/gm/…", super().format(record))


def start(*, discreet: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter((Discreet if discreet else logging.Formatter)("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    if discreet:
        hub: Any = gevent.get_hub()
        hub.print_exception = lambda context, *info: logging.error("A task failed", exc_info=info)

"""Runs background tasks so that their errors go to the log, which may redact them, and not straight to the console."""

import logging
from collections.abc import Callable

import gevent

log = logging.getLogger(__name__)


def spawn(task: Callable[[], object], *, delay_seconds: float = 0) -> "gevent.Greenlet[..., object]":
    """Starts the task in its own greenlet."""

    def run() -> None:
        try:
            task()
        except Exception:
            log.exception("A background task failed")

    return gevent.spawn_later(delay_seconds, run)

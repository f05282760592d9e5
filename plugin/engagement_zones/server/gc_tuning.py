"""Keeps the garbage collector's pauses short and rare, because each of them stops every room.

A command replaces about as many objects as it creates. By default, Python lets such objects pile up, and then runs a
full collection as if memory had grown. With 200 busy rooms that stops them for half a second: see docs/figures.md.
"""

import gc
import time

import gevent

_YOUNG_INTERVAL_SECONDS = 0.05
_FULL_INTERVAL_SECONDS = 3600
# Most old garbage is left by connections that have ended.
_CONNECTIONS_PER_FULL_COLLECTION = 200
_NEVER = 2**30


class GarbageCollector:
    """Collects young objects often, and all objects only after many connections have ended, or once an hour."""

    def __init__(self) -> None:
        self._ended_connections = 0

    def start(self) -> None:
        """Turns Python's own full collections off, and starts collecting in the background."""
        # Imported modules never become garbage, so no collection needs to look at them.
        gc.freeze()
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, _NEVER)
        gevent.spawn(self._collect_forever)

    def count_ended_connection(self) -> None:
        """Brings the next full collection closer."""
        self._ended_connections += 1

    def _collect_forever(self) -> None:
        while True:
            due = time.monotonic() + _FULL_INTERVAL_SECONDS
            while self._ended_connections < _CONNECTIONS_PER_FULL_COLLECTION and time.monotonic() < due:
                gevent.sleep(_YOUNG_INTERVAL_SECONDS)
                gc.collect(1)
            self._ended_connections = 0
            gc.collect()

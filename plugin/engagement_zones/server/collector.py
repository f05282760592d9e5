"""Keeps the garbage collector's pauses short and rare.

A command replaces about as many objects as it makes. Left to itself, Python lets those pile up unexamined, and then
takes them for growth that calls for a full collection. Either holds up every room.
"""

import gc
import time

import gevent

_YOUNG_SECONDS = 0.05
# Old garbage is mostly what ended connections leave behind.
_ENDINGS_A_FULL = 200
_FULL_SECONDS = 3600
_NEVER = 2**30


class Collector:
    def __init__(self) -> None:
        self._endings = 0
        # What has been imported stays for good, so no collection need look at it.
        gc.freeze()
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        gevent.spawn(self._collect)

    def connection_ended(self) -> None:
        self._endings += 1

    def _collect(self) -> None:
        while True:
            due = time.monotonic() + _FULL_SECONDS
            while self._endings < _ENDINGS_A_FULL and time.monotonic() < due:
                gevent.sleep(_YOUNG_SECONDS)
                gc.collect(1)
            self._endings = 0
            gc.collect()

"""Serves rooms in turn. gevent switches only when a greenlet waits, and the rules never do by themselves."""

from functools import cache
from time import perf_counter

import gevent

from ..rules import pausing

# Longer than an ordinary command, which therefore never waits.
_SLICE_SECONDS = 0.005
# With a sleep of 0, gevent may go on without looking at the sockets.
_SHORTEST_SLEEP_SECONDS = 1e-6


class _Slice:
    """The time since the event loop last looked at the sockets."""

    def __init__(self) -> None:
        self._started = perf_counter()
        self._watcher = gevent.get_hub().loop.check(ref=False)
        self._watcher.start(self._restart)

    def _restart(self) -> None:
        self._started = perf_counter()

    def wait_if_used_up(self) -> None:
        if perf_counter() - self._started > _SLICE_SECONDS:
            gevent.sleep(_SHORTEST_SLEEP_SECONDS)
            self._restart()


@cache
def start_time_slices() -> None:
    """Makes long work wait for other rooms at its pauses. A second call does nothing."""
    pausing.on_pause(_Slice().wait_if_used_up)

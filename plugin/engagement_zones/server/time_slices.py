"""Serves rooms in turn. gevent switches only when a greenlet waits, and the rules never do by themselves."""

from functools import cache
from time import perf_counter

import gevent

from ..rules import pausing

# Longer than an ordinary command, which therefore never waits.
_SLICE_SECONDS = 0.005
# With a sleep of 0, gevent may go on without looking at the sockets. On Windows it takes no time below this one.
_SHORTEST_SLEEP_SECONDS = 0.001


class _Slice:
    """The time from the first pause after the event loop last looked at the sockets."""

    def __init__(self) -> None:
        self._started: float | None = None
        self._watcher = gevent.get_hub().loop.check(ref=False)
        self._watcher.start(self._end)

    def _end(self) -> None:
        self._started = None

    def wait_if_used_up(self) -> None:
        if self._started is None:
            self._started = perf_counter()
        elif perf_counter() - self._started > _SLICE_SECONDS:
            gevent.sleep(_SHORTEST_SLEEP_SECONDS)
            self._started = perf_counter()


@cache
def start_time_slices() -> None:
    """Makes long work wait for other rooms at its pauses. A second call does nothing."""
    pausing.on_pause(_Slice().wait_if_used_up)

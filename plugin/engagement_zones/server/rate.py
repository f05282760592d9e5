"""How fast one sender may send."""

import time

from ..rules.limits import exceeded

# A pause earns this many seconds' worth of messages, so that a burst is no fault.
_BURST_SECONDS = 5


class Rate:
    def __init__(self, per_second: float) -> None:
        self._per_second, self._most = per_second, _BURST_SECONDS * per_second
        self._credit, self._credited_at = self._most, time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._credit = min(self._credit + (now - self._credited_at) * self._per_second, self._most)
        self._credited_at = now
        if self._credit < 1:
            raise exceeded("messages_per_second", self._per_second)
        self._credit -= 1

"""Limits how fast one sender may send."""

import time

from ..rules.limits import over_limit

# A pause earns up to this many seconds' worth of messages, so that a short burst is accepted.
_BURST_SECONDS = 5


class RateLimit:
    """An allowance of messages that refills at a steady rate."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._max_credit = _BURST_SECONDS * per_second
        self._credit = self._max_credit
        self._credited_at = time.monotonic()

    def spend(self) -> None:
        """Counts one message, or refuses it."""
        now = time.monotonic()
        self._credit = min(self._credit + (now - self._credited_at) * self._per_second, self._max_credit)
        self._credited_at = now
        if self._credit < 1:
            raise over_limit("messages_per_second", self._per_second)
        self._credit -= 1

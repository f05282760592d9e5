"""A small cache that belongs to one frozen object, and goes when that does."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_MAX_ENTRIES = 256


class Memo:
    """Remembers results by key. When it is full, it starts again."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Returns the result for this key, calling `compute` if there is none yet."""
        if key not in self._results:
            if len(self._results) >= _MAX_ENTRIES:
                self._results.clear()
            self._results[key] = compute()
        result: T = self._results[key]
        return result

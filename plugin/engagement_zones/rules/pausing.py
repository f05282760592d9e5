"""Marks the places in long work at which the process may serve other rooms.

The state of a fight is frozen, and a change holds its room's lock, so a pause alters no result.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_listeners: list[Callable[[], None]] = []


def on_pause(listener: Callable[[], None]) -> None:
    """Has every `pause` call the listener. The built-in engine serves one room, and has none."""
    _listeners.append(listener)


def pause() -> None:
    """Lets other rooms be served, if this work has run for long."""
    for listener in _listeners:
        listener()


def pausing(items: Iterable[T]) -> Iterator[T]:
    """Yields the items, with a `pause` before each."""
    for item in items:
        pause()
        yield item

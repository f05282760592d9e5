"""Finds places on the floor for the guests' labels, where upright pictures and other labels do not hide them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product

from ..rules.geometry import Point
from ..rules.model import Token

LABEL_HEIGHT_CELLS = 0.5
_CELLS_PER_EM = 0.34
_SQUARES_PER_CELL = 4
# From the host's first camera, a picture and its name hide the floor this much further back than the picture is tall.
_NAME_DEPTH_CELLS = 0.6
_MAX_SIZE_CELLS = 6


def label_width(text: str) -> float:
    """Returns about how many cells a label is wide."""
    return 0.2 + _CELLS_PER_EM * sum(0.62 if character.isascii() else 1 for character in text)


class Floor:
    """Counts what hides each small square of the floor, so that a label costs the same on a table of any size."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._covers: Counter[tuple[int, int]] = Counter()
        for token in tokens:
            (x, y), size = token.at, min(token.size, _MAX_SIZE_CELLS)
            self._covers.update(_squares(x - size / 2, y - size - _NAME_DEPTH_CELLS, x + size / 2, y + size / 2))

    def place(self, text: str, centres: Sequence[Point]) -> Point:
        """Returns the first of the centres at which the label is hidden least, and takes that place."""
        half_width, half_height = label_width(text) / 2, LABEL_HEIGHT_CELLS / 2
        places = {
            (x, y): _squares(x - half_width, y - half_height, x + half_width, y + half_height) for x, y in centres
        }
        best = min(places, key=lambda centre: sum(self._covers[square] for square in places[centre]))
        self._covers.update(places[best])
        return best


def _squares(left: float, top: float, right: float, bottom: float) -> list[tuple[int, int]]:
    def between(low: float, high: float) -> range:
        return range(math.floor(low * _SQUARES_PER_CELL + 0.5), math.floor(high * _SQUARES_PER_CELL + 0.5))

    return list(product(between(left, right), between(top, bottom)))

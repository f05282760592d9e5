"""Arranges a melee's sides in ranks that face each other across its centre, for `spread_members` (Z7)."""

import math
from collections.abc import Sequence
from statistics import fmean

from .geometry import Point
from .model import Token, TokenId
from .table import Table

# Further apart than this, two small pictures no longer look as if they were fighting.
_MAX_SPACING_CELLS = 2.3
_SPACING_FACTOR = 0.93


def spread_out(table: Table, members: Sequence[Token], limit: float) -> dict[TokenId, Point]:
    """Returns each member's offset from the centre, with the widest spacing that keeps all within `limit` cells."""
    by_side: dict[str | None, list[Token]] = {}
    # A large picture stands at the back, where it covers nobody. The others keep their order from back to front.
    for token in sorted(members, key=lambda token: (-token.size, token.at[1])):
        by_side.setdefault(table.side(token), []).append(token)
    # The side that stands further left stays on the left.
    sides = sorted(by_side.values(), key=lambda allies: (round(fmean(each.at[0] for each in allies), 2), allies[0].npc))
    spacing = _MAX_SPACING_CELLS
    while (offsets := _arrange(sides, spacing, limit)) is None:
        spacing *= _SPACING_FACTOR
    return offsets


def _arrange(sides: Sequence[Sequence[Token]], spacing: float, limit: float) -> dict[TokenId, Point] | None:
    """Gives each side an equal sector, the first on the left. Returns None if they do not fit."""
    offsets = {}
    half_angle = math.pi / max(len(sides), 2)
    for number, allies in enumerate(sides):
        spots = _fill_sector([_width(token, spacing) for token in allies], half_angle, limit)
        if spots is None:
            return None
        angle = math.pi + 2 * half_angle * number
        cos, sin = math.cos(angle), math.sin(angle)
        for token, (depth, across) in zip(allies, spots, strict=True):
            sideways = across if cos > 0 else -across
            offsets[token.id] = round(depth * cos - sideways * sin, 6), round(depth * sin + sideways * cos, 6)
    return offsets


def _width(token: Token, spacing: float) -> float:
    """Returns the room that a token takes, with its share of the gaps. In a crowd that is less than its size."""
    size = max(token.size, 1)
    return size + spacing - 1 if spacing >= 1 else size * spacing


def _fill_sector(widths: Sequence[float], half_angle: float, limit: float) -> list[Point] | None:
    """Returns each spot as its distance along the sector's middle line and across it. The widest come first."""
    spots: list[Point] = []
    depth = widths[0] / 2 / math.sin(half_angle)
    while len(spots) < len(widths):
        if depth > limit:
            return None
        first = len(spots)
        to_rim = math.sqrt(limit**2 - depth**2)
        to_neighbour = (depth * math.sin(half_angle) - widths[first] / 2) / math.cos(half_angle)
        room = 2 * (to_rim if half_angle == math.pi / 2 else min(to_rim, to_neighbour))
        places = [0.0]
        for number in range(first + 1, len(widths)):
            place = places[-1] + (widths[number - 1] + widths[number]) / 2
            if place > room:
                break
            places.append(place)
        spots += [(depth, place - places[-1] / 2) for place in places]
        depth += (widths[first] + widths[min(len(spots), len(widths) - 1)]) / 2
    return spots

"""Initial placement and the distance readout (P1 to P4)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product

from . import checks, typed
from .geometry import Point, at_most, toward
from .limits import require_within
from .membership import drop_out
from .outcome import Outcome, event
from .pieces import Token
from .refusal import Refusal
from .table import Table

# How much further from its leader a token goes for the sake of staying on the table.
_EDGE_DETOUR_CELLS = 0.5
# Larger bases are packed as if they were this wide, which bounds the search.
_WIDEST_CELLS = 12
_TILE_CELLS = 4


def place(
    table: Table, token: Token, opposing: Token, distance_m: float, bearing: float, stay: Sequence[Token] = ()
) -> Outcome:
    spots = arrangement(table, token, opposing, distance_m, bearing, stay)
    sides = {table.side(token), table.side(opposing)}
    freed = [each for each in table.tokens.values() if table.side(each) in sides]
    # Carriers of a third side leave too: one that stayed a member would draw its load back in (Z1, Z7).
    carriers = [table.chain(each)[-1] for each in freed if each.zone or each in (token, opposing)]
    placed = drop_out(table, freed + carriers)
    for head, spot in spots.items():
        placed = placed.edit_all(table.load(table.tokens[head]), at=spot)
    return Outcome(placed)


def arrangement(
    table: Table, token: Token, opposing: Token, distance_m: float, bearing: float, stay: Sequence[Token] = ()
) -> Mapping[str, Point]:
    """Where the head of each group that moves will stand."""
    checks.require_enemies(table, token, opposing)
    leader, enemy = table.chain(token)[-1], table.chain(opposing)[-1]
    if leader.id == enemy.id:
        raise Refusal("already_held", "leaders", token=token, target=opposing)
    far = toward(token.at, bearing, distance_m / table.settings.metres_per_cell)
    if not _is_on_table(table, far):
        raise Refusal("off_table", target=opposing)
    require_within("coordinate", max(map(abs, far)))
    camps = {table.side(token): (token.at, far), table.side(opposing): (far, token.at)}
    fixed = {leader.id, enemy.id, *(table.chain(each)[-1].id for each in stay)}
    heads = [each for each in table.tokens.values() if not each.link]
    followers = {each.id: each for each in heads if table.takes_part(each) and table.side(each) in camps}
    followers = {key: each for key, each in followers.items() if key not in fixed}
    spots = {enemy.id: far}
    floor = _Floor()
    for each in heads:
        if each.id not in followers:
            floor.take(spots.get(each.id, each.at), _width(table, each))
    # A spot that was too tight once stays so, hence one running search for each side and width.
    searches: dict[tuple[str | None, float], Iterator[Point]] = {}
    for each in sorted(followers.values(), key=lambda each: _width(table, each)):
        side, width = table.side(each), _width(table, each)
        search = searches.setdefault((side, width), _spots_behind(table, *camps[side], step=max(width // 2, 1) / 2))
        spots[each.id] = next(spot for spot in search if floor.is_free(spot, width))
        floor.take(spots[each.id], width)
    return spots


def _width(table: Table, head: Token) -> float:
    return min(math.ceil(max(1, *(each.size for each in table.load(head)))), _WIDEST_CELLS)


class _Floor:
    """The bases that stand, filed under the tiles that they cover, so that a crowd is not searched for every spot."""

    def __init__(self) -> None:
        self._bases: defaultdict[tuple[int, int], list[tuple[Point, float]]] = defaultdict(list)

    def take(self, spot: Point, width: float) -> None:
        for tile in self._tiles(spot, width):
            self._bases[tile].append((spot, width))

    def is_free(self, spot: Point, width: float) -> bool:
        x, y = spot
        near = (base for tile in self._tiles(spot, width) for base in self._bases.get(tile, ()))
        return all(max(abs(x - at[0]), abs(y - at[1])) >= (width + other) / 2 - 1e-9 for at, other in near)

    @staticmethod
    def _tiles(spot: Point, width: float) -> Iterator[tuple[int, int]]:
        xs, ys = (range(int((at - width / 2) // _TILE_CELLS), int((at + width / 2) // _TILE_CELLS) + 1) for at in spot)
        return product(xs, ys)


def _is_on_table(table: Table, at: Point) -> bool:
    bounds = table.bounds
    return bounds is None or all(at_most(0, at[axis]) and at_most(at[axis], bounds[axis]) for axis in (0, 1))


def _spots_behind(table: Table, leader: Point, enemy: Point, step: float) -> Iterator[Point]:
    """Grid spots round a leader, nearest first, none nearer the enemy than the leader is."""
    waiting: list[tuple[float, Point]] = []
    for ring in count(1):
        edge = [(i, j) for i in range(-ring, ring + 1) for j in (-ring, ring)]
        for i, j in {*edge, *((j, i) for i, j in edge)}:
            spot = leader[0] + i * step, leader[1] + j * step
            if math.dist(spot, enemy) >= math.dist(leader, enemy) - 1e-9:
                waiting.append((math.hypot(i, j) * step + _EDGE_DETOUR_CELLS * (not _is_on_table(table, spot)), spot))
        waiting.sort(reverse=True)
        while waiting and waiting[-1][0] <= ring * step:
            yield waiting.pop()[1]


@dataclass(frozen=True, slots=True)
class Readout:
    distance_m: float
    modifier: str | None


def readout(table: Table, token: Token, opposing: Token) -> Readout:
    distance_m = table.apart_m(token, opposing)
    rows = table.settings.modifiers.by_distance
    return Readout(distance_m, next((note for most_m, note in rows if at_most(distance_m, most_m)), None))


def announce(table: Table, token: Token, opposing: Token, situations: Sequence[str] = ()) -> Outcome:
    listed = table.settings.modifiers.situations
    for name in situations:
        if not any(typed.fold(name) == typed.fold(row[0]) for row in listed):
            raise Refusal("unknown_situation", situation=name)
    chosen = [row for row in listed if typed.fold(row[0]) in map(typed.fold, situations)]
    found = readout(table, token, opposing)
    return Outcome(table, (event("announce", token=token, target=opposing, readout=found, situations=chosen),))

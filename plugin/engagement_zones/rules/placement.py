"""Initial placement and the distance readout (P1 to P5)."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, product, takewhile

from . import checks
from .errors import ErrorCode, Refusal
from .geometry import Point, at_most, toward
from .limits import require_within
from .membership import remove_from_zones
from .model import Token, TokenId
from .outcome import Outcome
from .pausing import pausing
from .phrases import Concatenation, Length, Phrase, phrase
from .table import Table
from .text_parsing import normalize
from .walls.floor import Floor

# Followers look for room this far from their front token, plus their own widths, before they give up P2's other wishes.
_SEARCH_CELLS = 3
_MAX_SEARCH_CELLS = 40
# Larger bases are packed as if they were this wide, which bounds the search.
_MAX_WIDTH_CELLS = 12
_TILE_CELLS = 4
_WALL_GAP_CELLS = 0.5


@dataclass(frozen=True)
class Formation:
    """How the followers stand. By default all gather round their side's front token."""

    stay: Sequence[Token] = ()
    back_rank: Sequence[Token] = ()
    back_rank_m: float = 0  # how far behind its front token the back rank gathers
    in_line: bool = False  # everybody stands on the line through the two front tokens


def place(
    table: Table, token: Token, opposing: Token, distance_m: float, bearing: float, formation: Formation
) -> Outcome:
    """Puts the opposing token at a distance and bearing from this one, with each side behind them (P1 to P3)."""
    spots = find_spots(table, token, opposing, distance_m, bearing, formation)
    sides = {table.side(token), table.side(opposing)}
    freed = [each for each in table.tokens.values() if table.side(each) in sides]
    # Carriers of a third side leave their zones too, or settling would pull the carried tokens back in (Z1, Z7).
    carriers = [table.group_root(each) for each in freed if each.zone or each in (token, opposing)]
    placed = remove_from_zones(table, freed + carriers)
    for root, spot in spots.items():
        placed = placed.edit_all(table.with_carried(table.tokens[root]), at=spot)
    return Outcome(placed)


def find_spots(
    table: Table, token: Token, opposing: Token, distance_m: float, bearing: float, formation: Formation
) -> Mapping[TokenId, Point]:
    """Returns the new position of the root of each group that `place` moves."""
    checks.require_enemies(table, token, opposing)
    front, enemy = table.group_root(token), table.group_root(opposing)
    if front.id == enemy.id:
        raise Refusal(ErrorCode.ALREADY_HELD, "same_group", token=token, target=opposing)
    far = toward(token.at, bearing, distance_m / table.settings.metres_per_cell)
    if not _is_on_table(table, far):
        raise Refusal(ErrorCode.OFF_TABLE, target=opposing)
    require_within("coordinate", max(map(abs, far)))
    fronts_by_side = {
        table.side(token): _Front(token.at, far, bearing + 180, _floor_round(table, token, token.at)),
        table.side(opposing): _Front(far, token.at, bearing, _floor_round(table, opposing, far)),
    }
    back_rank = {table.group_root(each).id for each in formation.back_rank}
    fixed = {front.id, enemy.id, *(table.group_root(each).id for each in formation.stay)}
    roots = [each for each in table.tokens.values() if not each.link]
    followers = {each.id: each for each in roots if table.takes_part(each) and table.side(each) in fronts_by_side}
    followers = {key: each for key, each in followers.items() if key not in fixed}
    spots = {enemy.id: far}
    occupied = _OccupiedSpots()
    for each in roots:
        if each.id not in followers:
            occupied.take(spots.get(each.id, each.at), _width(table, each))
    # A spot that was too narrow stays so, which lets each rank and width continue one search.
    searches: dict[tuple[_Front, float], Iterator[Point]] = {}
    widths = sum(_width(table, each) for each in followers.values())
    reach = min(_SEARCH_CELLS + widths, _MAX_SEARCH_CELLS)
    for each in pausing(sorted(followers.values(), key=lambda each: (each.id in back_rank, _width(table, each)))):
        rank, width = fronts_by_side[table.side(each)], _width(table, each)
        if each.id in back_rank:
            rank = _moved_back(table, rank, formation.back_rank_m, each)
        step = max(width // 2, 1) / 2
        spots_of_rank = _spots_in_line(rank, step) if formation.in_line else _spots_round(table, rank, step, reach)
        search = searches.setdefault((rank, width), spots_of_rank)
        # In a room that is full, the rest share their front token's spot.
        spot = spots[each.id] = next((spot for spot in search if occupied.is_free(spot, width)), rank.at)
        if formation.in_line and not _is_on_table(table, spot):
            raise Refusal(ErrorCode.OFF_TABLE, target=each)
        if formation.in_line and not rank.floor.contains(spot):
            raise Refusal(ErrorCode.WALL_BETWEEN, "line", token=each)
        occupied.take(spot, width)
    return spots


@dataclass(frozen=True, slots=True)
class _Front:
    """The spot round which a rank gathers, where the enemy's front token is, and the bearing away from that."""

    at: Point
    enemy: Point
    backward: float
    floor: Floor  # what is on the front token's side of the walls


def _floor_round(table: Table, token: Token, at: Point) -> Floor:
    return Floor(table.barriers_for_placing(token), at, math.inf)


def _moved_back(table: Table, front: _Front, distance_m: float, follower: Token) -> _Front:
    """Returns the front of a back rank, which stops short of a wall (W4)."""
    cells = min(distance_m / table.settings.metres_per_cell, front.floor.depth(front.backward) - _WALL_GAP_CELLS)
    at = toward(front.at, front.backward, max(cells, 0))
    if not _is_on_table(table, at):
        raise Refusal(ErrorCode.OFF_TABLE, target=follower)
    require_within("coordinate", max(map(abs, at)))
    return replace(front, at=at)


def _width(table: Table, root: Token) -> float:
    return min(math.ceil(max(1, *(each.size for each in table.with_carried(root)))), _MAX_WIDTH_CELLS)


class _OccupiedSpots:
    """The bases that are placed, indexed by tile, so that checking a spot does not look at every token."""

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


def _spots_in_line(rank: _Front, step: float) -> Iterator[Point]:
    """Yields spots one behind the other, starting with the rank's own."""
    return (toward(rank.at, rank.backward, number * step) for number in count())


def _spots_round(table: Table, rank: _Front, step: float, reach: float) -> Iterator[Point]:
    """Yields the spots for a rank, the best first: those behind it, then those nearer the enemy, then off the table."""

    def is_behind(spot: Point) -> bool:
        return math.dist(spot, rank.enemy) >= math.dist(rank.at, rank.enemy) - 1e-9

    def on_table() -> Iterator[Point]:
        return (spot for spot in _grid_spots(rank.at, step, reach) if _is_on_table(table, spot))

    yield from (spot for spot in on_table() if is_behind(spot) and rank.floor.has_room_at(spot))
    yield from (spot for spot in on_table() if is_behind(spot) and rank.floor.contains(spot))
    if table.bounds or not rank.floor.is_open:
        yield from (spot for spot in on_table() if rank.floor.contains(spot))
    further = _grid_spots(rank.at, step, math.inf if rank.floor.is_open else reach)
    yield from (spot for spot in further if is_behind(spot) and rank.floor.contains(spot))


def _grid_spots(centre: Point, step: float, reach: float) -> Iterator[Point]:
    """Yields the spots of a grid within `reach` of its centre, nearest first."""
    yield centre
    candidates: list[tuple[float, Point]] = []
    for ring in takewhile(lambda ring: ring * step <= reach, count(1)):
        edge = [(i, j) for i in range(-ring, ring + 1) for j in (-ring, ring)]
        for i, j in {*edge, *((j, i) for i, j in edge)}:
            candidates.append((math.hypot(i, j) * step, (centre[0] + i * step, centre[1] + j * step)))
        candidates.sort(reverse=True)
        while candidates and candidates[-1][0] <= ring * step:
            yield candidates.pop()[1]


def bearing_to(token: Token, other: Token) -> int | None:
    """Returns the direction in which the other token stands, in whole degrees, or None if they share a spot."""
    dx, dy = other.at[0] - token.at[0], other.at[1] - token.at[1]
    return round(math.degrees(math.atan2(dy, dx))) % 360 if dx or dy else None


@dataclass(frozen=True, slots=True)
class Readout:
    """The distance between two tokens, and the note of its row in the modifier table."""

    distance_m: float
    modifier: str | None


def readout(table: Table, token: Token, opposing: Token) -> Readout:
    """Returns the distance between the tokens, and its modifier (P4)."""
    distance_m = table.distance_between_m(token, opposing)
    rows = table.settings.modifiers.by_distance
    return Readout(distance_m, next((note for maximum_m, note in rows if at_most(distance_m, maximum_m)), None))


def announce(table: Table, token: Token, opposing: Token, situations: Sequence[str] = ()) -> Outcome:
    """Reports the distance in chat, with its modifier and those of the named situations (P4)."""
    listed = table.settings.modifiers.situations
    for name in situations:
        if not any(normalize(name) == normalize(row[0]) for row in listed):
            raise Refusal(ErrorCode.UNKNOWN_SITUATION, situation=name)
    chosen = [row for row in listed if normalize(row[0]) in map(normalize, situations)]
    found = readout(table, token, opposing)
    notes: list[str | Phrase] = []
    if table.settings.modifiers.by_distance:
        notes.append(found.modifier or phrase("placement-out_of_range"))
    notes += [phrase("placement-situation", name=name, note=note) for name, note in chosen]
    text = Concatenation([phrase("chat-note", note=note) for note in notes])
    event = phrase("chat-announce", token=token, target=opposing, distance=Length(found.distance_m), notes=text)
    return Outcome(table, (event,))

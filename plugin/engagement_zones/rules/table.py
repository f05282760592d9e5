"""The whole state of a fight, and what is derived from it (T1 to T9, Z2, Z6).

A table is frozen, so each derived value is computed once and lives as long as the table does.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Unpack

from . import sheets
from .geometry import TOLERANCE_M, Area, Path, Point, at_most
from .memo import Memo
from .model import Standing, Token, TokenChanges, TokenId, Turns, User, UserId, Wait, Zone, ZoneChanges, ZoneId
from .setting_tables import Size
from .settings import Settings
from .text_parsing import normalize
from .walls.barriers import Barriers, Purpose
from .walls.cut_area import CutArea
from .walls.model import Walls
from .walls.sight import Sight

_NO_BARRIERS = Barriers()


@dataclass(frozen=True)
class Table:
    """Every method that changes something returns a new table."""

    settings: Settings = field(default_factory=Settings)
    users: Mapping[UserId, User] = field(default_factory=dict)
    tokens: Mapping[TokenId, Token] = field(default_factory=dict)
    removed_tokens: Mapping[TokenId, Token] = field(default_factory=dict)  # remembered in case they return
    zones: Mapping[ZoneId, Zone] = field(default_factory=dict)  # in order of number
    zones_made: int = 0
    bounds: Point | None = None
    walls: Walls = field(default_factory=Walls)
    sights: Mapping[UserId, Sight] = field(default_factory=dict)  # a user who has none sees the whole table
    turns: Turns = field(default_factory=Turns)
    wait: Wait | None = None
    # The names that a restored save gives its tokens' owners, who may not be users here.
    saved_owner_names: Mapping[UserId, str] = field(default_factory=dict)

    @cached_property
    def memo(self) -> Memo:
        """For what every preview of a drag asks again."""
        return Memo()

    # Changes

    def edit(self, token: Token, **changes: Unpack[TokenChanges]) -> "Table":
        """Returns the table with some fields of one token changed."""
        return self.edit_all([token], **changes)

    def edit_all(self, tokens: Iterable[Token], **changes: Unpack[TokenChanges]) -> "Table":
        """Changes the tokens' current versions on this table. The tokens that are passed in may be older copies."""
        return self.with_tokens({token.id: replace(self.tokens[token.id], **changes) for token in tokens})

    def with_tokens(self, edited: Mapping[TokenId, Token]) -> "Table":
        """Returns the table with these tokens replaced, or this same table if there are none."""
        return replace(self, tokens={**self.tokens, **edited}) if edited else self

    def edit_zone(self, zone: Zone, **changes: Unpack[ZoneChanges]) -> "Table":
        """Returns the table with some fields of one zone changed."""
        return replace(self, zones={**self.zones, zone.id: replace(self.zones[zone.id], **changes)})

    # Lengths

    def distance_m(self, a: Point, b: Point) -> float:
        """Returns the distance between two points."""
        return math.dist(a, b) * self.settings.metres_per_cell

    def is_same_point(self, a: Point, b: Point) -> bool:
        """Tells whether two points are close enough to count as one."""
        return at_most(self.distance_m(a, b), self.settings.same_point_m)

    def path(self, *points: Point) -> Path:
        """Returns the path through these points, at this table's scale."""
        return Path(points, self.settings.metres_per_cell)

    def point(self, token: Token) -> Point:
        """Returns where the rules count a token: its zone's centre for a member, or else its picture."""
        return token.at if token.zone is None else self.zones[token.zone].centre

    def distance_between_m(self, a: Token, b: Token) -> float:
        """Returns the distance between two tokens' points."""
        return self.distance_m(self.point(a), self.point(b))

    def body(self, token: Token) -> Area:
        """Returns the square round its point that a token counts as. It has no size unless T14 applies."""
        has_body = self.settings.large_tokens == "body" and token.zone is None
        half_m = max(token.size - 1, 0) / 2 * self.settings.metres_per_cell if has_body else 0
        return Area(self.point(token), half_m, self.settings.metres_per_cell, square=True)

    def gap_m(self, a: Token, b: Token) -> float:
        """Returns the distance between two tokens' bodies."""
        own, other = self.body(a), self.body(b)
        return replace(own, half_m=own.half_m + other.half_m).outside_m(other.centre)

    def is_in_reach(self, a: Token, b: Token) -> bool:
        """Tells whether two tokens are close enough to engage, grab or ride one another."""
        return at_most(self.gap_m(a, b), self.settings.same_point_m)

    # Walls

    def barriers(self, purpose: Purpose, *elevations: float) -> Barriers:
        """Returns the walls that count at any of these elevations (W1)."""
        if not self.walls:
            return _NO_BARRIERS
        return Barriers(self.walls.indexes, purpose, self.settings.wall_height_cells, elevations)

    def barriers_for(self, *tokens: Token, purpose: Purpose = "moves") -> Barriers:
        """Returns the walls that count for all these tokens. One that a flyer carries is flying too (W1)."""
        if any(each.flying for token in tokens for each in self.with_carriers(token)):
            return self.barriers(purpose, math.inf)
        return self.barriers(purpose, max(token.elevation for token in tokens))

    def barriers_for_placing(self, *tokens: Token) -> Barriers:
        """Returns the walls that no picture is put across. A platform's edge is one, or the token would fall (W4)."""
        return self.barriers("moves", 0, min(token.elevation for token in tokens))

    def has_wall_between(self, a: Token, b: Token, purpose: Purpose = "moves") -> bool:
        """Tells whether a wall that counts for both tokens is between their points."""
        return self.barriers_for(a, b, purpose=purpose).separate(self.point(a), self.point(b))

    # Sheets

    def heads(self, *tokens: Token) -> int:
        """Returns the tokens' heads, added up."""
        return sum([self._heads_by_token[token.id] for token in tokens])

    @cached_property
    def _heads_by_token(self) -> Mapping[TokenId, int]:
        return {
            token.id: token.heads or sheets.read_heads(token.sheet, self.settings).heads
            for token in self.tokens.values()
        }

    def strength(self, tokens: Iterable[Token]) -> int:
        """Returns the heads that count in a ratio, which under `ignore_down` omits tokens that are down."""
        return self.heads(*(token for token in tokens if not (token.down and self.settings.ignore_down)))

    # Sides

    def side(self, token: Token) -> str | None:
        """Returns a name that allies share, or None for a token in no party (T8)."""
        if self.settings.sides == "npc":
            return "npc" if token.npc else "character"
        party = normalize(token.party)
        return self.settings.side_of_party.get(party, party) or None

    def takes_part(self, token: Token) -> bool:
        """Tells whether the token is in play and has a side."""
        return not token.out_of_play and self.side(token) is not None

    def are_enemies(self, a: Token, b: Token) -> bool:
        """Tells whether both tokens have a side, and the sides differ."""
        one, other = self.side(a), self.side(b)
        return one is not None and other is not None and one != other

    @cached_property
    def hidden_tokens(self) -> list[Token]:
        """The tokens that are hidden from somebody."""
        return [token for token in self.tokens.values() if token.hidden_from]

    @cached_property
    def tokens_by_name(self) -> Mapping[str, list[Token]]:
        """The tokens, grouped by normalized name."""
        named: dict[str, list[Token]] = {}
        for token in self.tokens.values():
            named.setdefault(normalize(token.name), []).append(token)
        return named

    def is_hidden_namesake(self, token: Token) -> bool:
        """Tells whether the token is hidden from somebody, and shares its name with another."""
        return bool(token.hidden_from) and len(self.tokens_by_name.get(normalize(token.name), ())) > 1

    # Groups

    @cached_property
    def carried(self) -> Mapping[TokenId, list[Token]]:
        """For each carrier, the captives and riders that it carries directly."""
        carried: dict[TokenId, list[Token]] = {}
        for token in self.tokens.values():
            if token.link:
                carried.setdefault(token.link.carrier, []).append(token)
        return carried

    def with_carriers(self, token: Token) -> list[Token]:
        """Returns the token, then its carrier, that token's carrier, and so on."""
        chain = [token]
        while chain[-1].link:
            chain.append(self.tokens[chain[-1].link.carrier])
        return chain

    def group_root(self, token: Token) -> Token:
        """Returns the one token in this token's group that nobody carries."""
        return self.with_carriers(token)[-1]

    def with_carried(self, token: Token, *, include_immobile: bool = True) -> list[Token]:
        """Returns the token and all that it carries, at any depth, with each carrier before what it carries."""
        found = [token]
        for carrier in found:
            found.extend(each for each in self.carried.get(carrier.id, ()) if include_immobile or not each.immobile)
        return found

    def group(self, token: Token) -> list[Token]:
        """Returns all the tokens that are linked to this one, and the token itself."""
        return self.with_carried(self.group_root(token))

    def group_strength(self, token: Token) -> int:
        """Returns the strength of a mover or an interrupter: that of the tokens in its group that share its side."""
        return self.strength(each for each in self.group(token) if self.side(each) == self.side(token))

    def mount_or_self(self, token: Token) -> Token:
        """Returns the token that joins, leaves, gives notice and moves on this token's behalf (G5)."""
        while token.rides:
            token = self.tokens[token.rides]
        return token

    def riders(self, mount: Token) -> list[Token]:
        """Returns the tokens that ride this one, and those that ride them."""
        found = [mount]
        for carrier in found:
            found.extend(each for each in self.carried.get(carrier.id, ()) if each.rides)
        return found[1:]

    def is_controlled_by(self, token: Token, user: UserId | None) -> bool:
        """Tells whether the user owns or shares the token, or a rider of a mount that has no owner (G6)."""
        tokens = [token] if token.owner else [token, *self.riders(token)]
        return user is not None and any(each.owner == user or user in each.co_owners for each in tokens)

    # Zones

    @cached_property
    def members(self) -> Mapping[ZoneId, list[Token]]:
        """For each zone, the tokens that have joined it."""
        members: dict[ZoneId, list[Token]] = {number: [] for number in self.zones}
        for token in self.tokens.values():
            if token.zone in members:
                members[token.zone].append(token)
        return members

    @cached_property
    def sizes(self) -> Mapping[ZoneId, Size]:
        """For each zone, the row of the size table that its members' heads select (Z2)."""
        rows = self.settings.sizes
        heads = {number: self.heads(*members) for number, members in self.members.items()}
        return {number: next((row for row in rows if row.heads >= heads[number]), rows[-1]) for number in heads}

    @cached_property
    def areas(self) -> Mapping[ZoneId, Area]:
        """For each zone, its whole circle or square."""
        areas = {}
        for number, zone in self.zones.items():
            half_m = self.sizes[number].side_m / 2 if zone.square else self.sizes[number].radius_m
            areas[number] = Area(zone.centre, half_m, self.settings.metres_per_cell, zone.square)
        return areas

    @cached_property
    def covered(self) -> Mapping[ZoneId, CutArea]:
        """For each zone, the part of its area that is on its centre's side of the walls (W4)."""
        covered = {}
        for number, area in self.areas.items():
            elevation = min((member.elevation for member in self.members[number]), default=0)
            covered[number] = CutArea(area, self.barriers("moves", elevation))
        return covered

    @cached_property
    def bystanders(self) -> Mapping[ZoneId, list[Token]]:
        """For each zone, the tokens that stand in it and have joined no zone."""
        # Sorted by x, so that each zone looks only at the strip of the table that it covers.
        free = sorted((token for token in self.tokens.values() if token.zone is None), key=lambda token: token.at)
        xs = [token.at[0] for token in free]
        bystanders = {}
        for number, area in self.areas.items():
            span = (area.half_m + 2 * TOLERANCE_M) / area.metres_per_cell
            strip = free[bisect_left(xs, area.centre[0] - span) : bisect_right(xs, area.centre[0] + span)]
            bystanders[number] = [
                each for each in strip if self.covered[number].contains(each.at) and self.takes_part(each)
            ]
        return bystanders

    @cached_property
    def _zones_by_bystander(self) -> Mapping[TokenId, list[Zone]]:
        zones: dict[TokenId, list[Zone]] = {}
        for number, bystanders in self.bystanders.items():
            for token in bystanders:
                zones.setdefault(token.id, []).append(self.zones[number])
        return zones

    def zones_of(self, token: Token) -> list[Zone]:
        """Returns the zone that a member has joined, or the zones that a bystander stands in."""
        return self._zones_by_bystander.get(token.id, []) if token.zone is None else [self.zones[token.zone]]

    def standing(self, token: Token) -> Standing:
        """Returns whether the token has joined a zone, only stands in one, or is outside all."""
        if token.zone is not None:
            return "member"
        return "bystander" if self.zones_of(token) else "outsider"

    def occupants(self, zone: Zone) -> list[Token]:
        """Returns the zone's members and bystanders."""
        return self.members[zone.id] + self.bystanders[zone.id]

    @cached_property
    def occupancy(self) -> Mapping[ZoneId, int]:
        """For each zone, the heads of its occupants."""
        return {number: self.heads(*self.occupants(zone)) for number, zone in self.zones.items()}

    def capacity(self, zone: Zone) -> int:
        """Returns the capacity in force: the GM's, within the size table's limit."""
        return min(zone.capacity or self.settings.max_heads, self.settings.max_heads)

    def is_over_capacity(self, zone: Zone) -> bool:
        """Tells whether the zone is over capacity (Z6)."""
        return self.occupancy[zone.id] > self.capacity(zone)

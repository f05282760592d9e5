"""The whole state of a fight, and what follows from it (T1 to T9, Z2, Z6).

A table never changes, so whatever is derived from it can be worked out once.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from . import sheet, typed
from .geometry import TOLERANCE_M, Area, Path, Point, at_most
from .pieces import Token, Turns, User, Wait, Zone
from .setting_tables import Kind, Size
from .settings import Settings

_ZONE_FACTS = ("members", "sizes", "areas", "carried")


@dataclass(frozen=True)
class Table:
    settings: Settings = field(default_factory=Settings)
    users: Mapping[str, User] = field(default_factory=dict)
    tokens: Mapping[str, Token] = field(default_factory=dict)
    shelf: Mapping[str, Token] = field(default_factory=dict)  # off the floor, remembered for their return
    zones: Mapping[int, Zone] = field(default_factory=dict)  # in order of number
    zones_made: int = 0
    bounds: Point | None = None
    turns: Turns = field(default_factory=Turns)
    wait: Wait | None = None

    # Changes

    def edit(self, token: Token, **changes: Any) -> "Table":
        return self.edit_all([token], **changes)

    def edit_all(self, tokens: Iterable[Token], **changes: Any) -> "Table":
        """Changes the tokens as they are on this table, however old the given copies are."""
        return self.with_tokens({token.id: replace(self.tokens[token.id], **changes) for token in tokens})

    def with_tokens(self, edited: Mapping[str, Token]) -> "Table":
        if not edited:
            return self
        table = replace(self, tokens={**self.tokens, **edited})
        if all(token.is_loose and self.tokens[key].is_loose for key, token in edited.items()):
            # The commonest change of all, and none of these can feel it.
            vars(table).update((name, vars(self)[name]) for name in _ZONE_FACTS if name in vars(self))
        return table

    def changed_since(self, before: "Table") -> list[str]:
        """The tokens that were changed, added or removed."""
        old, new = before.tokens, self.tokens
        if old is new:
            return []
        changed = [key for key, token in new.items() if old.get(key) is not token]
        return changed if old.keys() == new.keys() else [*changed, *(old.keys() - new.keys())]

    def edit_zone(self, zone: Zone, **changes: Any) -> "Table":
        return replace(self, zones={**self.zones, zone.id: replace(self.zones[zone.id], **changes)})

    # Lengths

    def distance_m(self, a: Point, b: Point) -> float:
        return math.dist(a, b) * self.settings.metres_per_cell

    def is_same_point(self, a: Point, b: Point) -> bool:
        return at_most(self.distance_m(a, b), self.settings.same_point_m)

    def path(self, *points: Point) -> Path:
        return Path(points, self.settings.metres_per_cell)

    def point(self, token: Token) -> Point:
        return token.at if token.zone is None else self.zones[token.zone].centre

    def apart_m(self, a: Token, b: Token) -> float:
        return self.distance_m(self.point(a), self.point(b))

    # Sheets

    def heads(self, *tokens: Token) -> int:
        heads_field = self.settings.heads_field
        return sum(token.heads or sheet.heads_entry(token.sheet, heads_field)[0] for token in tokens)

    def strength(self, tokens: Iterable[Token]) -> int:
        """Heads as a ratio counts them."""
        return self.heads(*(token for token in tokens if not (token.down and self.settings.ignore_down)))

    def movement_m(self, token: Token) -> float | None:
        return sheet.movement_m(token.sheet, self.settings) if token.movement_m is None else token.movement_m

    def allowance_m(self, token: Token, kind: Kind) -> float | None:
        """None is unlimited (T6)."""
        if (movement_m := self.movement_m(token)) is None:
            return kind.cap_m
        return min(movement_m * kind.factor, kind.cap_m or math.inf)

    # Sides

    def side(self, token: Token) -> str | None:
        if self.settings.sides == "npc":
            return "npc" if token.npc else "character"
        party = typed.fold(token.party)
        return self.settings.allied.get(party, party) or None

    def takes_part(self, token: Token) -> bool:
        return not token.out_of_play and self.side(token) is not None

    def are_enemies(self, a: Token, b: Token) -> bool:
        one, other = self.side(a), self.side(b)
        return one is not None and other is not None and one != other

    @cached_property
    def hidden(self) -> list[Token]:
        """The tokens that are hidden from somebody."""
        return [token for token in self.tokens.values() if token.hidden_from]

    @cached_property
    def named(self) -> Mapping[str, list[Token]]:
        """The tokens of each name, as names are compared."""
        named: dict[str, list[Token]] = {}
        for token in self.tokens.values():
            named.setdefault(typed.fold(token.name), []).append(token)
        return named

    # Groups

    @cached_property
    def carried(self) -> Mapping[str, list[Token]]:
        """The tokens that each carrier holds or bears directly."""
        carried: dict[str, list[Token]] = {}
        for token in self.tokens.values():
            if token.link:
                carried.setdefault(token.link.carrier, []).append(token)
        return carried

    def chain(self, token: Token) -> list[Token]:
        """The token, then whatever carries it, up to the head of its group."""
        chain = [token]
        while chain[-1].link:
            chain.append(self.tokens[chain[-1].link.carrier])
        return chain

    def load(self, token: Token, *, immobile: bool = True) -> list[Token]:
        """The token and all that it carries, carriers first. Without `immobile`, only those that go with it."""
        load = [token]
        for carrier in load:
            load.extend(each for each in self.carried.get(carrier.id, ()) if immobile or not each.immobile)
        return load

    def group(self, token: Token) -> list[Token]:
        return self.load(self.chain(token)[-1])

    def group_strength(self, token: Token) -> int:
        """The heads of a mover or an interrupter: those of its group on its own side."""
        return self.strength(each for each in self.group(token) if self.side(each) == self.side(token))

    def mount_or_self(self, token: Token) -> Token:
        """Whose join, leave, notice and move a token's are (G5)."""
        return next(each for each in self.chain(token) if not each.rides)

    # Zones

    @cached_property
    def members(self) -> Mapping[int, list[Token]]:
        members: dict[int, list[Token]] = {number: [] for number in self.zones}
        for token in self.tokens.values():
            if token.zone in members:
                members[token.zone].append(token)
        return members

    @cached_property
    def sizes(self) -> Mapping[int, Size]:
        rows = self.settings.sizes
        heads = {number: self.heads(*members) for number, members in self.members.items()}
        return {number: next((row for row in rows if row.heads >= heads[number]), rows[-1]) for number in heads}

    @cached_property
    def areas(self) -> Mapping[int, Area]:
        areas = {}
        for number, zone in self.zones.items():
            half_m = self.sizes[number].side_m / 2 if zone.square else self.sizes[number].radius_m
            areas[number] = Area(zone.centre, half_m, self.settings.metres_per_cell, zone.square)
        return areas

    @cached_property
    def bystanders(self) -> Mapping[int, list[Token]]:
        # Sorted by x, so that each zone looks only at the strip of the table that it covers.
        free = sorted((token for token in self.tokens.values() if token.zone is None), key=lambda token: token.at)
        xs = [token.at[0] for token in free]
        bystanders = {}
        for number, area in self.areas.items():
            span = (area.half_m + 2 * TOLERANCE_M) / area.metres_per_cell
            strip = free[bisect_left(xs, area.centre[0] - span) : bisect_right(xs, area.centre[0] + span)]
            bystanders[number] = [token for token in strip if area.contains(token.at) and self.takes_part(token)]
        return bystanders

    @cached_property
    def _stood_in(self) -> Mapping[str, list[Zone]]:
        stood_in: dict[str, list[Zone]] = {}
        for number, bystanders in self.bystanders.items():
            for token in bystanders:
                stood_in.setdefault(token.id, []).append(self.zones[number])
        return stood_in

    def zones_of(self, token: Token) -> list[Zone]:
        """The zone that a member has joined, or those that a bystander stands in."""
        return self._stood_in.get(token.id, []) if token.zone is None else [self.zones[token.zone]]

    def standing(self, token: Token) -> str:
        return "member" if token.zone is not None else "bystander" if self.zones_of(token) else "outsider"

    def occupants(self, zone: Zone) -> list[Token]:
        return self.members[zone.id] + self.bystanders[zone.id]

    @cached_property
    def occupancy(self) -> Mapping[int, int]:
        return {number: self.heads(*self.occupants(zone)) for number, zone in self.zones.items()}

    def capacity(self, zone: Zone) -> int:
        return min(zone.capacity or self.settings.limit, self.settings.limit)

    def is_over(self, zone: Zone) -> bool:
        return self.occupancy[zone.id] > self.capacity(zone)

"""The things that a table holds. All are frozen and can be compared and stored."""

from dataclasses import dataclass
from typing import Literal

from .geometry import Path, Point, Stretch
from .sheet import Sheet

STATES = ("invisible", "down", "immobile")
ROLES = ("gm", "player", "spectator")
THE_GMS = ""  # stands where a user would: the GMs answer as one (I4)


@dataclass(frozen=True, slots=True)
class User:
    role: str = "player"
    online: bool = True
    name: str = ""


@dataclass(frozen=True, slots=True)
class Link:
    """What a carried token hangs on. A token has one carrier at most: a grabbed rider comes off (G1)."""

    carrier: str
    kind: Literal["hold", "ride"]


@dataclass(frozen=True, slots=True)
class Notice:
    zones: frozenset[int]
    round: int
    ripe: bool


@dataclass(frozen=True, slots=True)
class Token:
    id: str
    at: Point  # its picture; `Table.point` is where the rules take it to be
    name: str = ""
    size: float = 1
    sheet: Sheet = ()
    buffs: tuple[str, ...] = ()

    npc: bool = False
    party: str = ""
    owner: str | None = None
    hidden_from: frozenset[str] | Literal["all"] = frozenset()
    heads: int | None = None  # the GM's figures, in place of the sheet's
    movement_m: float | None = None
    suffix: int = 0  # tells tokens of one name apart; 0 is none

    zone: int | None = None
    states: frozenset[str] = frozenset()
    out_of_play: bool = False
    link: Link | None = None
    notice: Notice | None = None

    @property
    def is_loose(self) -> bool:
        """In no zone, and carried by nobody."""
        return self.zone is None and self.link is None

    @property
    def held_by(self) -> str | None:
        return self.link.carrier if self.link and self.link.kind == "hold" else None

    @property
    def rides(self) -> str | None:
        return self.link.carrier if self.link and self.link.kind == "ride" else None

    @property
    def down(self) -> bool:
        return "down" in self.states

    @property
    def immobile(self) -> bool:
        return "immobile" in self.states

    @property
    def invisible(self) -> bool:
        return "invisible" in self.states


@dataclass(frozen=True, slots=True)
class Zone:
    id: int
    centre: Point
    square: bool = False
    capacity: int | None = None  # the GM's figure; `Table.capacity` is the one in force
    forming: bool = False
    untidy: bool = False  # its members wait to be laid out; never true on a settled table


@dataclass(frozen=True, slots=True)
class Turns:
    round: int = 0
    token: str | None = None
    order: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stop:
    """A zone stops a mover by itself."""

    along_m: float
    zone: int


@dataclass(frozen=True, slots=True)
class Route:
    """A move as it stands before anybody interrupts: the path as the allowance and shut zones cut it."""

    mover: str
    kind: str
    path: Path
    status: str  # arrived, short or blocked
    shut: int | None = None  # the zone that blocks it
    stop: Stop | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    token: str
    standing: str  # outsider, member or bystander
    stretches: tuple[Stretch, ...]
    answerer: str  # a user, or THE_GMS


@dataclass(frozen=True, slots=True)
class Answer:
    offers: tuple[Offer, ...]
    along_m: float
    taker: str | None  # the member whose zone takes the mover; a token, because zones merge


@dataclass(frozen=True, slots=True)
class Wait:
    route: Route
    deadline: float
    zone: int | None  # the mover's, when it set out
    offers: tuple[Offer, ...]  # those still to be answered for
    answers: tuple[Answer, ...] = ()

"""The things on a table: users, tokens, zones, turns and a waiting move. All are frozen."""

from dataclasses import dataclass
from typing import Literal, NewType, TypedDict, get_args

from .geometry import Path, Point, Stretch
from .sheets import Sheet

TokenId = NewType("TokenId", str)
UserId = NewType("UserId", str)
ZoneId = NewType("ZoneId", int)

Role = Literal["gm", "player", "spectator"]
State = Literal["invisible", "down", "immobile", "flying"]
Standing = Literal["outsider", "member", "bystander"]
MoveStatus = Literal["arrived", "short", "blocked", "stopped", "waiting"]
HiddenFrom = frozenset[UserId] | Literal["all"]
AbilityOverrides = tuple[tuple[str, bool], ...]  # normalized names, each with whether the token has that ability
FailureReason = Literal["too_few", "too_late", "unable"]

ROLES: tuple[Role, ...] = get_args(Role)
STATES: tuple[State, ...] = get_args(State)

# The answerer of an offer that any GM may answer (I4). No real user has an empty id.
ANY_GM = UserId("")


@dataclass(frozen=True, slots=True)
class User:
    """Somebody who has entered the room."""

    role: Role = "player"
    online: bool = True
    name: str = ""


@dataclass(frozen=True, slots=True)
class Link:
    """Ties a captive to its holder, or a rider to its mount. A token has at most one carrier (G1)."""

    carrier: TokenId
    kind: Literal["hold", "ride"]


@dataclass(frozen=True, slots=True)
class Notice:
    """A token's notice that it will leave these zones. It may leave once the notice is ripe (M8)."""

    zones: frozenset[ZoneId]
    round: int  # in which it was given, or 0 once it is ripe for good
    ripe: bool


@dataclass(frozen=True, slots=True)
class LastMove:
    """The kind of a token's last ruled move, and how far it has gone in that round (M12, M14)."""

    round: int
    kind: str | None  # None for a captive, which was only carried along
    walked_m: float


@dataclass(frozen=True, slots=True)
class Token:
    """A character on the table."""

    # Reported by the host.
    id: TokenId
    at: Point  # where its picture is; `Table.point` is where the rules count it
    name: str = ""
    size: float = 1
    elevation: float = 0  # in cells
    sheet: Sheet = Sheet()  # noqa: RUF009 (a sheet is frozen)
    buffs: tuple[str, ...] = ()
    palette: str = ""
    placed_by: str = ""  # the name of whoever put it on the table

    # Set in the roster.
    npc: bool = False
    party: str = ""
    owner: UserId | None = None
    co_owners: frozenset[UserId] = frozenset()  # may act for it too, but do not see it when it is hidden
    hidden_from: HiddenFrom = frozenset()
    heads: int | None = None  # overrides the sheet
    movement_m: float | None = None  # overrides the sheet
    abilities: AbilityOverrides = ()
    needs_side: bool = False  # it has arrived without a side, so a GM is offered a guess

    # Set by the rules.
    suffix: int = 0  # the number that tells tokens of one name apart, or 0
    zone: ZoneId | None = None
    states: frozenset[State] = frozenset()
    out_of_play: bool = False
    link: Link | None = None
    notice: Notice | None = None
    mode: int = 0  # which of its sheet's modes of movement it uses
    last_move: LastMove | None = None

    @property
    def held_by(self) -> TokenId | None:
        return self.link.carrier if self.link and self.link.kind == "hold" else None

    @property
    def rides(self) -> TokenId | None:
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

    @property
    def flying(self) -> bool:
        return "flying" in self.states


class TokenChanges(TypedDict, total=False):
    """New values for some of a token's fields."""

    at: Point
    name: str
    size: float
    elevation: float
    sheet: Sheet
    buffs: tuple[str, ...]
    palette: str
    placed_by: str
    npc: bool
    party: str
    owner: UserId | None
    co_owners: frozenset[UserId]
    hidden_from: HiddenFrom
    heads: int | None
    movement_m: float | None
    abilities: AbilityOverrides
    needs_side: bool
    suffix: int
    zone: ZoneId | None
    states: frozenset[State]
    out_of_play: bool
    link: Link | None
    notice: Notice | None
    mode: int
    last_move: LastMove | None


@dataclass(frozen=True, slots=True)
class Zone:
    """A melee. Its members are the tokens that name it, and its size follows from their heads."""

    id: ZoneId
    centre: Point
    square: bool = False
    capacity: int | None = None  # as the GM set it; `Table.capacity` is the one in force
    forming: bool = False
    needs_layout: bool = False  # settling lays the members out and clears this


class ZoneChanges(TypedDict, total=False):
    """New values for some of a zone's fields."""

    centre: Point
    square: bool
    capacity: int | None
    forming: bool
    needs_layout: bool


@dataclass(frozen=True, slots=True)
class Turns:
    """The round, whose turn it is, and the order. Round 0 means that no turns run."""

    round: int = 0
    token: TokenId | None = None
    order: tuple[TokenId, ...] = ()
    acted: frozenset[TokenId] = frozenset()  # those whose turn in this round has ended
    # Where turns go by sides: the side whose phase it is, and the order of the sides.
    side: str | None = None
    sides: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Stop:
    """The place along a path where a zone stops the mover without anybody being asked."""

    along_m: float
    zone: ZoneId


@dataclass(frozen=True, slots=True)
class Route:
    """A move before anybody interrupts it. Its path ends at the allowance, or before a wall or a shut zone."""

    mover: TokenId
    kind: str
    path: Path
    status: MoveStatus
    shut_zone: ZoneId | None = None  # the zone that blocks it, unless a wall does
    stop: Stop | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """A token's chance to interrupt a move, on these stretches of its path."""

    token: TokenId
    standing: Standing
    stretches: tuple[Stretch, ...]
    answerer: UserId  # or ANY_GM


@dataclass(frozen=True, slots=True)
class Answer:
    """One user's decision to interrupt with these offers, at one place."""

    offers: tuple[Offer, ...]
    along_m: float
    # The member whose zone the mover joins. A zone's number would not survive a merge during the wait.
    zone_member: TokenId | None


@dataclass(frozen=True, slots=True)
class Wait:
    """A move that waits for answers."""

    route: Route
    deadline: float
    zone: ZoneId | None  # the mover's zone when the move began
    offers: tuple[Offer, ...]  # those that are not answered yet
    answers: tuple[Answer, ...] = ()
    seconds: float | None = None  # its whole length, by which a clock that was set back is noticed
    guest: UserId | None = None  # the guest who has dragged the mover, and is told how the move ends
    passed: tuple[TokenId, ...] = ()  # those that were asked, and let the mover pass

    @property
    def is_answered(self) -> bool:
        """Whether anybody has answered, if only with a pass."""
        return bool(self.answers or self.passed)


@dataclass(frozen=True, slots=True)
class MoveAmbush:
    """A move by `token` that the `hidden` tokens could have interrupted (A2)."""

    token: TokenId
    hidden: tuple[TokenId, ...]
    round: int
    path: tuple[Point, ...]
    kind: str
    sender: UserId | None
    after_step: int = 0  # the number of the last step before the move
    is_dismissed: bool = False


@dataclass(frozen=True, slots=True)
class ShotAmbush:
    """A shot by `token` at `target` that the `hidden` tokens could have blocked (A2)."""

    token: TokenId
    hidden: tuple[TokenId, ...]
    round: int
    target: TokenId
    ends: tuple[Point, Point]
    is_dismissed: bool = False


Ambush = MoveAmbush | ShotAmbush


@dataclass(frozen=True, slots=True)
class Hit:
    """A token that an area effect has hit, and which of its heads, counted from 0."""

    token: TokenId
    parts: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class AreaReport:
    """The result of the area effect of `token` (L8)."""

    token: TokenId
    centre: Point
    radius_m: float
    hits: tuple[Hit, ...]
    heads: int  # those that took a lot
    hidden: tuple[TokenId, ...]  # the tokens within the circle that took none because they are hidden


@dataclass(frozen=True, slots=True)
class FailedInterrupt:
    """An answer that did not stop the mover, and who gave it."""

    tokens: tuple[TokenId, ...]
    reason: FailureReason
    answerer: UserId


@dataclass(frozen=True, slots=True)
class InterruptReport:
    """The answers that have failed to stop the move of `token` (I11)."""

    token: TokenId
    failures: tuple[FailedInterrupt, ...]


# The result of the last action, which stays on users' screens until the next.
Report = AreaReport | InterruptReport

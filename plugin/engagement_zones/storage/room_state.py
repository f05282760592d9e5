"""Everything that is stored of a room. One transaction turns a `RoomState` into the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..protocol.replies import Effect
from ..protocol.types import HostFeature
from ..rules.geometry import Point
from ..rules.model import TokenId, UserId
from ..rules.table import Table
from ..rules.undo import Fight

MAX_RECEIPTS = 128


@dataclass(frozen=True, slots=True)
class Address:
    """How a page is reached: its socket, or for a relayed page the relaying socket, a channel and its key."""

    socket_id: str
    channel: str | None = None
    key: str | None = None
    takes_compressed: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    """What a page's user is choosing for a token: a path, targets, or a circle."""

    token: TokenId
    path: tuple[Point, ...] = ()
    kind: str | None = None
    unstoppable: bool = False
    targets: tuple[TokenId, ...] = ()
    at: Point | None = None
    radius_m: float = 0
    route: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    """One page of one user in the room. It is removed when its connection ends, or the worker that has it stops."""

    id: str
    user: UserId
    language: str
    host_features: frozenset[HostFeature]
    worker: str
    address: Address
    guests: Mapping[str, str] = field(default_factory=dict)  # as this page last reported them while it was the leader
    preview: Preview | None = None


@dataclass(frozen=True, slots=True)
class Receipt:
    """The reply to a command, as JSON, so that a retry gets the same reply and changes nothing."""

    number: int
    user: UserId
    command_id: str
    reply: str


@dataclass(frozen=True, slots=True)
class ChatOptions:
    """How the room's chat lines are written. They are taken from the page that created the room."""

    language: str = "ja"
    has_dice: bool = True


@dataclass(frozen=True, slots=True)
class Accounts:
    """What a host with its own accounts has reported. Both mappings are empty for any other host."""

    user_by_browser: Mapping[str, UserId] = field(default_factory=dict)
    # Has an entry for each user who is at the host's table.
    movable_tokens: Mapping[UserId, frozenset[TokenId]] = field(default_factory=dict)

    @property
    def in_use(self) -> bool:
        """Whether the room was created in a host with accounts."""
        return bool(self.user_by_browser)


@dataclass(frozen=True)
class RoomState:
    """A fight, the pages that are in the room, and the effects and receipts that are kept for them."""

    fight: Fight = field(default_factory=Fight)
    chat_options: ChatOptions = field(default_factory=ChatOptions)
    seats: tuple[Seat, ...] = ()
    accounts: Accounts = field(default_factory=Accounts)
    pending_effects: tuple[Effect, ...] = ()  # until the leader acknowledges them
    effects_made: int = 0
    update_number: int = 0
    # By seat: how many updates had nothing for it and were not sent. Its own numbers are lower by that many.
    skipped_updates: Mapping[str, int] = field(default_factory=dict)
    receipts: tuple[Receipt, ...] = ()
    # For each user who has asked to be GM again: the digest of their link's code, and when it expires.
    recovery_codes: Mapping[UserId, tuple[str, float]] = field(default_factory=dict)
    visited_at: float | None = None  # when somebody last entered or left
    # In a room that was moved here: for the digest of each ticket, its user.
    user_by_ticket: Mapping[str, UserId] = field(default_factory=dict)
    moved_at: float | None = None  # when its contents were last taken for a move

    @property
    def table(self) -> Table:
        return self.fight.table

    def with_table(self, table: Table) -> "RoomState":
        """Returns the state with another table and the same history."""
        return replace(self, fight=replace(self.fight, table=table))

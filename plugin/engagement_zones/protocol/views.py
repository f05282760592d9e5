"""The table as one user sees it, and the update that tells a page what has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from ..rules.geometry import Point, Stretch
from ..rules.model import Role, Standing, State, TokenId, ZoneId
from . import fields
from .panels import Drawing, PanelRequest
from .replies import Effect, Result
from .types import ReadWith


@dataclass(frozen=True)
class SideStrength:
    """The heads that one side has in a zone, as far as the user sees them. `side` is as in a token."""

    side: int
    heads: int


@dataclass(frozen=True)
class ZoneView:
    """A zone. Only a GM gets `occupants` and `capacity`. One that walls cut has `outline` and `label_at`."""

    id: ZoneId
    centre: Point
    shape: Literal["circle", "square"]
    radius_m: float
    side_m: float
    members: Sequence[TokenId]
    bystanders: Sequence[TokenId]
    forming: bool
    over: bool
    note: str
    occupants: int | None = None
    capacity: int | None = None
    outline: Sequence[Point] | None = None
    label_at: Point | None = None
    balance: Sequence[SideStrength] | None = None


@dataclass(frozen=True)
class TokenView:
    """A token, with the tags to draw on it (`marks`), and why this user may not drag it (`stuck`).

    `icons` names the icon of each tag. `side` is a number that allies share, and is 0 for the players' side.
    """

    at: Point
    point: Point
    size: float
    suffix: str
    zone: ZoneId | None
    heads: int
    states: Sequence[State]
    out_of_play: bool
    notice: bool
    held_by: TokenId | None
    rides: TokenId | None
    is_hidden: bool = field(metadata={"data_key": "veiled"})
    turn: bool
    acted: bool
    walked_m: float
    moved_as: str | None
    tags: Sequence[str] = field(metadata={"data_key": "marks"})
    drag_refusal: str | None = field(metadata={"data_key": "stuck"})
    name: str | None = None
    side: int | None = None
    icons: Sequence[str] | None = None


@dataclass(frozen=True)
class OfferView:
    """A token with which this user may interrupt, and where."""

    token: TokenId
    standing: Standing = field(metadata={"data_key": "as"})
    stretches: Sequence[Stretch]


@dataclass(frozen=True)
class WaitView:
    """A move that waits for answers."""

    mover: TokenId
    seconds_left: float
    offers: Sequence[OfferView]


@dataclass(frozen=True)
class SheetReads:
    """The sheet fields and abilities that the rules read, so that a shim sends no others."""

    fields: Sequence[str]
    abilities: Sequence[str]
    # Fields of which only the names matter, for guessing a token's side.
    names: Sequence[str] = ()


@dataclass(frozen=True)
class View(Result):
    """All that a page needs to draw the table. `prompts` are panels that stay open while they are listed."""

    enabled: bool
    strict: bool
    metres_per_cell: float
    round: int
    zones: Sequence[ZoneView]
    tokens: Mapping[TokenId, TokenView]
    menus: Sequence[str]
    reads: SheetReads
    role: Role
    wait: WaitView | None
    prompts: Sequence[PanelRequest]
    # Whether the host's own tracker gives the turns.
    follows_host_turns: bool
    # What everybody is shown of the last area effect.
    drawings: Sequence[Drawing] = field(metadata={"data_key": "shapes"})
    # The commands that take `ask_first`. An earlier sidecar lists none, and would refuse that key.
    confirmable: Sequence[str] = ()
    # Rises when a shim may send keys that an earlier sidecar would refuse.
    revision: int = 0


@dataclass(frozen=True)
class Update:
    """The keys of the view that changed. `tokens` and `zones` hold only changed entries, and null for a removed one."""

    number: int
    is_leader: bool = field(metadata={"data_key": "chosen"})
    view: Annotated[Mapping[str, object], ReadWith(fields.any_object, 'Partial<Omit<View, "tokens" | "zones">>')]
    tokens: Mapping[TokenId, TokenView | None]
    zones: Mapping[str, ZoneView | None]
    effects: Sequence[Effect]
    whole: bool = False
    # What other pages are choosing, if that has changed. A whole update without it means that there is nothing.
    previews: Sequence[Drawing] | None = None
    # Only `previews` has changed, as it does several times a second during a drag, so nothing else need be redrawn.
    only_previews: bool = False

"""What a rule returns: the new table, and what happened on the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from .geometry import Path, Point
from .model import Ambush, AreaReport, MoveStatus, Report, Token, TokenId, ZoneId
from .phrases import Phrase
from .table import Table


@dataclass(frozen=True, slots=True)
class Lot:
    """A request to choose at random which of the candidates a shot or a blow hits (L6, L7)."""

    shooter: Token
    candidates: Sequence[Token]


# Something that is reported in chat (V3).
Event = Phrase | Lot | AreaReport


@dataclass(frozen=True, slots=True)
class Move:
    """How a move ended, or would end."""

    token: TokenId
    kind: str
    status: MoveStatus
    path: Path  # as far as it was walked
    zone: ZoneId | None = None  # the zone that stopped or blocked it
    was_answered: bool = False  # it has waited, and somebody has answered

    @property
    def is_blocked_by_wall(self) -> bool:
        return self.status == "blocked" and self.zone is None


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of applying one rule. The table is not settled yet."""

    table: Table
    events: tuple[Event, ...] = ()
    move: Move | None = None
    # The token that has reached a new point, and is offered the enemies there (D3).
    arrived: Token | None = None
    # Where the host has already put pictures, which therefore need no effect to get there.
    host_positions: Mapping[TokenId, Point] = field(default_factory=dict)
    # What the GMs are to be told. Each replaces an earlier one about the same move or shot.
    ambushes: tuple[Ambush, ...] = ()
    # What users are shown until the next action.
    report: Report | None = None
    # A sentence for the sender alone. The command's result must be an `AlertResult`.
    alert: Phrase | None = None

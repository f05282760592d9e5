"""Commands for initial placement and the distance between two sides."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..protocol.replies import Result
from ..protocol.types import BoundedNumber, Names, NonNegative, TokenIds
from ..rules import placement
from ..rules.model import TokenId
from ..rules.outcome import Outcome
from . import permissions
from .base import Question, TokenChange, command
from .context import Context


@command("place")
class Place(TokenChange):
    """Initial placement (P1). The tokens in `stay` are not moved.

    Those in `back_rank` stand `back_rank_m` behind their front token, and `in_line` keeps all on one line (P5).
    """

    opposing: TokenId
    distance_m: NonNegative
    bearing: BoundedNumber
    stay: TokenIds = ()
    back_rank: TokenIds = ()
    back_rank_m: NonNegative = 0
    in_line: bool = False

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        token, opposing = context.tokens([self.token, self.opposing])
        return placement.place(context.table, token, opposing, self.distance_m, self.bearing, self.formation(context))

    def formation(self, context: Context) -> placement.Formation:
        """Returns how the followers are to stand."""
        stay, back_rank = context.tokens(self.stay), context.tokens(self.back_rank)
        return placement.Formation(stay, back_rank, self.back_rank_m, self.in_line)


@command("announce")
class Announce(TokenChange):
    """Posts the distance and its modifiers (P4)."""

    opposing: TokenId
    situations: Names = ()

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        token, opposing = context.tokens([self.token, self.opposing])
        return placement.announce(context.table, token, opposing, self.situations)


@dataclass(frozen=True)
class SituationRow:
    """A row of `modifier_table` that names a situation."""

    name: str
    note: str


@dataclass(frozen=True)
class DistanceRow:
    """A row of `distance_table`."""

    name: str
    distance_m: float


@dataclass(frozen=True)
class ReadoutResult(Result):
    """`modifier` is the note for this distance. The two lists are the room's tables."""

    distance_m: float
    modifier: str | None
    situations: Sequence[SituationRow]
    distances: Sequence[DistanceRow]


@command("readout")
class Readout(Question):
    """The distance between two tokens, and its modifier (P4)."""

    token: TokenId
    opposing: TokenId

    def respond(self, context: Context, language: str) -> ReadoutResult:
        readout = placement.readout(context.table, context.token(self.token), context.token(self.opposing))
        settings = context.table.settings
        return ReadoutResult(
            readout.distance_m,
            readout.modifier,
            situations=[SituationRow(*row) for row in settings.modifiers.situations],
            distances=[DistanceRow(*row) for row in settings.distances],
        )

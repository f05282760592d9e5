"""A GM's commands for one zone, and for ending the fight."""

from typing import Literal

from ..protocol.types import TokenIds
from ..rules import zone_management
from ..rules.model import ZoneId
from ..rules.outcome import Outcome
from . import permissions
from .base import Change, command
from .context import Context


@command("shape")
class SetShape(Change):
    """Makes a zone a circle or a square (Z9)."""

    zone: ZoneId
    shape: Literal["circle", "square"]

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return zone_management.set_shape(context.table, context.zone(self.zone), square=self.shape == "square")


@command("capacity")
class SetCapacity(Change):
    """Sets a zone's capacity, or with null clears it (Z9)."""

    zone: ZoneId
    # Not `int`, because a fraction must get the rule's own refusal, `bad_capacity`.
    capacity: float | None

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return zone_management.set_capacity(context.table, context.zone(self.zone), self.capacity)


@command("dissolve")
class Dissolve(Change):
    """Ends a zone (Z9)."""

    zone: ZoneId

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return zone_management.dissolve(context.table, context.zone(self.zone))


@command("end_fight")
class EndFight(Change):
    """Ends turns, zones, notices and holds, and takes `tokens` out of play."""

    tokens: TokenIds = ()

    permission = permissions.GMS

    def run(self, context: Context) -> Outcome:
        return zone_management.end_fight(context.table, context.tokens(self.tokens))

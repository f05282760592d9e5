"""The user for whom a view, a menu or a panel is built."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..commands.context import Context
from ..protocol.types import HostFeature
from ..rules import turn_order
from ..rules.actors import Actor
from ..rules.model import STATES, State, TokenId
from ..rules.table import Table
from ..rules.visibility import ActorVisibility
from .units import Units
from .wording import Wording


@dataclass(frozen=True)
class Viewer:
    """Brings together what a user may see (`visibility`), their language (`wording`) and the table's `units`."""

    context: Context
    language: str
    # Only the page knows these two, so it sends them with its question.
    targets: Sequence[TokenId] = ()
    peers_without_shim: Sequence[str] = ()

    @cached_property
    def table(self) -> Table:
        return self.context.table

    @cached_property
    def actor(self) -> Actor:
        return self.context.actor

    @cached_property
    def visibility(self) -> ActorVisibility:
        return self.context.visibility

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.visibility, self.language, is_for_gm=self.actor.is_gm)

    @cached_property
    def units(self) -> Units:
        return Units(self.table.settings)

    @cached_property
    def plugin_states(self) -> list[State]:
        """The states that the host has no switch and no picture for, so that this plugin provides them."""
        return [state for state in STATES if state not in self.context.host_features]

    @cached_property
    def follows_host_turns(self) -> bool:
        """Whether the host's own tracker gives the turns. None has phases by side, so then this plugin's does."""
        return self.host_has("turns") and not turn_order.is_by_sides(self.table)

    def host_has(self, feature: HostFeature) -> bool:
        """Tells whether the user's host provides this by itself."""
        return feature in self.context.host_features

"""Commands with which a host reports its walls, and what each player sees."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from ..protocol.types import MaxItems
from ..protocol.walls import SightStep, Wall, to_sight, to_walls
from ..rules import waits
from ..rules.model import UserId
from ..rules.outcome import Outcome
from ..rules.phrases import phrase
from . import permissions
from .base import Change, command
from .context import Context
from .history import UndoPolicy

WallList = Annotated[tuple[Wall, ...], MaxItems("wall_segments")]
SightByUser = Annotated[Mapping[UserId, Annotated[tuple[SightStep, ...], MaxItems("tokens")]], MaxItems("users")]


@command("walls")
class SetWalls(Change):
    """Replaces all the walls (W1)."""

    walls: WallList

    permission = permissions.LEADER
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def run(self, context: Context) -> Outcome:
        table, walls = context.table, to_walls(self.walls)
        # Equal walls keep their index.
        changed = table if walls == table.walls else replace(table, walls=walls)
        if table.wait and not waits.discard_stale_wait(changed).wait:
            return Outcome(changed, (phrase("chat-wall_cancels", token=table.tokens[table.wait.route.mover]),))
        return Outcome(changed)


@command("sights")
class SetSights(Change):
    """Replaces what each player sees (W7). One who is not listed sees the whole table."""

    sights: SightByUser

    permission = permissions.GMS
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def run(self, context: Context) -> Outcome:
        old, new = context.table.sights, {user: to_sight(steps) for user, steps in self.sights.items()}
        # An unchanged sight keeps its region.
        sights = {user: old[user] if old.get(user) == sight else sight for user, sight in new.items()}
        return Outcome(replace(context.table, sights=sights))

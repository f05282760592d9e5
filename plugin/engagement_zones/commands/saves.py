"""Commands that put the fight into a host's save or another engine, and take it out again."""

from dataclasses import dataclass, replace

from ..protocol.replies import Result
from ..protocol.types import Blob
from ..rules.outcome import Outcome
from ..storage import saves
from . import permissions
from .base import Change, Question, SessionRequest, SessionServices, command
from .context import Context
from .history import UndoPolicy


@dataclass(frozen=True)
class SaveResult(Result):
    """The text to keep in the host's save."""

    save: str


@command("save")
class Save(Question):
    """The fight and the settings as text, for `restore`."""

    # A save includes the hidden tokens.
    permission = permissions.GMS
    needs_enabled = False

    def respond(self, context: Context, language: str) -> SaveResult:
        return SaveResult(saves.write(context.table))


@command("restore")
class Restore(Change):
    """Replaces the fight and the settings with those of `save`. The room keeps its users."""

    save: Blob

    permission = permissions.GMS
    needs_enabled = False
    undo_policy = UndoPolicy.CLEAR

    def run(self, context: Context) -> Outcome:
        saved = saves.read(self.save)
        table = replace(
            saved,
            users=context.table.users,
            sights=context.table.sights,
            zones_made=max([saved.zones_made, *saved.zones]),
        )
        # The host has loaded the same save, so its pictures are in place already.
        return Outcome(table, host_positions={token.id: token.at for token in table.tokens.values()})


@dataclass(frozen=True)
class MoveOutResult(Result):
    """The text to give to another engine's `enter`."""

    contents: str


@command("move_out", only="socket")
class MoveOut(SessionRequest):
    """The whole room as text, for `enter` on another engine. For ten seconds, changes then get `room_moving`."""

    permission = permissions.GMS

    def respond(self, session: SessionServices) -> MoveOutResult:
        return MoveOutResult(session.move_out())

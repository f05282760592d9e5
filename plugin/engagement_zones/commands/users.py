"""Commands for users and their roles."""

from ..protocol.replies import AlertResult
from ..protocol.types import UNSET, Name, Unset
from ..rules import users
from ..rules.model import Role, UserId
from ..rules.outcome import Outcome
from . import permissions
from .base import Change, SessionRequest, SessionServices, command
from .context import Context
from .history import UndoPolicy


@command("user", only="socket")
class SetUser(Change):
    """Adds or changes a user."""

    user: UserId
    role: Role | Unset = UNSET
    name: Name | Unset = UNSET

    permission = permissions.GMS
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def run(self, context: Context) -> Outcome:
        role = None if self.role is UNSET else self.role
        name = None if self.name is UNSET else self.name
        return Outcome(users.set_user(context.table, self.user, role=role, name=name))


@command("user", only="replay")
class SetReplayUser(SetUser):
    """Also says whether the user is online, since a replay has no connections to tell by."""

    online: bool = True

    def run(self, context: Context) -> Outcome:
        return Outcome(users.set_user(super().run(context).table, self.user, online=self.online))


@command("hand_over")
class HandOver(Change):
    """Makes `user` a GM and the sender a player."""

    user: UserId

    permission = permissions.GMS
    needs_enabled = False
    undo_policy = UndoPolicy.NO_STEP

    def run(self, context: Context) -> Outcome:
        return Outcome(users.hand_over(context.table, context.actor.user, self.user))


@command("reclaim", only="socket")
class Reclaim(SessionRequest):
    """Prints a one-time link on the sidecar's console. Opening it makes the sender a GM."""

    permission = permissions.ANYONE

    def respond(self, session: SessionServices) -> AlertResult:
        return session.request_gm_recovery()

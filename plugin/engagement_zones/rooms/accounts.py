"""A host that has accounts of its own. There a user is an account, and only a GM's shim can say whose a browser is.

A browser's *badge* is the digest of its secret. The browser shows it to the GM's page by a way on which the host
names the sender, and that page vouches for it. Until then the browser gets no seat, and is sent nothing.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..protocol.commands import Command
from ..rules.refusal import Refusal
from ..rules.table import Table
from ..views import scale
from ..views.viewer import Viewer

_BADGES_EACH = 10


@dataclass(frozen=True, slots=True)
class Accounts:
    badges: Mapping[str, str] = field(default_factory=dict)  # to users; empty where the host has no accounts
    moves: Mapping[str, frozenset[str]] = field(default_factory=dict)  # those at the table, and what each may move

    def admits(self, table: Table, user: str) -> bool:
        """The GM's shim has worked out what is hidden only for those at the table."""
        return user in table.users and (user in self.moves or table.users[user].role == "gm")

    def user_for(self, table: Table, badge: str) -> str | None:
        if not self.badges:
            return badge
        user = self.badges.get(badge)
        return user if user and self.admits(table, user) else None

    def listing(self, users: Iterable[Mapping[str, Any]], reporter: str) -> "Accounts":
        """Whoever the host no longer lists has been thrown out."""
        listed = {each["user"]: each for each in users}
        badges = {badge: user for badge, user in self.badges.items() if user in listed or user == reporter}
        return Accounts(badges, {user: frozenset(each["moves"]) for user, each in listed.items() if each["present"]})

    def vouching(self, badge: str, user: str) -> "Accounts":
        """The first word on a badge stands, so that nobody can take another's browser away by showing its badge."""
        if badge in self.badges:
            return self
        outworn = [each for each, owner in self.badges.items() if owner == user][: 1 - _BADGES_EACH]
        kept = {each: owner for each, owner in self.badges.items() if each not in outworn}
        return replace(self, badges={**kept, badge: user})


def as_the_host_allows(viewer: Viewer, command: Command) -> Command:
    """Leaves to the host what is the host's. Raises a refusal for a token that the user may not move there."""
    name, args = command.name, command.args
    if name in ("drop", "move") and (token := viewer.find(args["token"])) and not viewer.may_move(token):
        raise Refusal("not_allowed", "not_theirs", token=token)
    if name == "token" and "owner" in args and viewer.movable is not None:
        raise Refusal("not_allowed", viewer.by.role)
    if name == "settings" and "scale" in viewer.host_has:
        return Command(name, {"values": scale.on_this_grid(viewer.table.settings, args["values"])})
    return command

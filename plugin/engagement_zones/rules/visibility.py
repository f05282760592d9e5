"""Which tokens and zones somebody may know about (T10, V1 to V3). Commands and views both filter through this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from . import guests
from .actors import Actor, ChatUser, Guest
from .geometry import Point
from .model import Token, TokenId, UserId, Zone
from .table import Table
from .walls.sight import Sight


@dataclass(frozen=True)
class Visibility(ABC):
    """A table as one reader may know it."""

    table: Table

    @abstractmethod
    def sees(self, token: Token) -> bool:
        """Tells whether the reader may know of the token."""

    def sees_zone(self, zone: Zone) -> bool:
        """Tells whether the reader sees any of the zone's occupants (V2)."""
        return any(map(self.sees, self.table.occupants(zone)))

    def visible(self, tokens: Iterable[Token]) -> list[Token]:
        """Returns those of `tokens` that the reader sees."""
        return [token for token in tokens if self.sees(token)]

    def tokens(self) -> list[Token]:
        """Returns every token that the reader sees."""
        return self.visible(self.table.tokens.values())

    def zones(self) -> list[Zone]:
        """Returns every zone that the reader sees."""
        return [zone for zone in self.table.zones.values() if self.sees_zone(zone)]

    def find(self, token_id: TokenId | None) -> Token | None:
        """Returns the token, or None if it does not exist or is hidden."""
        token = self.table.tokens.get(token_id) if token_id else None
        return token if token and self.sees(token) else None

    def id_if_visible(self, token_id: TokenId | None) -> TokenId | None:
        """Returns the id, or None if its token does not exist or is hidden."""
        return token_id if self.find(token_id) else None


@dataclass(frozen=True)
class ActorVisibility(Visibility):
    """What one sender sees."""

    actor: Actor

    @property
    def sight(self) -> Sight | None:
        """The part of the table that is outside their fog, or None if they have no fog (W7)."""
        return None if self.actor.is_gm or self.actor.user is None else self.table.sights.get(self.actor.user)

    def sees_point(self, point: Point) -> bool:
        """Tells whether the point is outside their fog."""
        return self.sight is None or self.sight.contains(point)

    def sees(self, token: Token) -> bool:
        if not token.hidden_from or self.actor.is_gm:
            return True
        if isinstance(self.actor, ChatUser):
            return ChatVisibility(self.table).sees(token)
        if self.actor.owns(token):
            return True
        # The only guests at a table are players without the shim, who see whatever the host shows.
        if isinstance(self.actor, Guest):
            return True
        return token.hidden_from != "all" and self.actor.user not in token.hidden_from


@dataclass(frozen=True)
class ChatVisibility(Visibility):
    """What chat may name. Everybody reads chat, so a token that is hidden from any player is hidden here (V3)."""

    def sees(self, token: Token) -> bool:
        # "all" includes readers who have never entered the room.
        if token.hidden_from == "all":
            return False
        return all(user == token.owner or self._is_gm(user) for user in token.hidden_from)

    def _is_gm(self, user: UserId) -> bool:
        return user in self.table.users and self.table.users[user].role == "gm"


def visibility_of(table: Table, user: UserId) -> Visibility:
    """Returns what one of the table's users sees. A guest has only the shared table and chat."""
    if guests.is_guest(user):
        return ChatVisibility(table)
    return ActorVisibility(table, Actor(table.users[user].role, user))

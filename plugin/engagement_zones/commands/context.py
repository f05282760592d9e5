"""What a command's handler works with: the fight, the sender, and the tokens and zones that the sender can see."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..protocol.types import HostFeature
from ..rules.actors import Actor
from ..rules.errors import ErrorCode, Refusal
from ..rules.model import Token, TokenId, Zone, ZoneId
from ..rules.table import Table
from ..rules.undo import Fight
from ..rules.visibility import ActorVisibility


@dataclass(frozen=True)
class Context:
    """A handler turns ids into tokens and zones only through this, so a hidden one looks as if it did not exist."""

    fight: Fight
    actor: Actor
    now: float = 0
    host_features: frozenset[HostFeature] = frozenset()

    @cached_property
    def table(self) -> Table:
        return self.fight.table

    @cached_property
    def visibility(self) -> ActorVisibility:
        return ActorVisibility(self.table, self.actor)

    def token(self, token_id: TokenId) -> Token:
        """Returns the token, or refuses if it does not exist or is hidden from the sender."""
        token = self.visibility.find(token_id)
        if token is None:
            raise Refusal(ErrorCode.UNKNOWN_TOKEN)
        return token

    def optional_token(self, token_id: TokenId | None) -> Token | None:
        """Does the same as `token` for a key that may be null."""
        return None if token_id is None else self.token(token_id)

    def tokens(self, token_ids: Iterable[TokenId]) -> list[Token]:
        """Does the same as `token` for a list."""
        return [self.token(token_id) for token_id in token_ids]

    def zone(self, zone_id: ZoneId) -> Zone:
        """Returns the zone, or refuses if it does not exist or is hidden from the sender."""
        zone = self.table.zones.get(zone_id)
        if zone is None or not self.visibility.sees_zone(zone):
            raise Refusal(ErrorCode.UNKNOWN_ZONE, zone=zone_id)
        return zone

    def optional_zone(self, zone_id: ZoneId | None) -> Zone | None:
        """Does the same as `zone` for a key that may be null."""
        return None if zone_id is None else self.zone(zone_id)

"""What the rules say about each token and zone, before it is filtered and worded for a user.

An entry of a view is built from one of these records, the settings and the user's audience, and from nothing else.
So while a record stays equal, its entry can be reused, and a drop rebuilds only the few entries that it changes.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..rules import restraint
from ..rules.errors import Refusal
from ..rules.geometry import Point
from ..rules.model import Token, TokenId, Zone, ZoneId
from ..rules.phrases import Phrase
from ..rules.setting_tables import Size
from ..rules.settings import Settings
from ..rules.table import Table


# These are named tuples because one is built and compared for every token at every change.
class TokenFacts(NamedTuple):
    token: Token
    point: Point
    heads: int
    has_turn: bool
    carriers: Sequence[Token]
    is_hidden_namesake: bool
    move_refusal: Phrase | None


class ZoneFacts(NamedTuple):
    zone: Zone
    size: Size
    members: Sequence[Token]
    bystanders: Sequence[Token]
    occupancy: int
    capacity: int
    is_over: bool


class TableFacts(NamedTuple):
    settings: Settings
    tokens: Mapping[TokenId, TokenFacts]
    zones: Mapping[ZoneId, ZoneFacts]


def table_facts(table: Table) -> TableFacts:
    """Returns the facts about every token and zone."""
    return TableFacts(
        table.settings,
        {token.id: token_facts(table, token) for token in table.tokens.values()},
        {zone.id: _zone_facts(table, zone) for zone in table.zones.values()},
    )


def token_facts(table: Table, token: Token) -> TokenFacts:
    """Returns the facts about one token."""
    return TokenFacts(
        token=token,
        point=table.point(token),
        heads=table.heads(token),
        has_turn=table.turns.token == token.id,
        carriers=table.with_carriers(token)[1:],
        is_hidden_namesake=table.is_hidden_namesake(token),
        move_refusal=_move_refusal(table, token),
    )


def _zone_facts(table: Table, zone: Zone) -> ZoneFacts:
    return ZoneFacts(
        zone=zone,
        size=table.sizes[zone.id],
        members=table.members[zone.id],
        bystanders=table.bystanders[zone.id],
        occupancy=table.occupancy[zone.id],
        capacity=table.capacity(zone),
        is_over=table.is_over(zone),
    )


def _move_refusal(table: Table, token: Token) -> Phrase | None:
    """Returns why a drag in a strict room would be refused, or None."""
    # Nothing else can keep a token from setting out, and most tokens have none of these.
    if table.settings.strict_move and (token.zone or token.states or token.link):
        try:
            restraint.mover_for(table, token)
        except Refusal as refusal:
            return refusal.phrase
    return None

"""What the rules say about each token and zone, before it is filtered and worded for a user.

An entry of a view is built from one summary, the settings, the sides and the user's audience, and from nothing else.
So while a summary stays equal, its entry can be reused, and a drop rebuilds only the few entries that it changes.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..rules import allowances, restraint, turn_order
from ..rules.errors import Refusal
from ..rules.geometry import Point
from ..rules.model import Token, TokenId, Zone, ZoneId
from ..rules.phrases import Phrase
from ..rules.regions import Ring
from ..rules.setting_tables import Size
from ..rules.settings import Settings
from ..rules.table import Table
from .sides import side_numbers


# These are named tuples because one is built and compared for every token at every change.
class TokenSummary(NamedTuple):
    """All that a token's entry depends on. `move_refusal` says why a drag in a strict room would be refused."""

    token: Token
    point: Point
    heads: int
    has_turn: bool
    has_acted: bool
    walked_m: float
    moved_as: str | None
    riders: Sequence[Token]
    carriers: Sequence[Token]
    is_hidden_namesake: bool
    move_refusal: Phrase | None


class ZoneSummary(NamedTuple):
    """All that a zone's entry depends on."""

    zone: Zone
    size: Size
    members: Sequence[Token]
    bystanders: Sequence[Token]
    occupancy: int
    capacity: int
    is_over_capacity: bool
    outline: Ring | None


class TableSummary(NamedTuple):
    """The settings, and the summaries of all tokens and zones."""

    settings: Settings
    side_numbers: Mapping[str, int]
    tokens: Mapping[TokenId, TokenSummary]
    zones: Mapping[ZoneId, ZoneSummary]


def table_summary(table: Table) -> TableSummary:
    """Returns the summaries of every token and zone."""
    return TableSummary(
        table.settings,
        side_numbers(table),
        {token.id: token_summary(table, token) for token in table.tokens.values()},
        {zone.id: _zone_summary(table, zone) for zone in table.zones.values()},
    )


def token_summary(table: Table, token: Token) -> TokenSummary:
    """Returns the summary of one token."""
    return TokenSummary(
        token=token,
        point=table.point(token),
        heads=table.heads(token),
        has_turn=turn_order.has_turn(table, token),
        has_acted=turn_order.has_acted(table, token),
        walked_m=allowances.walked_m(table, token),
        moved_as=allowances.moved_as(table, token),
        riders=table.riders(token) if token.id in table.carried else (),
        carriers=table.with_carriers(token)[1:],
        is_hidden_namesake=table.is_hidden_namesake(token),
        move_refusal=_move_refusal(table, token),
    )


def _zone_summary(table: Table, zone: Zone) -> ZoneSummary:
    return ZoneSummary(
        zone=zone,
        size=table.sizes[zone.id],
        members=table.members[zone.id],
        bystanders=table.bystanders[zone.id],
        occupancy=table.occupancy[zone.id],
        capacity=table.capacity(zone),
        is_over_capacity=table.is_over_capacity(zone),
        outline=table.covered[zone.id].outline(),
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

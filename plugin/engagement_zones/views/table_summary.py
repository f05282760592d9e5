"""What the rules say about each token and zone, before it is filtered and worded for a user.

An entry of a view is built from one summary, the settings, the sides and the user's audience, and from nothing else.
So while a summary stays equal, its entry can be reused, and a drop rebuilds only the few entries that it changes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..rules import allowances, restraint, turn_order
from ..rules.errors import Refusal
from ..rules.geometry import Point
from ..rules.model import Token, TokenId, Zone, ZoneId
from ..rules.pausing import pause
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
    group: int | None
    is_hidden_namesake: bool
    move_refusal: Phrase | None


class _Group(NamedTuple):
    digest: int  # changes with the links, and with how the linked tokens are named to a user
    may_be_stuck: bool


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

    table: Table
    settings: Settings
    side_numbers: Mapping[str, int]
    tokens: Mapping[TokenId, TokenSummary]
    zones: Mapping[ZoneId, ZoneSummary]


def table_summary(table: Table, earlier: TableSummary | None = None) -> TableSummary:
    """Returns the summaries of every token and zone. That of an `earlier` table makes the commonest change faster."""
    if earlier and (moved := _independent_changes(earlier.table, table)) is not None:
        tokens = {**earlier.tokens, **{token.id: token_summary(table, token) for token in moved}}
        return TableSummary(table, table.settings, side_numbers(table), tokens, earlier.zones)
    return TableSummary(
        table,
        table.settings,
        side_numbers(table),
        {token.id: token_summary(table, token) for token in table.tokens.values()},
        {zone.id: _zone_summary(table, zone) for zone in table.zones.values()},
    )


def _independent_changes(before: Table, after: Table) -> list[Token] | None:
    """Returns the tokens that differ, or None if the difference may affect a zone's summary or another token's."""
    if replace(before, tokens=after.tokens) != after or list(before.tokens) != list(after.tokens):
        return None
    changed = [token for token in after.tokens.values() if token is not before.tokens[token.id]]
    for new in changed:
        old = before.tokens[new.id]
        if old.name != new.name or old.zone or new.zone or old.link or new.link or new.id in after.carried:
            return None
    return changed if before.bystanders == after.bystanders else None


def token_summary(table: Table, token: Token) -> TokenSummary:
    """Returns the summary of one token."""
    is_linked = token.link or token.id in table.carried
    group = table.memo.get("groups", lambda: _groups(table))[token.id] if is_linked else None
    # Nothing else can keep a token from setting out, and most tokens have none of these.
    may_be_stuck = group.may_be_stuck if group else token.zone or token.states
    return TokenSummary(
        token=token,
        point=table.point(token),
        heads=table.heads(token),
        has_turn=turn_order.has_turn(table, token),
        has_acted=turn_order.has_acted(table, token),
        walked_m=allowances.walked_m(table, token),
        moved_as=allowances.moved_as(table, token),
        riders=[each for each in table.carried.get(token.id, ()) if each.rides] if is_linked else (),
        group=group.digest if group else None,
        is_hidden_namesake=table.is_hidden_namesake(token),
        move_refusal=_move_refusal(table, token) if table.settings.strict_move and may_be_stuck else None,
    )


def _groups(table: Table) -> dict[TokenId, _Group]:
    """Returns the group of each token that carries or is carried. It is built once, as a chain may be long."""
    groups: dict[TokenId, _Group] = {}
    for root in (table.tokens[each] for each in table.carried if not table.tokens[each].link):
        tokens = table.with_carried(root)
        links = frozenset((each.id, each.link, each.name, each.suffix, each.hidden_from, each.owner) for each in tokens)
        group = _Group(hash(links), any(each.zone or each.states or each.held_by for each in tokens))
        groups |= {each.id: group for each in tokens}
    return groups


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
    pause()
    try:
        restraint.mover_for(table, token)
    except Refusal as refusal:
        return refusal.phrase
    return None

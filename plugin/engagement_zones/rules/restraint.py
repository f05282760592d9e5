"""Whether a zone restrains a mover, or is shut to it (M2 to M6)."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from . import abilities, allowances
from .checks import require_able, require_not_held
from .errors import ErrorCode, Refusal
from .geometry import Point
from .model import Token, TokenId, Zone
from .setting_tables import MoveKind
from .table import Table


@dataclass(frozen=True, slots=True)
class Mover:
    """A token that is about to move, and how."""

    token: Token
    kind: MoveKind
    unstoppable: bool = False
    # The hidden tokens that may not interrupt it (A1).
    secret_tokens: frozenset[TokenId] = frozenset()
    # Whether a wall stops it where its picture is clear of that wall, and not where its centre meets it (W2).
    stops_clear: bool = False

    @property
    def ignores_zones(self) -> bool:
        return self.unstoppable or self.token.invisible


def new_mover(table: Table, token: Token, kind: MoveKind, unstoppable: bool = False) -> Mover:
    """Returns the token as a mover. Every move of one with `unstoppable_ability` is unstoppable."""
    return Mover(token, kind, unstoppable or abilities.find(token, table.settings.unstoppable_abilities) is not None)


def mover_for(
    table: Table, token: Token, kind: str | None = None, unstoppable: bool = False, corners: Sequence[Point] = ()
) -> Mover:
    """Returns who walks when `token` is told to move, or refuses if nobody can (M1, M2, M5, M13, G5)."""
    walker = table.mount_or_self(token)
    length_m = table.path(table.point(walker), *corners).length_m
    move_kind = allowances.default_kind(table, walker, length_m) if kind is None else table.settings.find_kind(kind)
    if move_kind is None:
        raise Refusal(ErrorCode.UNKNOWN_KIND, kind=kind)
    carriers = table.with_carriers(token)
    require_able(*carriers[: carriers.index(walker) + 1])
    require_not_held(table, walker)
    mover = new_mover(table, walker, move_kind, unstoppable)
    if walker.zone is not None:
        zone = table.zones[walker.zone]
        if not table.is_over_capacity(zone) and restrains(table, zone, mover):
            raise Refusal(ErrorCode.ENGAGED, "notice_given" if walker.notice else None, token=token)
    return mover


def restrains(table: Table, zone: Zone, mover: Mover) -> bool:
    """Tells whether the zone keeps the mover from passing through it or leaving it (M4)."""
    settings, token = table.settings, mover.token
    if not settings.strict_move or mover.ignores_zones or not table.takes_part(token):
        return False
    if zone in table.zones_of(token):
        if table.is_over_capacity(zone):
            return bool(settings.overflow_kind) and mover.kind != settings.find_kind(settings.overflow_kind)
        if token.notice and token.notice.ripe and zone.id in token.notice.zones:
            return False
    return not outnumbers(table, *head_counts(table, zone, token))


def head_counts(
    table: Table, zone: Zone, mover: Token, counts: Callable[[Token], bool] = lambda token: True
) -> tuple[int, int]:
    """Returns the heads for and against a mover in a zone. Only tokens for which `counts` is true are counted."""
    side, group = table.side(mover), {token.id: token for token in table.group(mover)}
    occupants = table.occupants(zone)
    allies = [token for token in occupants if token.id not in group]
    if mover.zone != zone.id:
        allies += group.values()
    own = table.strength(token for token in allies if table.side(token) == side and counts(token))
    return own, table.strength(token for token in occupants if table.side(token) != side and counts(token))


def heads_to_fall(table: Table, zone: Zone, member: Token, counts: Callable[[Token], bool]) -> int:
    """Returns how many heads its enemies must lose before a member may walk out, which is 0 if it may now (M4).

    With no ally beside it that is all of them, since the zone then ends.
    """
    has_given_notice = member.notice and member.notice.ripe and zone.id in member.notice.zones
    if has_given_notice or new_mover(table, member, table.settings.kinds[0]).ignores_zones:
        return 0
    own, others = head_counts(table, zone, member, counts)
    most_outnumbered = max(math.ceil(round(own / table.settings.ratio, 9)) - 1, 0)
    return max(others - most_outnumbered, 0)


def outnumbers(table: Table, own: int, others: int) -> bool:
    """Tells whether `own` is more than the ratio times `others`."""
    # Rounded, so that 1.1 × 10 is exactly 11.
    return own > round(table.settings.ratio * others, 9)


def added_heads(table: Table, zone: Zone, mover: Token) -> int:
    """Returns the heads that a mover would add to a zone."""
    brought = table.with_carried(mover, include_immobile=False)
    return table.heads(*(token for token in brought if table.takes_part(token) and zone not in table.zones_of(token)))


def is_shut(table: Table, zone: Zone, mover: Token) -> bool:
    """Tells whether the zone lacks room for the mover and what it carries (M6)."""
    if not table.settings.strict_move or not table.takes_part(mover) or zone in table.zones_of(mover):
        return False
    return table.occupancy[zone.id] + added_heads(table, zone, mover) > table.capacity(zone)

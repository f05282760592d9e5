"""Whether a zone holds a mover or is shut to it (M2 to M6), and notices (M8)."""

from collections.abc import Callable
from dataclasses import dataclass

from .checks import require_able, require_not_held
from .outcome import Outcome, event
from .pieces import Notice, Token, Zone
from .refusal import Refusal
from .setting_tables import Kind
from .table import Table


@dataclass(frozen=True, slots=True)
class Mover:
    token: Token
    kind: Kind
    unstoppable: bool = False

    @property
    def slips_past(self) -> bool:
        return self.unstoppable or self.token.invisible


def mover_for(table: Table, token: Token, kind: str | None = None, unstoppable: bool = False) -> Mover:
    """Who walks when `token` is told to, or the reason why nobody can (M1, M2, M5, G5)."""
    walker = table.mount_or_self(token)
    chosen = default_kind(table, walker) if kind is None else table.settings.kind(kind)
    if chosen is None:
        raise Refusal("unknown_kind", kind=kind)
    require_able(*table.chain(token)[: table.chain(token).index(walker) + 1])
    require_not_held(table, walker)
    mover = Mover(walker, chosen, unstoppable)
    if walker.zone is not None and not table.is_over(zone := table.zones[walker.zone]) and holds(table, zone, mover):
        raise Refusal("engaged", "noticed" if walker.notice else "plain", token=token)
    return mover


def default_kind(table: Table, token: Token) -> Kind:
    settings = table.settings
    overflows = settings.overflow_kind and any(map(table.is_over, table.zones_of(token)))
    return (settings.kind(settings.overflow_kind) if overflows else None) or settings.kinds[0]


def holds(table: Table, zone: Zone, mover: Mover) -> bool:
    """M4."""
    settings, token = table.settings, mover.token
    if not settings.strict_move or mover.slips_past or not table.takes_part(token):
        return False
    if zone in table.zones_of(token):
        if table.is_over(zone):
            return bool(settings.overflow_kind) and mover.kind != settings.kind(settings.overflow_kind)
        if token.notice and token.notice.ripe and zone.id in token.notice.zones:
            return False
    return not outnumbers(table, *balance(table, zone, token))


def balance(table: Table, zone: Zone, mover: Token, counts: Callable[[Token], bool] = bool) -> tuple[int, int]:
    """The heads for and against a mover in a zone."""
    side, group = table.side(mover), {token.id: token for token in table.group(mover)}
    occupants = table.occupants(zone)
    allies = [token for token in occupants if token.id not in group]
    allies += [] if mover.zone == zone.id else group.values()
    own = table.strength(token for token in allies if table.side(token) == side and counts(token))
    return own, table.strength(token for token in occupants if table.side(token) != side and counts(token))


def outnumbers(table: Table, own: int, others: int) -> bool:
    # Rounded, so that 1.1 × 10 is 11 and not a hair more or less.
    return own > round(table.settings.ratio * others, 9)


def newcomers(table: Table, zone: Zone, mover: Token) -> int:
    """The heads that a mover would add to a zone."""
    load = table.load(mover, immobile=False)
    return table.heads(*(token for token in load if table.takes_part(token) and zone not in table.zones_of(token)))


def is_shut(table: Table, zone: Zone, mover: Token) -> bool:
    """M6."""
    if not table.settings.strict_move or not table.takes_part(mover) or zone in table.zones_of(mover):
        return False
    return table.occupancy[zone.id] + newcomers(table, zone, mover) > table.capacity(zone)


def notice(table: Table, token: Token, on: bool) -> Outcome:
    token = table.mount_or_self(token)
    if not on:
        withdrawn = (event("notice_withdrawn", token=token),) if token.notice else ()
        return Outcome(table.edit(token, notice=None), withdrawn)
    zones = table.zones_of(token)
    if not zones:
        raise Refusal("not_inside", token=token)
    if any(map(table.is_over, zones)):
        raise Refusal("zone_over", token=token)
    numbers = frozenset(zone.id for zone in zones)
    if token.notice and token.notice.zones >= numbers:
        return Outcome(table)
    given = Notice(numbers, table.turns.round, ripe=table.turns.round == 0)
    return Outcome(table.edit(token, notice=given), (event("notice", token=token),))

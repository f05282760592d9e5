"""Grapples and riders (G1, G2, G4, G5). Settling keeps carried tokens with their carriers afterwards."""

from . import checks
from .errors import ErrorCode, Refusal
from .membership import add_to_zone
from .model import Link, Token
from .outcome import Outcome
from .phrases import phrase
from .table import Table


def grab(table: Table, token: Token, target: Token) -> Outcome:
    """Makes the target the token's captive. A rider that is grabbed comes off its mount (G1)."""
    checks.require_enemies(table, token, target)
    checks.require_able(*table.with_carriers(token))
    checks.require_not_held(table, token)
    if target.held_by:
        raise Refusal(ErrorCode.ALREADY_HELD, token=target, holder=table.tokens[target.held_by])
    _require_linkable(table, token, target, carrier=token, carried=target)
    return Outcome(_link(table, target, Link(token.id, "hold")), (phrase("chat-grab", token=token, target=target),))


def release(table: Table, token: Token) -> Outcome:
    """Frees a captive (G4)."""
    if not token.held_by:
        raise Refusal(ErrorCode.NOT_HELD, token=token)
    return Outcome(
        table.edit(token, link=None), (phrase("chat-release", token=token, holder=table.tokens[token.held_by]),)
    )


def ride(table: Table, token: Token, mount: Token | None) -> Outcome:
    """Puts the token on a mount, or with None takes it off (G5)."""
    if mount is None:
        return Outcome(table.edit(token, link=None) if token.rides else table)
    checks.require_in_play(token, mount)
    checks.require_side(table, mount)
    if table.are_enemies(token, mount):
        raise Refusal(ErrorCode.NOT_ALLY, token=token, target=mount)
    checks.require_able(token, *table.with_carriers(mount))
    checks.require_not_held(table, token)
    _require_linkable(table, token, mount, carrier=mount, carried=token)
    return Outcome(_link(table, token, Link(mount.id, "ride")))


def _require_linkable(table: Table, token: Token, target: Token, *, carrier: Token, carried: Token) -> None:
    if carried in table.with_carriers(carrier):
        raise Refusal(ErrorCode.ALREADY_HELD, "cycle", token=carried, target=carrier)
    if None not in (token.zone, target.zone) and token.zone != target.zone:
        raise Refusal(ErrorCode.ALREADY_ENGAGED, "both", token=token, target=target)
    checks.require_same_point(table, token, target)


def _link(table: Table, carried: Token, link: Link) -> Table:
    """Links two tokens. If the carried one is a member, its carrier joins too (G2). Settling does the reverse (Z1)."""
    carrier = table.tokens[link.carrier]
    table = table.edit(carried, link=link)
    return add_to_zone(table, table.zones[carried.zone], carrier) if carried.zone and not carrier.zone else table

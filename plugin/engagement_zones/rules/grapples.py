"""Grapples and riders (G1, G2, G4, G5). What carrying does afterwards is part of settling."""

from . import checks
from .membership import enter
from .outcome import Outcome, event
from .pieces import Link, Token
from .refusal import Refusal
from .table import Table


def grab(table: Table, token: Token, target: Token) -> Outcome:
    checks.require_enemies(table, token, target)
    checks.require_able(*table.chain(token))
    checks.require_not_held(table, token)
    if target.held_by:
        raise Refusal("already_held", token=target, holder=table.tokens[target.held_by])
    _require_linkable(table, token, target, carrier=token, carried=target)
    return Outcome(_link(table, target, Link(token.id, "hold")), (event("grab", token=token, target=target),))


def release(table: Table, token: Token) -> Outcome:
    if not token.held_by:
        raise Refusal("not_held", token=token)
    return Outcome(table.edit(token, link=None), (event("release", token=token, holder=table.tokens[token.held_by]),))


def ride(table: Table, token: Token, mount: Token | None) -> Outcome:
    if mount is None:
        return Outcome(table.edit(token, link=None) if token.rides else table)
    checks.require_in_play(token, mount)
    checks.require_side(table, mount)
    if table.are_enemies(token, mount):
        raise Refusal("not_ally", token=token, target=mount)
    checks.require_able(token, *table.chain(mount))
    checks.require_not_held(table, token)
    _require_linkable(table, token, mount, carrier=mount, carried=token)
    return Outcome(_link(table, token, Link(mount.id, "ride")))


def _require_linkable(table: Table, token: Token, target: Token, *, carrier: Token, carried: Token) -> None:
    if carried in table.chain(carrier):
        raise Refusal("already_held", "circle", token=carried, target=carrier)
    if None not in (token.zone, target.zone) and token.zone != target.zone:
        raise Refusal("already_engaged", "both", token=token, target=target)
    checks.require_same_point(table, token, target)


def _link(table: Table, carried: Token, link: Link) -> Table:
    """G2. Under a member, Z1 brings the carried token in; a carried member brings its carrier in."""
    carrier = table.tokens[link.carrier]
    table = table.edit(carried, link=link)
    return enter(table, table.zones[carried.zone], carrier) if carried.zone and not carrier.zone else table

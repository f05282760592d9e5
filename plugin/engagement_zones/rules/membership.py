"""The small changes that most rules are made of: opening a zone, joining, leaving and moving a picture."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from .geometry import Point
from .model import Token, TokenId, Zone, ZoneId
from .table import Table


def open_zone(table: Table, centre: Point, *, forming: bool = False) -> tuple[Table, Zone]:
    """Adds an empty zone with the next number."""
    zone = Zone(ZoneId(table.zones_made + 1), centre, forming=forming)
    return replace(table, zones={**table.zones, zone.id: zone}, zones_made=zone.id), zone


def add_to_zone(table: Table, zone: Zone, *tokens: Token) -> Table:
    """Makes the root of each token's group a member. Settling then adds the tokens that they carry (D2, Z1)."""
    roots = [table.group_root(table.tokens[token.id]) for token in tokens]
    newcomers = [root for root in roots if root.zone != zone.id and not root.immobile]
    return table.edit_all(newcomers, zone=zone.id, notice=None).edit_zone(zone, needs_layout=True)


def remove_from_zones(table: Table, tokens: Iterable[Token]) -> Table:
    """Ends the tokens' memberships and notices."""
    return table.edit_all(tokens, zone=None, notice=None)


def move_picture(table: Table, token: Token, at: Point) -> Table:
    """Moves a token's picture, along with those of the tokens that it carries (G3)."""
    return move_pictures(table, {token.id: at})


def move_pictures(table: Table, spots: Mapping[TokenId, Point]) -> Table:
    """Does `move_picture` for many tokens at once."""
    moving = ((table.with_carried(table.tokens[token], include_immobile=False), at) for token, at in spots.items())
    return table.with_tokens({each.id: replace(each, at=at) for tokens, at in moving for each in tokens})

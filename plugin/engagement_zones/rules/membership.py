"""The few steps that every rule uses to put tokens somewhere. Settling does the rest."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from .geometry import Point
from .pieces import Token, Zone
from .table import Table


def open_zone(table: Table, centre: Point, *, forming: bool = False) -> tuple[Table, Zone]:
    zone = Zone(table.zones_made + 1, centre, forming=forming)
    return replace(table, zones={**table.zones, zone.id: zone}, zones_made=zone.id), zone


def enter(table: Table, zone: Zone, *tokens: Token) -> Table:
    """The heads of the tokens' groups enter, and Z1 brings in what they carry (D2)."""
    heads = [table.chain(table.tokens[token.id])[-1] for token in tokens]
    newcomers = [head for head in heads if head.zone != zone.id and not head.immobile]
    return table.edit_all(newcomers, zone=zone.id, notice=None).edit_zone(zone, untidy=True)


def drop_out(table: Table, tokens: Iterable[Token]) -> Table:
    return table.edit_all(tokens, zone=None, notice=None)


def put(table: Table, token: Token, at: Point) -> Table:
    """Moves a picture, and those that go wherever it goes (G3)."""
    return put_all(table, {token.id: at})


def put_all(table: Table, spots: Mapping[str, Point]) -> Table:
    loads = ((table.load(table.tokens[token], immobile=False), at) for token, at in spots.items())
    return table.with_tokens({each.id: replace(each, at=at) for load, at in loads for each in load})

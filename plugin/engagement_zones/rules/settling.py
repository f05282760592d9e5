"""What holds after every change: links (G3, D6), zones (Z1 to Z5), pictures (Z7) and notices (M8).

Each step mends one kind of fault and returns the same table if it finds none. After a mend the steps start again
from the top, so their order is their priority.
"""

from dataclasses import replace
from itertools import combinations

from . import layout
from .geometry import at_most
from .membership import drop_out, put_all
from .pieces import Token, Zone
from .table import Table

LEAVING_DISTANCE_M = 1


def settle(before: Table, table: Table) -> Table:
    if _could_be_unsettled(before, table):
        table = _mend(table)
        # Moving a picture can stretch a link, hence the second pass.
        if (tidied := _bring_in_strays(before, _lay_out(table))) is not table:
            table = _lay_out(_mend(tidied))
    return _ripen_notices(_end_notices(table))


def _could_be_unsettled(before: Table, table: Table) -> bool:
    """`before` was settled, and tokens that are loose and carry nobody have no part in Z1 to Z7."""
    if table.zones is not before.zones or table.settings is not before.settings:
        return True
    versions = (each.tokens.get(key) for key in table.changed_since(before) for each in (before, table))
    return any(token and (not token.is_loose or token.id in before.carried) for token in versions)


def is_far_outside(table: Table, member: Token) -> bool:
    return member.zone is not None and at_most(LEAVING_DISTANCE_M, table.areas[member.zone].outside_m(member.at))


def _mend(table: Table) -> Table:
    steps = (_end_links, _follow_carriers, _dissolve, _gather_carried, _leave_immobile_behind, _merge)
    while True:
        mended = next((result for step in steps if (result := step(table)) is not table), None)
        if mended is None:
            return table
        table = mended


def _end_links(table: Table) -> Table:
    def has_ended(token: Token, carrier: Token | None) -> bool:
        if carrier is None or token.out_of_play or not table.takes_part(carrier):
            return True
        return bool(token.rides) and (carrier.down or table.are_enemies(token, carrier))

    links = ((token, table.tokens.get(carrier)) for carrier, load in table.carried.items() for token in load)
    return table.edit_all((token for token, carrier in links if has_ended(token, carrier)), link=None)


def _follow_carriers(table: Table) -> Table:
    """Z1. Carriers come first, or a captive would drop out while its holder has yet to follow a mount in."""
    heads = [token for token in table.tokens.values() if not token.link]
    involved = [head for head in heads if head.zone is not None or head.id in table.carried]
    for token in [each for head in involved for each in table.load(head)]:
        if (zone := _rightful_zone(table, token)) != token.zone:
            table = table.edit(token, zone=zone, notice=None)
            if zone is not None:
                table = table.edit_zone(table.zones[zone], untidy=True)
    return table


def _rightful_zone(table: Table, token: Token) -> int | None:
    zone = token.zone
    if token.link:
        carriers = table.tokens[token.link.carrier].zone
        zone = None if token.immobile and zone != carriers else carriers
    return zone if zone in table.zones and not token.down and table.takes_part(token) else None


def _dissolve(table: Table) -> Table:
    """Z3. The members drop out by Z1."""
    kept = {number: zone for number, zone in table.zones.items() if len({*map(table.side, table.members[number])}) > 1}
    return table if len(kept) == len(table.zones) else replace(table, zones=kept)


def _gather_carried(table: Table) -> Table:
    """G3."""
    for carrier_id, load in table.carried.items():
        carrier = table.tokens[carrier_id]
        lagging = [token for token in load if not token.immobile and not table.is_same_point(token.at, carrier.at)]
        if lagging:
            return put_all(table, {token.id: carrier.at for token in lagging})
    links = ((token, table.tokens[carrier]) for carrier, load in table.carried.items() for token in load)
    stretched = (link[0] for link in links if link[0].immobile and not table.is_same_point(*map(table.point, link)))
    return table.edit_all(stretched, link=None)


def _leave_immobile_behind(table: Table) -> Table:
    """Z5."""
    members = (token for members in table.members.values() for token in members)
    return drop_out(table, [token for token in members if token.immobile and is_far_outside(table, token)])


def _merge(table: Table) -> Table:
    """Z4."""
    for (low, a), (high, b) in combinations(table.areas.items(), 2):
        near = abs(a.centre[0] - b.centre[0]) * a.metres_per_cell < max(a.half_m, b.half_m) + 1
        if near and (a.contains(b.centre) or b.contains(a.centre)):
            return _merged(table, table.zones[low], table.zones[high])
    return table


def _merged(table: Table, low: Zone, high: Zone) -> Table:
    centre = (low.centre[0] + high.centre[0]) / 2, (low.centre[1] + high.centre[1]) / 2
    capacity = min((zone.capacity for zone in (low, high) if zone.capacity), default=None)
    merged = Zone(low.id, centre, low.square or high.square, capacity, low.forming and high.forming, untidy=True)
    moved = [zone for zone in (low, high) if not at_most(table.distance_m(zone.centre, centre), 0)]
    left_behind = [token for zone in moved for token in table.members[zone.id] if token.immobile]
    table = drop_out(table.edit_all(table.members[high.id], zone=low.id), left_behind)
    for token in table.tokens.values():
        if token.notice and high.id in token.notice.zones:
            table = table.edit(token, notice=replace(token.notice, zones=token.notice.zones - {high.id} | {low.id}))
    if (wait := table.wait) and (stop := wait.route.stop) and stop.zone == high.id:
        table = replace(table, wait=replace(wait, route=replace(wait.route, stop=replace(stop, zone=low.id))))
    zones = {**table.zones, low.id: merged}
    del zones[high.id]
    return replace(table, zones=zones)


def _lay_out(table: Table) -> Table:
    for zone in table.zones.values():
        if zone.untidy:
            table = layout.lay_out(table, zone).edit_zone(zone, untidy=False)
    return table


def _bring_in_strays(before: Table, table: Table) -> Table:
    for number, area in table.areas.items():
        shrank = number in before.areas and area.half_cells < before.areas[number].half_cells
        outside = (token for token in table.members[number] if not token.immobile and not area.contains(token.at))
        # A picture that an undo has just put back near the rim was not left there by the shrinking.
        strays = [
            token
            for token in outside
            if is_far_outside(table, token) or (shrank and token.at == before.tokens.get(token.id, token).at)
        ]
        if strays:
            table = layout.bring_in(table, table.zones[number], strays)
    return table


def _end_notices(table: Table) -> Table:
    spent = [
        token
        for token in table.tokens.values()
        if token.notice and not any(zone.id in token.notice.zones for zone in table.zones_of(token))
    ]
    return table.edit_all(spent, notice=None)


def _ripen_notices(table: Table) -> Table:
    """Here and not in `turn`, because an undo can bring back a notice from an earlier round."""
    now = table.turns.round
    for token in table.tokens.values():
        if token.notice and not token.notice.ripe and (now == 0 or now > token.notice.round):
            table = table.edit(token, notice=replace(token.notice, ripe=True))
    return table

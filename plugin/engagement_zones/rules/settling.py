"""Settling runs after every change.

It makes links (G3, D6), zones (Z1 to Z5), pictures (Z7), phases (R5) and notices (M8) consistent with one another.
"""

from dataclasses import replace
from itertools import combinations

from . import layout, rounds
from .geometry import at_most
from .membership import move_pictures, remove_from_zones
from .model import Token, Zone, ZoneId
from .table import Table

LEAVING_DISTANCE_M = 1


def settle(before: Table, table: Table) -> Table:
    """Returns `table` with every rule of this module applied. `before` is the settled table that it was made from."""
    if _may_affect_zones_or_links(before, table):
        table = _settle_zones_and_links(before, table)
    return _ripen_notices(_end_notices(rounds.advance_phase(table)))


def _may_affect_zones_or_links(before: Table, table: Table) -> bool:
    """Is false for the commonest change: that of tokens which are in no zone, are not carried, and carry nobody."""
    if (table.zones, table.settings, table.walls) != (before.zones, before.settings, before.walls):
        return True
    if table.tokens.keys() != before.tokens.keys():
        return True
    for token_id, new in table.tokens.items():
        old = before.tokens[token_id]
        is_involved = old.zone or old.link or new.zone or new.link or token_id in table.carried
        if is_involved and new != old:
            return True
    return False


def _settle_zones_and_links(before: Table, table: Table) -> Table:
    table = _apply_corrections(table)
    arranged = _bring_in_members(before, _lay_out(table))
    if arranged == table:
        return table
    # Moving a picture can take it too far from its carrier, so the corrections run once more.
    return _lay_out(_apply_corrections(arranged))


def is_far_outside(table: Table, member: Token) -> bool:
    """Tells whether a member's picture is far enough outside its zone to have left it, or behind a wall (Z8, W4)."""
    if member.zone is None:
        return False
    covered = table.covered[member.zone]
    return at_most(LEAVING_DISTANCE_M, covered.area.outside_m(member.at)) or covered.is_behind_barrier(member.at)


def _apply_corrections(table: Table) -> Table:
    """Applies corrections until none is needed. After each change the list starts again, so its order is priority."""
    corrections = (_end_links, _follow_carriers, _dissolve, _move_carried_to_carriers, _leave_immobile_behind, _merge)
    while True:
        for correction in corrections:
            corrected = correction(table)
            if corrected != table:
                table = corrected
                break
        else:
            return table


def _end_links(table: Table) -> Table:
    """Ends holds and rides whose two ends can no longer be linked (D6, G4)."""

    def has_ended(token: Token, carrier: Token | None) -> bool:
        if carrier is None or token.out_of_play or not table.takes_part(carrier):
            return True
        return bool(token.rides) and (carrier.down or table.are_enemies(token, carrier))

    links = ((token, table.tokens.get(carrier)) for carrier, carried in table.carried.items() for token in carried)
    return table.edit_all((token for token, carrier in links if has_ended(token, carrier)), link=None)


def _follow_carriers(table: Table) -> Table:
    """Puts each carried token into its carrier's zone, and removes tokens that cannot be members (Z1).

    Carriers come first. Otherwise a captive would leave its zone before its holder has followed a mount into it.
    """
    roots = [token for token in table.tokens.values() if not token.link]
    involved = [root for root in roots if root.zone is not None or root.id in table.carried]
    for token in [each for root in involved for each in table.with_carried(root)]:
        if (zone := _correct_zone(table, token)) != token.zone:
            table = table.edit(token, zone=zone, notice=None)
            if zone is not None:
                table = table.edit_zone(table.zones[zone], needs_layout=True)
    return table


def _correct_zone(table: Table, token: Token) -> ZoneId | None:
    zone = token.zone
    if token.link:
        carriers_zone = table.tokens[token.link.carrier].zone
        zone = None if token.immobile and zone != carriers_zone else carriers_zone
    return zone if zone in table.zones and not token.down and table.takes_part(token) else None


def _dissolve(table: Table) -> Table:
    """Ends the zones that have only one side (Z3). `_follow_carriers` then removes their members."""
    kept = {number: zone for number, zone in table.zones.items() if len({*map(table.side, table.members[number])}) > 1}
    return table if len(kept) == len(table.zones) else replace(table, zones=kept)


def _move_carried_to_carriers(table: Table) -> Table:
    """Moves carried pictures to their carriers. An immobile token stays, and its link ends (G3)."""
    for carrier_id, carried in table.carried.items():
        carrier = table.tokens[carrier_id]
        lagging = [token for token in carried if not token.immobile and not table.is_same_point(token.at, carrier.at)]
        if lagging:
            return move_pictures(table, {token.id: carrier.at for token in lagging})
    links = ((token, table.tokens[carrier]) for carrier, carried in table.carried.items() for token in carried)
    left_behind = (
        token
        for token, carrier in links
        if token.immobile and not table.is_same_point(table.point(token), table.point(carrier))
    )
    return table.edit_all(left_behind, link=None)


def _leave_immobile_behind(table: Table) -> Table:
    """Removes immobile members that their zone no longer covers (Z5)."""
    members = (token for members in table.members.values() for token in members)
    return remove_from_zones(table, [token for token in members if token.immobile and is_far_outside(table, token)])


def _merge(table: Table) -> Table:
    """Merges the first two zones of which one contains the other's centre (Z4)."""
    covered = table.covered
    for (low_id, low), (high_id, high) in combinations(table.areas.items(), 2):
        # A quick test on x alone rules out most pairs. The extra metre is more than any rounding error.
        is_near = abs(low.centre[0] - high.centre[0]) * low.metres_per_cell < max(low.half_m, high.half_m) + 1
        if is_near and (covered[low_id].contains(high.centre) or covered[high_id].contains(low.centre)):
            return _merge_pair(table, table.zones[low_id], table.zones[high_id])
    return table


def _merge_pair(table: Table, low: Zone, high: Zone) -> Table:
    """Replaces two zones with one that has the lower number."""
    centre = (low.centre[0] + high.centre[0]) / 2, (low.centre[1] + high.centre[1]) / 2
    capacity = min((zone.capacity for zone in (low, high) if zone.capacity), default=None)
    merged = Zone(low.id, centre, low.square or high.square, capacity, low.forming and high.forming, needs_layout=True)
    moved = [zone for zone in (low, high) if not at_most(table.distance_m(zone.centre, centre), 0)]
    left_behind = [token for zone in moved for token in table.members[zone.id] if token.immobile]
    table = remove_from_zones(table.edit_all(table.members[high.id], zone=low.id), left_behind)
    for token in table.tokens.values():
        if token.notice and high.id in token.notice.zones:
            table = table.edit(token, notice=replace(token.notice, zones=token.notice.zones - {high.id} | {low.id}))
    wait = table.wait
    if wait and wait.route.stop and wait.route.stop.zone == high.id:
        route = replace(wait.route, stop=replace(wait.route.stop, zone=low.id))
        table = replace(table, wait=replace(wait, route=route))
    zones = {**table.zones, low.id: merged}
    del zones[high.id]
    return replace(table, zones=zones)


def _lay_out(table: Table) -> Table:
    for zone in table.zones.values():
        if zone.needs_layout:
            table = layout.lay_out(table, zone).edit_zone(zone, needs_layout=False)
    return table


def _bring_in_members(before: Table, table: Table) -> Table:
    """Moves pictures back into a zone that has shrunk or moved away from them (Z7)."""
    for number, area in table.areas.items():
        shrank = number in before.areas and area.half_cells < before.areas[number].half_cells
        covered = table.covered[number]
        outside = (token for token in table.members[number] if not token.immobile and not covered.contains(token.at))
        # A picture that an undo has just put back near the rim was not left there by the shrinking.
        to_move = [
            token
            for token in outside
            if is_far_outside(table, token) or (shrank and token.at == before.tokens.get(token.id, token).at)
        ]
        if to_move:
            table = layout.bring_in(table, table.zones[number], to_move)
    return table


def _end_notices(table: Table) -> Table:
    """Ends the notices of tokens that are no longer in a zone that the notice names (M8)."""
    spent = [
        token
        for token in table.tokens.values()
        if token.notice and not any(zone.id in token.notice.zones for zone in table.zones_of(token))
    ]
    return table.edit_all(spent, notice=None)


def _ripen_notices(table: Table) -> Table:
    """Makes a notice ripe exactly while the round is later than its own, and for good once turns stop (M8, R6)."""
    now = table.turns.round
    for token in table.tokens.values():
        if token.notice:
            given_in = token.notice.round if now else 0
            notice = replace(token.notice, round=given_in, ripe=given_in == 0 or now > given_in)
            if notice != token.notice:
                table = table.edit(token, notice=notice)
    return table

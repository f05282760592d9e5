"""Checks rules Z1 to Z7 and G3 from a table's raw fields.

It calls none of the rules' own code, so that a bug there cannot also be in the check.
"""

import math
from itertools import combinations

_TOLERANCE_M = 2e-6


def assert_settled(table):
    """Checks what must be true of tokens and zones after every command."""
    model = _Model(table)
    for token in table.tokens.values():
        if token.zone is not None:
            assert model.takes_part(token) and "down" not in token.states, f"Z1: {token}"
            assert model.outside_m(token.zone, token.at) < 1, f"Z5, Z7: {token}"
        if token.link:
            _assert_carried(model, token, table.tokens[token.link.carrier])
    for number in table.zones:
        assert len({model.side(token) for token in model.members(number)}) > 1, f"Z3: {number}"
    for a, b in combinations(table.zones.values(), 2):
        assert min(model.outside_m(a.id, b.centre), model.outside_m(b.id, a.centre)) > 0, f"Z4: {a}, {b}"


def assert_view_matches_table(table, view):
    """Checks the size, bystanders and occupants of each zone in a GM's view."""
    model = _Model(table)
    assert [zone["id"] for zone in view["zones"]] == (sorted(table.zones) if view["enabled"] else [])
    free = [token for token in table.tokens.values() if token.zone is None and model.takes_part(token)]
    for zone in view["zones"]:
        inside = [token for token in free if model.outside_m(zone["id"], token.at) <= 1e-6]
        assert (zone["radius_m"], zone["side_m"]) == model.size(zone["id"]), "Z2"
        assert set(zone["bystanders"]) == {token.id for token in inside}
        assert zone["occupants"] == _heads(model.members(zone["id"]) + inside)
        assert zone["over"] == (zone["occupants"] > zone["capacity"]), "Z6"


def _assert_carried(model, token, carrier):
    assert model.takes_part(carrier) and not token.out_of_play, f"G3, D6: {token}"
    assert token.zone in (None, carrier.zone), f"Z1: {token}"
    if model.takes_part(token) and not token.states & {"down", "immobile"}:
        assert token.zone == carrier.zone, f"Z1: {token}"
    if token.link.kind == "ride":
        assert "down" not in carrier.states and model.side(token) in (None, model.side(carrier)), f"G3: {token}"
    ends = map(model.point, (token, carrier)) if "immobile" in token.states else (token.at, carrier.at)
    assert math.dist(*ends) * model.scale <= model.settings.same_point_m + _TOLERANCE_M, f"G3: {token}"


def _heads(tokens):
    return sum(dict(token.sheet.entries).get("人数", 1) for token in tokens)


class _Model:
    """A second, simpler implementation of sides and zone geometry."""

    def __init__(self, table):
        self.table, self.settings = table, table.settings
        length = self.settings.cell_distance
        self.scale = {"cell": 1, "m": length, "ft": length * 0.3048}[self.settings.cell_unit]

    def side(self, token):
        if self.settings.sides == "npc":
            return token.npc
        return "allies" if token.party and token.party in self.settings.alliances else token.party or None

    def takes_part(self, token):
        return self.side(token) is not None and not token.out_of_play

    def point(self, token):
        return token.at if token.zone is None else self.table.zones[token.zone].centre

    def members(self, number):
        return [token for token in self.table.tokens.values() if token.zone == number]

    def size(self, number):
        """Returns the zone's radius and its side as a square, in metres."""
        rows = [[*map(float, row.split(":"))] for row in self.settings.size_table.split(",")]
        _, radius, *side = next((row for row in rows if row[0] >= _heads(self.members(number))), rows[-1])
        return radius, side[0] if side else 2 * radius

    def outside_m(self, number, point):
        """Returns how far the point is outside the zone, or 0 if it is inside."""
        zone, (radius, side) = self.table.zones[number], self.size(number)
        dx, dy = (abs(a - b) * self.scale for a, b in zip(point, zone.centre, strict=True))
        if zone.square:
            return math.hypot(max(dx - side / 2, 0), max(dy - side / 2, 0))
        return max(math.hypot(dx, dy) - radius, 0)

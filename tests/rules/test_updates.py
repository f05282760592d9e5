"""Views are built from the last one, which must never show."""

from dataclasses import replace

from hypothesis import given, settings

from engagement_zones.rooms.record import Record, Seat
from engagement_zones.rooms.updates import Updates
from engagement_zones.views import table_view

from .random_fights import fights, play

SEATS = tuple(Seat(user, user, "ja", frozenset(), "worker", {}) for user in ("gm", "p1", "p2", "s1"))


@settings(max_examples=25)
@given(fights)
def test_the_updates_add_up_to_the_view_of_a_table_that_remembers_nothing(seeds):
    updates, record, screens = Updates(), None, {}
    for step in play(seeds):
        old = record or Record(step.before.fight, seats=SEATS)
        record = replace(old.after(step.performed), effects=())
        # A copy has none of the original's caches.
        fresh = replace(record, fight=replace(record.fight, table=replace(record.fight.table)))
        for seats, update in updates.between(old, record, 0, whole_for=None):
            for seat in seats:
                screen = screens.setdefault(seat.id, as_sent(old.viewer(seat, 0)))
                screen.update(update["view"])
                for key in "tokens", "zones":
                    screen[key] = {name: entry for name, entry in (screen[key] | update[key]).items() if entry}
                assert screen == as_sent(fresh.viewer(seat, 0)), (seat.id, step.do, step.keys)


def as_sent(viewer):
    view = table_view.shared_part(viewer) | table_view.own_part(viewer)
    return view | {"zones": {str(number): zone for number, zone in view["zones"].items()}}

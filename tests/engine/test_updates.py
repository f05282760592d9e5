"""Applying each update in order gives the same view as asking for the whole view."""

from hypothesis import given, settings

from engagement_zones.engine import seats
from engagement_zones.protocol.json_output import dump
from engagement_zones.storage.room_state import Address, Seat
from engagement_zones.views.table_view import build_view
from engagement_zones.views.viewer import Viewer
from tests.rules.random_fights import USERS, fights, play_with_updates

SEATS = tuple(Seat(user, user, "ja", frozenset(), "worker", Address(user)) for user in USERS)


@settings(max_examples=25)
@given(fights)
def test_the_updates_add_up_to_each_users_own_view(seeds):
    views = {}
    for step, old, new, sent in play_with_updates(seeds, SEATS):
        assert {seat.id for seat, _ in sent} == USERS.keys()
        for seat, update in sent:
            view = views.setdefault(seat.id, whole_view(old, seat))
            view.update(update["view"])
            for key in "tokens", "zones":
                view[key] = {name: entry for name, entry in (view[key] | update[key]).items() if entry}
            assert view == whole_view(new, seat), (seat.id, step.do, step.keys)


def whole_view(state, seat):
    """Returns the seat's view with its zones keyed by id, as they are in an update."""
    view = dump(build_view(Viewer(seats.context_for(state, seat, 0), seat.language)))
    return view | {"zones": {str(zone["id"]): zone for zone in view["zones"]}}

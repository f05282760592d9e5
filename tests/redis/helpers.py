"""Helpers for tests whose users are connected to different workers."""

import itertools
import re

from tests.support.client import eventually, get, without_countdown


def caught_up_view(user):
    """Waits until the user's updates produce the current view, and returns it.

    Updates from another worker arrive with a delay. One that is missing or out of order fails at once.
    """

    def caught_up():
        whole = user.do("view")
        return without_countdown(user.view_from_updates()) == without_countdown(whole) and whole

    return eventually(caught_up)


def times_moved(user, name):
    """Returns how many times the token's position changed in the user's updates."""
    positions = (update["tokens"][name]["at"] for update in user.updates if name in update["tokens"])
    return len(list(itertools.groupby(positions))) - 1


def is_disconnected(connection):
    """Tells whether the sidecar has closed this connection."""
    try:
        connection.call("hello", {"protocol": 1})
    except ConnectionError:
        return True
    return False


def metric(sidecar, name):
    """Returns the value of one Prometheus metric, or 0 if it is not reported yet."""
    found = re.search(rf"^engagement_zones_{re.escape(name)} (\S+)", get(sidecar.port, "/metrics")[1], re.MULTILINE)
    return float(found[1]) if found else 0

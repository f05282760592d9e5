"""What users on different workers do in several of these tests."""

import itertools
import re

from tests.support.client import eventually, get, timeless


def settled(user):
    """The user's view, once the updates from other workers add up to it. A gap or a late one fails at once."""

    def caught_up():
        whole = user.do("view")
        return timeless(user.drawn()) == timeless(whole) and whole

    return eventually(caught_up)


def times_moved(user, name):
    places = (update["tokens"][name]["at"] for update in user.updates if name in update["tokens"])
    return len(list(itertools.groupby(places))) - 1


def is_hung_up(line):
    try:
        line.call("hello", {"protocol": 1})
    except ConnectionError:
        return True
    return False


def metric(sidecar, name):
    found = re.search(rf"^engagement_zones_{re.escape(name)} (\S+)", get(sidecar.port, "/metrics")[1], re.MULTILINE)
    return float(found[1]) if found else 0

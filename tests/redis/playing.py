"""What users on different workers do in several of these tests."""

import itertools
import re

from tests.support.client import eventually, get, timeless, token


def settled(user):
    """The user's view, once the updates from other workers add up to it. A gap or a late one fails at once."""

    def caught_up():
        whole = user.do("view")
        return timeless(user.drawn()) == timeless(whole) and whole

    return eventually(caught_up)


def start_wait(gm_pages, player_pages, seconds):
    """A monster walks past the token of a player, who is asked."""
    tokens = [token("a", 5, 1), token("x", 0, 0, npc=True)]
    gm = gm_pages.gm(tokens, strict_move=True, interrupts=True, interrupt_seconds=seconds)
    player = player_pages.player(gm)
    player.do("token", token="a", owner=player.id)
    assert gm.do("move", token="x", path=[[10, 0]])["move"]["status"] == "waiting"
    return gm, player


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

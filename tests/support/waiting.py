"""A move that waits for an answer, for tests that speak to the socket."""

from tests.support.client import token


def start_wait(pages, seconds, player_pages=None):
    """A monster walks past the token of a player, who is asked. They may sit on another worker."""
    tokens = [token("a", 5, 1), token("x", 0, 0, npc=True)]
    gm = pages.gm(tokens, strict_move=True, interrupts=True, interrupt_seconds=seconds)
    player = (player_pages or pages).player(gm)
    player.do("token", token="a", owner=player.id)
    assert gm.do("move", token="x", path=[[10, 0]])["move"]["status"] == "waiting"
    return gm, player

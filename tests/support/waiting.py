"""Sets up a move that is waiting for an answer to an interrupt, for the socket tests."""

from tests.support.client import token


def start_wait(pages, seconds, player_pages=None):
    """Moves the NPC x past a player's token a, so that the player is asked. Returns the GM and the player.

    Pass `player_pages` to connect the player to a different worker.
    """
    tokens = [token("a", 5, 1), token("x", 0, 0, npc=True)]
    gm = pages.gm(tokens, strict_move=True, interrupts=True, interrupt_seconds=seconds)
    player = (player_pages or pages).player(gm)
    player.do("token", token="a", owner=player.id)
    assert gm.do("move", token="x", path=[[10, 0]])["move"]["status"] == "waiting"
    return gm, player

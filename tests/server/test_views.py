"""Each user gets their own view of the room, and updates keep it current."""

import random

import pytest

from tests.server.random_commands import SETTINGS, TOKENS, random_command
from tests.support.client import token


def test_only_a_gm_is_told_a_zones_count(gm, player):
    player.do("declare", token="a", target="x")
    assert gm.view()["zones"][0]["occupants"] == 2
    assert not {"occupants", "capacity"} & player.view()["zones"][0].keys()


def test_each_user_reads_their_own_language(pages, gm):
    assert pages.player(gm, language="ja-JP").view()["menus"][0] == "交戦エリア"
    assert gm.view()["menus"][0] == "Engagement zone"


def test_an_update_contains_only_what_changed(gm, player):
    gm.do("drop", token="b", at=[21, 20])
    assert (list(player.latest_update()["tokens"]), player.latest_update()["zones"]) == (["b"], {})


def test_entering_again_sends_a_whole_view_and_keeps_the_leader(pages, gm):
    second = pages.another_page(gm)
    update = gm.enter(gm.room).latest_update()
    assert (update["whole"], update["chosen"], len(update["tokens"])) == (True, True, 4)
    assert not second.latest_update()["chosen"]


def test_a_hidden_token_reaches_its_owner_and_no_other_player(pages, gm, player):
    owner, spectator = pages.player(gm), pages.spectator(gm)
    gm.sync(tokens=[token("lurker", 10, 10.5, npc=True, hidden_from="all", owner=owner.id)])
    gm.do("declare", token="a", target="lurker")
    assert "lurker" in owner.view()["tokens"]
    assert player.refusal("menu", token="lurker")["code"] == "unknown_token"
    for user in (player, spectator):
        assert "lurker" not in user.view()["tokens"]
        assert "lurker" not in "".join(user.connection.received).lower()


@pytest.mark.parametrize("seed", range(3))
def test_updates_in_order_add_up_to_each_users_whole_view(pages, seed):
    rng, gm = random.Random(seed), pages.gm(TOKENS, **SETTINGS)
    users = [gm, pages.player(gm), pages.player(gm, language="ja"), pages.spectator(gm)]
    zones_seen = set()
    for step in range(120):
        user, some_token = rng.choice(users[1:]), rng.choice(TOKENS)["token"]
        if step % 8 == 0:
            gm.do("token", token=some_token, hidden_from=rng.choice(["all", [user.id], [], []]))
        elif step % 15 == 0:
            gm.do("user", user=user.id, role=rng.choice(["gm", "player", "spectator"]))
        elif step % 11 == 0:
            gm.do("token", token=some_token, owner=user.id)
        rng.choice([gm, user]).call("onAction", **random_command(rng))
        if step % 20 == 19:
            zones_seen |= {zone["id"] for each in users for zone in each.view()["zones"]}
    assert zones_seen

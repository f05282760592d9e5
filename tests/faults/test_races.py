"""Commands that arrive at the same time, or are retried late, leave one consistent room."""

import random

import pytest

from tests.server.random_commands import SETTINGS, TOKENS, random_command
from tests.support.client import token
from tests.support.sidecar import Sidecar

SEEDS = range(5)


@pytest.fixture(scope="module")
def sidecar(tmp_path_factory):
    with Sidecar(tmp_path_factory.mktemp("data")) as running:
        yield running


def send_concurrently(seed, *sends):
    """Sends every `(user, command)` before reading any reply, in an order shuffled by `seed`.

    Returns the replies in the order of the arguments.
    """
    order = random.Random(seed).sample(range(len(sends)), len(sends))
    numbers = {n: sends[n][0].connection.send("onAction", sends[n][1]) for n in order}
    return [user.connection.wait_for_reply(numbers[n]) for n, (user, _) in enumerate(sends)]


def common_view(*users):
    """Checks that the users see the same tokens, zones and round, and returns the first user's view."""
    seen = [
        (
            {name: (each["at"], each["zone"], each["states"]) for name, each in view["tokens"].items()},
            [(zone["id"], zone["centre"], sorted(zone["members"])) for zone in view["zones"]],
            view["round"],
        )
        for view in (user.view() for user in users)
    ]
    assert seen == [seen[0]] * len(users)
    return users[0].view()


@pytest.mark.parametrize("seed", SEEDS)
def test_simultaneous_answers_make_one_zone(pages, seed):
    gm = pages.gm(
        [token("a", 5, 1), token("b", 5, -1), token("x", 0, 0, npc=True)], interrupts=True, interrupt_seconds=600
    )
    players = {name: pages.player(gm) for name in "ab"}
    for name, user in players.items():
        user.do("token", token=name, owner=user.id)
    gm.do("move", token="x", path=[[10, 0]])
    replies = send_concurrently(
        seed, *((user, {"do": "answer", "tokens": [name], "along_m": 5}) for name, user in players.items())
    )
    assert sorted("move" in reply["result"] for reply in replies) == [False, True]
    (zone,) = common_view(gm, *players.values())["zones"]
    assert sorted(zone["members"]) == ["a", "b", "x"]


@pytest.mark.parametrize("seed", SEEDS)
def test_of_two_moves_for_a_zones_last_place_one_is_blocked(pages, seed):
    gm = pages.gm(strict_move=True)
    gm.do("declare", token="a", target="x")
    gm.do("capacity", zone=1, capacity=3)
    players = {name: pages.player(gm) for name in "by"}
    replies = send_concurrently(
        seed, *((user, {"do": "move", "token": name, "path": [[10, 10]]}) for name, user in players.items())
    )
    assert [reply["result"]["move"]["status"] for reply in replies].count("blocked") == 1
    assert common_view(gm, *players.values())["zones"][0]["occupants"] == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_two_gms_who_press_next_together_advance_once(pages, seed):
    gm = pages.gm()
    other = pages.another_page(gm)
    gm.do("turn", round=1, token="a")
    replies = send_concurrently(seed, *((user, {"do": "next_turn", "round": 1, "after": "a"}) for user in (gm, other)))
    assert [reply["error"]["code"] for reply in replies if not reply["ok"]] == ["turn_passed"]
    assert not common_view(gm, other)["tokens"]["a"]["turn"]


def test_a_retry_that_comes_after_a_later_command_does_not_undo_it(pages):
    gm = pages.gm()
    first = {"token": "b", "at": [1, 1], "id": "first"}
    gm.do("drop", **first)
    gm.do("drop", token="b", at=[2, 2], id="second")
    pages.another_page(gm).do("drop", **first)
    assert gm.view()["tokens"]["b"]["at"] == [2, 2]


@pytest.mark.parametrize("seed", SEEDS)
def test_shuffled_commands_sent_from_two_tabs_at_once_leave_everybody_with_one_view(pages, seed):
    rng, gm = random.Random(seed), pages.gm(TOKENS, **SETTINGS)
    player = pages.player(gm)
    tabs = [(gm, pages.another_page(gm)), (player, pages.another_page(player))]
    commands = [(rng.choice(tabs), {**random_command(rng), "id": str(n)}) for n in range(60)]
    replies = send_concurrently(seed, *((tab, command) for pair, command in commands for tab in pair))
    both_succeeded = [
        pair for pair in zip(replies[::2], replies[1::2], strict=True) if all(each["ok"] for each in pair)
    ]
    assert both_succeeded
    assert all(first == second for first, second in both_succeeded)
    assert common_view(*tabs[0], *tabs[1])["tokens"]

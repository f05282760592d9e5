"""One room on two workers."""

import random

import pytest

from tests.faults.test_races import together
from tests.redis.playing import metric, settled, times_moved
from tests.server.fights import SETTINGS, TOKENS, random_command
from tests.server.remote import Channel
from tests.support.client import User, eventually, get, token
from tests.support.waiting import start_wait


def test_users_on_two_workers_play_a_fight_with_an_interrupt(here, there):
    gm, player = start_wait(here, 600, there)
    assert gm.key == player.key
    (offer,) = eventually(lambda: player.drawn()["wait"])["offers"]
    assert (offer["token"], settled(gm)["wait"]["offers"]) == ("a", [])
    assert player.do("answer", tokens=["a"], along_m=5)["move"]["status"] == "stopped"
    assert [sorted(zone["members"]) for user in (gm, player) for zone in settled(user)["zones"]] == [["a", "x"]] * 2
    assert {effect["type"] for effect in gm.carry_out()} == {"place", "chat"}
    player.do("leave", token="a")
    gm.do("undo")
    assert settled(player)["tokens"]["a"]["zone"] == 1


def test_a_hidden_token_never_reaches_a_player_on_another_worker(here, there):
    gm = here.gm()
    player, other_gm = there.player(gm), there.again(gm)
    gm.do("token", **token("lurker", 3, 3), hidden_from="all")
    gm.do("drop", token="lurker", at=[4.25, 4.75])
    assert settled(other_gm)["tokens"]["lurker"]["at"] == [4.25, 4.75]
    assert "lurker" not in settled(player)["tokens"]
    assert not [text for text in player.line.heard if "LURKER" in text or "4.25" in text]


def test_a_relayed_player_hears_of_a_command_on_another_worker(here, there):
    gm = here.gm()
    remote = User(Channel(gm)).enter(gm.room)
    there.player(gm).do("declare", token="a", target="x")
    assert len(settled(remote)["zones"]) == 1


def test_a_user_has_the_update_before_the_acknowledgement(here, there):
    player = there.player(here.gm())
    for x in range(30):
        player.do("drop", token="b", at=[x, 20])
        assert player.drawn()["tokens"]["b"]["at"] == [x, 20]


@pytest.mark.parametrize("turn", range(3))
def test_commands_sent_to_both_workers_at_once_apply_once_and_leave_no_gap(here, there, turn):
    chance, gm = random.Random(turn), here.gm(TOKENS, **SETTINGS)
    player = there.player(gm)
    tabs = [(gm, there.again(gm)), (player, here.again(player))]
    commands = [(chance.choice(tabs), {**random_command(chance), "id": str(n)}) for n in range(80)]
    replies = together(turn, *((tab, command) for pair, command in commands for tab in pair))
    done_twice = [pair for pair in zip(replies[::2], replies[1::2], strict=True) if all(each["ok"] for each in pair)]
    assert done_twice
    assert all(first == second for first, second in done_twice)
    for one, other in tabs:
        assert settled(one)["tokens"] == settled(other)["tokens"]


def test_a_deadline_that_both_workers_see_fires_once(here, there):
    gm, player = start_wait(here, 1, there)
    eventually(lambda: player.drawn()["tokens"]["x"]["at"] == [10, 0])
    assert settled(gm)["wait"] is None
    assert [effect["token"] for effect in gm.carry_out() if effect["type"] == "place"] == ["x"]
    assert times_moved(player, "x") == 1


def test_the_job_of_reporting_passes_to_another_worker(here, there):
    gm = here.gm()
    player = there.player(gm)
    assert not player.updates[-1]["chosen"]
    gm.close()
    assert eventually(lambda: player.updates[-1]["chosen"])


def test_a_one_time_link_works_on_any_worker(workers, here, there):
    player = there.player(here.gm(), name="Pat")
    player.do("reclaim")
    path = workers[1].says(r'"Pat".*(/gm/\S+)')[1]
    assert [get(each.port, path)[0] for each in workers] == [200, 404]
    assert settled(player)["role"] == "gm"


def test_metrics_count_messages_and_refusals_and_quote_no_user(workers, here):
    names = 'message_seconds_count{hook="onTokenDrop"}', 'refusals_total{code="unknown_token"}', "stored_rooms"
    drops, refusals, rooms = (metric(workers[0], name) for name in names)
    gm = here.gm()
    gm.ask("onTokenDrop", token="b", at=[1, 1])
    gm.call("onTokenDrop", token="nobody", at=[1, 1])
    gm.call("mischief")
    assert [metric(workers[0], name) for name in names[:2]] == [drops + 2, refusals + 1]
    eventually(lambda: metric(workers[0], "stored_rooms") > rooms and metric(workers[0], "workers") == 2)
    page = get(workers[0].port, "/metrics")[1]
    assert not [word for word in ("mischief", "nobody", gm.room) if word in page]


@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Real-IP", "Forwarded"])
def test_metrics_are_withheld_from_a_request_that_a_proxy_passed_on(workers, header):
    assert get(workers[0].port, "/metrics", {header: "127.0.0.1"})[0] == 404

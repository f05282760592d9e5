"""Workers and Redis go away."""

import signal
from contextlib import suppress

from tests.redis.playing import is_hung_up, metric, settled, times_moved
from tests.redis.servers import Redis, worker
from tests.support.client import Pages, eventually, get, token
from tests.support.sidecar import failed_start
from tests.support.waiting import start_wait


def is_healthy(sidecar):
    return get(sidecar.port, "/healthz")[0] == 200


def flood(user, count):
    """Sends commands without waiting. Each adds a token, so the room shows which were done."""
    messages = [{"do": "token", **token(f"t{n}", n, 30), "id": f"t{n}"} for n in range(count)]
    return [(message, user.line.send("onAction", message)) for message in messages]


def acknowledged(user, sent):
    names = set()
    for message, number in sent:
        with suppress(ConnectionError):
            if user.line.answer(number)["ok"]:
                names.add(message["token"])
    return names


def back(pages, user):
    """As a shim does: connects and enters until it has a seat that lasts."""

    def seated():
        with suppress(ConnectionError):
            page = pages.outsider(user.secret)
            return page.call("enter", room=user.room, secret=user.secret)["ok"] and page.enter(user.room)

    return eventually(seated)


def test_a_wait_ends_once_and_the_seats_lapse_after_its_worker_is_killed(store):
    with worker(store) as doomed, worker(store) as other, Pages(doomed) as here, Pages(other) as there:
        gm, player = start_wait(here, 3, there)
        doomed.kill()
        # Only listening: any command would end the wait and tidy the room by itself.
        eventually(lambda: player.drawn()["tokens"]["x"]["at"] == [10, 0])
        eventually(lambda: player.updates[-1]["chosen"])
        assert [effect["token"] for effect in player.carry_out() if effect["type"] == "place"] == ["x"]
        assert times_moved(player, "x") == 1
        assert settled(there.again(gm))["role"] == "gm"


def test_nothing_acknowledged_is_lost_when_redis_is_killed_and_comes_back(store):
    with worker(store) as first, worker(store) as second, Pages(first) as here, Pages(second) as there:
        gm = here.gm([])
        player, leaver = there.player(gm), there.player(gm, name="Leaver")
        sent = flood(gm, 200)
        eventually(lambda: len(player.updates) > 10)
        store.kill()
        done = acknowledged(gm, sent)
        assert done
        error = player.refusal("drop", token="t0", at=[1, 1])
        assert (error["code"], "cannot reach its store (Redis)" in error["message"]) == ("storage", True)
        for each in (first, second):
            each.says("Redis is unreachable")
            assert (get(each.port, "/healthz")[0], metric(each, "healthy")) == (503, 0)
        assert get(first.port, f"/gm/{gm.room}/code")[0] == 503
        leaver.close()

        store.start()
        eventually(lambda: is_healthy(first) and is_healthy(second))
        eventually(lambda: is_hung_up(gm.line) and is_hung_up(player.line))
        gm, player = back(here, gm), back(there, player)
        assert done <= settled(player)["tokens"].keys()
        eventually(lambda: gm.latest()["chosen"])
        eventually(lambda: store.ask("HGET", f"ez:room:{gm.room}", "room").count('"worker"') == 2)
        player.do("drop", token="t0", at=[2, 2])
        assert settled(gm)["tokens"]["t0"]["at"] == [2, 2]
        assert not [
            word for word in (gm.room, gm.secret, "Leaver", "T0") if word in "".join(first.output + second.output)
        ]


def test_sigterm_answers_what_it_began_and_the_rest_can_be_sent_to_another_worker(store):
    with worker(store) as retiring, worker(store) as other, Pages(retiring) as here, Pages(other) as there:
        gm = here.gm([])
        player = there.player(gm)
        sent = flood(gm, 200)
        eventually(lambda: len(player.updates) > 5)
        retiring.process.send_signal(signal.SIGTERM)
        done = acknowledged(gm, sent)
        assert retiring.process.wait(60) == 0
        # Its seat was given up, and not left to lapse.
        assert store.ask("HGET", f"ez:room:{gm.room}", "room").count('"worker"') == 1
        assert store.ask("ZCARD", "ez:workers") == 1
        assert settled(player)["tokens"].keys() == done
        gm = there.again(gm)
        assert all(gm.call("onAction", **message)["ok"] for message, _ in sent if message["token"] not in done)
        assert len(settled(player)["tokens"]) == len(sent)


def test_a_worker_that_has_lost_its_lease_or_its_subscription_has_its_pages_enter_again(store):
    with worker(store) as sidecar, Pages(sidecar) as pages:
        gm = pages.gm()
        for loss in (["DEL", "ez:workers"], ["CLIENT", "KILL", "TYPE", "pubsub"]):
            store.ask(*loss)
            eventually(lambda gm=gm: is_hung_up(gm.line))
            gm = back(pages, gm)
            assert len(settled(gm)["tokens"]) == 4


def test_a_full_or_forgetful_redis_is_explained(tmp_path):
    with Redis(tmp_path, "appendonly no") as store, worker(store) as sidecar, Pages(sidecar) as pages:
        assert "Set `appendonly yes`" in "".join(sidecar.output)
        gm = pages.gm()
        store.ask("CONFIG", "SET", "maxmemory", 1)
        assert "refused it (OutOfMemoryError)" in gm.refusal("declare", token="a", target="x")["message"]
        assert gm.view()["zones"] == []
        store.ask("CONFIG", "SET", "maxmemory", 0)
        gm.do("declare", token="a", target="x")


def test_a_redis_that_cannot_be_used_is_explained_without_its_password(tmp_path):
    with Redis(tmp_path, "requirepass right") as store:
        said = failed_start(tmp_path, "--redis", store.url.replace("//", "//:hunter2@"))
        assert (store.url in said, "hunter2" in said) == (True, False)
    assert "redis://127.0.0.1:6379/0" in failed_start(tmp_path, "--redis", "localhost")

import itertools
import json
import os
import random
import threading
import time

import pytest

from engagement_zones.engine.replay import Replay
from tests.faults.forked_sidecar import ForkedSidecar
from tests.server.fights import SETTINGS, TOKENS, random_command
from tests.support.client import Pages, eventually, timeless
from tests.support.waiting import start_wait

KILLS = 200


class Model:
    """The same fight in a process that is never killed, with each command played once."""

    def __init__(self):
        self._replay, self.chat = Replay(), []
        self.play({"do": "settings", "values": {"enabled": True, **SETTINGS}})
        for each in TOKENS:
            self.play({"do": "token", **each})

    def play(self, command):
        reply = json.loads(json.dumps(self._replay.play(json.dumps({**command, "language": "en"}))))
        self.chat += chat(reply.get("effects", []))
        return reply

    def view(self):
        return comparable(self.play({"do": "view"})["result"])


def chat(effects):
    return [effect["text"] for effect in effects if effect["type"] == "chat"]


def comparable(view):
    """Without what tells the time."""
    return timeless(view) | {"prompts": [prompt["panel"] for prompt in view["prompts"]]}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Needs fork and SIGKILL.")
def test_killed_at_random_moments_it_keeps_each_acknowledged_command_once(tmp_path):
    chance, model, ids = random.Random(0), Model(), itertools.count()
    waits_crossed = 0
    with ForkedSidecar(tmp_path) as sidecar:
        sidecar.start()
        with Pages(sidecar) as pages:
            gm = pages.gm(TOKENS, **SETTINGS)
            sidecar.kill()
            sidecar.wait()
        unanswered = {"do": "view"}
        for kill in range(KILLS + 1):
            if kill % 10 == 0:
                # Once more while it starts, and mends its log.
                sidecar.fork()
                time.sleep(chance.uniform(0, 0.02))
                sidecar.kill()
                sidecar.wait()
            sidecar.start()
            with Pages(sidecar) as pages:
                gm = pages.again(gm)
                found, before = comparable(gm.view()), model.view()
                expected = model.play(unanswered)
                assert found in (before, model.view())
                waits_crossed += bool(found["wait"])
                assert gm.call("onAction", **unanswered)["ok"] == expected["ok"]
                assert comparable(gm.view()) == model.view()
                lines = gm.enter(gm.room).latest()["effects"]
                assert chat(lines) == model.chat
                gm.sync(done=[effect["id"] for effect in lines])
                model.chat.clear()

                killer = threading.Timer(chance.uniform(0, 0.02), sidecar.kill)
                killer.start()
                try:
                    while True:
                        unanswered = {**random_command(chance), "id": str(next(ids))}
                        assert gm.line.call("onAction", unanswered) == model.play(unanswered)
                except ConnectionError:
                    assert sidecar.wait() == -9
                finally:
                    killer.join()
    assert waits_crossed


def test_a_wait_that_runs_out_over_a_restart_ends_by_itself_and_once(sidecar, pages):
    gm, _ = start_wait(pages, 1)
    sidecar.kill()
    sidecar.start()
    gm = pages.again(gm)
    eventually(lambda: gm.drawn()["wait"] is None)
    assert gm.view()["tokens"]["x"]["at"] == [10, 0]
    assert [effect["via"] for effect in gm.latest()["effects"]] == [[[10, 0]]]

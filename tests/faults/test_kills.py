"""Killing the sidecar loses no acknowledged command, and applies none twice."""

import itertools
import json
import os
import random
import threading
import time

import pytest

from engagement_zones.engine.replay import Replay
from tests.faults.forked_sidecar import ForkedSidecar
from tests.server.random_commands import SETTINGS, TOKENS, random_command
from tests.support.client import Pages, eventually, without_countdown
from tests.support.waiting import start_wait

KILLS = 200


class ReferenceGame:
    """The same fight, played in the test's process with each command applied exactly once."""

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
    """Returns the view without the values that depend on the clock."""
    return without_countdown(view) | {"prompts": [prompt["panel"] for prompt in view["prompts"]]}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Needs fork and SIGKILL.")
def test_killed_at_random_moments_it_keeps_each_acknowledged_command_once(tmp_path):
    rng, reference, ids = random.Random(0), ReferenceGame(), itertools.count()
    restarts_during_a_wait = 0
    with ForkedSidecar(tmp_path) as sidecar:
        sidecar.start()
        with Pages(sidecar) as pages:
            gm = pages.gm(TOKENS, **SETTINGS)
            sidecar.kill()
            sidecar.wait()
        unanswered = {"do": "view"}
        for kill in range(KILLS + 1):
            if kill % 10 == 0:
                # Also kill it during start-up, while SQLite recovers its write-ahead log.
                sidecar.fork()
                time.sleep(rng.uniform(0, 0.02))
                sidecar.kill()
                sidecar.wait()
            sidecar.start()
            with Pages(sidecar) as pages:
                gm = pages.another_page(gm)
                found, before = comparable(gm.view()), reference.view()
                expected = reference.play(unanswered)
                assert found in (before, reference.view())
                restarts_during_a_wait += bool(found["wait"])
                assert gm.call("onAction", **unanswered)["ok"] == expected["ok"]
                assert comparable(gm.view()) == reference.view()
                effects = gm.enter(gm.room).latest_update()["effects"]
                assert chat(effects) == reference.chat
                gm.sync(done=[effect["id"] for effect in effects])
                reference.chat.clear()

                killer = threading.Timer(rng.uniform(0, 0.02), sidecar.kill)
                killer.start()
                try:
                    while True:
                        unanswered = {**random_command(rng), "id": str(next(ids))}
                        assert gm.connection.call("onAction", unanswered) == reference.play(unanswered)
                except ConnectionError:
                    assert sidecar.wait() == -9
                finally:
                    killer.join()
    assert restarts_during_a_wait


def test_a_wait_that_expires_during_a_restart_ends_by_itself_exactly_once(sidecar, pages):
    gm, _ = start_wait(pages, 1)
    sidecar.kill()
    sidecar.start()
    gm = pages.another_page(gm)
    eventually(lambda: gm.view_from_updates()["wait"] is None)
    assert gm.view()["tokens"]["x"]["at"] == [10, 0]
    assert [effect["via"] for effect in gm.latest_update()["effects"]] == [[[10, 0]]]

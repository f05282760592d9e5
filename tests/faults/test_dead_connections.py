"""The sidecar cleans up after pages that disconnect without sending `exit`."""

import os
from contextlib import closing

import psutil
import pytest

from engagement_zones.protocol import PROTOCOL
from tests.support.client import eventually, open_websocket


@pytest.mark.skipif(os.name == "nt", reason="Counts POSIX file descriptors.")
def test_pages_that_close_or_stop_answering_pings_lose_their_seats_and_sockets(sidecar, pages):
    gm = pages.gm()
    player, process = pages.player(gm), psutil.Process(sidecar.process.pid)
    descriptors = process.num_fds()
    for _ in range(10):
        pages.player(gm).close()
    gm.call_ok("exit")
    silent = open_websocket(sidecar.port)
    with closing(silent.sock):
        silent.send(f'42["hello",{{"protocol":{PROTOCOL}}}]')
        silent.send(f'42["enter",{{"room":"{gm.room}","secret":"{gm.secret}"}}]')
        eventually(lambda: not player.latest_update()["chosen"])
        eventually(lambda: player.latest_update()["chosen"])
        assert eventually(lambda: process.num_fds() <= descriptors)

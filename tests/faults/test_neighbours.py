"""A second sidecar, and pages that do not say goodbye."""

import os
from contextlib import closing

import psutil
import pytest

from engagement_zones.protocol import PROTOCOL
from tests.support.client import eventually, open_websocket
from tests.support.sidecar import failed_start


def test_a_port_in_use_is_explained_before_any_data_is_made(sidecar, pages, tmp_path):
    said = failed_start(tmp_path / "second", port=sidecar.port)
    assert f"port {sidecar.port}" in said
    assert "--port" in said
    assert not (tmp_path / "second").exists()


def test_a_second_sidecar_keeps_off_the_folder_and_the_first_goes_on(sidecar, pages):
    gm = pages.gm()
    # After a restart too, when the first has had nothing to write yet.
    sidecar.kill()
    sidecar.start()
    assert "Another sidecar" in failed_start(sidecar.data)
    gm = pages.again(gm)
    gm.do("declare", token="a", target="x")
    assert gm.view()["zones"]


@pytest.mark.skipif(os.name == "nt", reason="Counts POSIX file descriptors.")
def test_pages_that_close_or_fall_silent_lose_their_seats_and_sockets(sidecar, pages):
    gm = pages.gm()
    player, process = pages.player(gm), psutil.Process(sidecar.process.pid)
    descriptors = process.num_fds()
    for _ in range(10):
        pages.player(gm).close()
    gm.ask("exit")
    silent = open_websocket(sidecar.port)
    with closing(silent.sock):
        silent.send(f'42["hello",{{"protocol":{PROTOCOL}}}]')
        silent.send(f'42["enter",{{"room":"{gm.room}","secret":"{gm.secret}"}}]')
        eventually(lambda: not player.latest()["chosen"])
        eventually(lambda: player.latest()["chosen"])
        assert eventually(lambda: process.num_fds() <= descriptors)

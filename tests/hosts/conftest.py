"""Fixtures for the real hosts. Each skips the test if its host's build is missing."""

import subprocess
from contextlib import closing

import pytest

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.hosts.planarally import PlanarAllyGroup
from tests.hosts.planarally_server import serving
from tests.hosts.udonarium import FLAVOURS
from tests.support.sidecar import COMMAND, Sidecar


@pytest.fixture(params=FLAVOURS)
def flavour(request):
    return request.param


@pytest.fixture
def lobby(flavour, request, tmp_path):
    """Udonarium or a fork, served by a sidecar, before anybody has opened it."""
    build = build_of(flavour)
    browser = request.getfixturevalue("browser")
    with (
        Sidecar(tmp_path / "data", "--host-dir", build) as sidecar,
        Hub() as hub,
        closing(UdonariumGroup(browser, sidecar, hub, flavour)) as people,
    ):
        yield people


@pytest.fixture(scope="session")
def planarally_url(tmp_path_factory):
    with serving(build_of("planarally"), tmp_path_factory.mktemp("planarally")) as url:
        yield url


@pytest.fixture
def campaign(planarally_url, browser, tmp_path):
    """PlanarAlly, a sidecar and the mod for it, before anybody has opened it."""
    mod = tmp_path / "zones.pam"
    with Sidecar(tmp_path / "data", "--allow-origin", planarally_url) as sidecar:
        subprocess.run([*COMMAND, "package", "planarally", mod, "--sidecar", sidecar.url], check=True, timeout=60)
        with closing(PlanarAllyGroup(browser, planarally_url, sidecar, mod)) as people:
            yield people


@pytest.fixture
def open_group(lobby):
    return lobby.start


@pytest.fixture
def group(lobby):
    return lobby.start()

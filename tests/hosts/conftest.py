from contextlib import closing

import pytest

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.hosts.udonarium import FLAVOURS
from tests.support.sidecar import Sidecar


@pytest.fixture(params=FLAVOURS)
def flavour(request):
    return request.param


@pytest.fixture
def lobby(flavour, request, tmp_path):
    """A served host at which nobody has arrived yet."""
    build = build_of(flavour)
    browser = request.getfixturevalue("browser")
    with (
        Sidecar(tmp_path / "data", "--host-dir", build) as sidecar,
        Hub() as hub,
        closing(UdonariumGroup(browser, sidecar, hub, flavour)) as people,
    ):
        yield people


@pytest.fixture
def open_group(lobby):
    return lobby.start


@pytest.fixture
def group(lobby):
    return lobby.start()

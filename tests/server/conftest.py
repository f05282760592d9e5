import pytest

from tests.support.client import Pages
from tests.support.sidecar import Sidecar


@pytest.fixture(scope="package")
def sidecar(tmp_path_factory):
    """One process for all the tests that need only rooms of their own."""
    with Sidecar(tmp_path_factory.mktemp("data"), "--allow-origin", "https://Table.example:443/play/") as running:
        yield running


@pytest.fixture
def pages(sidecar):
    with Pages(sidecar) as opened:
        yield opened


@pytest.fixture
def gm(pages):
    return pages.gm()


@pytest.fixture
def player(pages, gm):
    return pages.player(gm, name="Pat")

"""Fixtures for the server tests: one shared sidecar, and a new room with a GM and a player for each test."""

import pytest

from tests.support.client import Pages
from tests.support.sidecar import Sidecar


@pytest.fixture(scope="package")
def sidecar(tmp_path_factory):
    """One process for the whole package. Tests stay independent by creating their own rooms."""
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

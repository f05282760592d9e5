"""Fixtures for the fault tests. Each test gets its own sidecar, because it may kill or damage it."""

import pytest

from tests.support.client import Pages
from tests.support.sidecar import Sidecar


@pytest.fixture
def sidecar(tmp_path):
    with Sidecar(tmp_path) as running:
        yield running


@pytest.fixture
def pages(sidecar):
    with Pages(sidecar) as opened:
        yield opened

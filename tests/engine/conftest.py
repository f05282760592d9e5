"""The fixture for the engine tests: an engine in the test's process, on a memory store."""

import pytest

from tests.support.engine import LocalEngine


@pytest.fixture
def local():
    return LocalEngine()

import pytest

from tests.support.engine import LocalEngine


@pytest.fixture
def local():
    return LocalEngine()

"""Fixtures for the practice table. tests/hosts has `group` and `open_group` for the real hosts."""

from contextlib import ExitStack, closing

import pytest

from tests.browser.practice import PracticeGroup
from tests.support.sidecar import Sidecar


@pytest.fixture(scope="session")
def sidecar(tmp_path_factory):
    with Sidecar(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def open_group(browser, sidecar):
    """Opens a group with these browser options. Its players use the relay, as remote players do."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(PracticeGroup(browser, sidecar, relayed=True, **options)))


@pytest.fixture
def group(open_group):
    """A GM at the six starting pieces."""
    return open_group()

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
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(PracticeGroup(browser, sidecar, **options)))


@pytest.fixture
def group(open_group):
    return open_group()

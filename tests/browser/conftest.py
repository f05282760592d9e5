from contextlib import closing

import pytest

from tests.browser.practice import PracticeGroup
from tests.support.sidecar import Sidecar


@pytest.fixture(scope="session")
def sidecar(tmp_path_factory):
    with Sidecar(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def group(browser, sidecar):
    with closing(PracticeGroup(browser, sidecar)) as people:
        yield people

import pytest

from tests.support.fights import Fights
from tests.support.moves import Moves
from tests.support.panels import Panels


@pytest.fixture
def group(campaign):
    return campaign.start()


class TestInPlanarAlly(Fights, Moves, Panels):
    pass

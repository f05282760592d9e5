"""Runs the practice table's tests of zones, moves and panels in PlanarAlly.

pytest collects imported test classes, and gives them the `group` below.
"""

import pytest

from tests.browser.test_moves import TestMoves
from tests.browser.test_panels import TestPanels
from tests.browser.test_rounds import TestRounds
from tests.browser.test_zones_and_settings import TestZonesAndSettings

__all__ = ["TestMoves", "TestPanels", "TestRounds", "TestZonesAndSettings"]


@pytest.fixture
def group(campaign):
    return campaign.start()

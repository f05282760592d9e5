"""Runs the practice table's tests in Udonarium, Lily and Fly.

pytest collects imported test classes, and gives them this folder's `group` and `open_group`.
"""

from tests.browser.test_accessibility import TestAccessibility
from tests.browser.test_fight_panel import TestFightPanel
from tests.browser.test_interrupts_and_previews import TestInterruptsAndPreviews
from tests.browser.test_moves import TestMoves
from tests.browser.test_panels import TestPanels
from tests.browser.test_rare_rules import TestRareRules
from tests.browser.test_rounds import TestRounds
from tests.browser.test_slips import TestSlips
from tests.browser.test_zones_and_settings import TestZonesAndSettings

__all__ = [
    "TestAccessibility",
    "TestFightPanel",
    "TestInterruptsAndPreviews",
    "TestMoves",
    "TestPanels",
    "TestRareRules",
    "TestRounds",
    "TestSlips",
    "TestZonesAndSettings",
]

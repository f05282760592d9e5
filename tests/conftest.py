"""Settings and fixtures for all tests: the Hypothesis profile, the browser, and the ban on skips in CI."""

import os

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests.support.browser import launched

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """Turns a skip into a failure in CI, so that a missing browser or server is noticed. tests/hosts may still skip."""
    report = yield
    if report.skipped and os.environ.get("ENGAGEMENT_ZONES_NO_SKIPS") and not item.nodeid.startswith("tests/hosts/"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    with launched(playwright.chromium.launch) as running:
        yield running

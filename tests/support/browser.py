"""Finds and launches a browser for the tests."""

import os
import re
import shutil

import pytest
from playwright.sync_api import Error, expect

ARGUMENTS = ["--disable-gpu", "--disable-software-rasterizer", "--disable-background-networking"]
TIMEOUT_MS = 20_000
expect.set_options(timeout=TIMEOUT_MS)


def launched(launch, *arguments, **options):
    """Tries an installed Chromium, Chrome or Edge, then Playwright's own download."""
    path = os.environ.get("ENGAGEMENT_ZONES_BROWSER") or shutil.which("chromium") or shutil.which("chromium-browser")
    choices = [{"executable_path": path}] if path else []
    for choice in [*choices, {"channel": "chrome"}, {"channel": "msedge"}, {"channel": "chromium"}]:
        try:
            return launch(args=[*ARGUMENTS, *arguments], **choice, **options)
        except Error:
            continue
    pytest.skip("No Chromium, Chrome or Edge: install one, or run `python -m playwright install chromium` in .venv")


def collect_errors(page, errors):
    """Adds the exceptions that the shim catches and logs to `errors`, so that they fail the test."""
    page.set_default_timeout(TIMEOUT_MS)
    page.on("console", lambda line: re.match("engagement-zones:", line.text) and errors.append(line.text))

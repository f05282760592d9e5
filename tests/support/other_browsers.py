"""Drives the installed Firefox and WebKit through WebDriver. Playwright drives only its own patched builds of them."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.bookmark import PRESS
from tests.support.browser import TIMEOUT_MS
from tests.support.extension import unused_address

OTHER_BROWSERS = ("firefox", "webkit")
_WINDOW = 1400, 1020
_COLLECT_ERRORS = """
window.testErrors = [];
addEventListener("error", (event) => testErrors.push(event.message));
const { warn } = console;
console.warn = (label, ...more) => label === "engagement-zones:" ? testErrors.push(String(more)) : warn(label, ...more);
"""
_IS_STILL = """document.getAnimations()
  .every((each) => each.playState !== "running" || each.effect.getTiming().iterations === Infinity)"""
_ADD_BOOKMARK = """
const [url, done] = arguments;
const { bookmarks } = PlacesUtils;
bookmarks.eraseEverything()
  .then(() => bookmarks.insert({ parentGuid: bookmarks.toolbarGuid, title: "zones", url }))
  .then(() => done());
"""


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{names[0]} is not installed (see docs/testing.md)")


@contextmanager
def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(_program("geckodriver"), service_args=["--allow-system-access"])
    with unused_address() as nowhere:
        # Only loopback bypasses a proxy, and this one refuses every connection.
        proxy = urlsplit(nowhere).netloc
        options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy})
        options.set_preference("intl.accept_languages", "ja")
        options.set_preference("browser.toolbars.bookmarks.visibility", "always")
        with webdriver.Firefox(options, service) as driver:
            yield driver


@contextmanager
def _webkit():
    driver_path = _program("WebKitWebDriver")
    # This browser has no headless mode.
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        nowhere = stack.enter_context(unused_address())
        environment = {
            **os.environ,
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "http_proxy": nowhere,
            "https_proxy": nowhere,
            "no_proxy": "127.0.0.1,localhost",
        }
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


@contextmanager
def other_browser(name):
    """Gives a browser with a new profile. An error in its page fails the test."""
    with {"firefox": _firefox, "webkit": _webkit}[name]() as driver:
        driver.set_window_size(*_WINDOW)
        browser = OtherBrowser(name, driver)
        yield browser
        assert browser.read("window.testErrors") == []


class OtherBrowser:
    """One page, worked with the mouse."""

    def __init__(self, name, driver):
        self.name, self.driver = name, driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_COLLECT_ERRORS)

    @property
    def language(self):
        return "ja" if self.read("navigator.language").startswith("ja") else "en"

    def read(self, expression, arg=None):
        """Evaluates JavaScript in which `arg` is the argument, and `host` the probe of a real host."""
        return self.driver.execute_script(
            f"const [arg] = arguments, host = window.__testHost; return {expression}", arg
        )

    def wait(self, expression, arg=None):
        return self._until(lambda: self.read(expression, arg), expression)

    def _until(self, condition, description):
        redrawn = (ElementClickInterceptedException, StaleElementReferenceException)
        waiting = WebDriverWait(self.driver, TIMEOUT_MS / 1000, 0.05, redrawn)
        return waiting.until(lambda _: condition(), description)

    def find(self, selector, text=""):
        """Waits for the last visible element that matches the selector and has the text."""
        found = """[...document.querySelectorAll(arg[0])]
          .findLast((each) => each.textContent.includes(arg[1]) && each.getClientRects().length)"""
        return self._until(lambda: self.read(found, [selector, text]), f"{selector} with {text!r}")

    def click(self, selector, text=""):
        # WebDriver does not wait for a panel to finish opening.
        self.find(selector, text)
        self.wait(_IS_STILL)
        self._until(lambda: self.find(selector, text).click() or True, f"a click on {selector}")

    def hover(self, selector, text=""):
        webdriver.ActionChains(self.driver, 0).move_to_element(self.find(selector, text)).perform()

    def press(self, panel, label):
        # WebDriver would click a button that cannot be used yet.
        self.click(f"[data-panel={panel}] button:enabled:not([aria-disabled=true])", label)

    def right_click(self, point):
        """WebKit's driver never releases this button, so no drag works afterwards."""
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*map(round, point)).click(button=MouseButton.RIGHT)
        actions.perform()

    def drag(self, start, end):
        actions = ActionBuilder(self.driver, duration=0)
        pointer = actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        for point in (start[0] + 5, start[1] + 5), (end[0] - 5, end[1] - 5), end:
            pointer.move_to_location(*map(round, point))
        pointer.pointer_up()
        actions.perform()

    def press_bookmark(self, address):
        """In Firefox it is a real bookmark on the toolbar. WebKit's test browser has no bookmarks."""
        if self.name != "firefox":
            self.read(f"({PRESS})(arg)", address)
            return
        with self.driver.context(self.driver.CONTEXT_CHROME):
            self.driver.execute_async_script(_ADD_BOOKMARK, address)
            button = '#PlacesToolbarItems > [label="zones"]'
            self._until(lambda: self.driver.find_elements(By.CSS_SELECTOR, button), button)[0].click()

    def is_relayed(self):
        self.wait("document.documentElement.dataset.engagementZones === 'relayed'")

    def sees_zones(self, *numbers):
        drawn = "[...document.querySelectorAll('[data-zone]')].map((zone) => zone.dataset.zone).join()"
        self.wait(f"{drawn} === arg", ",".join(map(str, numbers)))

    def screenshot(self, name):
        if folder := os.environ.get("ENGAGEMENT_ZONES_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder, f"{self.name}-{name}.png"))

"""The extension's welcome page."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engagement_zones.i18n.translator import LANGUAGES, translate
from engagement_zones.server.packaging import extension_origin
from tests.browser.test_accessibility import AXE
from tests.support.browser import collect_errors
from tests.support.extension import browser_with_extension, unused_address
from tests.support.person import A, X

MANIFEST = json.loads((Path(__file__).parents[2] / "manifest.json").read_text("utf-8"))
DEVELOPER_MODE = {"ja": "開発者モード", "en": "Developer mode"}
NARROW, LOW = {"width": 390, "height": 800}, {"width": 1280, "height": 600}
ENGINE_PAGES = "chrome.runtime.getContexts({ contextTypes: ['OFFSCREEN_DOCUMENT'] })"


@pytest.fixture(scope="module")
def context(playwright, tmp_path_factory):
    """A browser with the extension and no sidecar. Opening it waits for the page that an install opens."""
    folder = tmp_path_factory.mktemp("welcome")
    with unused_address() as address, browser_with_extension(playwright, folder, address) as (context, _):
        yield context


@pytest.fixture
def page(context):
    errors = []
    with context.new_page() as page:
        page.on("pageerror", lambda error: errors.append(error.stack))
        collect_errors(page, errors)
        yield page
    assert errors == []


def open_welcome(page, language="ja"):
    # Playwright's own option would need a browser for each language.
    page.add_init_script(f"Object.defineProperty(navigator, 'language', {{ value: '{language}' }})")
    page.goto(f"{extension_origin()}/welcome.html")
    page.locator("#practice").wait_for()


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_is_in_the_browsers_language_and_loads_only_the_extensions_files(page, language):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.on("websocket", lambda socket: requested.append(socket.url))
    open_welcome(page, language)
    expect(page.locator("html")).to_have_attribute("lang", language)
    for label in "setting-enabled", "band-declare":
        expect(page.locator(".steps")).to_contain_text(translate(language, label))
    expect(page.locator("#unpacked")).to_contain_text(DEVELOPER_MODE[language])
    expect(page.locator("body")).not_to_contain_text(re.compile("サイドカー|sidecar|python", re.IGNORECASE))

    broken = page.evaluate("""async () => {
      await Promise.allSettled([...document.images].map((image) => image.decode()));
      return [...document.images].filter((image) => !image.naturalWidth).map((image) => image.src);
    }""")
    assert broken == []
    expect(page.frame_locator("iframe").locator(".token")).to_have_count(6)
    assert f"{extension_origin()}/pictures/engage.{language}.png" in requested
    assert [url for url in requested if not url.startswith(f"{extension_origin()}/")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_fits_small_windows_and_passes_axe(page, language):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install`")
    open_welcome(page, language)
    # The extension's content security policy forbids `eval`, but does not apply to the debugger.
    page.context.new_cdp_session(page).send("Runtime.evaluate", {"expression": AXE.read_text("utf-8")})
    for size in NARROW, LOW:
        page.set_viewport_size(size)
        overflowing = page.locator("html, header, section, li").evaluate_all(
            "(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.id || box.tagName)"
        )
        assert overflowing == []
        assert page.locator("#practice").bounding_box()["height"] <= size["height"]
        violations = page.evaluate("axe.run({ iframes: false })")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_its_links_lead_to_the_manifests_sites_and_to_pages_that_exist(page):
    open_welcome(page)
    own_pages = page.locator("a[href$='.html']").evaluate_all("(links) => links.map((link) => link.href)")
    assert [page.evaluate("async (url) => (await fetch(url)).ok", url) for url in own_pages] == [True] * 3
    sites = page.locator(".sites a").evaluate_all("(links) => links.map((link) => link.href)")
    assert [f"{site}*" for site in sites] == MANIFEST["content_scripts"][0]["matches"]
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="拡張機能のページを開く").click()
    with opened.value as extensions:
        expect(extensions).to_have_url(re.compile("(chrome|edge)://extensions/"))


def test_an_install_from_a_store_gets_no_warning_about_developer_mode(page):
    page.add_init_script("if (window === top) chrome.management.getSelf = async () => ({ installType: 'normal' })")
    open_welcome(page)
    expect(page.locator("body")).not_to_contain_text(DEVELOPER_MODE["ja"])


def test_the_practice_table_starts_the_engine_only_when_it_is_used_and_plays_in_a_low_window(page):
    page.set_viewport_size(LOW)
    open_welcome(page)
    page.get_by_role("link", name="練習用テーブルで試す").click()
    table = page.frame_locator("iframe")
    switch = table.get_by_label("交戦エリアを使う")
    expect(switch).to_be_in_viewport()
    assert page.evaluate(ENGINE_PAGES) == []
    switch.click()
    table.get_by_label("プリセット").wait_for()
    assert len(page.evaluate(ENGINE_PAGES)) == 1
    table.get_by_label(A, exact=True).drag_to(table.get_by_label(X, exact=True))
    engage = table.get_by_role("button", name="交戦する", exact=True)
    expect(engage).to_be_in_viewport(ratio=1)
    engage.click()
    expect(table.locator('[data-zone="1"]')).to_be_in_viewport()

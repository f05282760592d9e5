"""The invitation page, and the bookmark in it that gives a player the whole interface."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from engagement_zones.chat_commands.words import by_spelling
from engagement_zones.i18n.translator import translate
from engagement_zones.server.packaging import ASSETS
from tests.browser.practice import Practice, PracticeGroup
from tests.browser.tab_bridge import JOIN_BRIDGE, tab_bridge
from tests.support.bookmark import NOTICE, PRESS, bookmark_address
from tests.support.other_browsers import OTHER_BROWSERS, other_browser
from tests.support.person import MANAGE, ON, STRICT, A, Person, X

INVITATION = ASSETS / "invitation.html"
FORGE = """(message) => new BroadcastChannel("engagement-zones-practice").postMessage({ from: "forger", message })"""
RECORD_REQUESTS = """() => {
  window.recorder = new BroadcastChannel("engagement-zones-practice");
  recorder.onmessage = ({ data: { message } }) => { if (message?.type === "scriptWanted") window.wanted = message; };
}"""


@pytest.fixture
def table(browser, sidecar):
    with closing(PracticeGroup(browser, sidecar, relayed=True)) as group:
        group.gm.set(**ON)
        yield group


def link_for(group):
    return group.gm.page.locator("#invite").evaluate("(link) => link.href") + "=Mina&bookmark"


def visitor(group, context=None):
    """A player at the table, with no shim."""
    person = Person(Practice((context or group.gm.page.context).new_page()))
    group.people.append(person)
    person.page.goto(link_for(group))
    person.page.wait_for_function("window.engagementZonesHost")
    return person


def test_the_gm_saves_the_invitation_from_the_menu_and_the_settings(group, tmp_path):
    gm = group.gm
    gm.set(**ON)
    button = gm.open_table_settings().get_by_role("button", name="PLを招待する…")
    for invite in lambda: gm.menu(A, MANAGE, "PLを招待する…"), button.click:
        with gm.page.expect_download() as download:
            invite()
        download.value.save_as(saved := tmp_path / download.value.suggested_filename)
        assert (saved.suffix, saved.read_bytes()) == (".html", INVITATION.read_bytes())
        expect(gm.panel("alert")).to_contain_text("PLに送ってください")


@pytest.mark.parametrize(
    ("locale", "title", "other"), [("ja-JP", "この卓では", "English"), ("de", "This table", "日本語")]
)
def test_the_invitation_is_one_file_in_the_readers_language(browser, locale, title, other):
    with browser.new_context(locale=locale, viewport={"width": 390, "height": 800}) as context:
        page, requests = context.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(INVITATION.as_uri())
        heading = page.get_by_role("heading", level=1)
        expect(heading).to_contain_text(title)
        expect(page.get_by_role("img")).to_have_count(3)
        page.locator(".bookmark:visible").click()
        expect(page.locator(".drag-hint:visible")).to_have_count(1)
        page.locator("summary:visible").click()
        page.locator(".copy:visible").click()
        expect(page.locator(".copied:visible")).to_have_count(1)
        expect(page.locator("textarea:visible")).to_have_value(bookmark_address())
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("link", name=other).click()
        expect(heading).not_to_contain_text(title)
        assert requests == [INVITATION.as_uri()]


def test_the_invitation_names_only_real_commands_and_has_a_short_bookmark():
    words = re.findall(r"<code>!([^ <]+)", INVITATION.read_text("utf-8"))
    assert len(words) > 10
    assert [word for word in words if word not in by_spelling("manual")] == []
    assert len(bookmark_address()) < 8000


def test_pressing_it_twice_starts_one_shim_which_is_kept_for_the_next_visit(table):
    player = visitor(table)
    for _ in range(2):
        player.page.evaluate(PRESS, bookmark_address())
    player.connection_is("relayed")
    player.page.evaluate(PRESS, bookmark_address())
    expect(player.page.locator(NOTICE)).to_contain_text("動いています")
    expect(player.page.locator(".ez-overlay")).to_have_count(1)
    assert player.sockets == []

    table.gm.page.close()
    player.reload()
    player.page.wait_for_function("window.engagementZonesHost")
    player.page.evaluate(PRESS, bookmark_address())
    player.connection_is("cutOff")


def test_it_runs_no_script_but_its_own_from_a_peer_or_from_storage(table, browser):
    forged = (ASSETS / "player.js").read_text("utf-8") + "window.isForged = true;"
    # In another browser, where no GM answers at first.
    player = visitor(table, browser.new_context(locale="ja-JP"))
    player.page.evaluate("(script) => localStorage.setItem('engagement-zones.script', script)", forged)
    player.page.evaluate(RECORD_REQUESTS)
    player.page.evaluate(PRESS, bookmark_address())
    wanted = player.page.wait_for_function("window.wanted").json_value()
    expect(player.page.locator(NOTICE)).to_contain_text("GMのルームに入ると")
    player.page.evaluate(FORGE, {**wanted, "type": "script", "script": forged})
    expect(player.page.locator(NOTICE)).to_contain_text("版が違います")
    with tab_bridge() as bridge:
        for person in table.gm, player:
            person.page.evaluate(JOIN_BRIDGE, bridge)
        player.connection_is("relayed")
    assert player.page.evaluate("window.isForged") is None


def test_a_bookmark_of_another_version_and_one_on_another_page_say_so(table):
    player = visitor(table)
    address, count = re.subn(r'"[\w+/]{43}="', f'"{"A" * 43}="', bookmark_address())
    assert count
    player.page.evaluate(PRESS, address)
    expect(player.page.locator(NOTICE)).to_contain_text("新しい招待ページ")
    player.page.goto(f"{table.sidecar.url}/healthz")
    player.page.evaluate(PRESS, bookmark_address())
    expect(player.page.locator(NOTICE)).to_contain_text("ユドナリウムのページで")


@pytest.mark.parametrize("name", OTHER_BROWSERS)
def test_a_player_in_another_browser_engages_is_stopped_and_gives_notice(name, browser, sidecar):
    def point(at):
        floor = player.read("document.getElementById('floor').getBoundingClientRect().toJSON()")
        return floor["x"] + at[0] * floor["width"] / 20, floor["y"] + at[1] * floor["height"] / 15

    def say(key):
        return translate(player.language, key)

    with closing(PracticeGroup(browser, sidecar)) as group, other_browser(name) as player, tab_bridge() as bridge:
        gm = group.gm
        gm.set(**STRICT)
        gm.page.evaluate(JOIN_BRIDGE, bridge)
        player.open(link_for(group))
        player.wait("Boolean(window.engagementZonesHost)")
        player.read(f"({JOIN_BRIDGE})(arg)", bridge)
        player.press_bookmark(bookmark_address())
        player.is_relayed()

        player.drag(point(gm.position(A)), point(gm.position(X)))
        player.press("engage", say("band-declare"))
        gm.sees_zones(1)
        player.sees_zones(1)
        player.wait("!document.querySelector('.token:is(.dragged, :active)') && !document.getAnimations().length")
        player.drag(point(gm.position(A)), point((15.5, 3.5)))
        player.find("[data-panel=stuck]")
        player.screenshot("practice-stuck")
        player.press("stuck", say("menu-notice"))
        gm.hears("予告しました")
        player.right_click(point(gm.position(A)))
        player.click(".menu span", say("menu-states"))
        player.screenshot("practice-menu")
        player.click(".menu span", say("menu-claim"))
        player.press_bookmark(bookmark_address())
        assert player.read("document.querySelectorAll('.ez-overlay').length") == 1

"""The practice table's second player, who connects through the first tab as a remote player does through the GM."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.practice import PracticeGroup
from tests.support.person import MANAGE, ON, ZONES, A, B
from tests.support.sidecar import Sidecar

RECORD_BROADCASTS = """() => {
  window.broadcasts = [];
  window.recorder = new BroadcastChannel("engagement-zones-practice");
  recorder.onmessage = ({ data }) => broadcasts.push(JSON.stringify(data));
}"""
# Disables the guest's RELAY_RETURN_TIMEOUT_MS, which a reload of the first tab could outlast on a busy machine.
NEVER_CONNECT_DIRECTLY = """() => {
  const original = setTimeout;
  window.setTimeout = (callback, ms, ...rest) => (ms === 1500 ? 0 : original(callback, ms, ...rest));
}"""


def test_the_invited_tab_opens_no_socket_and_its_messages_are_encrypted(group, engine):
    gm = group.gm
    gm.set(**ON)
    gm.page.evaluate(RECORD_BROADCASTS)
    player = group.player()
    player.engage(A, (5.5, 9.5))
    expect(gm.zone_label(1)).to_contain_text("2/20")
    player.hears("交戦しました")
    assert MANAGE not in player.labels(A)

    player.connection_is("relayed")
    assert (len(gm.sockets), len(player.sockets)) == (1 if engine == "sidecar" else 0, 0)
    broadcasts = "".join(gm.page.evaluate("broadcasts"))
    secret = player.page.evaluate("JSON.parse(sessionStorage['engagement-zones.secrets'])[0][1]")
    assert '"sealed"' in broadcasts
    assert [text for text in (secret, "onTokenDrop", "testCharacter") if text in broadcasts] == []


def test_a_click_on_the_invitation_opens_a_relayed_tab(group):
    gm = group.gm
    gm.set(**ON)
    with gm.page.context.expect_page() as opened:
        gm.page.get_by_role("link", name="PLとしてもう1つ開く").click()
    expect(opened.value.locator("html")).to_have_attribute("data-engagement-zones", "relayed")
    expect(opened.value.get_by_role("button", name="GMに戻る")).to_be_visible()


def test_the_relay_is_back_after_either_tab_reloads(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    player.engage(A, (5.5, 9.5))
    player.reload()
    player.connection_is("relayed")
    player.sees_zones(1)

    player.page.evaluate(NEVER_CONNECT_DIRECTLY)
    address = gm.page.url
    gm.page.goto("about:blank")
    player.connection_is("cutOff")
    gm.page.goto(address)
    player.connection_is("relayed")
    player.engage(B, (8.5, 8.5))
    gm.sees_zones(1, 2)
    expect(player.panel("alert")).to_have_count(0)
    assert player.sockets == []


def test_a_drag_made_while_the_first_tab_is_away_counts_once_the_relay_is_back(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    player.page.evaluate(NEVER_CONNECT_DIRECTLY)
    address = gm.page.url
    gm.page.goto("about:blank")
    player.connection_is("cutOff")
    player.drag(A, (5.5, 9.5))
    gm.page.goto(address)
    player.press("engage", "交戦する")
    gm.sees_zones(1)


def test_the_invited_tab_plays_on_alone_and_is_relayed_again_when_the_first_is_back(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    player.engage(A, (5.5, 9.5))
    address = gm.page.url
    gm.page.goto("about:blank")
    player.connection_is("direct")
    player.menu(A, ZONES, "交戦エリアから外れる")
    player.sees_zones()
    expect(player.panel("alert")).to_have_count(0)

    gm.page.goto(address)
    player.connection_is("relayed")
    for socket in player.sockets:
        if not socket.is_closed():
            socket.wait_for_event("close")
    player.engage(B, (8.5, 8.5))
    expect(gm.page.locator("[data-zone]")).to_have_count(1)


def test_a_relayed_player_is_told_of_an_outage_and_reconnects(browser, tmp_path):
    with Sidecar(tmp_path) as sidecar, closing(PracticeGroup(browser, sidecar, relayed=True)) as group:
        group.gm.set(**ON)
        player = group.player()
        sidecar.kill()
        expect(player.panel("alert")).to_contain_text("つなぎ直しています")
        sidecar.start()
        player.connection_is("relayed")
        expect(player.panel("alert")).to_have_count(0)
        player.engage(A, (5.5, 9.5))
        group.gm.sees_zones(1)


def test_the_invitation_works_in_another_browser_by_a_direct_connection(browser, sidecar):
    with closing(PracticeGroup(browser, sidecar)) as group:
        group.gm.set(**ON)
        player = group.player()
        player.engage(A, (5.5, 9.5))
        group.gm.sees_zones(1)
        player.connection_is("direct")
        assert len(player.sockets) == 1

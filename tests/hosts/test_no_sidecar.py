"""An evening on the public site with the extension alone, and its continuation after the browser has been closed."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.hosts.test_extension import SITES
from tests.hosts.test_three_rounds import User, round_one, round_three, round_two, set_up, switch_on
from tests.hosts.udonarium import block_outside_requests
from tests.support.extension import browser_with_extension, https_site, is_engine_loaded, open_popup, unused_address
from tests.support.person import GOLEM, MANAGE, ON, STATES, A, B
from tests.support.sidecar import Sidecar

COUNT_CLICKS = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"


@pytest.fixture
def arrive(flavour, request, tmp_path):
    """Opens the site in somebody's own browser. They get that browser's service worker as `worker`."""
    build, site = build_of(flavour), SITES[flavour]
    with ExitStack() as stack:
        hub, port = stack.enter_context(Hub()), stack.enter_context(https_site(build, tmp_path))
        address, group = stack.enter_context(unused_address()), UdonariumGroup(None, None, hub, flavour)

        def open_site(name):
            playwright, public = request.getfixturevalue("playwright"), [urlsplit(hub.url).port]
            opened = browser_with_extension(playwright, tmp_path / name, address, port, public_ports=public)
            context, worker = stack.enter_context(opened)
            block_outside_requests(context, allow=[site])
            hub.attach(context)
            person = group.visitor(name, context=context, url=f"https://{site}/")
            person.worker = worker
            return person

        yield open_site
        assert [error for person in group.people for error in person.errors] == []


def join(person):
    person.join_room()
    person.connection_is("relayed")
    return person


def test_a_first_zone_takes_few_clicks_and_is_back_after_a_restart(arrive, tmp_path):
    gm = arrive("GM")
    gm.page.evaluate(COUNT_CLICKS)
    gm.set(**ON)
    gm.engage(A, (5.5, 9.5))
    expect(gm.zone_label(1)).to_contain_text("2/20")
    # The settings, the switch, closing them, the drag and the button. Loading the extension takes the other five.
    assert gm.page.evaluate("clicks") <= 5
    gm.wait_for_save(lambda table: table.zones)
    gm.save(tmp_path / "fight.zip")
    gm.page.context.close()

    gm = arrive("GM")
    assert not is_engine_loaded(gm.worker)
    gm.load(tmp_path / "fight.zip")
    expect(gm.zone_label(1)).to_contain_text("2/20")
    assert gm.has_painted(1)
    gm.screenshot("built-in-restored")


@pytest.mark.parametrize("flavour", ["udonarium"])
def test_an_evening(arrive):
    gm = User(arrive("GM"), "mouse")
    gm.create_room()
    switch_on(gm)
    alice, bob = (User(join(arrive(name)), "mouse") for name in ("Alice", "Bob"))
    for part in set_up, round_one, round_two:
        part(gm, alice, bob)

    devtools = gm.page.context.new_cdp_session(gm.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    bob.connection_is("cutOff")
    for player in alice, bob:
        player.connection_is("relayed")
    round_three(gm, alice, bob)
    expect(alice.open_table_settings()).to_contain_text("GMに戻る")
    assert not any(is_engine_loaded(player.worker) for player in (alice, bob))


@pytest.mark.parametrize("flavour", ["udonarium"])
def test_players_follow_a_move_to_a_sidecar_and_back(arrive, tmp_path):
    gm = arrive("GM")
    gm.create_room()
    gm.set(**ON)
    player = join(arrive("PL"))
    player.menu(B, STATES, "自分のコマにする")
    gm.menu(GOLEM, MANAGE, "PLから隠す")
    player.engage(A, (5.5, 9.5))
    player.shows(GOLEM, False)
    with Sidecar(tmp_path / "data") as sidecar:
        gm.worker.evaluate("(address) => chrome.storage.local.set({ address })", sidecar.url)
        popup = open_popup(gm.page)
        for button, engine in ("サーバーへ移す", "sidecar"), ("中へ移す", "builtIn"):
            popup.get_by_role("button", name=button).dispatch_event("click")
            expect(player.page.locator("html")).to_have_attribute("data-engagement-zones-engine", engine)
            player.shows(GOLEM, False)
            assert any("自分のコマ" in label and "☑" in label for label in player.labels(B, STATES))
    expect(gm.panel("former_owners")).to_have_count(0)
    gm.menu(A, MANAGE, next(label for label in gm.labels(A, MANAGE) if "元に戻す" in label))
    player.sees_zones()
    player.hears("交戦しました")


@pytest.mark.parametrize("flavour", ["udonarium"])
def test_a_player_is_asked_before_taking_over_from_a_gm_who_has_gone(arrive):
    gm = arrive("GM")
    gm.create_room()
    gm.set(**ON)
    player = join(arrive("PL"))
    player.engage(A, (5.5, 9.5))
    player.wait_for_save(lambda table: table.zones)
    gm.page.context.close()
    player.connection_is("cutOff")
    switch = player.open_table_settings().get_by_label("交戦エリアを使う")
    switch.click()
    player.screenshot("take-over")
    player.press("confirm", "やめる")
    assert not is_engine_loaded(player.worker)
    switch.click()
    player.press("confirm", "変更する")
    expect(player.zone_label(1)).to_contain_text("2/20")

"""On a public site, with a community's sidecar: only the GM has been told its address."""

from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.hosts.udonarium import block_outside_requests
from tests.redis.community import community
from tests.redis.servers import reserved_port
from tests.support.extension import browser_with_extension, https_site
from tests.support.person import ZONES, A

SITE = "udonarium.app"


def test_a_players_extension_learns_the_address_from_the_room(request, tmp_path):
    build = build_of("udonarium")
    with ExitStack() as stack:
        shared, hub = stack.enter_context(community(tmp_path)), stack.enter_context(Hub())
        port = stack.enter_context(https_site(build, tmp_path))
        nowhere = f"http://127.0.0.1:{stack.enter_context(reserved_port()).getsockname()[1]}/"
        group = UdonariumGroup(None, shared, hub, "udonarium")

        def arrive(name, pasted=None):
            playwright, public = request.getfixturevalue("playwright"), [urlsplit(hub.url).port, shared.proxy.port]
            opened = browser_with_extension(playwright, tmp_path / name, nowhere, port, public_ports=public)
            context, service_worker = stack.enter_context(opened)
            block_outside_requests(context, allow=[SITE])
            hub.attach(context)
            if pasted:
                with context.new_page() as popup:
                    popup.goto(service_worker.evaluate("chrome.runtime.getURL('popup.html')"))
                    popup.get_by_role("textbox").fill(pasted)
                    popup.get_by_role("textbox").press("Enter")
                    expect(popup.get_by_role("status")).to_contain_text("✓")
            return group.visitor(name, context=context, url=f"https://{SITE}/")

        gm = arrive("GM", shared.url.rstrip("/"))
        gm.create_room()
        gm.set(交戦エリアを使う=True)
        player = arrive("PL")
        player.join_room()
        expect(player.page.locator("html")).to_have_attribute("data-engagement-zones", "direct")
        player.engage(A, (5.5, 9.5))
        expect(gm.zone_label(1)).to_contain_text("2/20")
        player.hears("交戦しました")

        # A relayed player would be cut off now.
        gm.page.close()
        player.menu(A, ZONES, "交戦エリアから外れる")
        player.sees_zones()
        assert gm.errors == player.errors == []

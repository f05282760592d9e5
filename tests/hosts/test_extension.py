"""A fight on a public site. Everybody has the extension, and only the GM has a sidecar."""

import re
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.hosts.group import UdonariumGroup, build_of
from tests.hosts.peers import Hub
from tests.hosts.udonarium import block_outside_requests
from tests.support.extension import ExtensionsPage, browser_with_extension, https_site
from tests.support.person import A, B
from tests.support.sidecar import Sidecar

SITES = {"udonarium": "udonarium.app", "lily": "cylinder-lily.com", "fly": "nanasunana.github.io"}


def test_a_gm_and_a_remote_player_fight_on_the_public_site(flavour, request, tmp_path):
    build, site = build_of(flavour), SITES[flavour]
    with ExitStack() as stack:
        sidecar, hub = stack.enter_context(Sidecar(tmp_path / "data")), stack.enter_context(Hub())
        port = stack.enter_context(https_site(build, tmp_path))
        closed_port = stack.enter_context(socket.socket())
        closed_port.bind(("127.0.0.1", 0))
        group = UdonariumGroup(None, sidecar, hub, flavour)

        def arrive(name, address):
            playwright, public = request.getfixturevalue("playwright"), [urlsplit(hub.url).port]
            opened = browser_with_extension(playwright, tmp_path / name, address, port, public_ports=public)
            context, _ = stack.enter_context(opened)
            block_outside_requests(context, allow=[site])
            hub.attach(context)
            return group.visitor(name, context=context, url=f"https://{site}/")

        gm = arrive("GM", sidecar.url)
        reach = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
        assert not gm.page.evaluate(reach, f"{sidecar.url}/healthz"), "the page itself must be barred from loopback"
        gm.create_room()
        player = arrive("PL", f"http://127.0.0.1:{closed_port.getsockname()[1]}/")
        expect(player.open_table_settings()).to_contain_text("印を付けた人がGMになります")
        player.close_panels()
        player.join_room()
        gm.set(交戦エリアを使う=True)
        player.is_seated()
        player.engage(A, (5.5, 9.5))
        expect(gm.zone_label(1)).to_contain_text("2/20")
        player.hears("交戦しました")
        assert player.has_painted(1)

        sidecar.kill()
        expect(player.panel("alert")).to_be_visible()
        sidecar.start()
        expect(player.panel("alert")).to_have_count(0)

        extensions = ExtensionsPage(gm.page.context)
        gm.page.bring_to_front()
        extensions.switch(on=False)
        expect(gm.panel("alert")).to_contain_text(re.compile("switched off|オフになった"))
        gm.screenshot("extension-off")
        extensions.switch(on=True)
        expect(gm.panel("alert")).to_have_count(0)
        player.connection_is("relayed")
        player.engage(B, (8.5, 8.5))
        gm.sees_zones(1, 2)
        assert gm.errors == player.errors == []

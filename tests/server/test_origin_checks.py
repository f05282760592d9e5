"""The sidecar serves only allowed `Origin` and `Host` headers."""

import pytest
import websocket

from engagement_zones.server.packaging import extension_origin
from tests.support.client import User, get

POLLING = "/socket.io/?EIO=4&transport=polling"


@pytest.mark.parametrize(
    "origin",
    [
        "https://other.example",
        "https://table.example.other.example",
        "http://table.example",
        "http://127.0.0.1:1",
        "null",
    ],
)
def test_a_page_from_another_origin_is_told_which_option_would_let_it_in(sidecar, pages, origin):
    status, body = get(sidecar.port, POLLING, {"Origin": origin})
    assert status == 403
    assert f"--allow-origin {origin}" in body
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        pages.socket(origin=origin)


def test_our_own_pages_the_extension_and_an_allowed_origin_may_connect(sidecar, pages):
    for origin in (sidecar.url, extension_origin(), "https://table.example"):
        assert User(pages.socket(origin=origin)).enter(None).view()["role"] == "gm"


@pytest.mark.parametrize("path", ["/", "/healthz", "/shim.js", POLLING])
@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.other.example", "[", ""])
def test_a_foreign_host_header_is_refused_even_from_its_own_origin(sidecar, path, host):
    assert get(sidecar.port, path, {"Host": host})[0] == 403
    assert get(sidecar.port, path, {"Host": host, "Origin": f"http://{host}"})[0] == 403


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "[::1]"])
def test_every_name_for_loopback_is_served(sidecar, host):
    assert get(sidecar.port, "/healthz", {"Host": f"{host}:{sidecar.port}"}) == (200, "ok")


def test_another_sites_script_tag_may_load_the_shim_but_not_open_a_socket(sidecar):
    assert get(sidecar.port, "/shim.js", {"Sec-Fetch-Site": "cross-site"})[0] == 200
    assert get(sidecar.port, POLLING + "&j=0", {"Sec-Fetch-Site": "cross-site"})[0] == 403
    assert get(sidecar.port, POLLING, {"Sec-Fetch-Site": "same-origin"})[0] == 200

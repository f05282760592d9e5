"""Real browsers play through nginx, configured as docs/shared-sidecar.md says."""

import http.client
import re
import signal
import ssl
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.practice import PracticeGroup
from tests.redis.community import community
from tests.redis.helpers import metric
from tests.support.client import TIMEOUT_SECONDS, eventually
from tests.support.person import A, B


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with community(tmp_path_factory.mktemp("community")) as running:
        yield running


@pytest.fixture
def group(browser, shared):
    with closing(PracticeGroup(browser, shared, ignore_https_errors=True)) as people:
        people.gm.set(交戦エリアを使う=True)
        yield people


def status(shared, path, headers=None):
    """Returns the HTTP status of a GET request through the proxy."""
    tls = ssl.create_default_context(cafile=shared.proxy.certificate)
    tls.check_hostname = False
    with closing(
        http.client.HTTPSConnection("127.0.0.1", shared.proxy.port, timeout=TIMEOUT_SECONDS, context=tls)
    ) as connection:
        connection.request("GET", path, headers=headers or {})
        return connection.getresponse().status


def test_the_proxy_serves_the_pages_and_neither_metrics_nor_foreign_origins(shared):
    assert [status(shared, f"/zones/{name}") for name in ("", "healthz", "shim.js", "extension.zip")] == [200] * 4
    assert {status(shared, path) for path in ("/zones/metrics", "/zones//metrics", "/zones/%6detrics")} == {404}
    assert status(shared, "/zones/healthz", {"Origin": "https://elsewhere.example"}) == 403


def test_the_operator_makes_a_player_gm_by_a_recovery_link_that_the_proxy_does_not_log(shared, group):
    player = group.player("Pat")
    player.open_table_settings().get_by_role("button", name="GMに戻る").click()
    expect(player.page.get_by_text("サーバーの運営者")).to_be_visible()
    pattern = rf'"Pat".* {re.escape(shared.url)}(gm/\S+)'
    path = eventually(lambda: re.search(pattern, "".join(line for each in shared.workers for line in each.output)))[1]
    operator = group.gm.page.context.new_page()
    operator.goto(shared.url + path)
    operator.get_by_role("button", name="GMにする").click()
    expect(operator.get_by_text("GMになりました")).to_be_visible()
    expect(player.open_table_settings().get_by_role("button", name="GMに戻る")).to_have_count(0)
    logs = "".join(each.read_text() for each in shared.proxy.folder.glob("*.log"))
    assert ("/zones/practice.js" in logs, path.split("/")[1] in logs) == (True, False)


def test_two_browsers_fight_through_the_proxy_while_each_worker_is_restarted(shared, group):
    gm, player = group.gm, group.player()
    player.engage(A, (5.5, 9.5))
    gm.sees_zones(1)
    gm.hears("交戦しました")
    for index, restarted in enumerate(shared.workers):
        restarted.process.send_signal(signal.SIGTERM)
        assert restarted.process.wait(60) == 0
        eventually(lambda other=shared.workers[1 - index]: metric(other, "connections") == 2)
        for person in (gm, player):
            person.is_seated()
        player.put(B, (15.5 + index, 3.5))
        gm.wait_for_position(B, (15.5 + index, 3.5))
        if index == 0:
            restarted.start()
    restarted.start()
    player.sees_zones(1)

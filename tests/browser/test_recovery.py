"""Recovering from the page: the GM's role in a new browser, and the fight after a restart of the sidecar."""

from contextlib import closing

from playwright.sync_api import expect

from tests.browser.practice import PracticeGroup
from tests.support.person import A
from tests.support.sidecar import Sidecar


def test_a_gm_in_a_new_browser_gets_the_room_back_by_the_link_on_the_console(browser, tmp_path):
    with Sidecar(tmp_path) as sidecar, closing(PracticeGroup(browser, sidecar)) as group:
        group.gm.set(交戦エリアを使う=True)
        group.gm.engage(A, (5.5, 9.5))
        new_browser = group.player("戻ったGM")
        group.gm.page.close()
        new_browser.page.get_by_role("button", name="GMに戻る").click()
        expect(new_browser.panel("alert")).to_contain_text("1回だけ使えるリンク")
        link_page = new_browser.page.context.new_page()
        link_page.goto(sidecar.says(r"戻ったGM.* (http://\S+)")[1])
        link_page.reload()
        expect(new_browser.zone_label(1)).not_to_contain_text("2/20")
        link_page.get_by_role("button", name="GMにする").click()
        expect(link_page.get_by_text("GMになりました")).to_be_visible()
        expect(new_browser.zone_label(1)).to_contain_text("2/20")


def test_a_restart_in_mid_fight_needs_no_click(browser, tmp_path):
    with Sidecar(tmp_path) as sidecar, closing(PracticeGroup(browser, sidecar)) as group:
        gm = group.gm
        gm.set(交戦エリアを使う=True)
        gm.engage(A, (5.5, 9.5))
        gm.sees_zones(1)
        sidecar.kill()
        expect(gm.panel("alert")).to_contain_text("つなぎ直しています")
        sidecar.start()
        expect(gm.panel("alert")).to_have_count(0)
        gm.put(A, (12.5, 4.5))
        gm.sees_zones()

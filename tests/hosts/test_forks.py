"""What only a fork has."""

import pytest
from playwright.sync_api import expect

from tests.support.person import ZONES, A, B, X, Y


@pytest.mark.parametrize("flavour", ["lily"])
def test_lily_lends_its_buffs_its_targets_and_its_lock(group):
    gm = group.gm
    gm.set(交戦エリアを使う=True, 厳密な移動=True, 遮りを無視する能力="鷹の目")
    gm.put(Y, (9, 11))
    gm.menu(X, ZONES, "ターゲットにする")
    assert gm.read("host.find(arg, 0).targeted", X)
    gm.menu(B, ZONES, "射線チェック")
    expect(gm.panel("line_of_fire")).to_contain_text("遮るもの：モンスターB")
    gm.read("host.find(arg, 0).addBuffRound('鷹の目', '', 3)", B)
    expect(gm.panel("line_of_fire")).to_contain_text("遮るもの：「鷹の目」で無視します")

    gm.menu(A, "固定する")
    gm.drag(A, (9.5, 13.5), release=False)
    expect(gm.panel("planner")).to_have_count(0)
    gm.release()
    assert gm.position(A) == (6.5, 11.5)


@pytest.mark.parametrize("flavour", ["fly"])
def test_fly_greys_an_entry_that_would_be_refused(group):
    gm = group.gm
    gm.set(交戦エリアを使う=True)
    gm.right_click(A)
    gm.menu_labels(ZONES)
    entry = gm.page.locator("context-menu li.disabled", has_text="モンスターAと交戦する").locator(".menu-title")
    expect(entry).to_have_attribute("data-ez-why", "モンスターAまで2.2mあります。1m以内に近づいてください。")
    gm.screenshot("greyed")

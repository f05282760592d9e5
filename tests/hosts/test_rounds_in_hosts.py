"""The parts of a round that need a real host: its hit points, its group drag, and its guests."""

import pytest
from playwright.sync_api import expect

from tests.hosts.planarally_server import token, tracker
from tests.support.person import A, B, C, X


def test_hit_points_typed_into_a_sheet_offer_the_owner_and_the_gm_to_mark_the_token_down(group):
    gm = group.gm
    gm.choose_sword_world()
    player = group.player()
    player.press("claim", B)
    gm.type_hit_points(B, 0)
    expect(gm.panel("fallen")).to_contain_text(f"{B}のHPが0以下です。")
    player.press("fallen", "戦闘不能にする")
    gm.hears(f"{B}が戦闘不能になりました。")
    expect(gm.panel("fallen")).to_have_count(0)


def test_a_tracker_at_0_offers_to_mark_the_token_as_defeated_in_planarally(campaign):
    monster = token(X, (5.5, 9.5))
    dm = campaign.start([monster, token(A, (9.5, 9.5), players=True)]).gm
    campaign.send("Shape.Options.Tracker.Create", tracker(monster["shape"]["uuid"], "HP", 9))
    dm.choose_sword_world()
    dm.click_table((5.5, 9.5))
    dm.page.locator(".selection-tracker-value").click()
    dm.page.locator(".modal-container:visible input").fill("-9")
    dm.page.keyboard.press("Enter")
    dm.press("fallen", "戦闘不能にする")
    dm.hears(f"{X}が戦闘不能になりました。")
    assert dm.page.evaluate("(name) => systems.properties.export(probe.shape(name).id).isDefeated", X)


def test_undo_takes_back_a_defeat_in_planarally_and_the_melee_returns(campaign):
    dm = campaign.start().gm
    dm.choose_sword_world()
    dm.drag(A, (5.5, 9.5))
    dm.press("engage", "乱戦を宣言する")
    dm.sees_zones(1)
    player = campaign.player()

    def is_defeated(value):
        read = "([name, value]) => systems.properties.export(probe.shape(name).id).isDefeated === value"
        player.page.wait_for_function(read, arg=[X, value])

    campaign.knock_down(X)
    dm.sees_zones()
    dm.panel("tracker").get_by_role("button", name="元に戻す").click()
    is_defeated(False)
    player.sees_zones(1)

    campaign.knock_down(X)
    dm.sees_zones()
    dm.token_row(X).click()
    dm.panel("tracker").get_by_role("button", name="起きる").click()
    is_defeated(False)


def test_a_long_chat_leaves_the_fight_panel_where_it_is_in_planarally(campaign):
    dm = campaign.start().gm
    dm.choose_sword_world()
    dm.drag(A, (5.5, 9.5))
    dm.press("engage", "乱戦を宣言する")
    dm.sees_zones(1)
    panel = dm.panel("tracker")
    left = panel.bounding_box()["x"]
    dm.page.locator("#chat-title").click()
    for number in range(25):
        dm.page.locator("#chat textarea").fill(f"line {number}")
        dm.page.keyboard.press("Enter")
    expect(dm.page.locator("#chat")).to_contain_text("line 24")
    dm.screenshot("long-chat")
    assert panel.bounding_box()["x"] == left
    expect(dm.token_row(X)).to_be_in_viewport()


def engage_together(gm):
    """Drags the selected A and C onto X, and engages both with one click."""
    gm.drag(A, (5.5, 9.5))
    gm.press("engage", "2体で交戦する")
    expect(gm.zone_label(1)).to_contain_text("3/20")


@pytest.mark.parametrize("flavour", ["udonarium", "fly"])
@pytest.mark.parametrize("is_strict", [False, True])
def test_a_dragged_group_engages_with_one_click(group, is_strict):
    gm = group.gm
    gm.set(交戦エリアを使う=True, **{"厳密な移動": True} if is_strict else {})
    gm.put(C, (7.5, 11.5))
    gm.select([A, C])
    engage_together(gm)


def test_a_dragged_group_engages_with_one_click_in_planarally(campaign):
    dm = campaign.start().gm
    dm.set(交戦エリアを使う=True, 厳密な移動=True)
    dm.put(C, (7.5, 11.5))
    dm.click_table((7.5, 11.5))
    dm.page.keyboard.down("Control")
    dm.click_table((6.5, 11.5))
    dm.page.keyboard.up("Control")
    engage_together(dm)


def test_a_guest_plays_their_phase_by_dragging_and_by_chat(group):
    gm = group.gm
    gm.choose_sword_world()
    guest = group.player("ミナ", shim=False)
    guest.say(f"!自分のコマ {B}")
    guest.hears("あなたのコマにしました")
    gm.press("tracker", "PC先攻")
    guest.hears("ラウンド1、PCの手番です")
    guest.drag(B, (16.5, 12.5))
    expect(gm.nameplates("通常", "手番")).to_have_count(1)
    guest.say("！戻す")
    guest.wait_for_position(B, (12.5, 12.5))
    expect(gm.tags("通常")).to_have_count(0)
    guest.say("!行動終了")
    expect(gm.token_row(B)).to_contain_text("✓済")

"""The fight panel, the labels and the frames' places. tests/hosts runs these in Udonarium and its forks too."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.measuring import expect_apart, expect_legible_labels, expect_whole
from tests.support.person import GOLEM, MANAGE, ON, STATES, STRICT, ZONES, A, B, C, X, Y

RECORD_ANIMATIONS = """() => {
  window.animated = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, timing) {
    if (this.closest(".ez-overlay")) animated.push(String(frames.transform));
    return animate.call(this, frames, timing);
  };
}"""


@pytest.fixture
def engine():
    """Only the shim is under test."""
    return "sidecar"


class TestFightPanel:
    def test_a_row_lights_its_token_and_keys_press_its_actions(self, group):
        gm = group.gm
        gm.set(**STRICT)
        gm.put(A, (5.5, 10.5))
        expect(gm.panel("tracker")).to_contain_text(f"{A}の操作")
        gm.page.keyboard.press("1")
        expect(gm.panel("tracker")).to_contain_text("PCは出られません（相手があと1人減るまで）")
        gm.token_row(Y).hover()
        expect(gm.drawn("lit")).to_have_count(1)
        expect(gm.page.locator(".ez-nameplate.ez-lit")).to_have_text(Y)
        gm.token_row(Y).click()
        expect(gm.panel("tracker")).to_contain_text(f"{Y}の操作")
        gm.page.keyboard.press("1")
        expect(gm.panel("alert")).to_contain_text("1m以内に敵がいません")
        gm.page.keyboard.press("5")
        expect(gm.nameplates(Y, "ダウン")).to_contain_class("ez-fallen")

        plate = gm.nameplates(Y).bounding_box()
        gm.page.mouse.move(plate["x"] + plate["width"] - 10, plate["y"] + plate["height"] / 2)
        expect(gm.page.locator(".ez-tooltip")).to_have_text(f"{Y} ダウン")
        gm.menu(B, ZONES, "範囲チェック")
        gm.panel("range").get_by_label("半径(m)").press_sequentially("5")
        expect(gm.tags("ダウン")).to_have_count(1)

    def test_it_is_dragged_docked_and_folded_and_remembers_that(self, group):
        gm = group.gm
        gm.set(**ON)
        player = group.player()
        panel = player.panel("tracker")
        panel.locator(".ez-title").hover(position={"x": 10, "y": 10})
        player.page.mouse.down()
        player.page.mouse.move(611, 411, steps=3)
        player.page.mouse.up()
        player.press("tracker", "たたむ")
        expect(panel.get_by_role("button")).to_have_count(2)
        player.reload()
        expect(panel).to_have_css("translate", "600px 400px")
        player.press("tracker", "ひらく")
        player.press("tracker", "右端に寄せる")
        player.press("tracker", "左端に寄せる")
        expect(panel).to_have_css("translate", re.compile(r"^(8|9\d|10\d)px"))
        player.token_row(A).wait_for()

    def test_a_token_under_another_can_be_reached_and_can_grab(self, group):
        gm = group.gm
        gm.set(**ON)
        gm.put(A, (5.5, 9.5))
        gm.put(B, (5.5, 9.5))
        gm.put(C, (5.5, 3))
        gm.token_row(C).click()
        gm.page.mouse.move(5, 600)
        for name in C, A, B, X:
            assert gm.is_reachable(name), name
        gm.screenshot("stacked")
        gm.menu(A, ZONES, f"{X}をつかむ")
        expect(gm.tags("拘束")).to_have_count(1)

    def test_zones_are_told_apart_and_animated_unless_motion_is_reduced(self, group):
        gm = group.gm
        gm.set(**ON, 人数として数える値="人数")
        gm.page.evaluate(RECORD_ANIMATIONS)
        gm.engage(A, (5.5, 9.5))
        gm.engage(B, (8.5, 8.5))
        gm.sees_zones(1, 2)
        assert len({gm.zone(number).evaluate("(zone) => getComputedStyle(zone).color") for number in (1, 2)}) == 2
        gm.engage(GOLEM, (5.5, 9))
        expect(gm.zone_label(1).locator(".ez-balance")).to_have_text("1 4")
        gm.menu(Y, MANAGE, "交戦エリアを解消する")
        gm.sees_zones(1)
        formed, _, grown, ended = gm.page.evaluate("animated.splice(0)")
        assert (formed, ended) == ("scale(0.2),none", "none,scale(1.15)")
        assert "scale(0.66" in grown
        gm.page.emulate_media(reduced_motion="reduce")
        gm.menu(X, MANAGE, "交戦エリアを解消する")
        gm.sees_zones()
        assert gm.page.evaluate("animated") == []

    @pytest.mark.parametrize(("height", "text_size"), [(600, "100%"), (900, "200%")])
    def test_a_low_window_and_large_text_break_nothing(self, group, height, text_size):
        gm = group.gm
        gm.set(**STRICT, エリアいっぱいに広がって並ぶ=True)
        gm.engage(A, (5.5, 9.5))
        gm.menu(Y, STATES, "姿が見えない")
        gm.menu(C, ZONES, "移動の計画")
        gm.page.set_viewport_size({"width": 1280 if height == 600 else 1400, "height": height})
        gm.page.add_style_tag(content=f"html {{ font-size: {text_size} }}")
        expect_apart(gm, "chat-input")
        expect_whole(gm, ".ez-frame:not(.ez-in-host)")
        gm.screenshot(f"size-{height}-planner")
        gm.press("planner", "やめる")
        # At this size the open panel covers a token, whose label is then left out.
        gm.press("tracker", "たたむ")
        # Lily's seventh piece has kept a second band open so far.
        has_extra_piece = gm.flavour == "lily"
        if has_extra_piece:
            gm.press("sides", "この陣営で確定")
        expect_legible_labels(gm, 8 if has_extra_piece else 7)
        gm.press("tracker", "ひらく")
        for label, panel in ("設定", "all_settings"), ("コマの一覧", "roster"):
            gm.press("tracker", label)
            expect(gm.panel(panel).locator(".ez-close")).to_be_in_viewport(ratio=1)
            gm.screenshot(f"size-{height}-{panel}")
            gm.page.keyboard.press("Escape")

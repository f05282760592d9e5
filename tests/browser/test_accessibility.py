"""Touch, English, the keyboard and axe's checks. tests/hosts runs these in Udonarium and its forks too."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.person import MANAGE, ROSTER, ZONES, A, B, C, X, Y
from tests.support.touch import TABLET, Finger

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def axe_violations(person):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install`")
    person.page.evaluate(f"window.axe || eval({AXE.read_text('utf-8')!r}), null")
    found = person.page.evaluate("axe.run({ include: [['.ez']] })")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


class TestAccessibility:
    def test_a_fight_by_touch_on_a_tablet(self, open_group):
        gm = open_group(**TABLET).gm
        gm.set(交戦エリアを使う=True, 厳密な移動=True)
        finger = Finger(gm)
        finger.drag(A, (5.5, 9.5))
        gm.panel("engage").get_by_role("button", name="交戦する").tap()
        gm.sees_zones(1)
        finger.menu(B, ZONES, "移動の計画")
        expect(gm.panel("planner")).to_contain_text("0m / 12m")
        finger.tap_table((12.5, 9.5))
        expect(gm.panel("planner")).to_contain_text("3m / 12m")
        finger.tap_table((6.5, 10.5))
        expect(gm.panel("planner")).to_contain_text("止められ")
        gm.screenshot("touch")
        gm.panel("planner").get_by_role("button", name="1つ戻す").tap()
        expect(gm.panel("planner")).to_contain_text("3m / 12m")
        finger.tap_table((12.5, 9.5))
        gm.wait_for_position(B, (12.5, 9.5))

    def test_an_english_browser_gets_english_text(self, open_group):
        group = open_group(locale="en-GB")
        gm = group.gm
        hero = "Hero A" if gm.flavour == "practice" else A
        gm.open_table_settings().get_by_label("Use engagement zones").click()
        form = gm.open_all_settings()
        form.get_by_label("Outnumbering ratio").fill("many")
        form.get_by_label("Outnumbering ratio").press("Enter")
        expect(form.get_by_role("alert")).to_contain_text('"many" is not a number')
        gm.close_settings()
        gm.drag(hero, (5.5, 9.5))
        expect(gm.panel("engage")).to_contain_text("is at the same point as")
        gm.press("engage", "Engage")
        gm.hears(f"{hero} engages")
        gm.menu(hero, "Manage zones", "Tokens and users")
        expect(gm.panel(ROSTER)).to_contain_text("Undo: engaging")
        expect(gm.panel(ROSTER).get_by_label(f"{hero} Party")).to_have_value("Party 1")
        gm.screenshot("english")

    def test_every_panel_passes_axe_and_works_by_keyboard(self, open_group):
        gm = open_group().gm
        gm.set(交戦エリアを使う=True, 厳密な移動=True, 移動の割り込みを使う=True, 割り込みを待つ秒数="600")
        gm.set(距離による修正表="10:なし,暗闇:-4")
        gm.open_all_settings()
        assert axe_violations(gm) == []
        gm.close_settings()
        gm.menu(Y, ZONES, "ターゲットにする")
        windows = {
            ROSTER: (MANAGE, "コマと参加者の一覧"),
            "placement": (MANAGE, "初期配置"),
            "line_of_fire": (ZONES, "射線チェック"),
            "range": (ZONES, "範囲チェック"),
        }
        for name, labels in windows.items():
            gm.menu(A, *labels)
            expect(gm.panel(name)).to_be_focused()
            assert axe_violations(gm) == []
            gm.page.keyboard.press("Escape")
            expect(gm.panel(name)).to_have_count(0)
        gm.menu(C, MANAGE, "戦闘開始")
        gm.panel("tracker").get_by_label("順番を表示").press("Space")
        gm.panel("tracker").get_by_role("button", name=f"{X}の手番にする").wait_for()
        gm.menu(C, ZONES, "移動の計画")
        gm.click_table((2.5, 12.5))
        expect(gm.panel("planner").get_by_role("button", name="移動する")).to_be_enabled()
        assert axe_violations(gm) == []
        gm.page.keyboard.press("Enter")
        slider = gm.panel("interrupt").get_by_role("slider")
        slider.press("End")
        expect(slider).to_have_attribute("aria-valuetext", "3.2m")
        assert axe_violations(gm) == []
        gm.page.keyboard.press("Tab")
        gm.page.keyboard.press("Enter")
        expect(gm.zone(1)).to_have_attribute("transform", "translate(125,625)")

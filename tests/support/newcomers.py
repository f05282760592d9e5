"""Other hands and other languages, alike in every host. `open_group` takes the browser's options."""

import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.person import MANAGE, ZONES, A, B, C, X, Y

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# Emulated touch raises no context menu by itself. On an iPad, Udonarium makes one of a long press.
TABLET = {"has_touch": True, "user_agent": "Mozilla/5.0 (iPad)", "viewport": {"width": 1180, "height": 820}}


class Finger:
    def __init__(self, person):
        self.person, self._session = person, person.page.context.new_cdp_session(person.page)

    def _gesture(self, name, at, **how):
        self._session.send(
            f"Input.synthesize{name}Gesture", {"x": at[0], "y": at[1], "gestureSourceType": "touch", **how}
        )

    def drag(self, token, to):
        (x0, y0), (x1, y1) = self.person.screen(self.person.position(token)), self.person.screen(to)
        x, y = self.person.grip(token)
        # The last, tiny step takes its time: the tap after a fling would only stop the fling.
        steps = [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 0.99), ("touchMove", 1), ("touchEnd", None)]
        start = time.time() - len(steps)
        for second, (kind, share) in enumerate(steps):
            points = [] if share is None else [{"x": x + (x1 - x0) * share, "y": y + (y1 - y0) * share}]
            self._session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + second}
            )

    def menu(self, token, *labels):
        """A long press, then a tap on each level."""
        self._gesture("Tap", self.person.grip(token), duration=1500)
        for label in labels:
            self.person.page.locator("context-menu, .menu").get_by_text(self._toggle_or(label)).last.tap()

    @staticmethod
    def _toggle_or(label):
        return re.compile(rf"^\s*[☑☐]?\s*{re.escape(label)}\s*$")

    def tap_table(self, at):
        self.person.page.touchscreen.tap(*self.person.screen(at))


def violations(person):
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install`")
    person.page.evaluate(f"window.axe || eval({AXE.read_text('utf-8')!r}), null")
    found = person.page.evaluate("axe.run({ include: [['.ez']] })")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


class Newcomers:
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
        gm.shoot("touch")
        gm.panel("planner").get_by_role("button", name="1つ戻す").tap()
        expect(gm.panel("planner")).to_contain_text("3m / 12m")
        finger.tap_table((12.5, 9.5))
        gm.wait_for_position(B, (12.5, 9.5))

    def test_an_english_browser_is_spoken_to_in_english(self, open_group):
        group = open_group(locale="en-GB")
        gm = group.gm
        hero = "Hero A" if gm.flavour == "practice" else A
        form = gm.open_table_settings()
        form.get_by_label("Use engagement zones").click()
        form.get_by_label("Outnumbering ratio").fill("many")
        expect(form.get_by_role("alert")).to_contain_text('"many" is not a number')
        gm.close_panels()
        gm.drag(hero, (5.5, 9.5))
        expect(gm.panel("engage")).to_contain_text("is at the same point as")
        gm.press("engage", "Engage")
        gm.hears(f"{hero} engages")
        gm.menu(hero, "Manage zones", "Tokens and users")
        expect(gm.panel("desk")).to_contain_text("Undo: engaging")
        gm.shoot("english")

    def test_every_panel_passes_axe_and_works_by_keyboard(self, open_group):
        gm = open_group().gm
        gm.set(交戦エリアを使う=True, 厳密な移動=True, 移動の割り込みを使う=True, 割り込みを待つ秒数="600")
        gm.set(距離による修正表="10:なし,暗闇:-4")
        gm.open_table_settings().get_by_label("大きさの表").wait_for()
        assert violations(gm) == []
        gm.close_panels()
        gm.menu(Y, ZONES, "ターゲットにする")
        windows = {
            "desk": (MANAGE, "コマと参加者の一覧"),
            "placement": (MANAGE, "初期配置"),
            "line_of_fire": (ZONES, "射線チェック"),
            "range": (ZONES, "範囲チェック"),
        }
        for name, labels in windows.items():
            gm.menu(A, *labels)
            expect(gm.panel(name)).to_be_focused()
            assert violations(gm) == []
            gm.page.keyboard.press("Escape")
            expect(gm.panel(name)).to_have_count(0)
        gm.menu(C, MANAGE, "手番を回し始める")
        gm.panel("tracker").get_by_label("順番を表示").press("Space")
        gm.panel("tracker").get_by_role("button", name=f"{X}の手番にする").wait_for()
        gm.menu(C, ZONES, "移動の計画")
        gm.click_table((2.5, 12.5))
        expect(gm.panel("planner").get_by_role("button", name="歩く")).to_be_enabled()
        assert violations(gm) == []
        gm.page.keyboard.press("Enter")
        slider = gm.panel("interrupt").get_by_role("slider")
        slider.press("End")
        expect(slider).to_have_attribute("aria-valuetext", "3.2m")
        assert violations(gm) == []
        gm.page.keyboard.press("Tab")
        gm.page.keyboard.press("Enter")
        expect(gm.zone(1)).to_have_attribute("transform", "translate(125,625)")

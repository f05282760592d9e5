"""One user in a browser test, in any host. A host's driver operates the host, and `Person` what the shim adds."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

A, B, C = "キャラクターA", "キャラクターB", "キャラクターC"
X, Y, GOLEM = "モンスターA", "モンスターB", "モンスターC"
ZONES, STATES, MANAGE = "交戦エリア", "コマの状態", "交戦エリアの管理"
# The panel that lists tokens and users.
ROSTER = "roster"
ON = {"交戦エリアを使う": True}
STRICT = {**ON, "厳密な移動": True}


class Person:
    """Also has every method of its driver."""

    def __init__(self, driver):
        self.driver, self.page = driver, driver.page

    def __getattr__(self, name):
        return getattr(self.driver, name)

    def panel(self, name):
        return self.page.locator(f"[data-panel={name}]")

    def press(self, panel, label):
        self.panel(panel).get_by_role("button", name=label, exact=True).click()

    def zone(self, number):
        return self.page.locator(f'[data-zone="{number}"]')

    def tags(self, text):
        """The tags in the labels on the table. An icon's text is there for screen readers."""
        return self.page.locator(".ez-labels .ez-tag", has_text=text)

    def zone_label(self, number):
        return self.page.locator(f'[data-label="zone {number}"]')

    def nameplates(self, *texts):
        """The tokens' labels that have all these texts."""
        found = self.page.locator(".ez-nameplate")
        for text in texts:
            found = found.filter(has_text=text)
        return found

    def token_row(self, name):
        """A token's button in the fight panel."""
        return self.panel("tracker").locator(".ez-token [aria-pressed]", has_text=name)

    def is_seated(self):
        """Waits until the page has a seat in a room."""
        expect(self.page.locator("html")).to_have_attribute("data-engagement-zones", re.compile("direct|relayed"))

    def connection_is(self, state):
        """Waits until the page is "direct", "relayed", "waiting" or "cutOff"."""
        expect(self.page.locator("html")).to_have_attribute("data-engagement-zones", state)

    def sees_zones(self, *numbers):
        """Waits until exactly these zones are drawn."""
        self.page.wait_for_function(
            "(want) => [...document.querySelectorAll('[data-zone]')].map((zone) => zone.dataset.zone).join() === want",
            arg=",".join(map(str, numbers)),
        )

    def has_painted(self, number):
        """Whether the zone changes any pixel: an element can be in the page and still not be drawn."""
        box = self.zone(number).bounding_box()
        uncovered = "peer-cursor, game-character { visibility: hidden }"
        shots = {self.page.screenshot(clip=box, style=uncovered + more) for more in ("", "[data-zone] { opacity: 0 }")}
        return len(shots) == 2

    def menu(self, token, *labels, index=0):
        """Chooses an entry of a token's context menu."""
        self.driver.right_click(token, index)
        self.driver.choose(*labels)

    def labels(self, token, *labels):
        """The entries of a token's context menu, or of the submenu that `labels` lead to."""
        self.driver.right_click(token)
        found = self.driver.menu_labels(*labels)
        self.driver.close_menu()
        return found

    def open_all_settings(self):
        """Opens the window with every setting, and unfolds its groups."""
        window = self.panel("all_settings")
        if not window.count():
            self.driver.open_table_settings().get_by_role("button", name=re.compile("詳しい設定|All settings")).click()
        groups = window.locator(".ez-group > [aria-expanded]")
        groups.first.wait_for()
        for group in groups.all():
            if group.get_attribute("aria-expanded") == "false":
                group.press("Enter")
                expect(group).to_have_attribute("aria-expanded", "true")
        return window

    def close_settings(self):
        if self.panel("all_settings").count():
            self.panel("all_settings").locator(".ez-close").click()
        self.driver.close_panels()

    def set(self, **values):
        """Fills in the settings, by their labels. A table is typed as text."""
        form = self.driver.open_table_settings()
        for label, value in values.items():
            if label not in ON:
                form = self.open_all_settings()
            if isinstance(value, bool):
                box = form.get_by_label(label, exact=True)
                box.click()
                expect(box).to_be_checked(checked=value)
            elif isinstance(value, list):
                form.get_by_role("combobox", name=label).select_option(label=value[0])
            else:
                field = form.get_by_label(re.compile(f"^{re.escape(label)}(（文字で）| as text)?$"))
                field.fill(value)
                field.press("Enter")
        self.close_settings()

    def choose_sword_world(self):
        """Switches zones on, and accepts the offer of Sword World 2.5."""
        self.driver.open_table_settings().get_by_label("交戦エリアを使う", exact=True).click()
        self.panel("presets").wait_for()
        self.driver.close_panels()
        self.press("presets", "ソード・ワールド2.5（熟練戦闘）")
        self.panel("tracker").get_by_role("button", name="PC先攻").wait_for()

    def aim_at(self, token):
        """Alt-clicks a token."""
        self.page.mouse.move(*self.driver.grab_point(token))
        self.page.keyboard.down("Alt")
        self.page.mouse.down()
        self.page.mouse.up()
        self.page.keyboard.up("Alt")

    def drawn(self, style):
        """What panels and other users' previews draw on the overlay."""
        return self.page.locator(f".ez-overlay .ez-{style}")

    def put(self, token, at, **how):
        """Drags a token, and waits until it is there."""
        self.driver.drag(token, at, **how)
        self.driver.wait_for_position(token, at)

    def engage(self, token, at):
        """Drags a token onto an enemy, and accepts the offer to engage."""
        self.driver.drag(token, at)
        self.press("engage", "交戦する")
        expect(self.panel("engage")).to_have_count(0)

    def lines(self):
        """The chat lines that the plugin has posted."""
        return [line["text"] for line in self.driver.chat() if line["text"].startswith("◆")]

    def hears(self, text, times=1):
        """Waits for chat lines with this text, and checks that there are exactly `times` of them."""
        self.driver.wait_for_chat(text, times)
        assert sum(text in line["text"] for line in self.driver.chat()) == times

    def screenshot(self, name):
        """Saves a screenshot, if ENGAGEMENT_ZONES_SCREENSHOTS names a folder."""
        if folder := os.environ.get("ENGAGEMENT_ZONES_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{self.driver.flavour}-{name}.png"))

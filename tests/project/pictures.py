"""Remakes the extension's icons, and the screenshots in its welcome page and in the docs.

Run `npm run build`, and then `python -m tests.project.pictures`.
"""

import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from engagement_zones.i18n.translator import LANGUAGES, translate
from tests.browser.practice import PracticeGroup
from tests.support.browser import launched
from tests.support.person import ROSTER
from tests.support.sidecar import Sidecar

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs/pictures"
WELCOME = ROOT / "static/extension/pictures"
ICONS = ROOT / "static/extension/icons"
# By the icon's size, in pixels. The Chrome Web Store asks for 96 pixels of artwork in its icon of 128.
ICON_PADDINGS = {16: 0, 32: 0, 48: 0, 128: 16}
NAMES = {"ja": ("キャラクター", "モンスター"), "en": ("Hero ", "Monster ")}
# Makes a cell 40 pixels wide.
VIEWPORT = {"width": 1196, "height": 780}
STYLE = 'body { font-family: "Noto Sans CJK JP", "Yu Gothic UI", sans-serif !important }'


def draw_icons(browser):
    drawing = (ICONS / "icon.svg").read_text("utf-8")
    with browser.new_page() as page:
        for size, padding in ICON_PADDINGS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(f"<style>body {{ margin: {padding}px }} svg {{ display: block }}</style>{drawing}")
            page.screenshot(path=ICONS / f"{size}.png", omit_background=True)


def tick(gm, label):
    box = gm.open_all_settings().get_by_label(label, exact=True)
    box.click()
    expect(box).to_be_checked()
    gm.close_settings()


def switch_on(gm, language):
    gm.open_table_settings().get_by_label(translate(language, "setting-enabled"), exact=True).click()
    gm.press("presets", translate(language, "presets-keep"))


def highlight(selector):
    return f"{selector} {{ outline: 3px solid #e8590c; outline-offset: 2px; border-radius: 4px }}"


def plan_a_stopped_move(gm, language, corners):
    """Leaves the planner open, with a route for the third hero that a zone stops."""
    say = partial(translate, language)
    hero, _ = NAMES[language]
    tick(gm, say("setting-strict_move"))
    gm.menu(f"{hero}C", say("menu-zones"), say("menu-plan"))
    for corner in corners:
        gm.click_table(corner)
    gm.page.locator("h1").hover()
    expect(gm.page.locator(".ez-halt")).to_have_count(1)


def take_docs_pictures(gm, language):
    say = partial(translate, language)
    hero, monster = NAMES[language]

    def save_picture(name, element):
        element.screenshot(path=DOCS / f"{name}.{language}.png", animations="disabled")

    switch_on(gm, language)
    tick(gm, say("setting-spread_members"))
    gm.set(**{say("setting-size_table"): "2:2,5:3", say("setting-turn_style"): [say("setting-turn_style.sides")]})
    for name, at in ("A", (9.5, 7.5)), ("B", (14.5, 9.5)), ("C", (14.5, 4.5)):
        gm.put(monster + name, at)
    gm.put(f"{hero}C", (2.5, 11.5))
    for name in f"{hero}A", f"{hero}B", f"{monster}B":
        gm.drag(name, (9.5, 7.5))
        gm.panel("engage").locator(".ez-primary").click()
        expect(gm.panel("engage")).to_have_count(0)
    gm.press("tracker", say("tracker-first", {"side": say("side-character")}))
    for name in "A", "C":
        gm.press("tracker", "▶ " + say("tracker-give", {"token": hero + name}))
    plan_a_stopped_move(gm, language, [(3.5, 8), (7.5, 7)])
    gm.page.locator("aside").evaluate("(aside) => aside.scrollTo(0, 0)")
    save_picture("fight", gm.page)
    gm.page.keyboard.press("Escape")

    tick(gm, say("setting-interrupts"))
    gm.press("tracker", say("tracker-stop"))
    gm.drag(f"{monster}C", (7.5, 2.5))
    expect(gm.page.locator(".ez-glow").first).to_be_attached()
    save_picture("interrupt", gm.page.locator("main"))
    gm.press("interrupt", say("interrupt-no"))

    gm.menu(f"{hero}B", say("menu-manage"), say("roster-title"))
    # The panel's height is not a whole number of pixels, so a line of what is behind it gets into the picture.
    gm.page.add_style_tag(content="#floor, header, aside, .ez-labels { opacity: 0 }")
    save_picture("roster", gm.panel(ROSTER))


def take_welcome_pictures(gm, language):
    say = partial(translate, language)
    hero, monster = NAMES[language]

    def save_picture(name, corner, size, style=""):
        clip = {"x": corner[0], "y": corner[1], "width": size[0], "height": size[1]}
        gm.page.screenshot(path=WELCOME / f"{name}.{language}.png", clip=clip, style=style, animations="disabled")

    switch_on(gm, language)
    gm.put(f"{monster}B", (12.5, 3.5))
    heading = gm.page.locator("h2:has(+ #settings)").bounding_box()
    switch_only = """
        #dock, h2:has(+ #chat) { visibility: hidden }
        #chat, #settings .ez-body > :not(:first-child) { visibility: hidden }
        #settings .ez-body { overflow: visible }
        #settings label { padding-right: 6px }"""
    style = highlight("#settings .ez-body > :first-child label") + switch_only
    save_picture("switch", (heading["x"] - 14, heading["y"] - 22), (240, 120), style)

    gm.put(f"{monster}A", (10.5, 7.5))
    gm.drag(f"{hero}A", (10.1, 7.7), shift=True)
    gm.panel("engage").wait_for()
    # The band is moved up to the tokens, so that one small picture shows both.
    style = (
        highlight(".ez-band .ez-primary")
        + "body .ez-bands { translate: 400px 365px !important; transform: translateX(-50%) scale(0.86) }"
    )
    save_picture("engage", gm.screen((4.5, 5.75)), (440, 220), style)

    gm.press("engage", say("band-declare"))
    gm.put(f"{monster}B", (14.5, 9.5))
    gm.put(f"{monster}C", (17.5, 2.5))
    gm.put(f"{hero}C", (5.5, 9.5))
    plan_a_stopped_move(gm, language, [(6.5, 6.5), (11.5, 6.5)])
    save_picture("zone", gm.screen((4, 4.25)), (480, 280))


def main():
    with tempfile.TemporaryDirectory() as data, Sidecar(data) as sidecar, sync_playwright() as playwright:
        browser = launched(playwright.chromium.launch)
        draw_icons(browser)
        for language in LANGUAGES:
            # The welcome page shows its pictures reduced, so that they are sharp on dense screens.
            for take_pictures, scale in (take_docs_pictures, 1), (take_welcome_pictures, 2):
                options = {"locale": language, "viewport": VIEWPORT, "device_scale_factor": scale}
                with closing(PracticeGroup(browser, sidecar, **options)) as group:
                    group.gm.page.add_style_tag(content=STYLE)
                    take_pictures(group.gm, language)


if __name__ == "__main__":
    main()

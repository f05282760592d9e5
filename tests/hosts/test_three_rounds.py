"""One whole Sword World fight with turns in order, as a new GM and two players would play it."""

import pytest
from playwright.sync_api import expect

from engagement_zones.i18n.translator import translate
from tests.support.person import GOLEM, A, B, C, X, Y
from tests.support.touch import TABLET, Finger

MODES = {"mouse": {}, "touch": TABLET, "english": {"locale": "en-GB"}}


class User:
    """Knows labels by their keys in the catalogue, and works the table by mouse or by finger."""

    def __init__(self, person, mode, vocabulary="sword_world"):
        self.person, self.mode, self.vocabulary = person, mode, vocabulary
        self.pointer = Finger(person) if mode == "touch" else person

    def __getattr__(self, name):
        return getattr(self.person, name)

    def label(self, key, **values):
        return translate("en" if self.mode == "english" else "ja", key, values, self.vocabulary)

    def menu(self, token, title, key, **values):
        self.pointer.menu(token, self.label(f"menu-{title}"), self.label(key, **values))

    def drag(self, token, to):
        self.pointer.drag(token, to)

    def press(self, panel, key):
        button = self.panel(panel).get_by_role("button", name=self.label(key), exact=True)
        if self.mode == "touch":
            button.tap()
        else:
            button.click()

    def hears(self, key, **values):
        self.person.hears(self.label(f"chat-{key}", **values))

    def screenshot(self, name):
        self.person.screenshot(f"{self.mode}-{name}")


def pass_turns(gm, *tokens):
    for token in tokens:
        gm.press("tracker", "tracker-next")
        expect(gm.panel("tracker")).to_contain_text(gm.label("tracker-turn_of", token=token))


def switch_on(gm):
    form = gm.open_table_settings()
    form.get_by_label(gm.label("setting-enabled"), exact=True).click()
    preset = form.get_by_role("combobox", name=gm.label("form-preset"))
    preset.select_option(label=gm.label("preset-sword_world_2_5"))
    form = gm.open_all_settings()
    expect(form).to_contain_text("KADOKAWA")
    form.get_by_label(gm.label("setting-interrupt_seconds")).fill("120")
    form.get_by_label(gm.label("setting-interrupt_seconds")).press("Enter")
    turn_style = form.get_by_role("combobox", name=gm.label("setting-turn_style"))
    turn_style.select_option(label=gm.label("setting-turn_style.order"))
    gm.screenshot("0-settings")
    form.locator(".ez-close").click()
    gm.close_panels()


def set_up(gm, alice, bob):
    gm.menu(B, "manage", "placement-title")
    gm.panel("placement").get_by_label(gm.label("placement-distance", unit="m"), exact=True).fill("9")
    gm.panel("placement").get_by_role("button", name="↑").click()
    # Lily starts with a seventh piece.
    for extra in {*gm.names()} - {A, B, C, X, Y, GOLEM}:
        gm.panel("placement").get_by_label(f"{extra} {gm.label('menu-out_of_play')}").click()
    expect(gm.tags(GOLEM)).to_have_count(1)
    gm.screenshot("1-placement")
    gm.press("placement", "placement-place")
    alice.wait_for_position(X, (12.5, 3.5))
    gm.panel("placement").locator(".ez-close").click()
    for player, token in (alice, A), (alice, C), (bob, B):
        player.menu(token, "states", "menu-claim")
    gm.menu(B, "manage", "tracker-start")


def round_one(gm, alice, bob):
    """Bob stops the first monster, the golem joins in, and Alice opens a second melee and shoots into the first."""
    gm.drag(X, (12.5, 10))
    expect(bob.panel("interrupt").get_by_label(B)).to_be_checked()
    alice.press("interrupt", "interrupt-no")
    bob.panel("interrupt").get_by_role("slider").press("Home")
    expect(bob.page.locator(".ez-halt")).to_have_attribute("cy", "475")
    bob.screenshot("2-interrupt")
    bob.press("interrupt", "interrupt-yes")
    gm.hears("interrupt", token=X, interrupters=B)
    pass_turns(gm, Y)
    gm.drag(Y, (8.5, 9.5))
    gm.wait_for_position(Y, (8.5, 9.5))
    pass_turns(gm, GOLEM)
    # Four heads against one: Bob cannot stop it, and is not asked.
    gm.drag(GOLEM, (12.5, 9.5))
    gm.press("engage", "band-declare")
    expect(gm.zone_label(1)).to_contain_text("5/20")

    pass_turns(gm, A)
    alice.drag(A, (8.5, 9.5))
    gm.screenshot("3-asked")
    gm.press("interrupt", "interrupt-no")
    alice.press("engage", "band-declare")
    bob.sees_zones(1, 2)
    alice.press("tracker", "tracker-end_mine")
    bob.press("tracker", "tracker-end_mine")
    alice.menu(X, "zones", "menu-target")
    alice.menu(C, "zones", "fire-title")
    expect(alice.panel("line_of_fire")).to_contain_text(GOLEM)
    alice.screenshot("4-shot")
    alice.press("line_of_fire", "fire-pick")
    bob.wait_for_chat("choice[", 1)
    alice.panel("line_of_fire").locator(".ez-close").click()


def round_two(gm, alice, bob):
    """A monster grabs Bob's fighter, Alice gives notice, and her archer's arrival merges the two melees."""
    pass_turns(gm, X)
    gm.menu(X, "zones", "menu-grab", target=B)
    bob.hears("grab", token=X, target=B)
    pass_turns(gm, Y, GOLEM, A)
    alice.drag(A, (3.5, 12.5))
    alice.panel("stuck").wait_for()
    alice.screenshot("5-restrained")
    alice.press("stuck", "menu-notice")
    gm.hears("notice", token=A)
    alice.panel("stuck").locator(".ez-close").click()
    pass_turns(gm, B, C)
    alice.drag(C, (12.5, 10.5))
    gm.press("interrupt", "interrupt-yes")
    bob.sees_zones(1)
    expect(gm.zone_label(1)).to_contain_text("8/20")
    gm.screenshot("6-merged")


def round_three(gm, alice, bob):
    pass_turns(gm, X, Y, GOLEM, A)
    expect(bob.tags(bob.label("tag-notice_ripe"))).to_have_count(1)
    alice.drag(A, (3.5, 12.5))
    bob.wait_for_position(A, (3.5, 12.5))
    bob.hears("leave", token=A)
    expect(gm.zone_label(1)).to_contain_text("7/20")
    alice.screenshot("7-escaped")


@pytest.mark.parametrize("mode", MODES)
def test_three_rounds_are_played_saved_and_loaded(lobby, mode, tmp_path):
    gm = User(lobby.start(**MODES[mode]).gm, mode)
    switch_on(gm)
    alice, bob = (User(lobby.player(name, **MODES[mode]), mode) for name in ("Alice", "Bob"))
    for part in set_up, round_one, round_two, round_three:
        part(gm, alice, bob)

    gm.wait_for_save(lambda table: any(each.name == A and not each.zone for each in table.tokens.values()))
    gm.save(tmp_path / "fight.zip")
    gm.menu(A, "manage", "end-title")
    gm.press("end_fight", "end-title")
    bob.sees_zones()
    gm.load(tmp_path / "fight.zip")
    expect(gm.zone_label(1)).to_contain_text("7/20")
    expect(bob.tags(bob.label("tag-hold"))).to_have_count(1)
    expect(bob.panel("tracker")).to_contain_text(bob.label("tracker-round", round=3))
    alice.press("tracker", "tracker-end_mine")
    expect(gm.panel("tracker")).to_contain_text(gm.label("tracker-turn_of", token=B))
    gm.open_chat()
    gm.screenshot("8-loaded")

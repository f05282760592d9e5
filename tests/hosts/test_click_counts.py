"""A Sword World fight of 13 pieces in Udonarium, in which each common action must keep to its number of clicks.

The pages count the presses of the mouse button. One that moves the pointer is a drag, and opening a submenu is a click.
"""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.hosts.converted_sheets import AMBUSHER, ARCHER, FIGHTER, FLYER, GOBLIN, HORSE, MAGE, RIDER

# Each action's most clicks, and its drags.
BUDGETS = {
    "sides, speeds and owners": (6, 0),
    "a full move": (0, 1),
    "a limited move": (0, 1),
    "three goblins charge and engage": (1, 1),
    "a shot into a melee": (2, 0),
    "a fireball": (3, 0),
    "marking a death": (1, 0),
    "giving a feat": (2, 0),
    "mounting": (1, 1),
    "closing a phase": (1, 0),
}
_COUNTER = """
window.presses = { clicks: 0, drags: 0 };
let down;
addEventListener("pointerdown", (event) => { down = event; }, true);
addEventListener("pointerup", (event) => {
  presses[Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 5 ? "drags" : "clicks"] += 1;
  if (event.target.closest?.("context-menu context-menu")) presses.clicks += 1;
}, true);"""
GOBLIN_SPOTS = [(7.5, 3.5), (8.5, 3.5), (9.5, 3.5), (13.5, 2.5), (14.5, 2.5), (15.5, 1.5)]


class Fight:
    """The GM, the four players by their characters' names, and the presses that each action has taken."""

    def __init__(self, lobby, folder):
        self.lobby, self.folder, self.counts = lobby, folder, {}
        self.gm = lobby.start(script=_COUNTER).gm
        self.players = {}

    @contextmanager
    def counting(self, action, *people):
        """Counts the presses of these people, or else of everybody."""
        people = people or self.lobby.people
        for person in people:
            person.page.evaluate("presses = { clicks: 0, drags: 0 }")
        yield
        pages = [person.page.evaluate("presses") for person in people]
        self.counts[action] = sum(page["clicks"] for page in pages), sum(page["drags"] for page in pages)


def set_the_table(fight):
    """The rider's player brings their own two pieces. The GM loads all others, so three players must claim theirs."""
    gm, folder = fight.gm, fight.folder
    for sample in gm.names():
        gm.to_graveyard(sample)
    for character, at in (FIGHTER, (8.5, 10.5)), (ARCHER, (4.5, 13.5)), (MAGE, (11.5, 13.5)):
        gm.load_character(character.write(folder), at)
    fight.goblins = [gm.load_character(GOBLIN.write(folder), at) for at in GOBLIN_SPOTS]
    gm.load_character(FLYER.write(folder), (3, 3))
    gm.load_character(AMBUSHER.write(folder), (17.5, 7.5))
    gm.open_table_settings().get_by_label("交戦エリアを使う", exact=True).click()
    gm.panel("presets").wait_for()
    gm.close_panels()
    for number, character in enumerate([FIGHTER, ARCHER, MAGE, RIDER], 1):
        fight.players[character.name] = fight.lobby.player(f"PL{number}", script=_COUNTER)
    fight.players[RIDER.name].load_character(RIDER.write(folder), (14.5, 12.5))
    fight.players[RIDER.name].load_character(HORSE.write(folder), (16.5, 12.5))


def get_ready(fight):
    gm = fight.gm
    with fight.counting("sides, speeds and owners"):
        gm.screenshot("clicks-0-offer")
        gm.press("presets", "ソード・ワールド2.5（熟練戦闘）")
        expect(gm.panel("sides")).to_contain_text("ホース：PL4さん敵（8）")
        gm.press("sides", "この陣営で確定")
        for character in FIGHTER, ARCHER, MAGE:
            fight.players[character.name].press("claim", character.name)
    gm.set(移動妨害を待つ秒数="600")
    gm.menu(AMBUSHER.name, "乱戦エリアの管理", "PLから隠す")

    roster = gm.panel("roster")
    with fight.counting("giving a feat"):
        gm.press("tracker", "コマの一覧")
        roster.get_by_label(f"{MAGE.name} ターゲッティング").click()
        expect(roster.get_by_label(f"{MAGE.name} ターゲッティング")).to_be_checked()
    for character, metres in (ARCHER, 19), (FIGHTER, 18), (MAGE, 18), (RIDER, 17), (HORSE, 30), (FLYER, 13):
        movement = roster.get_by_label(f"{character.name} 移動力(m)", exact=True)
        expect(movement).to_have_attribute("placeholder", str(metres))
    expect(roster.get_by_label(f"{FLYER.name} 部位数")).to_have_attribute("placeholder", "3")
    expect(roster.get_by_label(f"{ARCHER.name} 鷹の目")).to_be_checked()
    gm.screenshot("clicks-1-roster")
    roster.get_by_label(f"{FLYER.name} 移動力(m) の移動方法").select_option(label="25m 飛行")
    roster.locator(".ez-close").click()

    rider = fight.players[RIDER.name]
    with fight.counting("mounting"):
        rider.drag(RIDER.name, (16.5, 12.5))
        rider.press("engage", "乗る")
        expect(gm.tags("騎乗")).to_have_count(1)


def round_one(fight):
    """The goblins charge the fighter. The archer shoots into the melee, and the mage burns the second group."""
    gm, (fighter, archer, mage, rider) = fight.gm, fight.players.values()
    gm.press("tracker", "敵先攻")
    gm.select(fight.goblins[:3])
    with fight.counting("three goblins charge and engage", gm):
        gm.drag(fight.goblins[1], (8.5, 10.5))
        for number in "②①③":
            expect(fighter.panel("interrupt")).to_contain_text(f"ゴブリン{number}")
            fighter.press("interrupt", "移動妨害しない")
        gm.screenshot("clicks-2-charge")
        gm.press("engage", "3体で乱戦を宣言する")
        expect(gm.zone_label(1)).to_contain_text("4/20")
    gm.click_table((1.5, 8.5))
    with fight.counting("closing a phase"):
        gm.press("tracker", "敵の手番を終える")
        expect(mage.panel("tracker")).to_contain_text("ラウンド1：PCの手番")

    with fight.counting("a limited move"):
        archer.drag(ARCHER.name, (2.5, 12.5))
        expect(gm.nameplates("制限", "手番")).to_have_count(1)
    with fight.counting("a shot into a melee"):
        archer.aim_at(fight.goblins[0])
        expect(archer.panel("line_of_fire")).to_contain_text("誤射の候補")
        archer.screenshot("clicks-3-shot")
        archer.press("line_of_fire", "無作為に選ぶ")
        gm.wait_for_chat("choice[", 1)
    archer.press("tracker", "行動終了")

    with fight.counting("a fireball"):
        mage.press("tracker", "範囲効果")
        mage.panel("area").wait_for()
        mage.page.mouse.move(*mage.screen((14.5, 4.5)))
        expect(mage.panel("area")).to_contain_text("対象2")
        mage.click_table((14.5, 4.5))
        gm.hears("メルの範囲効果（半径3m）：ゴブリン④、ゴブリン⑤")
    gm.type_hit_points(fight.goblins[3], 0)
    expect(gm.panel("fallen")).to_contain_text("ゴブリン④")
    gm.screenshot("clicks-4-fallen")
    with fight.counting("marking a death"):
        gm.press("fallen", "戦闘不能にする")
        mage.hears("ゴブリン④が戦闘不能になりました。")
    mage.press("tracker", "行動終了")

    rider.drag(RIDER.name, (17.5, 5.5))
    fighter.wait_for_position(HORSE.name, (17.5, 5.5))
    expect(gm.panel("ambush")).to_contain_text(AMBUSHER.name)
    gm.screenshot("clicks-5-ambush")
    rider.press("tracker", "行動終了")
    fighter.press("tracker", "行動終了")
    fighter.hears("ラウンド2：敵6体、PC5体、乱戦エリア1か所")


def round_two(fight):
    """The flyer comes for the archer, the ambusher shows itself, and the mage runs."""
    gm, (fighter, archer, mage, _) = fight.gm, fight.players.values()
    gm.drag(FLYER.name, (3, 12))
    gm.press("engage", "乱戦を宣言する")
    archer.sees_zones(1, 2)
    gm.menu(AMBUSHER.name, "乱戦エリアの管理", "PLから隠す")
    gm.press("tracker", "敵の手番を終える")
    mage.put(MAGE.name, (19.5, 14.5))
    mage.put(MAGE.name, (12.5, 14.5))
    with fight.counting("a full move"):
        mage.drag(MAGE.name, (12.5, 9.5))
        expect(fighter.nameplates("全力", "手番")).to_have_count(1)
    fighter.menu(FIGHTER.name, "乱戦エリア", "離脱準備")
    fighter.screenshot("clicks-6-player")
    gm.screenshot("clicks-6-gm")
    gm.press("tracker", "PCの手番を終える")


def round_three(fight):
    """The fighter, who has prepared to, leaves the melee, which ends."""
    gm, fighter = fight.gm, fight.players[FIGHTER.name]
    fighter.hears("ラウンド3")
    gm.press("tracker", "敵の手番を終える")
    expect(fighter.panel("tracker")).to_contain_text("ラウンド3：PCの手番")
    fighter.put(FIGHTER.name, (12.5, 12.5))
    fighter.hears("乱戦エリア1がなくなりました。")
    gm.open_chat()
    gm.screenshot("clicks-7-chat")


@pytest.mark.parametrize("flavour", ["udonarium"])
def test_three_rounds_keep_to_the_budget_of_clicks(lobby, tmp_path):
    fight = Fight(lobby, tmp_path)
    for part in set_the_table, get_ready, round_one, round_two, round_three:
        part(fight)
    assert fight.counts.keys() == BUDGETS.keys()
    for action, (clicks, drags) in fight.counts.items():
        assert clicks + drags > 0, action
        assert clicks <= BUDGETS[action][0], (action, clicks)
        assert drags == BUDGETS[action][1], (action, drags)
    print(fight.counts)

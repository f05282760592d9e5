"""A fight of 13 tokens in each host, on a bright and a dark map. Its screenshots are for judging the whole look."""

from playwright.sync_api import expect

from tests.hosts.converted_sheets import ARCHER, FIGHTER, FLYER, GOBLIN, MAGE, Character
from tests.hosts.planarally_server import token
from tests.support.measuring import expect_apart, expect_legible_labels

PRIEST = Character("聖騎士アレクサンドラ・フォン・ローゼンベルク", 4, {"HP": 25}, {"敏捷度": "14"})
ORCS = [Character(name, 1, {"HP": 20}, {"移動速度": "12"}) for name in ("オーク", "オーク弓兵", "オーク隊長")]
HEROES = {FIGHTER.name: (6.5, 7.5), PRIEST.name: (6.5, 8.5), ARCHER.name: (13.5, 10.5), MAGE.name: (3.5, 12.5)}
GOBLIN_SPOTS = [(7.5, 7.5), (7.5, 6.5), (7.5, 8.5), (8.5, 7.5), (10.5, 12.5)]
ORC_SPOTS = [(14.5, 10.5), (12.5, 2.5), (8.5, 8.5)]
FLYER_SPOT = (15, 5)
LABELS = 13 + 2


def act_for(person, name, action):
    """Chooses a token in the fight panel, and presses one of its actions."""
    person.token_row(name).click()
    expect(person.token_row(name)).to_have_attribute("aria-pressed", "true")
    person.panel("tracker").locator(".ez-actions button", has_text=action).click()


def fight(gm, player):
    gm.set(移動妨害を使う=False)
    act_for(gm, FIGHTER.name, "乱戦宣言")
    gm.sees_zones(1)
    for name in "ゴブリン②", "ゴブリン③", "ゴブリン④", PRIEST.name, "オーク隊長":
        act_for(gm, name, "加わる")
    act_for(gm, ARCHER.name, "乱戦宣言")
    gm.sees_zones(1, 2)
    act_for(gm, "ゴブリン⑤", "戦闘不能")
    gm.press("tracker", "PC先攻")
    act_for(gm, ARCHER.name, "離脱準備")
    gm.press("tracker", f"▶ {FIGHTER.name}の手番にする")
    expect(gm.nameplates(FIGHTER.name, "手番")).to_have_count(1)
    gm.page.keyboard.press("0")
    player.put(MAGE.name, (5.5, 13.5))
    expect(gm.nameplates(MAGE.name, "制限", "手番")).to_have_count(1)


def check(gm, player, darken, chat_input):
    for person, role in (gm, "gm"), (player, "player"):
        person.page.mouse.move(700, 5)
        expect(person.panel("tracker")).to_contain_text("PCは出られません（あと5部位倒すまで）")
        expect(person.nameplates("ゴブリン⑤")).to_contain_class("ez-fallen")
        expect_legible_labels(person, LABELS)
        person.screenshot(f"crowd-{role}")
    darken(player)
    player.drag(MAGE.name, (12.5, 13.5), release=False)
    player.panel("planner").wait_for()
    expect_apart(player, chat_input)
    player.screenshot("crowd-dark")
    player.page.keyboard.press("Escape")
    player.release()
    gm.menu(MAGE.name, "乱戦エリアの管理", "設定")
    gm.panel("all_settings").wait_for()
    gm.screenshot("crowd-settings")


def test_13_tokens_can_be_read_in_udonarium(group, tmp_path):
    gm = group.gm
    for sample in gm.names():
        gm.to_graveyard(sample)
    heroes = [(each, HEROES[each.name]) for each in (FIGHTER, PRIEST, ARCHER, MAGE)]
    goblins = [(GOBLIN, at) for at in GOBLIN_SPOTS]
    for character, at in *heroes, *goblins, *zip(ORCS, ORC_SPOTS, strict=True), (FLYER, FLYER_SPOT):
        gm.load_character(character.write(tmp_path), at)
    gm.choose_sword_world()
    gm.press("sides", "この陣営で確定")
    player = group.player()
    player.press("claim", MAGE.name)
    fight(gm, player)

    def darken(person):
        person.page.add_style_tag(
            content="#app-game-table { background: #16181d !important } body { background: #000 }"
        )
        person.look(tilt=50, turn=-10, y=-200)
        chat = person.open_chat().locator("xpath=ancestor::ui-panel/*")
        chat.evaluate("(panel) => Object.assign(panel.style, { left: '0', top: '650px', height: '250px' })")

    check(gm, player, darken, "chat-input")


def test_13_tokens_can_be_read_in_planarally(campaign):
    walks = {"移動": 14}
    monsters = [*((GOBLIN.name, at) for at in GOBLIN_SPOTS), *zip((each.name for each in ORCS), ORC_SPOTS, strict=True)]
    shapes = [token(name, at, players=True, sheet=walks) for name, at in HEROES.items()]
    shapes += [token(name, at, sheet=walks) for name, at in monsters]
    gm = campaign.start([*shapes, token(FLYER.name, FLYER_SPOT, size=2, sheet={"部位数": 3})]).gm
    gm.choose_sword_world()
    player = campaign.player()
    campaign.give(MAGE.name, player)
    fight(gm, player)
    check(
        gm,
        player,
        lambda person: person.page.add_style_tag(content="#board { background: #16181d }"),
        "#chat, #toolselect",
    )

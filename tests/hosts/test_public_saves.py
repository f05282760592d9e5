"""Saves that were made without the plugin load and play. docs/testing.md says where they come from."""

from playwright.sync_api import expect

from tests.hosts.group import build_of
from tests.support.person import MANAGE, ON, ROSTER, STATES, ZONES


def pieces(person):
    return person.read("host.tokens('table').map((token) => token.identifier)")


def load(person, path):
    if path.stem.endswith("blank-data"):
        # The host ignores it, and raises no event to wait for.
        person.choose_zip(path)
    else:
        person.load(path)
    person.close_panels()
    while len(before := pieces(person)) < 2:
        person.new_character((1.5 + 3 * len(before), 9.5))


def test_every_public_save_loads_into_a_running_fight_and_plays(lobby):
    saves = sorted(build_of("saves").glob("*.zip"))
    assert saves
    lobby.gm = gm = lobby.visitor("GM")
    # Terrain lifts a dragged piece, which then lands a little off.
    gm.set(**ON, **{"同じ点とみなす距離(m)": "2"})
    for path in saves:
        load(gm, path)
        gm.sees_zones()
        hero, enemy = pieces(gm)[:2]
        gm.menu(hero, MANAGE, "コマと参加者の一覧")
        # Neither a piece that is put away nor a card, a die or a terrain is a token.
        expect(gm.panel(ROSTER).get_by_role("textbox", name="人数")).to_have_count(len(pieces(gm)))
        gm.press(ROSTER, "閉じる")
        gm.menu(enemy, STATES, "NPC（敵側）")
        gm.engage(hero, gm.position(enemy))
        expect(gm.page.locator("[data-zone]")).to_have_count(1)
        gm.screenshot(path.stem)
        gm.menu(hero, ZONES, "交戦エリアから外れる")
        gm.menu(enemy, STATES, "NPC（敵側）")

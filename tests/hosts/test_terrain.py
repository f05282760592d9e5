"""A fight through two rooms, a door and a platform, in Udonarium and its forks."""

import pytest
from playwright.sync_api import expect

from tests.support.person import STATES, STRICT, ZONES, A, B, C, X, Y

WALLS = {**STRICT, "壁になる地形の高さ(m)": "1.5"}
# A wall from top to bottom at x = 10, whose door is at y = 10 to 12, and a platform behind it.
MAP = {
    "北の壁": {"at": (10, 0), "size": (0.5, 10, 2)},
    "扉": {"at": (10, 10), "size": (0.5, 2, 2)},
    "南の壁": {"at": (10, 12), "size": (0.5, 3, 2)},
    "台": {"at": (13, 2), "size": (6, 6, 1)},
}
BEYOND = (12.5, 9.5)


@pytest.fixture
def dungeon(group):
    for name, terrain in MAP.items():
        group.gm.add_terrain(name, **terrain)
    group.gm.look(tilt=25)
    group.gm.set(**WALLS)
    return group


def choose_role(gm, terrain, label):
    gm.right_click_terrain(terrain)
    gm.choose(ZONES, label)


def previews(person, token, to, text):
    """Waits until the band of a drag says this, and cancels the drag."""
    person.drag(token, to, release=False)
    expect(person.panel("planner")).to_contain_text(text)
    person.page.keyboard.press("Escape")
    person.release()


def test_a_fight_through_rooms_a_door_and_a_platform(dungeon):
    gm, player = dungeon.gm, dungeon.player()
    player.look(tilt=25)
    player.drag(A, BEYOND, release=False)
    expect(player.panel("planner")).to_contain_text("壁に阻まれて")
    player.screenshot("walls-door-shut")
    player.page.keyboard.press("Escape")
    player.release()
    player.menu(A, ZONES, "射線チェック")
    player.aim_at(B)
    expect(player.panel("line_of_fire")).to_contain_text("壁に遮られています")
    player.screenshot("walls-shot")
    player.aim_at(B)
    player.panel("line_of_fire").get_by_role("button", name="閉じる").click()

    gm.right_click_terrain("扉")
    assert gm.menu_labels(ZONES)[0] == "☑ 高さで決める"
    gm.screenshot("walls-menu")
    gm.close_menu()
    gm.drag_terrain("扉", (-1, 3))
    gm.wait_for_walls(lambda walls: not any((10, 10) in wall.points and (10, 12) in wall.points for wall in walls))
    player.drag(C, (11.5, 7.5), release=False)
    expect(player.panel("planner")).not_to_contain_text("止まります")
    player.screenshot("walls-route")
    player.release()
    gm.wait_for_position(C, (11.5, 7.5))

    # A melee on the other side of the wall neither reaches this one, nor takes it in.
    gm.put(X, (9, 7.5), shift=True)
    gm.drag(Y, (9, 7.5), shift=True)
    gm.put(Y, (16.5, 5.5), shift=True)
    player.engage(A, (9, 7.5))
    expect(player.zone(1).locator("polygon.ez-rim")).to_have_count(1)
    expect(player.drawn("bystander")).to_have_count(0)
    player.engage(B, (16.5, 5.5))
    expect(player.page.locator(".ez-overlay[style*='0,0,50,1'] [data-shape='2']")).to_have_count(1)
    assert gm.read("host.store.get(arg).posZ", gm.identifier(B)) == 50
    gm.screenshot("walls-zones-gm")
    player.drag(C, (18.5, 2.5), release=False)
    expect(player.drawn("path").first).to_be_attached()
    player.look(tilt=50, turn=-20)
    player.screenshot("walls-zones-player")
    player.page.keyboard.press("Escape")
    player.release()


def test_a_terrains_menu_makes_it_a_wall_no_wall_or_cover_and_a_save_keeps_that(dungeon, tmp_path):
    gm = dungeon.gm
    choose_role(gm, "扉", "射線だけ遮る")
    gm.wait_for_walls(lambda walls: any(not wall.moves for wall in walls))
    gm.put(A, (11.5, 11))
    choose_role(gm, "台", "壁にする")
    gm.wait_for_walls(lambda walls: sum(wall.forced for wall in walls) == 2)
    previews(gm, B, (15.5, 6.5), "壁に阻まれて")
    choose_role(gm, "南の壁", "壁にしない")
    gm.wait_for_walls(lambda walls: len(walls) == 3)

    gm.save(tmp_path / "dungeon.zip")
    choose_role(gm, "南の壁", "高さで決める")
    gm.wait_for_walls(lambda walls: len(walls) == 4)
    gm.load(tmp_path / "dungeon.zip")
    gm.wait_for_walls(lambda walls: len(walls) == 3)
    gm.right_click_terrain("台")
    assert "☑ 壁にする" in gm.menu_labels(ZONES)
    player = dungeon.player()
    player.right_click_terrain("台")
    assert ZONES not in player.menu_labels()


def test_rotated_and_stacked_terrain_blocks_all_but_a_flyer(group):
    gm = group.gm
    gm.add_terrain("斜め", at=(11, 9.5), size=(8, 1, 1), rotate=90)
    gm.set(**WALLS)
    gm.wait_for_walls(lambda walls: {(14.5, 6), (15.5, 14)} <= set(walls[0].points) if walls else False)
    previews(gm, B, (17.5, 12.5), "5m / 12m")
    gm.add_terrain("上", at=(14.5, 0), size=(1, 15, 1), base=1)
    gm.wait_for_walls(lambda walls: [wall.top for wall in walls] == [1, 2])
    previews(gm, B, (17.5, 12.5), "壁に阻まれて")
    gm.menu(B, STATES, "飛んでいる")
    expect(gm.tags("飛行")).to_have_count(1)
    gm.put(B, (17.5, 12.5))


def test_a_terrain_that_is_being_dragged_takes_effect_when_it_is_let_go(group):
    gm = group.gm
    gm.add_terrain("壁", at=(2, 7), size=(0.5, 5, 2))
    gm.set(**WALLS)
    gm.engage(A, (5.5, 9.5))
    player = group.player()
    rim = player.zone(1).locator("polygon.ez-rim")
    gm.drag_terrain("壁", (2, 0), release=False)
    player.wait("host.all('terrain').some((each) => each.location.x > 180)")
    # A later change, which has reached the player, shows that no report of the wall is on its way.
    gm.read("void (host.store.get(arg).commonDataElement.getFirstElementByName('name').value = arg)", gm.identifier(Y))
    gm.wait_for_save(lambda table: Y not in [token.name for token in table.tokens.values()])
    expect(rim).to_have_count(0)
    gm.page.mouse.up()
    expect(rim).to_have_count(1)


@pytest.mark.parametrize("flavour", ["lily", "fly"])
def test_one_drag_goes_up_a_ramp_to_where_the_pointer_is_and_a_token_stands_on_the_slope(group):
    gm = group.gm
    gm.add_terrain("台", at=(10, 3), size=(5, 4, 2))
    gm.add_terrain("坂", at=(11.5, 7), size=(2, 4, 2))
    gm.read("void (host.all('terrain').findLast((each) => each.name === '坂').isSlope = true)")
    gm.set(**WALLS)
    gm.put(B, (14.5, 5.5))
    gm.put(A, (12.5, 9.5))
    heights = [gm.read("host.store.get(arg).posZ", gm.identifier(each)) for each in (B, A)]
    assert heights == [100, pytest.approx(37.5, abs=2)]
    gm.drag(A, (11.5, 4.5), release=False)
    expect(gm.drawn("path").first).to_be_attached()
    gm.screenshot("walls-ramp")
    gm.release()

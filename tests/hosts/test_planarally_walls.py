"""A fight through PlanarAlly's walls and doors, and what its fog keeps from a player."""

import pytest
from playwright.sync_api import expect

from tests.hosts.planarally_drawing import DrawTool
from tests.hosts.planarally_server import door, light, token, wall, wall_line
from tests.support.person import STRICT, ZONES, A, B, X, Y

METRES = {"unit_size": 1, "unit_size_unit": "m"}
WALKS = {"移動": 14}


def rooms():
    """Two rooms, with a door between them at y = 9 to 11, and a pillar."""
    return [
        wall_line((2, 2), (17, 2), (17, 13), (2, 13), (2, 2)),
        wall_line((9, 2), (9, 9)),
        wall_line((9, 11), (9, 13)),
        door((8.9, 9), 0.2, 2),
        wall((12, 6), 1, 2),
        token(A, (6.5, 5.5), players=True, sheet=WALKS),
        token(B, (8.5, 3.5), players=True, sheet=WALKS),
        token(X, (9.5, 3.5), sheet=WALKS),
        token(Y, (14.5, 6.5), sheet=WALKS),
    ]


def shades(person, at, is_shaded=True):
    person.page.wait_for_function(
        """([[x, y], wanted]) =>
          document.querySelector(".ez-reach")?.isPointInFill(new DOMPoint(x * 50, y * 50)) === wanted""",
        arg=[list(at), is_shaded],
    )


def set_door(dm, is_open):
    """Does what a click on the door does."""
    dm.page.evaluate("() => systems.door.toggleDoor([...systems.door.getDoors()][0])")
    dm.page.wait_for_function(
        "(open) => systems.properties.export([...systems.door.getDoors()][0]).blocksMovement !== open", arg=is_open
    )


def test_a_fight_through_rooms_and_a_door(campaign):
    dm = campaign.start(rooms(), options=METRES).gm
    dm.set(**STRICT)
    player = campaign.player()
    player.drag(B, (9.5, 3.5))
    expect(player.panel("engage")).to_contain_text("間に壁があります")
    player.screenshot("walls-refused")

    player.drag(A, (11.5, 9.5), release=False)
    expect(player.panel("planner")).to_contain_text("壁に阻まれて")
    shades(player, (10.5, 10), False)
    set_door(dm, True)
    shades(player, (10.5, 10))
    expect(player.panel("planner")).not_to_contain_text("止まります")
    player.screenshot("walls-route")
    player.release()
    dm.wait_for_position(A, (11.5, 9.5))
    # By now B's earlier drag has been drawn too. It stopped half a token before the wall, where B already stood.
    assert dm.position(B) == (8.5, 3.5)

    player.engage(A, (9.5, 3.5))
    expect(player.zone(1).locator("polygon.ez-rim")).to_have_count(1)
    expect(dm.drawn("bystander")).to_have_count(0)
    # The passer-by is within the circle all the way, and is neither stopped nor pulled through the wall.
    player.put(B, (8.5, 6.5))
    dm.menu(B, ZONES, "射線チェック")
    dm.panel("line_of_fire").get_by_role("combobox").first.select_option(label=Y)
    expect(dm.panel("line_of_fire")).to_contain_text("壁に遮られています")
    dm.screenshot("walls-zone")


@pytest.mark.parametrize("fog", ["darkness", "drawn"])
def test_a_players_route_and_area_give_away_nothing_behind_the_fog(campaign, fog):
    options = {**METRES, "fow_los": True, "full_fow": fog == "darkness"}
    dm = campaign.start(rooms(), options=options).gm
    campaign.send("Shape.Options.Aura.Create", light(campaign.id_of(A), 20))
    dm.set(**STRICT)
    if fog == "drawn":
        tool = DrawTool(dm)
        tool.choose("hide", "square")
        tool.drag((8, 1), (17, 13))
        dm.page.locator("#Select-selector").click()
    set_door(dm, True)
    player = campaign.player()
    hidden_spot = (10.5, 6.5)

    dm.drag(A, hidden_spot, release=False)
    shades(dm, hidden_spot)
    dm.page.keyboard.press("Escape")
    dm.release()
    player.drag(A, hidden_spot, release=False)
    # The drawn fog covers the wall too, so the preview must not stop at it.
    expect(player.panel("planner")).to_contain_text("壁に阻まれて" if fog == "darkness" else "4.1m / 14m")
    shades(player, (4.5, 11.5))
    shades(player, hidden_spot, False)
    player.screenshot(f"walls-{fog}")
    player.release()
    # The move itself meets the wall at x = 9, and ends where the picture is clear of it.
    dm.wait_for_position(A, (8.38, 5.97))

"""The practice table's walls and platform."""

import re

from playwright.sync_api import expect

from tests.support.person import STRICT, ZONES, B, Y


def test_a_drag_finds_the_doorway_and_the_platform_takes_its_stairs(group):
    gm = group.gm
    gm.set(**STRICT)
    gm.drag(B, (16.5, 13.5), release=False)
    expect(gm.panel("planner")).to_contain_text("7.2m")
    assert min(y for _, y in corners(gm)) < 11.75
    gm.screenshot("walls")
    gm.release()
    gm.wait_for_position(B, (16.5, 13.5))

    gm.put(Y, (16, 5.5))
    gm.drag(Y, (18.5, 5), release=False)
    expect(gm.drawn("path").locator("polyline").last).to_have_attribute("points", re.compile(r" 925,250$"))
    assert max(y for _, y in corners(gm)) > 6.75
    gm.release()
    gm.wait_for_position(Y, (18.5, 5))

    gm.put(Y, (16, 5))
    gm.menu(Y, ZONES, "移動の計画")
    gm.panel("planner").get_by_label("壁と交戦エリアをよける").click()
    gm.click_table((18.5, 5))
    gm.press("planner", "移動する")
    expect(gm.panel("alert")).to_contain_text("壁に阻まれて")
    gm.wait_for_position(Y, (16.74, 5))


def corners(person):
    points = person.drawn("path").locator("polyline").last.get_attribute("points")
    return [tuple(float(each) / 50 for each in point.split(",")) for point in points.split()]

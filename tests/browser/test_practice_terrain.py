"""The practice table's walls and platform."""

from playwright.sync_api import expect

from tests.support.person import STRICT, B, Y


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
    gm.drag(Y, (18.5, 5.5))
    expect(gm.panel("alert")).to_contain_text("壁に阻まれて")
    gm.wait_for_position(Y, (17.24, 5.5))
    gm.put(Y, (18.5, 7.5))
    gm.drag(Y, (18.5, 5), release=False)
    expect(gm.panel("planner")).to_contain_text("2.5m")
    expect(gm.panel("planner")).not_to_contain_text("壁に阻まれて")
    gm.release()
    gm.wait_for_position(Y, (18.5, 5))


def corners(person):
    points = person.drawn("path").locator("polyline").last.get_attribute("points")
    return [tuple(float(each) / 50 for each in point.split(",")) for point in points.split()]

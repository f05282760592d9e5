"""Fog that is drawn with PlanarAlly's tools hides from the rules exactly what it hides on a player's screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.hosts.planarally_drawing import DrawTool
from tests.hosts.planarally_server import token
from tests.support.person import ON, A, X

METRES = {"unit_size": 1, "unit_size_unit": "m"}
L_SHAPED_ROOM = [(2, 2), (8, 2), (8, 4), (4, 4), (4, 8), (2, 8)]
# Small tokens, so that each stands for one spot of the screen.
SPOTS = {f"<{x},{y}>": (x + 0.5, y + 0.5) for x in range(1, 15) for y in range(1, 12)}
# Compares a range check with the fog's canvas. Spots on the edge of the fog are left out.
_DISAGREEMENTS = """(spots) => {
  const fog = systems.floors.getLayer(state.floors.currentFloor.value, "fow").ctx;
  const listed = document.querySelector("[data-panel=range]").textContent;
  return Object.keys(spots).filter((name) => {
    const [x, y] = probe.screen(spots[name]);
    const alphas = fog.getImageData(x - 3, y - 3, 7, 7).data.filter((_, index) => index % 4 === 3);
    return listed.includes(name) ? alphas.every((alpha) => alpha === 255) : alphas.every((alpha) => alpha < 200);
  });
}"""


def assert_rules_match_screen(player, *, shown, hidden):
    """`shown` and `hidden` are spots that prove that the last shape has reached the player."""
    for name in shown:
        player.shows(name, True)
    for name in hidden:
        player.shows(name, False)
    try:
        player.page.wait_for_function(f"(spots) => !({_DISAGREEMENTS})(spots).length", arg=SPOTS, polling=200)
    finally:
        assert player.page.evaluate(_DISAGREEMENTS, SPOTS) == []


@pytest.mark.parametrize("is_dark", [True, False], ids=["dark", "bright"])
def test_every_fog_shape_hides_from_the_rules_what_it_hides_on_screen(campaign, is_dark):
    pieces = [token(A, (0.5, 13.5), players=True), *(token(name, at, size=0.1) for name, at in SPOTS.items())]
    dm = campaign.start(pieces, options={**METRES, "full_fow": is_dark}).gm
    dm.set(**ON)
    # With this many tokens, the fight panel covers spots that the DM draws on.
    dm.press("tracker", "たたむ")
    player = campaign.player()
    listed = player.open_range_check(A)
    paint, unpaint = ("reveal", "hide") if is_dark else ("hide", "reveal")

    def check(painted=(), unpainted=()):
        shown, hidden = (painted, unpainted) if is_dark else (unpainted, painted)
        assert_rules_match_screen(player, shown=shown, hidden=hidden)

    tool = DrawTool(dm)
    tool.choose(paint, "polygon", closed=True)
    tool.polygon(*L_SHAPED_ROOM)
    check(painted=["<2,7>"], unpainted=["<6,6>"])
    # A star, whose outline goes round its middle twice.
    tool.polygon((12, 1), (14, 6), (9, 3), (15, 3), (10, 6))
    check(painted=["<11,3>", "<12,3>"])
    tool.choose(paint, "polygon", closed=False, brush_size=70)
    tool.polygon((1, 9), (4, 9), (4, 12))
    check(painted=["<3,11>"], unpainted=["<2,10>"])
    tool.choose(paint, "brush", brush_size=80)
    tool.drag((6, 6), (8, 6), (8, 8))
    check(painted=["<7,7>"], unpainted=["<6,7>"])
    tool.choose(paint, "circle")
    tool.drag((12, 9), (14, 9))
    check(painted=["<12,9>"], unpainted=["<13,10>"])
    tool.choose(paint, "square")
    tool.drag((5, 10), (10, 11))
    check(painted=["<9,10>"])
    tool.rotate((7.5, 10.5), towards=(10.5, 7.5))
    check(painted=["<8,11>"], unpainted=["<9,10>"])

    # A later shape paints over an earlier one. The eraser works on the map, and leaves the fog alone.
    tool.choose("erase", "square")
    tool.drag((2, 4), (4, 6))
    tool.choose(unpaint, "circle")
    tool.drag((3, 3), (4, 3))
    check(painted=["<2,5>"], unpainted=["<2,2>"])

    # The tool's pointer changes the fog on the DM's screen only.
    tool.choose(paint, "brush", brush_size=80)
    tool.point_at((1.5, 1.5))
    campaign.campaign.add(token("目印", (0.5, 14.5), players=True))
    expect(listed).to_contain_text("目印")
    check(unpainted=["<1,1>"])
    dm.screenshot(f"fog-shapes-{paint}-dm")
    player.screenshot(f"fog-shapes-{paint}")


def test_a_monster_in_the_notch_of_l_shaped_fog_is_engaged_and_reveal_says_how_to_lift_fog(campaign):
    pieces = [token(A, (9.5, 9.5), players=True), token(X, (6.5, 6.5), size=0.5)]
    dm = campaign.start(pieces).gm
    dm.set(**ON)
    player = campaign.player()
    tool = DrawTool(dm)
    tool.choose("hide", "polygon", closed=True)
    tool.polygon(*L_SHAPED_ROOM)
    dm.page.locator("#Select-selector").click()
    player.engage(A, (6.5, 6.5))
    player.hears(f"{X}と交戦しました")

    tool.choose("hide", "square")
    tool.drag((5, 5), (8, 8))
    dm.page.locator("#Select-selector").click()
    campaign.hide(X)
    campaign.reveal(X)
    player.page.wait_for_function("(name) => !systems.properties.export(probe.shape(name).id).isInvisible", arg=X)
    expect(dm.panel("alert")).to_contain_text(re.compile("霧か暗闇.*reveal"))
    dm.screenshot("reveal-advice")
    tool.choose("reveal", "square")
    tool.drag((4, 4), (9, 9))
    player.shows(X, True)
    expect(dm.panel("reveal")).to_have_count(0)

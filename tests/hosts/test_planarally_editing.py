"""Editing a token in PlanarAlly: resizing a picture by its corner, and undoing a deletion."""

from playwright.sync_api import expect

from tests.hosts.planarally_server import shape, token
from tests.support.person import ON, STATES, STRICT, A, X


def start_with_picture(campaign):
    monster = shape("assetrect", (5, 4), name=X, src="/static/favicon.png", width=50, height=50)
    return campaign.start([token(A, (13.5, 11.5), players=True), monster]).gm


def enlarge(dm, cells):
    """Drags the monster's far corner. A round token would keep its centre."""
    mouse, (x, y) = dm.page.mouse, dm.position(X)
    mouse.click(*dm.grab_point(X))
    # Only the host's build mode resizes.
    dm.page.keyboard.press("Tab")
    mouse.move(*dm.screen((x + 0.48, y + 0.48)))
    mouse.down()
    mouse.move(*dm.screen((x + 0.5 + cells, y + 0.5 + cells)), steps=8)
    dm.wait_for_position(X, (x + cells / 2, y + cells / 2))
    mouse.up()
    dm.page.keyboard.press("Tab")


def test_a_resized_token_is_engaged_at_its_new_centre(campaign):
    dm = start_with_picture(campaign)
    dm.set(**ON)
    enlarge(dm, 4)
    dm.engage(A, (7.5, 6.5))
    expect(dm.zone_label(1)).to_contain_text("2/20")


def test_a_resized_member_stays_in_its_zone(campaign):
    dm = start_with_picture(campaign)
    dm.set(**STRICT)
    dm.engage(A, (5.5, 4.5))
    dm.wait_for_position(X, centre := (5.975, 4.5))
    enlarge(dm, 4)
    dm.wait_for_position(X, centre)
    expect(dm.zone_label(1)).to_contain_text("2/20")


def test_a_typed_party_reaches_no_shortcut_and_comes_back_with_a_deleted_token(campaign):
    dm = start_with_picture(campaign)
    dm.set(**ON)
    dm.engage(A, (5.5, 4.5))
    dm.menu(A, STATES, "パーティ", "新しいパーティ…")
    # No click: these keys are also the host's shortcuts for defeating and deleting a token.
    expect(dm.panel("party").get_by_role("textbox")).to_be_focused()
    for key in "F", "o", "x", "y", "Backspace", "Enter":
        dm.page.keyboard.press(key)
    expect(dm.panel("party")).to_have_count(0)
    dm.page.mouse.click(*dm.grab_point(A))
    dm.page.keyboard.press("Delete")
    dm.sees_zones()
    dm.page.keyboard.press("Control+z")
    assert "☑ Fox" in dm.labels(A, STATES, "パーティ")

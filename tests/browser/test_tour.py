"""The practice table's guided tour, by mouse and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.measuring import expect_apart, expect_large_targets, expect_whole
from tests.support.person import GOLEM, MANAGE, ROSTER, ZONES, A, B, C, Y
from tests.support.touch import PHONE, Finger


def reaches(gm, steps_done):
    expect(gm.page.locator("#tour li.done")).to_have_count(steps_done)
    gm.screenshot(f"tour-{gm.page.viewport_size['width']}-{steps_done}")


def follow_the_tour(gm, drag, choose):
    def press_action(label):
        gm.panel("tracker").locator(".ez-actions button", has_text=label).click()

    gm.page.get_by_role("button", name="ツアーを始める").click()
    expect(gm.page.locator("#tour [aria-current]")).to_contain_text("交戦")
    reaches(gm, 0)
    drag(A, (5.5, 9.5))
    gm.press("engage", "交戦する")
    reaches(gm, 1)
    drag(C, (5.5, 10.5))
    reaches(gm, 2)
    drag(Y, (14.5, 10.5))
    gm.press("interrupt", "割り込む")
    reaches(gm, 3)
    choose(GOLEM)
    expect(gm.panel("tracker")).to_contain_text(f"{GOLEM}の操作")
    press_action("射線")
    gm.panel("line_of_fire").wait_for()
    choose(A)
    gm.press("line_of_fire", "無作為に選ぶ")
    reaches(gm, 4)
    gm.press("line_of_fire", "閉じる")
    choose(C)
    expect(gm.panel("tracker")).to_contain_text(f"{C}の操作")
    press_action("予告")
    expect(gm.tags("離脱可")).to_have_count(1)
    drag(C, (1.5, 12.5))
    reaches(gm, 5)


def test_the_tour_ticks_off_each_step_survives_a_reload_and_starts_again(group):
    gm = group.gm
    follow_the_tour(gm, gm.drag, lambda name: gm.page.mouse.click(*gm.grab_point(name)))
    gm.reload()
    gm.sees_zones(1, 2)
    reaches(gm, 5)
    gm.page.get_by_role("button", name="もう一度").click()
    gm.sees_zones()
    gm.wait_for_position(C, (5.5, 13.5))
    expect(gm.page.locator("#tour li.done")).to_have_count(0)
    gm.page.get_by_role("button", name="とばす").click()
    reaches(gm, 1)
    gm.sees_zones(3)


@pytest.mark.parametrize("engine", ["sidecar"])
def test_on_a_phone_everything_is_in_sight_and_large_enough(open_group):
    gm = open_group(**PHONE).gm
    finger = Finger(gm)
    expect_whole(gm, "#tour, #floor")
    follow_the_tour(gm, finger.drag, lambda name: gm.page.touchscreen.tap(*gm.grab_point(name)))
    expect_large_targets(gm)
    finger.menu(C, ZONES)
    expect_whole(gm, ".menu > div")
    expect_large_targets(gm)
    gm.screenshot("phone-menu")
    gm.page.get_by_role("menuitem", name="移動の計画").tap()
    expect(gm.panel("planner")).to_contain_text("タップ")
    expect(gm.panel("planner")).not_to_contain_text(re.compile("クリック|Enter"))
    expect_apart(gm, f'.token[aria-label="{C}"]')
    expect_large_targets(gm)
    gm.screenshot("phone-planner")
    gm.press("planner", "やめる")
    for label, panel in ("コマと参加者の一覧", ROSTER), ("設定", "all_settings"), ("初期配置", "placement"):
        finger.menu(B, MANAGE, label)
        expect_whole(gm, f"[data-panel={panel}]")
        expect_large_targets(gm)
        gm.screenshot(f"phone-{panel}")
        gm.panel(panel).locator(".ez-close").tap()

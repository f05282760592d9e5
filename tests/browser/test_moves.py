"""Stops, the planner, grapples and interrupts. tests/hosts runs these in the real hosts too."""

import re

from playwright.sync_api import expect

from tests.support.host_features import has, knock_down, next_turn, start_turns
from tests.support.person import GOLEM, STATES, STRICT, ZONES, A, B, C, X, Y


def play_into_round_two_by_the_plugins_tracker(gm, other):
    expect(other.panel("tracker")).to_contain_text("ラウンド1")
    gm.panel("tracker").get_by_label("順番を表示").click()
    gm.panel("tracker").get_by_role("button", name=f"{C}の手番にする").click()
    expect(other.panel("tracker")).to_contain_text(f"{C}の手番")
    gm.screenshot("tracker")
    gm.panel("tracker").get_by_label("順番を表示").click()
    expect(gm.panel("tracker").get_by_role("button", name=f"{C}の手番にする")).to_have_count(0)
    status = gm.panel("tracker").locator(".ez-strong")
    while "ラウンド2" not in gm.panel("tracker").inner_text():
        shown = status.inner_text()
        gm.press("tracker", "次の手番")
        expect(status).not_to_have_text(shown)
    expect(other.tags("離脱可")).to_have_count(1)
    gm.press("tracker", "元に戻す：手番送り")
    expect(other.tags("予告")).to_have_count(1)
    gm.press("tracker", "次の手番")


class TestMoves:
    def test_a_zone_stops_a_mover_at_its_rim_and_lets_it_go_after_notice(self, group):
        gm = group.gm
        gm.set(**STRICT)
        player, other = group.player(), group.player("もう一人")
        player.engage(A, (5.5, 9.5))
        gm.sees_zones(1)

        player.drag(C, (5.5, 8.5), release=False)
        expect(player.panel("planner")).to_contain_text("2mの地点で交戦エリア1に止められ")
        expect(player.panel("planner")).to_contain_text("5m / 12m")
        expect(player.page.locator(".ez-reach")).to_have_count(1)
        player.screenshot("planner")
        assert gm.position(C) == player.position(C) == (5.5, 13.5)
        player.release()
        other.hears("キャラクターCは交戦エリアに止められ")
        expect(gm.zone_label(1)).to_contain_text("3/20")

        start_turns(group, B, C)
        player.drag(A, (2.5, 12.5))
        expect(player.panel("stuck")).to_contain_text("キャラクターA は交戦エリアに止められていて動けません。")
        player.screenshot("restrained")
        player.press("stuck", "次の手番で離れると予告する")
        expect(other.tags("予告")).to_have_count(1)
        expect(player.panel("stuck")).to_contain_text("予告は済んでいる")
        if has(group, "turns"):
            next_turn(group)
            expect(other.panel("tracker")).not_to_contain_text("ラウンド")
            gm.screenshot("tracker")
            next_turn(group)
        else:
            play_into_round_two_by_the_plugins_tracker(gm, other)
        expect(other.tags("離脱可")).to_have_count(1)
        expect(player.panel("stuck")).to_have_count(0)
        player.put(A, (2.5, 12.5))
        other.wait_for_position(A, (2.5, 12.5))
        other.hears("キャラクターAが交戦エリアから外れました")

        # With Shift the GM ignores the zone and the allowance. A restrained token the GM moves without it.
        gm.put(B, (1.5, 7.5), shift=True)
        gm.put(C, (12.5, 12.5))
        other.sees_zones()

    def test_the_planner_takes_corners_kinds_and_an_unstoppable_move(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の種類="通常:1,全力:3")
        gm.engage(A, (5.5, 9.5))
        planner = gm.panel("planner")
        gm.menu(B, ZONES, "移動の計画")
        expect(planner).to_contain_text("0m / 12m")
        for corner in (12.5, 6.5), (15.5, 6.5):
            gm.click_table(corner)
        expect(planner).to_contain_text("9m / 12m")
        gm.page.keyboard.press("Backspace")
        gm.click_table((1.5, 6.5))
        expect(planner).to_contain_text("移動力が足りず、12mで止まります")
        gm.screenshot("corners")
        planner.get_by_role("combobox").select_option(label="全力")
        expect(planner).to_contain_text("17m / 36m")
        gm.press("planner", "移動する")
        gm.wait_for_position(B, (1.5, 6.5))

        gm.menu(C, ZONES, "移動の計画")
        expect(planner).to_contain_text(C)
        gm.page.keyboard.press("Escape")
        expect(planner).to_have_count(0)
        gm.menu(C, ZONES, "移動の計画")
        planner.get_by_label("止められない移動").click()
        gm.click_table((5.5, 6.5))
        gm.page.keyboard.press("Enter")
        gm.wait_for_position(C, (5.5, 6.5))
        gm.hears("止められない移動をしました")
        gm.menu(C, ZONES, "移動の計画")
        expect(planner.get_by_label("止められない移動")).not_to_be_checked()

    def test_a_grapple_carries_its_captive_and_a_rider_goes_with_its_mount(self, group):
        gm = group.gm
        gm.set(**STRICT)
        player, other = group.player(), group.player("もう一人")
        gm.put(X, (7.5, 11.5))
        gm.menu(X, ZONES, "キャラクターAをつかむ")
        expect(other.tags("拘束")).to_have_count(1)
        player.wait_for_position(X, (7.5, 11.5))
        player.drag(A, (3.5, 11.5))
        expect(player.panel("stuck")).to_contain_text("モンスターAにつかまれています")
        gm.put(X, (10.5, 9.5))
        other.wait_for_position(A, (10.5, 9.5))
        assert "キャラクターAをつかんでいる" in gm.labels(X, ZONES)

        other.put(B, (6.5, 13.5))
        other.menu(B, ZONES, "キャラクターCに乗る")
        other.put(C, (3.5, 11.5))
        player.wait_for_position(B, (3.5, 11.5))
        expect(player.tags("騎乗")).to_have_count(1)
        knock_down(group, gm, Y)
        for state in "その場から動けない", "姿が見えない":
            gm.menu(GOLEM, STATES, state)
        for tag in "足止め", "透明":
            expect(player.tags(tag)).to_have_count(1)
        expect(player.tags("ダウン")).to_have_count(0 if has(group, "down") else 1)
        player.screenshot("tags")
        other.menu(B, ZONES, "キャラクターCから降りる")
        player.menu(A, ZONES, "モンスターAにつかまれている")
        gm.hears("モンスターAがキャラクターAを放しました")
        expect(gm.tags(re.compile("拘束|騎乗"))).to_have_count(0)

    def test_two_players_stop_the_golem_together_and_a_reload_brings_the_prompt_back(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の割り込みを使う=True, 人数として数える値="人数", 割り込みを待つ秒数="120")
        one, two = group.player("一人目"), group.player("二人目")
        gm.menu(C, ZONES, "場から外す")
        gm.put(A, (11.5, 7.5), shift=True)
        gm.put(B, (12.5, 9.5), shift=True)
        for person, token in (one, A), (two, B):
            if has(group, "owners"):
                group.give(token, person)
            else:
                person.menu(token, STATES, "自分のコマにする")
        start_turns(group, A, B)

        gm.drag(GOLEM, (13.5, 3.5))
        expect(gm.panel("interrupt").get_by_role("timer")).to_have_text(re.compile(r"残り\d+秒"))
        expect(one.panel("interrupt").get_by_label(A)).to_be_checked()
        expect(one.page.locator(".ez-glow:not(.ez-edge)")).to_have_count(1)
        one.screenshot("interrupt")
        two.reload()
        expect(two.panel("interrupt").get_by_label(B)).to_be_checked()
        for person in one, two:
            person.panel("interrupt").get_by_role("slider").fill("6")
            expect(person.panel("interrupt")).to_contain_text("6m")
            person.press("interrupt", "割り込む")
        gm.hears("キャラクターA、キャラクターBがモンスターCの移動に割り込みました")
        expect(one.zone_label(1)).to_contain_text("形成中")
        expect(gm.zone(1)).to_have_attribute("transform", "translate(575,175)")
        gm.screenshot("forming")
        next_turn(group)
        expect(one.zone_label(1)).not_to_contain_text("形成中")

        gm.drag(Y, (11.5, 4.5))
        expect(one.panel("interrupt").get_by_label(f"{A}（エリア）")).to_be_checked()
        one.press("interrupt", "割り込まない")
        expect(one.panel("interrupt")).to_contain_text("答えを待っています")
        gm.press("interrupt", "割り込みを取り消す")
        two.wait_for_position(Y, (11.5, 4.5))
        expect(gm.panel("engage")).to_contain_text("モンスターBは")

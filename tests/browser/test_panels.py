"""Line of fire, placement, the roster and hidden tokens. tests/hosts runs these in the real hosts too."""

import math
import re

from playwright.sync_api import expect

from tests.support.host_features import has, knock_down
from tests.support.person import GOLEM, MANAGE, ON, ROSTER, STATES, STRICT, ZONES, A, B, C, X, Y


class TestPanels:
    def test_line_of_fire_follows_the_tokens_and_picks_by_lot(self, group):
        gm = group.gm
        gm.set(**ON)
        gm.engage(A, (5.5, 9.5))
        gm.wait_for_position(X, (5.975, 9.5))
        gm.put(B, (12.5, 9.5))
        gm.page.keyboard.down("Alt")
        gm.page.mouse.click(*gm.grab_point(X))
        gm.page.keyboard.up("Alt")
        gm.menu(B, ZONES, "射線チェック")
        fire = gm.panel("line_of_fire")
        expect(fire).to_contain_text("モンスターAまで7m")
        expect(fire).to_contain_text("遮るもの：なし")
        expect(fire).to_contain_text("当たりうる相手：モンスターA、キャラクターA")
        gm.put(Y, (9.5, 9.5))
        expect(fire).to_contain_text("遮るもの：モンスターB")
        gm.menu(GOLEM, ZONES, "ターゲットにする")
        expect(gm.page.locator(":is(.ez-blocked, .ez-clear):not(.ez-edge)")).to_have_count(2)
        gm.screenshot("fire")
        gm.press("line_of_fire", "無作為に選ぶ")
        # A dice bot's answer repeats the command.
        gm.wait_for_chat(*(("モンスターA,キャラクターA]", 2) if group.has_dice else ("に向かいます", 1)))
        assert re.search(r"([＞→] ?|のうち)(モンスターA|キャラクターA)", gm.chat()[-1]["text"])
        gm.press("line_of_fire", "閉じる")

        gm.menu(Y, ZONES, "範囲チェック")
        expect(gm.panel("range")).to_contain_text("対象（2体）：モンスターB、キャラクターB")
        gm.press("range", "テーブルで地点を選ぶ")
        gm.click_table((3.5, 9.5))
        gm.panel("range").get_by_label("半径(m)").fill("２ｍ")
        expect(gm.panel("range")).to_contain_text("対象（2体）：モンスターA、キャラクターA")
        expect(gm.page.locator(".ez-caught")).to_have_count(2)
        gm.screenshot("range")

    def test_placement_previews_places_announces_and_is_undone(self, group):
        gm = group.gm
        gm.set(**ON, 初期配置の距離表="森:5,平原:20", 距離による修正表="3:修正なし,10:命中-2,足場が悪い:判定-2")
        gm.menu(A, MANAGE, "初期配置")
        panel = gm.panel("placement")
        panel.get_by_role("combobox", name="距離表から").select_option(label="平原（20m）")
        expect(panel.get_by_label("距離(m)", exact=True)).to_have_value("20")
        expect(panel.get_by_text("テーブルの外に出てしまいます")).to_have_count(0 if has(group, "no_edge") else 1)
        panel.get_by_label("距離(m)", exact=True).fill("６")
        panel.get_by_label(f"{GOLEM} 動かさない").click()
        panel.get_by_label(f"{C} 場から外す").click()
        panel.get_by_role("button", name="→").click()
        for token, previews in (X, 1), (Y, 1), (B, 1), (GOLEM, 0), (C, 0):
            expect(gm.tags(token)).to_have_count(previews)
        gm.screenshot("placement")
        assert gm.position(X) == (5.5, 9.5)
        gm.press("placement", "配置する")
        gm.wait_for_position(X, (12.5, 11.5))
        assert math.dist(gm.position(B), gm.position(A)) <= 1.5
        assert (gm.position(GOLEM), gm.position(C)) == ((5.5, 3.5), (5.5, 13.5))
        expect(panel).to_contain_text("距離による修正：命中-2")
        panel.get_by_label("足場が悪い：判定-2").click()
        expect(panel.get_by_label("足場が悪い：判定-2")).to_be_checked()
        gm.press("placement", "チャットで知らせる")
        gm.hears("距離は6mです。【命中-2】【足場が悪い：判定-2】")
        gm.menu(A, MANAGE, "元に戻す：キャラクターAの初期配置")
        gm.wait_for_position(X, (5.5, 9.5))
        gm.menu(A, MANAGE, "やり直す：キャラクターAの初期配置")
        gm.wait_for_position(X, (12.5, 11.5))

    def test_the_roster_sets_sides_and_roles_and_ends_the_fight(self, group):
        gm = group.gm
        gm.set(**ON)
        markup = "<img src=x onerror=alert(1)>"
        player = group.player(markup)
        gm.menu(A, MANAGE, "コマと参加者の一覧")
        roster = gm.panel(ROSTER)
        expect(roster.get_by_label(f"{GOLEM} 移動力(m)")).to_have_attribute("placeholder", "8")
        roster.get_by_label("すべて選ぶ").click()
        roster.get_by_label("選んだコマ NPC").click()
        expect(roster).to_contain_text("すべてのコマが同じ陣営")
        roster.get_by_label(f"{A} NPC").click()
        roster.get_by_label(f"{X} 人数").fill("４")
        roster.get_by_label(f"{X} 人数").press("Enter")
        roster.get_by_label(f"{B} パーティ").fill(markup)
        roster.get_by_label(f"{B} パーティ").press("Enter")
        if has(group, "owners"):
            expect(roster.get_by_role("combobox")).to_have_count(0)
        else:
            roster.get_by_role("combobox", name=f"{A} 持ち主").select_option(label=markup)
        gm.screenshot("roster")
        assert any(markup in label for label in player.labels(A, STATES, "パーティ"))
        assert gm.page.locator("img[src=x]").count() == player.page.locator("img[src=x]").count() == 0
        player.engage(A, (5.5, 9.5))
        expect(gm.zone_label(1)).to_contain_text("5/20")

        def set_role(role):
            if has(group, "roles"):
                group.set_role(player, {"見学": "Spectator", "PL": "Player"}[role])
            else:
                choice = roster.get_by_role("combobox", name=f"{markup} 役割")
                choice.select_option(label=role)
                expect(choice.locator(":checked")).to_have_text(role)

        set_role("見学")
        player.drag(B, (10.5, 10.5))
        expect(player.panel("stuck")).to_contain_text("見学中は操作できません")
        assert player.position(B) == (12.5, 12.5)
        set_role("PL")
        roster.locator(".ez-close").click()
        knock_down(group, player, Y)
        gm.press("tracker", "コマの一覧")
        gm.press(ROSTER, "戦闘を終える")
        expect(gm.panel("end_fight").get_by_label(Y)).to_be_checked()
        gm.press("end_fight", "戦闘を終える")
        player.sees_zones()
        expect(player.tags("場外")).to_have_count(1)
        gm.press(ROSTER, "元に戻す：戦闘の終了")
        player.sees_zones(1)
        expect(player.tags("場外")).to_have_count(0)
        if has(group, "roles"):
            group.set_role(player, "DM")
        else:
            gm.press(ROSTER, "GMを譲る")
            gm.press("confirm", "変更する")
            expect(roster).to_have_count(0)
        expect(player.zone_label(1)).to_contain_text("5/20")

    def test_a_hidden_token_is_not_shown_until_it_has_struck_and_is_revealed(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の割り込みを使う=True)
        player = group.player()
        for token in X, GOLEM:
            gm.menu(token, ZONES, "場から外す")
        group.hide(Y)
        player.shows(Y, False)
        player.drag(B, (12.5, 6.5))
        expect(player.panel("interrupt")).to_contain_text("答えを待っています")
        gm.press("interrupt", "割り込む")
        player.hears("見えないコマがキャラクターBの移動に割り込みました")
        player.sees_zones(1)
        player.shows(Y, False)
        gm.screenshot("hidden")
        if has(group, "hiding"):
            expect(gm.panel("reveal")).to_contain_text(Y)
            group.reveal(Y)
        else:
            gm.press("reveal", "姿を見せる")
        player.shows(Y, True)
        expect(gm.panel("reveal")).to_have_count(0)

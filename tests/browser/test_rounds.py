"""A Sword World round by mouse: the preset, phases, kinds of move, riders, joint interrupts, shots and areas."""

import pytest
from playwright.sync_api import expect

from tests.support.host_features import has, keep_six_samples
from tests.support.person import GOLEM, A, B, C, X, Y


def join_as(group, token, name="プレイヤー"):
    """Returns a new player who owns the token."""
    player = group.player(name)
    if has(group, "owners"):
        group.give(token, player)
    else:
        player.press("claim", token)
    return player


class TestRounds:
    @pytest.fixture
    def gm(self, group):
        keep_six_samples(group)
        group.gm.choose_sword_world()
        return group.gm

    def test_a_round_goes_by_sides_and_everybody_sees_moves_and_who_has_acted(self, group, gm):
        player = join_as(group, A)
        gm.press("tracker", "PC先攻")
        expect(player.panel("tracker")).to_contain_text("ラウンド1：PCの手番")

        player.drag(A, (8.5, 12.5), release=False)
        expect(player.panel("planner")).to_contain_text("制限 2.2m / 3m")
        expect(player.drawn("ring")).to_have_count(3)
        expect(gm.drawn("shared")).to_have_count(1)
        player.screenshot("round-drag")
        gm.screenshot("round-drag-watched")
        player.release()
        expect(gm.drawn("shared")).to_have_count(0)
        gm.press("interrupt", "移動妨害しない")
        expect(gm.nameplates("制限", "手番")).to_have_count(1)
        expect(player.panel("tracker")).to_contain_text(f"{A}の手番")
        player.press("tracker", "行動終了")
        expect(gm.nameplates("制限", "✓済")).to_have_count(1)
        player.press("tracker", "元に戻す：手番送り")
        expect(gm.nameplates("制限", "手番")).to_have_count(1)

        gm.press("tracker", "PCの手番を終える")
        expect(player.tags("✓済")).to_have_count(3)
        player.screenshot("round-enemies")
        gm.press("tracker", "敵の手番を終える")
        player.hears("ラウンド2：PC3体、敵3体、乱戦エリア0か所")

    def test_a_drop_on_an_ally_mounts_it_and_the_rider_then_drags_it_along(self, group):
        gm = group.gm
        gm.set(交戦エリアを使う=True)
        gm.drag(C, (12.5, 12.5))
        gm.press("engage", "乗る")
        expect(gm.tags("騎乗")).to_have_count(1)
        gm.drag(C, (14.5, 8.5))
        gm.wait_for_position(B, (14.5, 8.5))
        gm.put(C, (16.5, 8.5), shift=True)
        expect(gm.tags("騎乗")).to_have_count(0)
        assert gm.position(B) == (14.5, 8.5)

    def test_two_players_stop_a_large_monster_with_the_offered_spots(self, group, gm):
        gm.set(移動妨害を待つ秒数="600")
        gm.press("tracker", "コマの一覧")
        heads = gm.panel("roster").get_by_label(f"{GOLEM} 部位数")
        heads.fill("3")
        heads.press("Enter")
        gm.panel("roster").locator(".ez-close").click()
        gm.put(A, (9.5, 5.5), shift=True)
        gm.put(B, (13.5, 5.5), shift=True)
        alice, bob = join_as(group, A, "Alice"), join_as(group, B, "Bob")
        gm.drag(GOLEM, (16.5, 3.5))
        expect(bob.panel("interrupt")).to_contain_text("止めるには2部位が必要です")
        alice.press("interrupt", "移動妨害する")
        expect(gm.panel("interrupt")).to_contain_text("未回答：Bob")
        expect(bob.panel("interrupt")).to_contain_text("の地点で移動妨害")
        bob.screenshot("round-joint-interrupt")
        gm.screenshot("round-joint-interrupt-gm")
        bob.press("interrupt", "移動妨害する")
        expect(gm.zone_label(1)).to_contain_text("5/20")

    def test_a_shot_takes_two_clicks_and_its_target_clears_when_the_turn_ends(self, group, gm):
        gm.put(A, (5.5, 9.5), shift=True)
        gm.press("engage", "乱戦を宣言する")
        player = join_as(group, B)
        gm.press("tracker", "PC先攻")
        player.aim_at(X)
        expect(player.panel("line_of_fire")).to_contain_text(f"誤射の候補：{X}、{A}")
        expect(gm.drawn("clear")).to_have_count(1)
        player.screenshot("round-shot")
        player.press("line_of_fire", "無作為に選ぶ")
        gm.wait_for_chat("choice[" if group.has_dice else "の攻撃は", 1)
        player.press("tracker", "行動終了")
        expect(player.panel("line_of_fire")).to_have_count(0)
        expect(gm.drawn("clear")).to_have_count(0)

    def test_an_area_follows_the_pointer_and_its_result_is_posted_and_shown_to_all(self, group, gm):
        player = join_as(group, B)
        gm.press("tracker", "PC先攻")
        player.press("tracker", "範囲効果")
        player.panel("area").wait_for()
        player.page.mouse.move(*player.screen((7.5, 7.5)))
        expect(player.panel("area")).to_contain_text(f"対象2：{X}、{Y}")
        expect(gm.drawn("caught")).to_have_count(2)
        player.screenshot("round-area")
        player.click_table((7.5, 7.5))
        gm.hears(f"{B}の範囲効果（半径3m）：{X}、{Y}")
        expect(player.panel("area")).to_have_count(0)
        expect(player.drawn("caught")).to_have_count(2)
        gm.press("tracker", "PCの手番を終える")
        expect(player.drawn("range")).to_have_count(0)

    def test_enter_in_the_planner_makes_the_move_that_the_preview_shows(self, group):
        gm = group.gm
        gm.set(交戦エリアを使う=True, 厳密な移動=True)
        gm.menu(B, "交戦エリア", "移動の計画")
        gm.panel("planner").wait_for()
        gm.click_table((14.5, 12.5))
        gm.page.mouse.move(*gm.screen((14.5, 9.5)))
        expect(gm.panel("planner")).to_contain_text("5m")
        gm.page.keyboard.press("Enter")
        gm.wait_for_position(B, (14.5, 9.5))

    def test_a_strict_drag_beyond_the_edge_ends_on_the_table(self, group):
        if has(group, "no_edge"):
            pytest.skip("This host's table has no edge")
        group.gm.set(交戦エリアを使う=True, 厳密な移動=True)
        group.gm.drag(C, (-0.5, 13.5))
        group.gm.wait_for_position(C, (0.5, 13.5))

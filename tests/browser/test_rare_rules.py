"""Capacity, states, parties and other rules that come up less often.

tests/hosts runs these in Udonarium and its forks too.
"""

from playwright.sync_api import expect

from tests.support.person import GOLEM, MANAGE, ON, STATES, STRICT, ZONES, A, B, C, Y


def disabled_reason(person, token, *labels):
    """The reason under a disabled entry of the menu."""
    person.right_click(token)
    person.menu_labels(*labels[:-1])
    entry = person.page.locator("[data-ez-why], .menu [aria-disabled=true]", has_text=labels[-1])
    reason = entry.get_attribute("data-ez-why") or entry.inner_text()
    person.close_menu()
    return reason


class TestRareRules:
    def test_joining_by_number_falling_and_being_dragged_out(self, group):
        gm = group.gm
        gm.set(**ON)
        gm.put(Y, (8.5, 9.5))
        gm.engage(A, (5.5, 9.5))
        gm.engage(B, (8.5, 9.5))
        gm.put(C, (7, 10.5))
        gm.menu(C, ZONES, "交戦エリア2に加わる")
        expect(gm.zone_label(1)).to_contain_text("2/20")
        gm.menu(C, STATES, "倒れている")
        expect(gm.page.locator(".ez-bystander")).to_have_count(1)
        assert "倒れています" in disabled_reason(gm, C, ZONES, "移動の計画")
        gm.menu(C, ZONES, "場から外す")
        expect(gm.zone_label(2)).to_contain_text("2/20")
        gm.menu(C, ZONES, "場に戻す")
        gm.menu(C, STATES, "倒れている")
        expect(gm.tags("ダウン")).to_have_count(0)
        expect(gm.page.locator(".ez-bystander")).to_have_count(1)

        gm.put(B, (11, 9.5))
        gm.sees_zones(1, 2)
        gm.put(B, (11.5, 9.5))
        gm.sees_zones(1)
        gm.set(交戦エリアを使う=False)
        gm.sees_zones()
        # The practice table has no entries of its own, and so no menu.
        assert gm.flavour == "practice" or ZONES not in gm.labels(A)
        gm.set(**ON)
        gm.sees_zones(1)

    def test_a_full_zone_lets_nobody_in_and_an_overfull_one_lets_them_out(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の種類="通常:1,制限:1:3", 超過時に離れられる種類=["制限"])
        gm.engage(A, (5.5, 9.5))
        gm.menu(A, ZONES, "次の手番で離れると予告する")
        expect(gm.tags("離脱可")).to_have_count(1)
        gm.menu(A, ZONES, "離れる予告を取り消す")
        expect(gm.tags("離脱可")).to_have_count(0)
        gm.menu(A, MANAGE, "定員", "2人")
        expect(gm.zone_label(1)).to_contain_text("2/2")
        gm.drag(C, (5.5, 9.5), release=False)
        expect(gm.panel("planner")).to_contain_text("定員を超えるので入れず")
        gm.screenshot("full")
        gm.page.keyboard.press("Escape")
        gm.release()

        gm.put(C, (5.5, 11), shift=True)
        expect(gm.zone_label(1)).to_contain_text("3/2 定員超過")
        assert "予告なしで出られます" in disabled_reason(gm, A, ZONES, "次の手番で離れると予告する")
        gm.menu(C, ZONES, "移動の計画")
        expect(gm.panel("planner").get_by_role("combobox").locator(":checked")).to_have_text("制限")
        gm.press("planner", "やめる")
        gm.menu(C, MANAGE, "戦闘開始")
        gm.panel("tracker").get_by_label("順番を表示").click()
        gm.press("tracker", f"{C}の手番にする")
        gm.hears("キャラクターCは、定員を超えた交戦エリアに引き込まれました")
        gm.press("tracker", "手番を止める")
        gm.menu(A, MANAGE, "交戦エリアを解消する")
        gm.sees_zones()

    def test_the_gm_decides_at_once_with_their_own_answer_and_an_invisible_mover_is_not_stopped(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の割り込みを使う=True, 割り込みを待つ秒数="120")
        gm.menu(B, STATES, "姿が見えない")
        expect(gm.tags("透明")).to_have_count(1)
        gm.put(B, (12.5, 8.5))
        gm.drag(C, (10.5, 13.5))
        gm.press("interrupt", "今すぐ決める")
        gm.hears(f"が{C}の移動に割り込みました")
        gm.sees_zones(1)

    def test_parties_the_scale_abilities_and_unseen_blockers(self, group):
        gm = group.gm
        gm.set(**ON, 敵味方の分け方=["パーティ"], マスの単位=["メートル"], 距離による修正表="10:修正なし")
        gm.set(**{"1マスの距離": "２"})
        gm.engage(A, (5.5, 9.5))
        expect(gm.zone(1).locator(".ez-rim")).to_have_attribute("r", "50")
        gm.menu(C, STATES, "パーティ", "どこにも入らない")
        assert "どのパーティにも入っていません" in disabled_reason(gm, C, ZONES, "敵と交戦する")
        gm.menu(B, MANAGE, "初期配置")
        expect(gm.panel("placement")).to_contain_text("距離による修正：範囲外")
        gm.press("placement", "閉じる")

        player = group.player()
        gm.put(Y, (9, 8))
        group.hide(Y)
        player.shows(Y, False)
        player.menu(GOLEM, ZONES, "ターゲットにする")
        player.menu(B, ZONES, "射線チェック")
        expect(player.panel("line_of_fire")).to_contain_text("遮るもの：見えないコマ")
        # Any field of the shooter's sheet will do as the ability.
        gm.set(遮りを無視する能力="移動")
        expect(player.panel("line_of_fire")).to_contain_text("遮るもの：なし")

"""Half-typed text, double clicks, pasting and secret ambushes. tests/hosts runs these in the real hosts too."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.host_features import remove_token
from tests.support.person import MANAGE, ON, ROSTER, STATES, STRICT, ZONES, A, B, C, X, Y

DEFAULT_SIZES = "4:2:3,8:3:5,12:4:7,16:5:9,20:6:11"


def two_melees(gm):
    gm.set(**ON)
    gm.engage(A, (5.5, 9.5))
    gm.put(Y, (13.5, 9.5))
    gm.engage(B, (13.5, 9.5))
    gm.sees_zones(1, 2)


def settings_window(gm, token=C):
    gm.menu(token, MANAGE, "設定")
    gm.panel("all_settings").wait_for()
    return gm.open_all_settings()


@contextmanager
def stopped_clock(page):
    """Stops the page's timers, so that a test's two clicks are a double click however busy the machine is."""
    # The timer of an earlier click is a real one, which the stopped clock could not cancel.
    expect(page.locator(".ez-click-cover")).to_have_count(0)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    yield
    page.clock.resume()


def click_again(person):
    """A second click where the pointer is. Like a finger's, it is not marked as the second of two."""
    person.page.mouse.down()
    person.page.mouse.up()


class TestSlips:
    def test_a_size_table_applies_on_enter_asks_before_it_merges_and_is_undone(self, group):
        gm = group.gm
        two_melees(gm)
        player = group.player()
        gm.page.clock.install()
        field = settings_window(gm).get_by_label("大きさの表（文字で）")
        field.fill("5:310")
        gm.page.clock.run_for(3000)
        field.press("Escape")
        expect(field).to_have_value(DEFAULT_SIZES)
        expect(gm.panel("confirm")).to_have_count(0)

        field.fill("5:310")
        field.press("Tab")
        expect(gm.panel("confirm")).to_contain_text("交戦エリア2が交戦エリア1に合流します。")
        gm.screenshot("confirm")
        gm.press("confirm", "やめる")
        expect(field).to_have_value(DEFAULT_SIZES)
        expect(gm.panel("all_settings").get_by_label("エリアいっぱいに広がって並ぶ")).to_be_focused()
        gm.sees_zones(1, 2)

        field.fill("5:310")
        field.press("Enter")
        gm.press("confirm", "変更する")
        player.sees_zones(1)
        player.hears("「大きさの表」の変更により、交戦エリア2が交戦エリア1に合流しました。")
        gm.press("tracker", "元に戻す：設定の変更")
        player.sees_zones(1, 2)
        player.hears("「設定の変更」を元に戻しました。")
        expect(field).to_have_value(DEFAULT_SIZES)

    def test_a_players_npc_toggle_asks_before_it_ends_a_zone(self, group):
        gm = group.gm
        gm.set(**ON)
        gm.engage(A, (5.5, 9.5))
        player = group.player()
        player.menu(X, STATES, "NPC（敵側）")
        expect(player.panel("confirm")).to_contain_text("交戦エリア1がなくなります。")
        player.press("confirm", "変更する")
        gm.hears("モンスターAの陣営の変更により、交戦エリア1がなくなりました。")
        gm.menu(C, MANAGE, "元に戻す：モンスターAの陣営などの変更")
        player.sees_zones(1)

    def test_a_double_click_acts_once_and_the_trackers_buttons_stay_put(self, group):
        gm = group.gm
        gm.set(**ON)
        gm.menu(A, MANAGE, "戦闘開始")
        tracker = gm.panel("tracker")
        advance = tracker.get_by_role("button", name="次の手番")
        expect(tracker).to_contain_text(f"{X}の手番")
        places = [button.bounding_box() for button in tracker.get_by_role("button").all()]
        advance.hover()
        with stopped_clock(gm.page):
            click_again(gm)
            expect(tracker).to_contain_text(f"{Y}の手番")
            click_again(gm)
        # This click waits until the double click is over, and its turn shows how many came before it.
        advance.click()
        expect(tracker).to_contain_text("モンスターCの手番")
        tracker.get_by_role("button", name="元に戻す").dblclick()
        expect(tracker).to_contain_text(f"{Y}の手番")
        gm.put(C, (8.5, 13.5))
        gm.menu(C, STATES, "姿が見えない")
        expect(tracker).to_contain_text("キャラクターCの状態の変更")
        gm.hears("を元に戻しました")
        expect(tracker).to_contain_text(f"{Y}の手番")
        assert [button.bounding_box() for button in tracker.get_by_role("button").all()] == places
        gm.screenshot("tracker")

    def test_a_typed_number_stays_with_its_token_and_under_the_pointer_when_a_row_above_goes(self, group):
        gm = group.gm
        gm.set(**ON)
        gm.menu(A, MANAGE, "コマと参加者の一覧")
        roster = gm.panel(ROSTER)
        field = roster.get_by_label(f"{A} 人数")
        field.click()
        gm.page.keyboard.type("1")
        place = field.bounding_box()
        remove_token(group, Y)
        expect(roster.get_by_label(f"{Y} 人数")).to_have_count(0)
        assert field.bounding_box() == place
        gm.page.keyboard.type(".5\n")
        expect(roster.get_by_role("alert")).to_contain_text("「1.5」ではなく整数")
        gm.screenshot("roster-refusal")
        field.fill("２体")
        field.press("Enter")
        expect(field).to_have_value("2")
        expect(roster.get_by_role("alert")).to_have_count(0)
        expect(roster.get_by_label(f"{B} 人数")).to_have_value("")

    def test_pasted_lines_are_rows_and_a_preset_or_an_import_leaves_nothing_stale(self, group, tmp_path):
        gm = group.gm
        gm.set(**ON)
        form = settings_window(gm)
        modifiers, distances = (
            form.get_by_label(f"{each}（文字で）") for each in ("距離による修正表", "初期配置の距離表")
        )
        gm.page.context.grant_permissions(["clipboard-write"])
        modifiers.click()
        gm.page.evaluate("(text) => navigator.clipboard.writeText(text)", "10m以内：なし\r\n20\t命中-2\r\n")
        gm.page.keyboard.press("ControlOrMeta+V")
        expect(modifiers).to_have_value("10m以内：なし,20:命中-2")

        distances.fill("森")
        distances.press("Enter")
        expect(form.get_by_role("alert")).to_contain_text("「初期配置の距離表」の1行目「森」")
        form.get_by_role("combobox", name="プリセット").select_option(index=2)
        expect(distances).to_have_value("")
        expect(form.get_by_role("alert")).to_have_count(0)
        expect(modifiers).to_have_value("10m以内：なし,20:命中-2")

        file = tmp_path / "settings.json"
        for content, expected in [
            ("{}", form),
            (json.dumps({"format": 1, "settings": {"ratio": 3}}), gm.panel("alert")),
        ]:
            file.write_text(content)
            with gm.page.expect_file_chooser() as chooser:
                gm.press("all_settings", "設定をファイルから読む")
            chooser.value.set_files(file)
            expect(expected.get_by_role("alert")).to_contain_text("設定")
        expect(gm.panel("alert")).to_contain_text("変わったのは、部位数比の倍率です")
        expect(form.get_by_role("alert")).to_have_count(0)

    def test_an_ambush_stays_secret_until_the_gm_has_the_move_made_again(self, group):
        gm = group.gm
        gm.set(**STRICT, 移動の割り込みを使う=True, **{"隠したコマは割り込まず、射線も遮らない": True})
        gm.set(移動の種類="通常:1,制限:1:2", 割り込みに使う種類=["制限"], 割り込みを待つ秒数="600")
        player = group.player()
        gm.put(Y, (10.5, 12.5), shift=True)
        group.hide(Y)
        player.shows(Y, False)
        player.put(A, (14.5, 11.5))
        expect(gm.panel("ambush")).to_contain_text("モンスターBは、キャラクターAの移動に割り込める位置にいました。")
        expect(player.panel("interrupt")).to_have_count(0)
        gm.screenshot("ambush")
        gm.press("ambush", "姿を見せて移動をやり直す")
        player.shows(Y, True)
        player.wait_for_position(A, (6.5, 11.5))
        gm.press("interrupt", "割り込む")
        player.sees_zones(1)

    def test_the_gm_is_told_of_a_shot_past_a_hidden_token(self, group):
        gm = group.gm
        gm.set(**ON, **{"隠したコマは割り込まず、射線も遮らない": True})
        player = group.player()
        gm.put(B, (12.5, 9.5))
        gm.put(Y, (9.5, 5.5))
        group.hide(Y)
        player.shows(Y, False)
        player.wait_for_position(B, (12.5, 9.5))
        player.menu(X, ZONES, "ターゲットにする")
        player.menu(B, ZONES, "射線チェック")
        expect(player.panel("line_of_fire")).to_contain_text("遮るもの：なし")
        gm.put(Y, (9.5, 9.5))
        expect(gm.panel("ambush")).to_contain_text("モンスターBは、キャラクターBからモンスターAへの射線を遮れます。")
        gm.press("ambush", "姿を見せる")
        expect(player.panel("line_of_fire")).to_contain_text("遮るもの：モンスターB")
        expect(gm.panel("ambush")).to_have_count(0)

    def test_a_player_who_returns_in_another_browser_gets_their_token_back(self, group):
        gm = group.gm
        gm.set(**ON)
        first = group.player("アリス")
        first.menu(A, STATES, "自分のコマにする")
        gm.menu(A, MANAGE, "コマと参加者の一覧")
        owner = gm.panel(ROSTER).get_by_role("combobox", name=f"{A} 持ち主").locator(":checked")
        expect(owner).to_have_text("アリス")
        first.page.goto("about:blank")
        group.player("アリス")
        expect(gm.panel("former_owners")).to_contain_text("キャラクターAは、前はアリスさんのコマでした。")
        gm.screenshot("former-owner")
        gm.press("former_owners", "いまいるアリスさんに返す")
        expect(gm.panel("former_owners")).to_have_count(0)
        expect(owner).to_have_text("アリス")

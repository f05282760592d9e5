"""A first fight and its settings, by mouse. tests/hosts runs these in the real hosts too."""

import json

from playwright.sync_api import expect

from tests.support.host_features import has
from tests.support.person import GOLEM, MANAGE, ON, ZONES, A, B, C, X, Y


class TestZonesAndSettings:
    def test_a_first_fight_grows_merges_and_dissolves_for_gm_and_player(self, group):
        gm = group.gm
        form = gm.open_table_settings()
        expect(form.get_by_label("交戦エリアを使う")).not_to_be_checked()
        expect(form.get_by_label("プリセット")).to_have_count(0)
        form.get_by_label("交戦エリアを使う").click()
        form.get_by_label("プリセット").scroll_into_view_if_needed()
        gm.screenshot("settings")
        gm.set(人数として数える値="人数")
        player = group.player()

        gm.drag(A, (5.5, 9.5))
        expect(gm.panel("engage")).to_contain_text("キャラクターAはモンスターAと同じ点にいます")
        gm.right_click(A)
        assert "モンスターAと交戦する" in gm.menu_labels(ZONES)
        gm.screenshot("offer")
        gm.close_menu()
        gm.press("engage", "交戦する")
        for person in gm, player:
            person.sees_zones(1)
            person.hears("キャラクターAがモンスターAと交戦しました")
            person.wait_for_position(A, (5.025, 9.5))
            person.wait_for_position(X, (5.975, 9.5))
            assert len(person.lines()) == 1
            assert person.has_painted(1)
        expect(gm.zone_label(1)).to_contain_text("2/20")
        expect(player.zone_label(1)).not_to_contain_text("/")
        assert MANAGE in gm.labels(A)
        assert MANAGE not in player.labels(A)

        player.put(C, (5.5, 11))
        expect(gm.page.locator(".ez-bystander")).to_have_count(1)
        player.right_click(C)
        assert "この交戦エリアに加わる" in player.menu_labels(ZONES)
        player.screenshot("bystander")
        player.choose(ZONES, "この交戦エリアに加わる")
        expect(gm.page.locator(".ez-bystander")).to_have_count(0)
        player.put(B, (9, 8.5))
        player.menu(B, ZONES, "モンスターBと交戦する")
        gm.sees_zones(1, 2)
        gm.menu(B, MANAGE, "正方形にする")
        gm.menu(A, MANAGE, "定員", "2人")
        expect(player.zone(2).locator("rect.ez-rim")).to_have_count(1)
        expect(player.zone_label(1)).to_contain_text("定員超過")
        gm.screenshot("two-zones")
        gm.menu(A, MANAGE, "定員", "表のとおり（20人）")
        gm.menu(B, MANAGE, "円に戻す")

        gm.engage(GOLEM, (5.5, 9))
        expect(player.zone(1).locator(".ez-rim")).to_have_attribute("r", "150")
        gm.set(大きさの表="4:2:3,8:3.5:5,12:4:7")
        gm.press("confirm", "変更する")
        player.sees_zones(1)
        expect(gm.zone_label(1)).to_contain_text("8/12")
        gm.screenshot("merged")
        # Where the host gives rights on tokens, a player has none on a monster.
        person = gm if has(group, "owners") else player
        for enemy in GOLEM, Y, X:
            player.sees_zones(1)
            person.menu(enemy, ZONES, "交戦エリアから外れる")
            gm.hears(f"{enemy}が交戦エリアから外れました")
        gm.sees_zones()
        player.sees_zones()

    def test_a_setting_is_refused_beside_its_field_and_survives_an_ime(self, group):
        gm = group.gm
        gm.set(**ON)
        player = group.player()
        form = gm.open_all_settings()
        sizes = form.get_by_label("大きさの表（文字で）")
        sizes.fill("４：２、８：大きめ")
        sizes.press("Enter")
        refusal = form.locator(".ez-field", has=gm.page.get_by_label("大きさの表（文字で）")).get_by_role("alert")
        expect(refusal).to_contain_text("2行目「８：大きめ」")
        expect(sizes).to_have_value("４：２、８：大きめ")
        gm.screenshot("refusal")
        sizes.fill("４：２、８：３")
        sizes.press("Enter")
        expect(refusal).to_have_count(0)

        # While the GM composes, the player's move redraws the form.
        heads = form.get_by_label("人数として数える値")
        heads.click()
        ime = gm.page.context.new_cdp_session(gm.page)
        ime.send("Input.imeSetComposition", {"text": "にんずう", "selectionStart": 4, "selectionEnd": 4})
        player.engage(A, (5.5, 9.5))
        gm.sees_zones(1)
        expect(heads).to_have_value("にんずう")
        ime.send("Input.insertText", {"text": "人数"})
        heads.press("Enter")
        theirs = player.open_all_settings().get_by_label("人数として数える値")
        expect(theirs).to_have_value("人数")
        expect(theirs).to_be_disabled()

        with gm.page.expect_download() as download:
            form.get_by_role("button", name="設定をファイルに保存").click()
        exported = download.value.path().read_text("utf-8")
        assert json.loads(exported)["settings"]["heads_field"] == "人数"
        form.get_by_role("combobox", name="プリセット").select_option(label="ソード・ワールド2.5（熟練戦闘）")
        expect(form).to_contain_text("推定")
        expect(player.zone(1).locator(".ez-rim")).to_have_attribute("r", "150")
        with gm.page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="設定をファイルから読む").click()
        chooser.value.set_files({"name": "a.json", "mimeType": "text/plain", "buffer": exported.encode("cp932")})
        expect(sizes).to_have_value("４：２、８：３")
        expect(theirs).to_have_value("人数")

    def test_a_table_is_edited_as_rows_and_the_picture_follows(self, group):
        gm = group.gm
        gm.set(**ON, 大きさの表="4:2,8:3")
        gm.menu(A, MANAGE, "設定")
        form = gm.panel("all_settings")
        expect(form.get_by_label("1マスの距離")).to_have_count(0)
        radius, as_text = form.get_by_label("2行目の半径(m)"), form.get_by_label("大きさの表（文字で）")
        radius.fill("大きめ")
        radius.press("Enter")
        expect(form.get_by_role("alert")).to_contain_text("2行目「8:大きめ」")
        radius.fill("５ｍ")
        radius.press("Enter")
        expect(as_text).to_have_value("4:2,8:５ｍ")
        form.get_by_role("button", name="行を足す 大きさの表").click()
        expect(form.get_by_label("新しい行の人数の上限")).to_be_focused()
        gm.page.keyboard.type("12")
        gm.press("all_settings", "この行を足す")
        expect(form.get_by_role("alert")).to_contain_text("3行目「12」")
        form.get_by_label("新しい行の半径(m)").fill("6")
        expect(form.get_by_role("alert")).to_have_count(0)
        gm.press("all_settings", "この行を足す")
        expect(form.locator(".ez-circles > div")).to_contain_text(["半径2m", "半径5m", "半径6m"])
        form.get_by_label("3行目の半径(m)").fill("7")
        form.get_by_role("button", name="1行目を消す").click()
        expect(as_text).to_have_value("8:５ｍ,12:7")
        gm.screenshot("settings-rows")

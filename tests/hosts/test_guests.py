"""Players who have installed nothing: what they see on the table, and what they can do from chat."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.person import MANAGE, ON, STATES, STRICT, ZONES, A, B, C, X, Y

MIRRORED = "host.all('terrain').filter((terrain) => terrain.getAttribute('engagementZonesMirror'))"
# The names of the images that are drawn, as the terrains' elements have them.
DRAWN = f"""{MIRRORED}.filter(({{ identifier, floorImage }}) => floorImage
  && host.movable(identifier)?.nativeElement.innerHTML.includes(floorImage.url))
  .map((terrain) => terrain.floorImage.identifier.replace("engagement-zones ", "")).sort()"""
ZONE_1 = ["circle 100 plain", "zone エリア1"]


def sees(guest, *images):
    guest.wait(f"{MIRRORED}.length === arg.length && String({DRAWN}) === String(arg.sort())", list(images))


def ring_of(guest):
    return guest.read(f"{MIRRORED}.find((each) => each.getAttribute('engagementZonesMirror') === 'zone 1').identifier")


def wait_until_ring_is_in_place(guest):
    guest.wait(
        f"""{MIRRORED}.some(({{ location, width, isLocked }}) => isLocked && width > 4
          && Math.round(location.x + 25 * width) === 275 && Math.round(location.y + 25 * width) === 475)"""
    )


def terrain_menu(guest, label):
    guest.click_table((6.9, 8.6), button="right")
    guest.choose(next(each for each in guest.menu_labels() if label in each))


def test_a_guest_sees_zones_numbers_states_and_the_turn_and_pages_with_the_shim_do_not(group):
    gm = group.start_fight()
    assert gm.read(f"{MIRRORED}.length") == 0
    guest = group.player("ミナ", shim=False)
    sees(guest, *ZONE_1)
    gm.menu(B, STATES, "倒れている")
    gm.menu(A, MANAGE, "戦闘開始")
    guest.put(C, (6.5, 10.5))
    labels = ["token ダウン", "token 未加入", "turn 手番"]
    sees(guest, *ZONE_1, *labels)
    assert guest.read("host.find(arg, 0).posZ", C) < 2
    guest.screenshot("guest-table")
    gm.screenshot("guest-table-gm")
    assert gm.read(DRAWN) == []

    gm.menu(A, MANAGE, "正方形にする")
    sees(guest, "square 75 plain", "zone エリア1", *labels)
    shown = gm.switch_table()
    guest.wait(f"{MIRRORED}.every((terrain) => terrain.parent.identifier === arg)", shown)
    sees(guest, "square 75 plain", "zone エリア1", *labels)
    gm.set(交戦エリアを使う=False)
    sees(guest)


def test_a_copy_that_is_unlocked_moved_copied_or_deleted_is_put_right(group):
    gm, guest = group.start_fight(), group.player("ミナ", shim=False)
    sees(guest, *ZONE_1)
    version = guest.read("host.store.get(arg).context.majorVersion", ring := ring_of(guest))
    terrain_menu(guest, "固定")
    guest.wait("host.store.get(arg[0]).context.majorVersion > arg[1] + 1", [ring, version])
    wait_until_ring_is_in_place(guest)
    for label in "コピー", "削除":
        deleted = guest.read("host.store.garbageMap.size")
        terrain_menu(guest, label)
        guest.wait("host.store.garbageMap.size > arg", deleted)
        sees(guest, *ZONE_1)
        wait_until_ring_is_in_place(guest)
    move = "void Object.assign(host.store.get(arg), { width: 9, location: { name: 'table', x: 0, y: 0 } })"
    guest.read(move, ring_of(guest))
    wait_until_ring_is_in_place(guest)
    guest.page.context.close()
    gm.wait(f"{MIRRORED}.length === 0")


def test_a_save_never_doubles_the_copy_and_old_lines_never_run_again(group, tmp_path):
    gm, guest = group.start_fight(), group.player("ミナ", shim=False)
    guest.say("!状況")
    guest.hears("いまの状況")
    sees(guest, *ZONE_1)
    for person, has_copy in (gm, False), (guest, True):
        person.wait_for_save(lambda table: table.zones)
        person.save(path := tmp_path / f"{has_copy}.zip")
        with zipfile.ZipFile(path) as archive:
            xml = b"".join(archive.read(name) for name in archive.namelist() if name.endswith(".xml"))
        assert (b"engagementZonesMirror" in xml) == has_copy
    guest.load(path)
    sees(guest, *ZONE_1)
    guest.say("!状況")
    guest.hears("いまの状況", 2)
    gm.reload()
    gm.sees_zones(1)
    guest.say("!ヘルプ")
    guest.hears("チャットで使えるコマンド")
    guest.hears("いまの状況", 2)
    sees(guest, *ZONE_1)


def test_a_guest_is_told_privately_what_to_type_and_each_line_runs_once_with_two_gm_tabs(group):
    gm = group.gm
    gm.set(**STRICT)
    group.player("GM", context=gm.page.context)
    guest = group.player("ミナ", shim=False)
    guest.drag(A, (5.5, 9.5))
    guest.hears(f"「!交戦 {X}」（発言者は{A}にします）")
    assert any("!交戦" in line for line in guest.readable_chat())
    assert not any("!交戦" in line for line in gm.readable_chat())
    guest.say(f"！交戦　{X}", speaker=A)
    gm.sees_zones(1)
    guest.say("!自分のコマ", speaker=A)
    guest.hears("あなたのコマにしました")
    guest.drag(A, (12.5, 4.5))
    guest.hears("次の手番で離れるなら「!予告」")
    guest.wait_for_position(A, (5.025, 9.5))
    guest.say("!予告")
    guest.hears("予告しました")
    guest.put(A, (12.5, 4.5))
    gm.sees_zones()
    guest.hears("交戦しました")
    guest.open_chat()
    guest.screenshot("guest-chat")

    gm.say("!状況", speaker=B)
    gm.hears("いまの状況")
    gm.menu(A, MANAGE, "コマと参加者の一覧")
    expect(gm.panel("roster")).to_contain_text("チャットで参加")


def test_a_guest_answers_an_interrupt(group):
    gm = group.gm
    gm.set(**STRICT, 移動の割り込みを使う=True)
    guest = group.player("ミナ", shim=False)
    guest.say(f"!自分のコマ {A}")
    guest.hears("あなたのコマにしました")
    gm.drag(X, (12.5, 9.5))
    guest.hears("45秒以内に「!割り込む」か「!割り込まない」")
    sees(guest, "path")
    guest.screenshot("guest-interrupt")
    guest.say("!割り込む")
    gm.press("interrupt", "割り込まない")
    guest.hears("の移動に割り込みました")
    sees(guest, *ZONE_1, "token 未加入")


def test_one_click_adds_the_commands_to_a_palette_once(group):
    gm = group.start_fight()
    guest = group.player("ミナ", shim=False)
    before = guest.read("host.find(arg, 0).chatPalette.value", A)
    for _ in range(2):
        gm.menu(A, MANAGE, "チャットパレットにコマンドを足す")
        expect(gm.panel("alert")).to_contain_text("コマンドを入れました")
    guest.wait("host.find(arg, 0).chatPalette.value.includes('!ヘルプ')", A)
    after = gm.read("host.find(arg, 0).chatPalette.value", A)
    assert (after.startswith(before), after.count("!外れる")) == (True, 1)
    guest.menu(A, next(label for label in guest.labels(A) if label.startswith("チャットパレット")))
    guest.page.locator("chat-palette option", has_text="!外れる").dblclick()
    gm.sees_zones()


@pytest.mark.parametrize("flavour", ["udonarium", "lily"])
def test_a_hidden_token_is_off_a_guests_table_and_lists_but_still_in_the_fight(group, tmp_path):
    def is_kept_from(guest):
        guest.wait("host.find(arg, 0) && host.find(arg, 0).location.name !== 'table'", X)
        guest.wait("!host.movable(host.find(arg, 0).identifier)", X)
        expect(guest.open_chat().locator("chat-input")).not_to_contain_text(X)
        guest.close_panels()
        inventory = guest.open_panel("インベントリ", "game-object-inventory")
        expect(inventory).to_contain_text(Y)
        for tab in inventory.locator("label:has(input[type=radio])").all():
            tab.click()
            expect(inventory).not_to_contain_text(X)
        guest.close_panels()

    gm = group.start_fight()
    group.hide(X)
    gm.wait_for_save(lambda table: table.hidden_tokens)
    guest = group.player("ミナ", shim=False)
    is_kept_from(guest)
    guest.screenshot("guest-hidden")
    gm.shows(X, True)
    expect(gm.zone_label(1)).to_contain_text("2/20")
    gm.menu(X, ZONES, "交戦エリアから外れる")
    gm.put(X, (12.5, 11.5))
    guest.wait_for_save(lambda table: any(token.at == (12.5, 11.5) for token in table.hidden_tokens))
    guest.save(tmp_path / "guests.zip")

    gm.reload()
    gm.shows(X, True)
    guest.wait("host.find(arg[0], 0).location.name === arg[1]", [X, gm.peer_id])
    gm.load(tmp_path / "guests.zip")
    gm.wait_for_position(X, (12.5, 11.5))
    is_kept_from(guest)
    gm.menu(X, MANAGE, "PLから隠す")
    guest.wait_for_position(X, (12.5, 11.5))

    group.hide(X)
    is_kept_from(guest)
    gm.open_table_settings().get_by_label(*ON).click()
    gm.press("confirm", "変更する")
    guest.shows(X, True)

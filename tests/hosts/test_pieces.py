"""Udonarium and its forks: moved, copied and group-dragged pieces, long sheets, and an unsupported version."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.person import GOLEM, MANAGE, ON, ROSTER, ZONES, A, B, C, X


def test_a_move_that_the_host_merges_into_a_sent_update_is_sent_again(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    gm.drag(A, (5.5, 9.5))
    # As when the host has sent an update of the piece, and not yet cleared its queue.
    gm.read(
        """((update) => void (host.store.update = function (context) {
          if (context.identifier !== arg) return update.call(this, context);
          queueMicrotask(() => delete host.store.update);
        }))(host.store.update)""",
        gm.identifier(X),
    )
    gm.press("engage", "交戦する")
    for person in gm, player:
        person.wait_for_position(X, (5.975, 9.5))


def test_a_move_is_drawn_for_a_user_who_was_pressing_on_the_token(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    player.drag(A, (5.5, 9.5))
    gm.grab_point(X)
    gm.page.mouse.down()
    player.press("engage", "交戦する")
    player.wait_for_position(X, (5.975, 9.5))
    gm.hears("交戦しました")
    gm.page.mouse.up()
    gm.wait_for_position(X, (5.975, 9.5))


def test_a_resized_token_is_engaged_at_its_new_centre_and_stays_in_its_zone(lobby):
    lobby.gm = gm = lobby.visitor("GM")
    gm.set(**ON)
    gm.resize(X, 5)
    gm.wait_for_save(lambda table: table.tokens["testCharacter_1"].size == 5)
    gm.engage(A, gm.position(X))
    expect(gm.zone_label(1)).to_contain_text("2/20")
    centre = gm.position(A)
    gm.resize(A, 9)
    gm.wait_for_position(A, centre)
    gm.screenshot("resized")
    for size in (5, 1):
        gm.resize(A, size)
        gm.wait_for_position(A, centre)
    expect(gm.zone_label(1)).to_contain_text("2/20")


def test_a_copy_is_a_new_token_on_its_originals_side(group):
    gm = group.start_fight()
    player = group.player()
    copy = player.copy(X)
    expect(gm.zone_label(1)).to_contain_text("3/20")
    expect(gm.page.locator(".ez-bystander")).to_have_count(1)
    gm.menu(copy, ZONES, "この交戦エリアに加わる")
    # Lily renames a copy by itself.
    player.hears(("モンスターA_2" if group.flavour == "lily" else "モンスターA②") + "が交戦エリアに加わりました")
    player.screenshot("copy")
    player.menu(X, ZONES, "交戦エリアから外れる")
    gm.hears("外れました")
    gm.sees_zones(1)


def test_markup_in_a_tokens_name_stays_text(group):
    gm, markup = group.gm, "<img src=x onerror=alert(1)>"
    gm.read("void (host.find(arg[0], 0).commonDataElement.getFirstElementByName('name').value = arg[1])", [X, markup])
    gm.set(**ON)
    gm.drag(A, (5.5, 9.5))
    expect(gm.panel("engage")).to_contain_text(markup)
    gm.menu(A, ZONES, f"{markup}と交戦する")
    gm.menu(A, MANAGE, "コマと参加者の一覧")
    expect(gm.panel(ROSTER)).to_contain_text(markup)
    expect(gm.open_chat()).to_contain_text(f"{markup}と交戦しました")
    expect(gm.page.locator("img[src=x]")).to_have_count(0)


def test_a_group_drag_obeys_the_rules_for_each_token(group):
    if group.flavour == "lily":
        pytest.skip("Lily has no group drag")
    group.start_fight(厳密な移動=True)
    player = group.player()
    player.select([B, C, X])
    # This would put C inside the zone, so no way round it helps.
    player.drag(B, (12.5, 7.5))
    player.wait_for_position(B, (12.5, 7.5))
    player.hears("キャラクターCは交戦エリアに止められ")
    expect(player.panel("stuck")).to_contain_text("モンスターA は交戦エリアに止められていて動けません")
    expect(group.gm.zone_label(1)).to_contain_text("3/20")


@pytest.mark.parametrize("dragged", [B, C])
def test_a_free_group_drag_keeps_a_rider_on_its_mount(group, dragged):
    if group.flavour == "lily":
        pytest.skip("Lily has no group drag")
    gm = group.gm
    gm.set(**ON)
    gm.put(B, (6.5, 13.5))
    gm.menu(B, ZONES, "キャラクターCに乗る")
    expect(gm.tags("騎乗")).to_have_count(1)
    gm.select([B, C])
    gm.drag(dragged, (14.5, 5.5))
    gm.click_table((17, 12))
    assert "キャラクターCから降りる" in gm.labels(B, ZONES)


def test_a_host_that_lacks_a_needed_internal_gets_one_alert_and_works_as_before(lobby):
    hide = "Object.defineProperty(window, 'getAllAngularTestabilities', { get() {}, set() {} });"
    user = lobby.visitor("GM", script=hide)
    expect(user.panel("alert")).to_have_text(re.compile("対応していないため止まっています"))
    user.press("alert", "閉じる")
    user.put(A, (10.5, 5.5))
    assert ZONES not in user.labels(A)
    assert len(user.errors) == 1
    user.errors.clear()


def test_a_hundred_monsters_with_long_notes_send_only_what_the_rules_read(lobby):
    lobby.gm = gm = lobby.visitor("GM")
    sent = []
    gm.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    gm.open(lobby.sidecar.url)
    # Shaped as ytsheet2 exports a monster: no movement, and one HP field for each part.
    fields = "".join(f'<data type="numberResource" currentValue="9" name="{part}:HP">40</data>' for part in "頭翼尾")
    note = f'<data type="note" name="特殊能力">{"炎" * 4000}○鷹の目</data>'
    gm.read(
        """arg.forEach((xml) => host.store.get("testCharacter_1").clone.call({ toXml: () => xml }))""",
        [
            f"""<character location.name="table" location.x="{1000 + 50 * (n % 10)}" location.y="{50 * (n // 10)}">
            <data name="character"><data name="image"><data type="image" name="imageIdentifier"/></data>
            <data name="common"><data name="name">竜{n}</data><data name="size">1</data></data>
            <data name="detail"><data name="情報">{fields}{note}</data></data></data></character>"""
            for n in range(100)
        ],
    )
    gm.set(**ON, プリセット=["ソード・ワールド2.5（熟練戦闘）"])
    gm.menu(GOLEM, "乱戦エリアの管理", "コマと参加者の一覧")
    expect(gm.panel(ROSTER).get_by_label(re.compile("竜9(_2)? 部位数"))).to_have_attribute("placeholder", "3")
    reports = [frame for frame in sent if "onTableSync" in frame]
    assert any("鷹の目" in frame for frame in reports)
    assert not any("炎" in frame for frame in reports)

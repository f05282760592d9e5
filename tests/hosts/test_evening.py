"""What befalls a real group's table in the course of an evening."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.person import GOLEM, MANAGE, ON, STATES, ZONES, A, B, C, X, Y

# A player at home: nothing answers where the GM's sidecar does.
NO_SIDECAR = """
window.WebSocket = new Proxy(WebSocket, {
  construct(Socket, [url, ...rest]) {
    if (String(url).includes("socket.io")) throw new Error("unreachable");
    return new Socket(url, ...rest);
  },
});
"""


def begin(group, **settings):
    group.gm.set(**ON, **settings)
    group.gm.engage(A, (5.5, 9.5))
    group.gm.wait_for_position(A, (5.025, 9.5))
    return group.gm


def is_drawn_in(person, token):
    person.wait("Math.hypot(host.centre(arg)[0] - 5.5, host.centre(arg)[1] - 9.5) <= 1.01", person.identifier(token))


def link(person):
    return expect(person.page.locator("html"))


def test_a_player_without_a_sidecar_plays_through_the_gm_unread_and_unforged(group):
    gm = begin(group, 厳密な移動=True)
    player = group.player(script=NO_SIDECAR)
    link(player).to_have_attribute("data-engagement-zones", "relayed")
    player.sees_zones(1)
    assert MANAGE not in player.labels(A)
    player.menu(Y, STATES, "倒れている")
    expect(gm.marks("ダウン")).to_have_count(1)
    player.drag(C, (5.5, 6.5))
    gm.hears("キャラクターCは交戦エリアに止められ")
    is_drawn_in(player, C)

    everything = repr([message.data for message in group.hub.messages])
    secrets = [
        each.page.evaluate("JSON.parse(localStorage['engagement-zones.secrets'])[0][1]") for each in (gm, player)
    ]
    assert not any(word in everything for word in [*secrets, "bystanders", "onAction"])

    # Another peer plays back all that the player sent, under the player's name.
    gm.menu(Y, STATES, "倒れている")
    expect(player.marks("ダウン")).to_have_count(0)
    letters = [each for each in group.hub.messages if each.name == "ENGAGEMENT_ZONES" and each.sender == player.peer_id]
    assert any("sealed" in each.data.get("letter", {}) for each in letters)
    for each in letters:
        group.hub.inject(each.name, each.data, sender=player.peer_id)
    player.menu(B, STATES, "姿が見えない")
    expect(gm.marks("透明")).to_have_count(1)
    expect(gm.marks("ダウン")).to_have_count(0)

    gm.page.goto("about:blank")
    expect(player.panel("notice")).to_contain_text("コマはふだんどおり動かせます")
    player.shoot("relay-gone")
    player.put(C, (15.5, 12.5))
    player.shows(player.copy(B), True)
    gm.open(group.sidecar.url)
    gm.join_room()
    expect(player.panel("notice")).to_have_count(0)
    expect(gm.zone(1)).to_contain_text("2/20")
    gm.wait_for_position(C, (15.5, 12.5))


def test_a_player_with_nothing_installed_is_ruled_and_reads_why(group):
    gm = begin(group, 厳密な移動=True)
    stranger = group.player("素のPL", shim=False)
    stranger.drag(C, (5.5, 6.5))
    stranger.hears("キャラクターCは交戦エリアに止められ")
    expect(gm.zone(1)).to_contain_text("3/20")
    is_drawn_in(stranger, C)
    held = stranger.position(C)
    stranger.drag(C, (12.5, 5.5))
    stranger.hears("キャラクターCを元の位置に戻しました。キャラクターC は交戦エリアに止められていて動けません")
    stranger.wait_for_position(C, held)
    stranger.open_chat()
    stranger.shoot("stranger")
    if group.flavour != "fly":
        group.hide(Y)
        expect(gm.panel("exposed")).to_contain_text("素のPL")


def test_two_tabs_of_the_gm_make_one_zone_and_one_line(group):
    first = group.gm
    first.set(**ON)
    second = group.player("GM", context=first.page.context)
    second.engage(A, (5.5, 9.5))
    for tab in first, second:
        expect(tab.zone(1)).to_contain_text("2/20")
        tab.wait_for_position(A, (5.025, 9.5))
        tab.hears("交戦しました")
    first.page.close()
    second.menu(A, ZONES, "交戦エリアから外れる")
    second.hears("外れました")
    assert len(second.lines()) == 2


def test_the_graveyard_a_table_switch_and_a_restart_lose_nothing(group):
    gm = begin(group)
    player = group.player()
    gm.menu(X, STATES, "姿が見えない")
    player.to_graveyard(X)
    gm.sees_zones()
    gm.from_graveyard(X)
    expect(player.marks("透明")).to_have_count(1)
    gm.menu(A, ZONES, "モンスターAと交戦する")
    gm.switch_table()
    player.sees_zones(2)
    assert player.has_painted(2)

    group.sidecar.kill()
    expect(player.panel("notice")).to_contain_text("つなぎ直しています")
    player.put(B, (5.5, 10.5))
    group.sidecar.start()
    expect(player.panel("notice")).to_have_count(0)
    expect(gm.zone(2)).to_contain_text("3/20")

    # A reload shows a fresh starting table, which must stay out of the old room.
    gm.open(group.sidecar.url)
    link(gm).to_have_attribute("data-engagement-zones", "waiting")
    gm.join_room()
    expect(gm.zone(2)).to_contain_text("3/20")
    expect(player.marks("透明")).to_have_count(1)
    player.menu(B, ZONES, "この交戦エリアに加わる")
    gm.hears("キャラクターBが交戦エリアに加わりました")


def test_a_gm_who_prepared_alone_keeps_the_fight_and_a_joiner_who_practised_overwrites_nothing(lobby):
    lobby.gm = gm = lobby.visitor("GM")
    begin(lobby, 人数比の倍率="5")
    gm.create_room()
    joiner = lobby.visitor("PL")
    joiner.set(**ON, 人数比の倍率="9")
    joiner.menu(Y, STATES, "倒れている")
    expect(joiner.marks("ダウン")).to_have_count(1)
    joiner.join_room()
    joiner.sees_zones(1)
    expect(joiner.open_table_settings().get_by_label("人数比の倍率")).to_have_value("5")
    joiner.close_panels()
    expect(joiner.marks("ダウン")).to_have_count(0)
    assert MANAGE not in joiner.labels(A)
    expect(gm.zone(1)).to_contain_text("2/20")


def test_a_gm_who_prepared_alone_brings_the_fight_into_a_players_room(lobby):
    lobby.visitor("PL").create_room()
    lobby.gm = gm = lobby.visitor("GM")
    begin(lobby, 人数比の倍率="5")
    gm.has_saved(lambda table: table.zones)
    gm.join_room()
    gm.set(**ON)
    expect(gm.open_table_settings().get_by_label("人数比の倍率")).to_have_value("5")
    lobby.people[0].is_seated()


def test_a_player_who_falls_out_of_the_room_sees_no_hidden_token(group):
    gm = begin(group)
    player = group.player()
    group.hide(Y)
    player.shows(Y, False)
    player.lose_network()
    link(player).to_have_attribute("data-engagement-zones", "waiting")
    player.sees_zones()
    player.shows(Y, False)
    gm.sees_zones(1)


def test_a_move_that_the_host_folds_into_a_sent_update_is_announced_again(group):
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


def test_a_copy_is_a_new_token_on_its_originals_side(group):
    gm = begin(group)
    player = group.player()
    copy = player.copy(X)
    expect(gm.zone(1)).to_contain_text("3/20")
    expect(gm.page.locator(".ez-bystander")).to_have_count(1)
    gm.menu(copy, ZONES, "この交戦エリアに加わる")
    # Lily renames a copy by itself.
    player.hears(("モンスターA_2" if group.flavour == "lily" else "モンスターA②") + "が交戦エリアに加わりました")
    player.shoot("copy")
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
    expect(gm.panel("desk")).to_contain_text(markup)
    expect(gm.open_chat()).to_contain_text(f"{markup}と交戦しました")
    expect(gm.page.locator("img[src=x]")).to_have_count(0)


def test_a_group_drag_obeys_the_rules_for_each_token(group):
    if group.flavour == "lily":
        pytest.skip("Lily has no group drag")
    begin(group, 厳密な移動=True)
    player = group.player()
    player.select([B, C, X])
    player.drag(B, (12.5, 5.5))
    player.wait_for_position(B, (12.5, 5.5))
    player.hears("キャラクターCは交戦エリアに止められ")
    expect(player.panel("stuck")).to_contain_text("モンスターA は交戦エリアに止められていて動けません")
    expect(group.gm.zone(1)).to_contain_text("3/20")


@pytest.mark.parametrize("dragged", [B, C])
def test_a_free_group_drag_keeps_a_rider_on_its_mount(group, dragged):
    if group.flavour == "lily":
        pytest.skip("Lily has no group drag")
    gm = group.gm
    gm.set(**ON)
    gm.put(B, (6.5, 13.5))
    gm.menu(B, ZONES, "キャラクターCに乗る")
    expect(gm.marks("騎乗")).to_have_count(1)
    gm.select([B, C])
    gm.drag(dragged, (14.5, 5.5))
    gm.click_table((17, 12))
    assert "キャラクターCから降りる" in gm.labels(B, ZONES)


def test_a_host_that_lacks_a_seam_gets_one_notice_and_works_as_before(lobby):
    hide = "Object.defineProperty(window, 'getAllAngularTestabilities', { get() {}, set() {} });"
    user = lobby.visitor("GM", script=hide)
    expect(user.panel("notice")).to_have_text(re.compile("対応していないため止まっています"))
    user.press("notice", "閉じる")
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
    gm.menu(GOLEM, MANAGE, "コマと参加者の一覧")
    expect(gm.panel("desk").get_by_label(re.compile("竜99(_2)? 人数"))).to_have_attribute("placeholder", "3")
    reports = [frame for frame in sent if "onTableSync" in frame]
    assert any("鷹の目" in frame for frame in reports)
    assert not any("炎" in frame for frame in reports)

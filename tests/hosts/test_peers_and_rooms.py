"""Udonarium and its forks: relayed players, peers without the shim, and joining and leaving rooms."""

from playwright.sync_api import expect

from tests.support.person import MANAGE, ON, STATES, ZONES, A, B, C, X, Y

# A remote player, who cannot reach the GM's sidecar.
NO_SIDECAR = """
window.WebSocket = new Proxy(WebSocket, {
  construct(Socket, [url, ...rest]) {
    if (String(url).includes("socket.io")) throw new Error("unreachable");
    return new Socket(url, ...rest);
  },
});
"""


def wait_until_in_zone(person, token):
    person.wait("Math.hypot(host.centre(arg)[0] - 5.5, host.centre(arg)[1] - 9.5) <= 1.01", person.identifier(token))


def test_a_player_without_a_sidecar_plays_through_a_relay_that_peers_can_neither_read_nor_replay(group):
    gm = group.start_fight(厳密な移動=True)
    player = group.player(script=NO_SIDECAR)
    player.connection_is("relayed")
    player.sees_zones(1)
    assert MANAGE not in player.labels(A)
    player.menu(Y, STATES, "倒れている")
    expect(gm.tags("ダウン")).to_have_count(1)
    player.drag(C, (5.5, 8.5))
    gm.hears("キャラクターCは交戦エリアに止められ")
    wait_until_in_zone(player, C)

    everything = repr([message.data for message in group.hub.messages])
    secrets = [
        each.page.evaluate("JSON.parse(localStorage['engagement-zones.secrets'])[0][1]") for each in (gm, player)
    ]
    assert not any(word in everything for word in [*secrets, "bystanders", "onAction"])

    # Another peer plays back all that the player sent, under the player's name.
    gm.menu(Y, STATES, "倒れている")
    expect(player.tags("ダウン")).to_have_count(0)
    sent = [each for each in group.hub.messages if each.name == "ENGAGEMENT_ZONES" and each.sender == player.peer_id]
    assert any("sealed" in each.data.get("letter", {}) for each in sent)
    for each in sent:
        group.hub.inject(each.name, each.data, sender=player.peer_id)
    player.menu(B, STATES, "姿が見えない")
    expect(gm.tags("透明")).to_have_count(1)
    expect(gm.tags("ダウン")).to_have_count(0)

    gm.page.goto("about:blank")
    expect(player.panel("alert")).to_contain_text("コマはふだんどおり動かせます")
    player.screenshot("relay-gone")
    player.put(C, (15.5, 12.5))
    player.shows(player.copy(B), True)
    gm.open(group.sidecar.url)
    gm.join_room()
    expect(player.panel("alert")).to_have_count(0)
    expect(gm.zone_label(1)).to_contain_text("2/20")
    gm.wait_for_position(C, (15.5, 12.5))


def test_a_player_with_nothing_installed_is_stopped_and_told_why_in_chat(group):
    gm = group.start_fight(厳密な移動=True)
    without_shim = group.player("素のPL", shim=False)
    without_shim.drag(C, (5.5, 8.5))
    without_shim.hears("キャラクターCは交戦エリアに止められ")
    expect(gm.zone_label(1)).to_contain_text("3/20")
    wait_until_in_zone(without_shim, C)
    stopped_at = without_shim.position(C)
    without_shim.drag(C, (12.5, 5.5))
    without_shim.hears("キャラクターCを元の位置に戻しました。キャラクターCは交戦エリアに止められています")
    without_shim.wait_for_position(C, stopped_at)
    without_shim.open_chat()
    without_shim.screenshot("without-shim")


def test_two_tabs_of_the_gm_make_one_zone_and_one_line(group):
    first = group.gm
    first.set(**ON)
    second = group.player("GM", context=first.page.context)
    second.engage(A, (5.5, 9.5))
    for tab in first, second:
        expect(tab.zone_label(1)).to_contain_text("2/20")
        tab.wait_for_position(A, (5.025, 9.5))
        tab.hears("交戦しました")
    first.page.close()
    second.menu(A, ZONES, "交戦エリアから外れる")
    second.hears("外れました")
    assert len(second.lines()) == 2


def test_the_graveyard_a_table_switch_and_a_restart_lose_nothing(group):
    gm = group.start_fight()
    player = group.player()
    gm.menu(X, STATES, "姿が見えない")
    player.to_graveyard(X)
    gm.sees_zones()
    gm.from_graveyard(X)
    expect(player.tags("透明")).to_have_count(1)
    gm.menu(A, ZONES, "モンスターAと交戦する")
    gm.switch_table()
    player.sees_zones(2)
    assert player.has_painted(2)

    group.sidecar.kill()
    expect(player.panel("alert")).to_contain_text("つなぎ直しています")
    player.put(B, (5.5, 10.5))
    group.sidecar.start()
    expect(player.panel("alert")).to_have_count(0)
    expect(gm.zone_label(2)).to_contain_text("3/20")

    # A reload shows a fresh starting table, which must stay out of the old room.
    gm.open(group.sidecar.url)
    gm.connection_is("waiting")
    gm.join_room()
    expect(gm.zone_label(2)).to_contain_text("3/20")
    expect(player.tags("透明")).to_have_count(1)
    player.menu(B, ZONES, "この交戦エリアに加わる")
    gm.hears("キャラクターBが交戦エリアに加わりました")


def test_a_gm_who_prepared_alone_keeps_the_fight_and_a_joiner_who_practised_overwrites_nothing(lobby):
    lobby.gm = gm = lobby.visitor("GM")
    lobby.start_fight(人数比の倍率="5")
    gm.create_room()
    joiner = lobby.visitor("PL")
    joiner.set(**ON, 人数比の倍率="9")
    joiner.menu(Y, STATES, "倒れている")
    expect(joiner.tags("ダウン")).to_have_count(1)
    joiner.join_room()
    joiner.sees_zones(1)
    expect(joiner.open_all_settings().get_by_label("人数比の倍率")).to_have_value("5")
    joiner.close_settings()
    expect(joiner.tags("ダウン")).to_have_count(0)
    assert MANAGE not in joiner.labels(A)
    expect(gm.zone_label(1)).to_contain_text("2/20")


def test_a_gm_who_prepared_alone_brings_the_fight_into_a_players_room(lobby):
    lobby.visitor("PL").create_room()
    lobby.gm = gm = lobby.visitor("GM")
    lobby.start_fight(人数比の倍率="5")
    gm.wait_for_save(lambda table: table.zones)
    gm.join_room()
    expect(gm.panel("alert")).to_contain_text("保存された戦闘があります")
    gm.set(**ON)
    expect(gm.open_all_settings().get_by_label("人数比の倍率")).to_have_value("5")
    lobby.people[0].is_seated()


def test_a_player_who_drops_out_of_the_room_sees_no_hidden_token(group):
    gm = group.start_fight()
    player = group.player()
    group.hide(Y)
    player.shows(Y, False)
    player.lose_network()
    player.connection_is("waiting")
    player.sees_zones()
    player.shows(Y, False)
    gm.sees_zones(1)


def test_on_a_slow_link_the_ghost_follows_the_pointer_and_replies_go_to_one_peer(group):
    gm = group.start_fight(厳密な移動=True)
    player = group.player(script=NO_SIDECAR)
    player.connection_is("relayed")
    player.sees_zones(1)
    player.drag(B, (14.5, 12.5), release=False)
    expect(player.panel("planner")).to_contain_text("2m / 12m")
    player.page.evaluate(
        """() => {
          const place = () => document.querySelector(".ez-ghost").outerHTML;
          const before = place();
          const check = () => (window.hasFollowed = place() !== before);
          addEventListener("pointermove", () => requestAnimationFrame(check), { capture: true, once: true });
        }"""
    )
    # No answer comes in the meantime, so only the page itself can have moved the ghost.
    group.hub.delay(gm.user_id, player.user_id, 3)
    player.page.mouse.move(*player.screen((16.5, 10.5)))
    player.page.wait_for_function("window.hasFollowed", timeout=2000)
    player.release()

    sent = [each for each in group.hub.messages if each.name == "ENGAGEMENT_ZONES" and "sealed" in each.data]
    assert {each.to for each in sent} == {player.peer_id}

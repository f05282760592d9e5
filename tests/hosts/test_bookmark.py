"""Players who have only the bookmark, beside a GM in Chromium and a player who has nothing."""

import pytest
from playwright.sync_api import expect

from tests.hosts.other_browsers import visitor_in
from tests.hosts.test_guests import DRAWN, ZONE_1, sees
from tests.hosts.test_three_rounds import User, pass_turns
from tests.support.bookmark import NOTICE, PRESS, bookmark_address
from tests.support.other_browsers import OTHER_BROWSERS
from tests.support.person import GOLEM, MANAGE, ROSTER, STATES, STRICT, A, B, C, X, Y


def test_it_starts_on_joining_if_it_was_pressed_before(group):
    group.start_fight()
    player = group.visitor("ミナ", shim=False)
    for _ in range(2):
        player.page.evaluate(PRESS, bookmark_address())
    expect(player.page.locator(NOTICE)).to_contain_text("GMのルームに入ると")
    player.join_room()
    player.connection_is("relayed")
    player.sees_zones(1)
    expect(player.page.locator(".ez-overlay")).to_have_count(1)


def test_a_guest_who_presses_it_keeps_their_token_and_sees_no_copy_and_no_hidden_token(group):
    gm = group.start_fight()
    group.hide(Y)
    player, guest = group.player("ミナ", shim=False), group.player("ケン", shim=False)
    player.say(f"!自分のコマ {B}")
    player.hears("あなたのコマにしました")
    sees(player, *ZONE_1)
    player.page.evaluate(PRESS, bookmark_address())
    player.sees_zones(1)
    player.wait(f"{DRAWN}.length === 0")
    player.shows(Y, False)
    sees(guest, *ZONE_1)
    player.say("!状況")
    player.hears(f"あなたのコマ：{B}")
    gm.menu(A, MANAGE, "コマと参加者の一覧")
    expect(gm.panel(ROSTER).get_by_text("チャットで参加")).to_have_count(1)


@pytest.mark.parametrize("flavour", ["udonarium"])
def test_a_token_follows_its_player_through_renames_and_reloads(group):
    gm, player = group.start_fight(), group.player(shim=False)
    player.say(f"!自分のコマ {B}")
    player.hears("あなたのコマにしました")
    player.set_name("ミナ")
    player.say("!状況")
    player.hears(f"あなたのコマ：{B}")
    player.reload()
    player.set_name("ミナ")
    gm.reload()
    gm.is_seated()
    player.page.evaluate(PRESS, bookmark_address())
    player.connection_is("relayed")
    gm.menu(A, MANAGE, "コマと参加者の一覧")
    expect(gm.panel(ROSTER).get_by_text("接続中")).to_have_count(1)
    expect(gm.panel(ROSTER).get_by_text("チャットで参加")).to_have_count(0)
    assert "☑ 自分のコマにする" in player.labels(B, STATES)


@pytest.mark.parametrize("flavour", ["udonarium"])
@pytest.mark.parametrize("browser_name", OTHER_BROWSERS)
def test_three_rounds_with_a_bookmark_and_with_nothing(group, browser_name):
    gm = User(group.gm, "mouse", "manual")
    gm.set(**STRICT, 移動の割り込みを使う=True)
    gm.set(**{gm.label(f"setting-{key}"): "120" for key in ("interrupt_seconds", "chat_interrupt_seconds")})
    places = {X: (4.5, 2.5), Y: (14.5, 2.5), GOLEM: (18.5, 2.5), A: (4.5, 9.5), B: (14.5, 9.5), C: (9.5, 13.5)}
    for token, at in places.items():
        gm.put(token, at, shift=True)
    guest = group.player("ミナ", shim=False)

    def guest_sees(name, *images):
        guest.wait(f"arg.every((image) => {DRAWN}.some((each) => each.includes(image)))", list(images))
        guest.screenshot(f"with-{browser_name}-{name}")
        guest.open_chat()
        guest.screenshot(f"with-{browser_name}-{name}-chat")
        guest.close_panels()

    def end_players_turn():
        player.press("tracker", player.label("tracker-end_mine"))
        expect(gm.panel("tracker")).to_contain_text(gm.label("tracker-turn_of", token=C))

    with visitor_in(browser_name, group, "Ken") as player:
        player.join_room()
        player.press_bookmark(bookmark_address())
        player.is_relayed()
        player.say(f"!自分のコマ {B}")
        guest.hears("あなたのコマにしました")
        player.close_panels()
        guest.say(f"!自分のコマ {A}")
        guest.hears("あなたのコマにしました", 2)
        gm.menu(B, "manage", "tracker-start")

        # Round one: each player stops a monster.
        gm.drag(X, (4.5, 9.5))
        guest.hears("「!割り込む」か")
        guest_sees("1-asked", "path", "手番")
        guest.say("!割り込む")
        player.press("interrupt", player.label("interrupt-no"))
        gm.press("interrupt", "interrupt-no")
        gm.hears("interrupt", token=X, interrupters=A)
        pass_turns(gm, Y)
        gm.drag(Y, (14.5, 9.5))
        player.find("[data-panel=interrupt]")
        player.screenshot("udonarium-asked")
        player.press("interrupt", player.label("interrupt-yes"))
        gm.press("interrupt", "interrupt-no")
        player.sees_zones(1, 2)
        pass_turns(gm, GOLEM, A)
        guest.hears(f"ラウンド1、{A}の手番です")
        guest_sees("2-engaged", "エリア1", "エリア2")
        guest.say("!行動終了")
        end_players_turn()

        # Round two: the guest is held by the zone and gives notice.
        pass_turns(gm, X, Y, GOLEM, A)
        guest.drag(A, (1.5, 12.5))
        guest.hears("次の手番で離れるなら「!予告」")
        guest.say("!予告")
        guest_sees("3-notice", "予告")
        guest.say("!行動終了")
        player.drag(B, (17.5, 12.5))
        player.find("[data-panel=stuck]")
        player.screenshot("udonarium-held")
        end_players_turn()

        # Round three: the guest escapes, and shoots into the other melee.
        pass_turns(gm, X, Y, GOLEM, A)
        guest.put(A, (1.5, 12.5))
        gm.hears("leave", token=A)
        player.sees_zones(2)
        guest.say(f"!射線 {Y}")
        guest.hears(f"「!抽選 {Y}」")
        guest.say(f"!抽選 {Y}")
        guest.wait_for_chat("choice[", 2)
        guest_sees("4-shot", "エリア2")
        player.menu(B, "menu-states", "state-invisible")
        guest_sees("5-state", "透明")

"""What only PlanarAlly has: feet, fog, walls, accounts, locations and a dashboard."""

import json

from playwright.sync_api import expect

from tests.hosts.planarally_server import Campaign, light, shape, token, wall
from tests.support.browser import launched
from tests.support.client import eventually
from tests.support.person import MANAGE, ON, ROSTER, STATES, STRICT, ZONES, A, B, X, Y

METRES = {"unit_size": 1, "unit_size_unit": "m"}


def test_an_english_table_in_feet_engages_from_the_next_cell(campaign):
    markdown_name = "![x](http://127.0.0.1/x) *Orc*"
    pieces = [
        token("Hero", (6.5, 11.5), players=True, sheet={"Speed": 30}),
        token(markdown_name, (8.5, 8.5)),
        token("Vampire", (12.5, 8.5), name_visible=False, text="M"),
    ]
    dm = campaign.start(pieces, options={}, locale="en-GB").gm
    dm.open_table_settings().get_by_label("Use engagement zones").click()
    form = dm.open_all_settings()
    expect(form.get_by_label("Same-point distance (m)")).to_have_value("2.16")
    expect(form).to_contain_text("= 7.1 ft")
    form.get_by_label("Strict movement").click()
    dm.screenshot("feet-settings")
    dm.close_settings()
    player = campaign.player("Pat")

    player.drag("Hero", (7.5, 9.5), release=False)
    expect(player.panel("planner")).to_contain_text("11.2 ft of 30 ft")
    player.screenshot("feet-planner")
    player.release()
    player.press("engage", "Engage")
    dm.sees_zones(1)
    player.hears(markdown_name)
    expect(player.page.locator("#chat .message :is(img, a, em)")).to_have_count(0)

    # A name that the host keeps from players stays out of the plugin's panels too.
    player.menu("Hero", "Engagement zone", "Range check")
    player.panel("range").get_by_label("Radius (ft)").fill("20")
    expect(player.panel("range")).to_contain_text("(3)")
    expect(player.panel("range")).not_to_contain_text("Vampire")
    player.page.locator("#chat-title").click()
    player.screenshot("feet-range")


def test_the_roster_shows_and_reads_movement_in_feet(campaign):
    dm = campaign.start([token(A, (6.5, 11.5), players=True, sheet={"Speed": 30})], options={}).gm
    dm.set(**STRICT)
    dm.menu(A, MANAGE, "コマと参加者の一覧")
    movement = dm.panel(ROSTER).get_by_label(f"{A} 移動力(ft)")
    expect(movement).to_have_attribute("placeholder", "30")
    movement.fill("10")
    movement.press("Enter")
    dm.screenshot("feet-roster")
    dm.panel(ROSTER).locator(".ez-close").click()
    dm.drag(A, (12.5, 11.5))
    dm.wait_for_position(A, (8.5, 11.5))


def test_the_hosts_rights_and_defeated_marker_replace_the_plugins(campaign):
    dm = campaign.start().gm
    dm.set(**STRICT)
    player = campaign.player()
    labels = " ".join(dm.labels(X, STATES))
    assert "姿が見えない" in labels
    assert not any(label in labels for label in ("倒れている", "自分のコマにする", "PLから隠す"))

    player.drag(Y, (10.5, 8.5))
    expect(player.panel("stuck")).to_contain_text("いまあなたが動かせるコマではありません")
    campaign.give(Y, player)
    expect(player.panel("stuck")).to_have_count(0)
    player.put(Y, (10.5, 8.5))
    # It is on the players' side now.
    player.engage(Y, (5.5, 9.5))
    dm.sees_zones(1)
    campaign.knock_down(X)
    player.sees_zones()

    # The DM's page has moved the monster, so the server has saved it.
    moved = dm.position(X)
    assert moved != (5.5, 9.5)
    player.reload()
    assert player.position(X) == moved


def test_darkness_hides_tokens_and_walls_stop_a_planned_move(campaign):
    pieces = [
        token(A, (6.5, 8.5), players=True),
        token(X, (11.5, 8.5)),
        token(Y, (3.5, 8.5)),
        wall((9, 6), 0.2, 5),
    ]
    dm = campaign.start(pieces, options={**METRES, "fow_los": True, "full_fow": True}).gm
    torch = light(campaign.id_of(A), 20)
    campaign.send("Shape.Options.Aura.Create", torch)
    dm.set(**STRICT)
    player = campaign.player()
    player.menu(A, ZONES, "範囲チェック")
    caught = player.panel("range")
    caught.get_by_label("半径(m)").fill("30")
    expect(caught).to_contain_text("対象（2体）")
    expect(caught).not_to_contain_text(X)
    player.shows(X, False)
    assert ZONES not in player.labels(X)
    player.screenshot("fog")
    dm.menu(A, ZONES, "範囲チェック")
    dm.panel("range").get_by_label("半径(m)").fill("30")
    # The DM sees the monster, but the wall keeps the area from it.
    expect(dm.panel("range")).to_contain_text("対象（2体）")

    # The way round the wall is out of the player's sight, so the drag ends half a token before it.
    player.drag(A, (12.5, 8.5))
    dm.wait_for_position(A, (8.5, 8.5))
    player.put(A, (8.5, 12.5))
    player.put(A, (11.5, 12.5))
    player.shows(X, True)
    expect(caught).to_contain_text("対象（3体）")

    # In the dark only a light, or fog that the DM has lifted, shows anything.
    campaign.send("Shape.Options.Aura.Update", {"uuid": torch["uuid"], "shape": torch["shape"], "value": 5})
    expect(caught).to_contain_text("対象（2体）")
    expect(caught.get_by_text("対象（")).not_to_contain_text(Y)
    player.put(A, (11.5, 11.5))
    player.shows(X, True)
    player.shows(Y, False)
    lifted = json.dumps([["preFogShape", True], ["skipDraw", True]])
    campaign.campaign.add(shape("rect", (2, 7), layer="fow", width=150, height=150, options=lifted))
    player.shows(Y, True)
    expect(caught.get_by_role("option", name=Y)).to_have_count(1)
    # The wall keeps the area from the monster until the character steps past its end.
    expect(caught).to_contain_text("対象（2体）")
    player.put(A, (11.5, 12.5))
    player.put(A, (8.5, 12.5))
    expect(caught.get_by_text("対象（")).to_contain_text(Y)
    player.screenshot("dark")


def test_each_location_has_its_fight_which_outlasts_a_visit_to_the_dashboard(campaign):
    dm = campaign.start().gm
    dm.set(**ON)
    player = campaign.player()
    player.engage(A, (5.5, 9.5))
    dm.sees_zones(1)

    dm.add_location("cave")
    dm.sees_zones()
    expect(player.panel("alert")).to_contain_text("GMのページがここにない")
    player.screenshot("no-dm")
    campaign.campaign.add(token("探検家", (6.5, 6.5), players=True), token("熊", (9.5, 6.5)))
    dm.set(**ON, 大きさの表="4:3")
    dm.engage("探検家", (9.5, 6.5))
    expect(dm.zone(1).locator(".ez-rim")).to_have_attribute("r", "150")
    expect(player.zone(1).locator(".ez-rim")).to_have_attribute("r", "100")

    dm.go_to_location("start")
    expect(dm.zone(1).locator(".ez-rim")).to_have_attribute("r", "100")
    player.connection_is("relayed")
    expect(player.panel("alert")).to_have_count(0)

    for person in dm, player:
        person.open_table_settings()
        person.leave_for_dashboard()
        expect(person.page.locator("[data-panel], [data-zone]")).to_have_count(0)
        person.enter_from_dashboard(campaign.campaign.name)
        person.is_seated()
        person.sees_zones(1)
        assert person.labels(A).count(ZONES) == 1
    assert player.has_painted(1)
    player.engage(B, (8.5, 8.5))
    dm.sees_zones(1, 2)


def test_with_no_dm_pictures_wait_and_the_player_is_told(campaign):
    dm = campaign.start().gm
    dm.set(**ON)
    player = campaign.player(direct=True)
    dm.page.goto("about:blank")
    expect(player.panel("alert")).to_contain_text("GMが戻るまで待ちます")
    player.engage(A, (5.5, 9.5))
    player.sees_zones(1)
    player.screenshot("waiting")
    assert (player.position(X), player.lines()) == ((5.5, 9.5), [])

    dm.open(campaign.campaign.path)
    player.wait_for_position(X, (5.975, 9.5))
    player.hears("交戦しました")
    expect(player.panel("alert")).to_have_count(0)


def test_a_player_who_writes_the_fights_block_does_not_redirect_the_dm(campaign):
    dm = campaign.start().gm
    dm.set(**ON)
    player = campaign.player()
    player.engage(A, (5.5, 9.5))
    location = dm.page.evaluate("state.locationSettings.raw.activeLocation")
    block = {"source": "engagement-zones", "category": "room", "name": f"fight-{location}"}
    other = {"room": "r" * 22, "key": "another", "made": 9e15}
    with player.account.connected(campaign.campaign) as send:
        original = send("DataBlock.Load", block)["data"]
        send("DataBlock.Save", {**block, "data": json.dumps(other)})
        claim = "engagement-zones:" + json.dumps({"location": location, "mark": other})
        send("Logic.Request", {"logic": "door", "door": claim})
        eventually(lambda: send("DataBlock.Load", block)["data"] == original)
    dm.connection_is("direct")
    player.connection_is("relayed")
    player.engage(B, (8.5, 8.5))
    dm.sees_zones(1, 2)


def test_with_no_sidecar_tokens_move_as_usual_and_the_fight_is_there_after(campaign):
    dm = campaign.start().gm
    dm.set(**STRICT)
    player = campaign.player()
    player.engage(A, (5.5, 9.5))
    campaign.sidecar.kill()
    for person in dm, player:
        expect(person.panel("alert")).to_be_visible()
    expect(dm.open_table_settings()).to_contain_text("つながっていません")
    dm.screenshot("no-sidecar")
    dm.close_panels()
    player.put(B, (5.5, 10.5))
    dm.wait_for_position(B, (5.5, 10.5))
    campaign.sidecar.start()
    player.connection_is("relayed")
    expect(dm.zone_label(1)).to_contain_text("3/20")


def test_pictures_and_namesakes_fight_on_the_players_floor_while_the_dm_looks_at_another(campaign):
    picture = {"name": "オーク", "src": "/static/favicon.png", "width": 100, "height": 100}
    pieces = [
        token(A, (6.5, 11.5), players=True),
        shape("assetrect", (8, 8), **picture),
        shape("assetrect", (12, 8), **picture),
        shape("circle", (9, 9), name="火球", radius=20, viewing_angle=None),
    ]
    dm = campaign.start(pieces).gm
    dm.set(**ON)
    campaign.send("Floor.Create", "attic")
    campaign.campaign.add(token("こうもり", (9.5, 9.5), floor="attic"))
    player = campaign.player()
    player.drag(A, (8.5, 9.5))
    # Neither the drawing nor the token upstairs is an opponent, or there would be a choice.
    expect(player.panel("engage")).to_contain_text("オーク①と同じ点にいます")
    expect(player.panel("engage").get_by_role("combobox")).to_have_count(0)
    dm.go_to_floor("attic")
    player.press("engage", "交戦する")
    player.hears("オーク①と交戦しました")
    expect(player.zone(1)).to_have_attribute("transform", "translate(450,450)")
    expect(player.tags("②")).to_have_count(1)
    player.screenshot("pictures")
    assert player.has_painted(1)


def test_a_campaign_without_the_mod_shows_nothing_of_it(campaign):
    dm = campaign.start().gm
    dm.set(**ON)
    dm.engage(A, (5.5, 9.5))
    plain = Campaign(campaign.campaign.dm)
    plain.add(token(A, (6.5, 11.5)))
    dm.leave_for_dashboard()
    dm.enter_from_dashboard(plain.name)
    dm.put(A, (7.5, 11.5))
    assert ZONES not in dm.labels(A)
    expect(dm.page.get_by_text(ZONES)).to_have_count(0)

    # With this one as the visit's first campaign, the host never sends the mod its `initGame`.
    dm.reload()
    dm.leave_for_dashboard()
    dm.enter_from_dashboard(campaign.campaign.name)
    dm.sees_zones(1)
    assert ZONES in dm.labels(A)


def test_a_player_on_plain_http_is_told_why_and_their_moves_still_count(campaign, playwright):
    dm = campaign.start().gm
    dm.set(**ON)
    dm.engage(A, (5.5, 9.5))
    account = campaign.invite("プレイヤー")
    account.url = account.url.replace("127.0.0.1", "table.test")
    with launched(playwright.chromium.launch, "--host-resolver-rules=MAP table.test 127.0.0.1") as campaign.browser:
        player = campaign.visitor(account)
        expect(player.panel("alert")).to_contain_text("https")
        player.put(B, (5.5, 10.5))
        expect(dm.zone_label(1)).to_contain_text("3/20")
        assert campaign.people.pop().errors == []


def test_a_sidecar_that_was_not_told_the_tabletops_address_says_what_to_do(campaign):
    campaign.sidecar.kill()
    campaign.sidecar.options = []
    dm = campaign.start().gm
    expect(dm.open_table_settings()).to_contain_text("サーバーが動いていません")
    campaign.sidecar.start()
    expect(dm.open_table_settings()).to_contain_text(f"--allow-origin {campaign.url}")
    dm.screenshot("origin")


def test_arrow_keys_undo_and_delete_count_as_moves_and_removals(campaign):
    dm = campaign.start().gm
    dm.set(**STRICT)
    player = campaign.player()
    dm.engage(A, (5.5, 9.5))
    player.wait_for_position(A, (5.025, 9.5))
    player.put(B, (8.5, 9.5))
    player.page.keyboard.press("ArrowDown")
    dm.wait_for_position(B, (8.5, 10.5))
    player.page.keyboard.press("Control+z")
    dm.wait_for_position(B, (8.5, 9.5))
    player.page.keyboard.press("ArrowLeft")
    dm.hears(f"{B}は交戦エリアに止められ")

    # The host has moved this one already, so the DM's page puts it back.
    player.page.mouse.click(*player.grab_point(A))
    stopped_at = player.position(A)
    player.page.keyboard.press("ArrowLeft")
    expect(player.panel("alert")).to_contain_text("動けません")
    player.wait_for_position(A, stopped_at)

    dm.page.mouse.click(*dm.grab_point(X))
    dm.page.keyboard.press("Delete")
    player.sees_zones()

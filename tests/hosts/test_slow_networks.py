"""Udonarium and its forks on a network that is slow, is not a full mesh, or loses a peer without a word."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.hosts.test_peers_and_rooms import NO_SIDECAR
from tests.support.person import MANAGE, ON, ROSTER, A, C, X

# The host lists this many objects at a time.
LIST_PART = 2048


def start_fight_in_a_large_room(group):
    """Zone 1 has a copy of a monster in it. Returns the copy, which comes after the first part of the object list."""
    gm = group.gm
    gm.set(**ON)
    gm.read("host.addFiller(arg)", LIST_PART)
    copy = gm.copy(X)
    gm.put(copy, (14.5, 6.5))
    gm.engage(A, (14.5, 6.5))
    gm.wait_for_save(lambda table: table.zones)
    return copy


@pytest.mark.parametrize("delay", [{"link_opening_seconds": 17}, {"list_part_seconds": 8}], ids=["link", "list"])
def test_a_gm_who_rejoins_a_large_room_slowly_keeps_the_fight(group, delay):
    copy = start_fight_in_a_large_room(group)
    gm = group.gm
    group.player(shim=False)
    gm.open(group.sidecar.url)
    vars(group.hub).update(delay)
    gm.page.set_default_timeout(60_000)
    gm.join_room()
    gm.identifier(copy)
    assert_fight_is_unchanged(gm)


def assert_fight_is_unchanged(gm):
    """A new token is added first. Once the save has it, the leader has reported its table."""
    gm.new_character((2.5, 2.5))
    gm.wait_for_save(lambda table: any(token.name == "新しいキャラクター" for token in table.tokens.values()))
    expect(gm.zone_label(1)).to_contain_text("2/20")
    gm.wait_for_save(lambda table: table.zones)


def test_a_gm_whose_only_peer_crashes_halfway_through_the_list_is_told_and_changes_nothing(group):
    start_fight_in_a_large_room(group)
    gm = group.gm
    player = group.player(shim=False)
    gm.open(group.sidecar.url)
    group.hub.list_part_seconds = 600
    # Lily itself freezes if a peer leaves while it waits for an object, so the first part is let in whole.
    gm.join_room()
    gm.is_seated()
    group.hub.crash(player.user_id, noticed_after=1)
    gm.wait("!__testNetwork.peerIds.length")
    expect(gm.panel("alert")).to_contain_text("届いていません")
    gm.screenshot("table-incomplete")
    expect(gm.zone_label(1)).to_contain_text("2/20")


def test_a_token_that_was_deleted_while_the_gm_was_away_leaves_its_zone(group):
    gm = group.start_fight()
    player = group.player(shim=False)
    gm.open(group.sidecar.url)
    player.read("host.store.get(arg).destroy()", player.identifier(X))
    gm.join_room()
    gm.is_seated()
    gm.wait_for_save(lambda table: not table.zones and len(table.tokens) > 1)
    gm.sees_zones()


def test_a_save_that_a_peer_loads_over_a_slow_link_is_restored_whole(group, tmp_path):
    gm = group.start_fight()
    player = group.player(shim=False)
    player.wait_for_save(lambda table: table.zones)
    player.save(tmp_path / "fight.zip")
    gm.menu(A, MANAGE, "交戦エリアを解消する")
    gm.sees_zones()
    group.hub.large_message_seconds = 1.5
    player.load(tmp_path / "fight.zip")
    gm.sees_zones(1)
    gm.wait("host.tokens('table').length === arg", len(player.names()))
    group.hub.large_message_seconds = 0
    assert_fight_is_unchanged(gm)


def player_with_no_link_to_the_gm(group, name):
    player = group.visitor(name, script=NO_SIDECAR)
    group.hub.separate(player.user_id, group.gm.user_id)
    player.join_room()
    player.connection_is("relayed")
    return player


def test_a_pause_in_the_drag_of_a_player_with_no_link_to_the_gm_is_not_a_drop(group):
    gm = group.start_fight()
    without_shim = group.player("中継", shim=False)
    player = group.player(script=NO_SIDECAR)
    group.hub.separate(player.user_id, gm.user_id)
    for person in gm, player:
        person.wait("__testNetwork.peerIds.length === 1")
    player.connection_is("relayed")
    # Dropped here, it would leave the zone.
    player.drag(A, (15.5, 5.5), release=False)
    gm.wait("host.centre(arg)[0] > 15", gm.identifier(A))
    # Once this later move has been ruled on, the pause above has lasted long enough to be taken for a drop.
    without_shim.put(C, (12.5, 3.5))
    gm.wait_for_save(lambda table: any(math.dist(token.at, (12.5, 3.5)) < 0.1 for token in table.tokens.values()))
    player.drag_on((5, 9.5))
    player.release()
    gm.wait_for_position(A, (5, 9.5))
    expect(gm.zone_label(1)).to_contain_text("2/20")


def test_a_player_with_no_link_who_leaves_and_one_who_crashes_both_lose_their_seats(group):
    gm = group.start_fight()
    crasher = group.player("落ちる人", script=NO_SIDECAR)
    group.player("中継", shim=False)
    leaver = player_with_no_link_to_the_gm(group, "去る人")
    gm.menu(A, MANAGE, "コマと参加者の一覧")
    roster = gm.panel(ROSTER)
    expect(roster).to_contain_text(re.compile(r"去る人\s*接続中"))
    leaver.page.close()
    group.hub.crash(crasher.user_id, noticed_after=600)
    for name in "去る人", "落ちる人":
        expect(roster).to_contain_text(re.compile(rf"{name}\s*不在"), timeout=90_000)


def test_a_move_by_the_rules_survives_a_drag_that_reaches_the_gm_late(group):
    gm = group.gm
    gm.set(**ON)
    # This player has a socket to the sidecar, so their commands overtake their drags.
    player = group.player()
    group.hub.delay(player.user_id, gm.user_id, 4)
    player.drag(A, (9.5, 4.5), release=False)
    player.drag_on((5.5, 9.5))
    player.release()
    player.press("engage", "交戦する")
    for person in player, gm:
        person.wait_for_position(X, (5.975, 9.5))
        person.wait_for_position(A, (5.025, 9.5))


def test_a_move_by_the_rules_survives_a_player_turning_the_token_at_the_same_time(group):
    gm = group.gm
    gm.set(**ON)
    player = group.player()
    gm.drag(A, (5.5, 9.5))
    group.hub.delay(player.user_id, gm.user_id, 8)
    # Each step of a turn is a new version of the piece, and the highest version wins.
    player.read("[15, 30, 45].forEach((angle) => (host.store.get(arg).rotate = angle))", player.identifier(X))
    gm.press("engage", "交戦する")
    gm.wait("host.store.get(arg).rotate === 45", gm.identifier(X))
    for person in player, gm:
        person.wait_for_position(X, (5.975, 9.5))

"""A remote player connects through another page's socket, which can neither read nor forge their messages."""

import base64

import pytest
from cryptography.exceptions import InvalidTag

from engagement_zones.engine.replay_window import WINDOW_SIZE, ReplayWindow
from engagement_zones.rules.limits import LIMITS
from tests.server.relay_client import Channel, to_base64
from tests.support.client import User, eventually, token

DOWN = {"do": "state", "token": "b", "state": "down", "on": True}


@pytest.fixture
def remote(gm):
    return User(Channel(gm)).enter(gm.room)


def is_refused(reply):
    return not reply["ok"] and reply["error"]["field"] == "sealed"


def test_a_remote_player_plays_as_a_player_through_the_gms_socket(gm, remote):
    remote.do("declare", token="a", target="x")
    assert remote.refusal("undo")["code"] == "not_allowed"
    assert "occupants" not in remote.view()["zones"][0]
    assert gm.view()["zones"][0]["occupants"] == 2


def test_two_users_on_one_socket_each_have_their_own_view(gm, remote):
    other = User(Channel(gm), language="ja").enter(gm.room)
    gm.do("token", token="y", hidden_from=[remote.id])
    assert ("y" in remote.view()["tokens"], "y" in other.view()["tokens"]) == (False, True)
    with pytest.raises(InvalidTag):
        other.connection.decrypt(
            remote.connection.post(remote.connection.encrypt("onAction", {"do": "view"}))["result"]["sealed"]
        )


def test_the_relay_sees_no_secret_and_no_view(pages, gm):
    relay = pages.guest()
    remote = User(Channel(relay)).enter(gm.room)
    gm.sync(tokens=[token("treasure", 1, 1)])
    assert "treasure" in remote.view()["tokens"]
    relayed = [
        *relay.connection.received,
        *(base64.b64decode(each).decode("latin-1") for each in remote.connection.sent_messages),
    ]
    assert not [word for word in (remote.secret, remote.id, gm.room, "treasure") if word in "".join(relayed)]
    assert relay.refusal("view")["code"] == "no_room"


def test_a_replayed_message_is_refused(gm, remote):
    message = remote.connection.encrypt("onAction", DOWN)
    assert remote.connection.post(message)["ok"]
    gm.do("undo")
    assert is_refused(remote.connection.post(message))
    assert remote.view()["tokens"]["b"]["states"] == []


def test_a_message_that_was_overtaken_is_run_once(remote):
    early, late = remote.connection.encrypt("onAction", DOWN), remote.connection.encrypt("onAction", {"do": "view"})
    assert remote.connection.post(late)["ok"]
    assert remote.connection.post(early)["ok"]
    assert remote.view()["tokens"]["b"]["states"] == ["down"]
    assert is_refused(remote.connection.post(early))
    assert is_refused(remote.connection.post(late))


def test_numbers_that_have_left_the_window_stay_refused():
    window, used = ReplayWindow(), range(2, 3 * WINDOW_SIZE)
    assert not window.accept(0)
    assert all(window.accept(number) for number in used)
    assert not any(window.accept(number) for number in (1, *used))


def test_recorded_messages_are_refused_on_a_new_channel(gm, remote):
    remote.close()
    gm.call_ok("relay", channel=remote.connection.name, open=remote.connection.public_key)
    assert all(is_refused(remote.connection.post(message)) for message in remote.connection.sent_messages)


def test_a_forged_message_is_refused_and_the_channel_stays_usable(gm, remote):
    genuine = base64.b64decode(remote.connection.encrypt("onAction", DOWN))
    altered = to_base64(genuine[:20] + bytes([genuine[20] ^ 1]) + genuine[21:])
    for forged in (altered, Channel(gm).encrypt("onAction", DOWN), to_base64(genuine[:5]), "", "鍵"):
        assert is_refused(remote.connection.post(forged))
    assert remote.view()["tokens"]["b"]["states"] == []


def test_the_sidecars_own_message_is_refused_when_it_is_sent_back(remote):
    reply = remote.connection.post(remote.connection.encrypt("onAction", {"do": "view"}))["result"]["sealed"]
    assert is_refused(remote.connection.post(reply))


def test_an_open_channel_cannot_be_taken_over(gm, remote):
    assert gm.call("relay", channel=remote.connection.name, open=Channel(gm).public_key)["error"]["field"] == "channel"
    assert remote.view()["role"] == "player"


def test_a_channel_is_unknown_on_any_other_socket(player, remote):
    message = remote.connection.encrypt("onAction", DOWN)
    assert player.call("relay", channel=remote.connection.name, sealed=message)["error"]["code"] == "no_room"


def test_a_bad_key_is_refused_by_its_field(gm):
    assert gm.call("relay", channel="c" * 16, open=to_base64(b"\x04" + bytes(64)))["error"]["field"] == "open"


def test_the_number_of_channels_on_one_socket_is_limited(gm):
    public = Channel(gm).public_key
    replies = [gm.call("relay", channel=f"{n:016}", open=public) for n in range(LIMITS["users"])]
    assert [reply["error"]["limit"] for reply in replies if not reply["ok"]] == ["users"]


def test_closing_the_relay_disconnects_its_remote_players(pages, gm, remote):
    last = pages.player(gm)
    gm.close()
    assert eventually(lambda: last.latest_update()["chosen"])


def test_a_remote_player_cannot_create_a_room(gm):
    reply = User(Channel(gm)).call("enter", room=None, secret="s" * 20)
    assert reply["error"]["code"] == "not_allowed"


def test_a_player_who_asks_for_compression_gets_the_same_in_less_than_half_the_bytes(gm, remote):
    compressed = User(Channel(gm).ask_for_compression()).enter(gm.room)
    gm.sync(tokens=[token("狼", 1, 1)])
    assert compressed.view() == remote.view()

    def length(channel):
        return len(channel.post(channel.encrypt("onAction", {"do": "view"}))["result"]["sealed"])

    assert length(compressed.connection) < length(remote.connection) / 2


def test_the_parts_of_a_panel_that_a_page_has_are_sent_as_their_indexes(gm, remote):
    def parts(pointer, **known):
        request = {"do": "panel", "panel": "planner", "values": {"token": "b", "pointer": pointer}, **known}
        panel = remote.connection.call("onAction", request)["result"]
        return panel["items"] + panel["shapes"]

    had = [part for part in parts([21, 21], known=[]) if "digest" in part]
    shortened = parts([22, 21], known=[part["digest"] for part in had])
    assert "area" in [had[part]["kind"] for part in shortened if type(part) is int]
    filled = [had[part] if type(part) is int else part for part in shortened]
    assert [{key: value for key, value in part.items() if key != "digest"} for part in filled] == parts([22, 21])

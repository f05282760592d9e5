import base64

import pytest
from cryptography.exceptions import InvalidTag

from engagement_zones.rules.limits import LIMITS
from tests.server.remote import Channel, text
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


def test_two_users_on_one_socket_have_each_their_own_view(gm, remote):
    other = User(Channel(gm), language="ja").enter(gm.room)
    gm.do("token", token="y", hidden_from=[remote.id])
    assert ("y" in remote.view()["tokens"], "y" in other.view()["tokens"]) == (False, True)
    with pytest.raises(InvalidTag):
        other.line.unseal(remote.line.post(remote.line.seal("onAction", {"do": "view"}))["result"]["sealed"])


def test_the_relay_sees_no_secret_and_no_view(pages, gm):
    relay = pages.outsider()
    remote = User(Channel(relay)).enter(gm.room)
    gm.sync(tokens=[token("treasure", 1, 1)])
    assert "treasure" in remote.view()["tokens"]
    passed = [*relay.line.heard, *(base64.b64decode(each).decode("latin-1") for each in remote.line.letters)]
    assert not [word for word in (remote.secret, remote.id, gm.room, "treasure") if word in "".join(passed)]
    assert relay.refusal("view")["code"] == "no_room"


def test_a_letter_sent_again_is_refused(gm, remote):
    letter = remote.line.seal("onAction", DOWN)
    assert remote.line.post(letter)["ok"]
    gm.do("undo")
    assert is_refused(remote.line.post(letter))
    assert remote.view()["tokens"]["b"]["states"] == []


def test_a_recorded_conversation_is_useless_on_a_new_channel(gm, remote):
    remote.close()
    gm.ask("relay", channel=remote.line.name, open=remote.line.public)
    assert all(is_refused(remote.line.post(letter)) for letter in remote.line.letters)


def test_a_forged_letter_is_refused_and_the_channel_goes_on(gm, remote):
    genuine = base64.b64decode(remote.line.seal("onAction", DOWN))
    altered = text(genuine[:20] + bytes([genuine[20] ^ 1]) + genuine[21:])
    for forged in (altered, Channel(gm).seal("onAction", DOWN), text(genuine[:5]), "", "鍵"):
        assert is_refused(remote.line.post(forged))
    assert remote.view()["tokens"]["b"]["states"] == []


def test_the_sidecars_own_letter_is_refused_when_it_is_sent_back(remote):
    answer = remote.line.post(remote.line.seal("onAction", {"do": "view"}))["result"]["sealed"]
    assert is_refused(remote.line.post(answer))


def test_an_open_channel_cannot_be_taken_over(gm, remote):
    assert gm.call("relay", channel=remote.line.name, open=Channel(gm).public)["error"]["field"] == "channel"
    assert remote.view()["role"] == "player"


def test_a_channel_is_unknown_on_any_other_socket(player, remote):
    letter = remote.line.seal("onAction", DOWN)
    assert player.call("relay", channel=remote.line.name, sealed=letter)["error"]["code"] == "no_room"


def test_a_bad_key_is_refused_by_its_field(gm):
    assert gm.call("relay", channel="c" * 16, open=text(b"\x04" + bytes(64)))["error"]["field"] == "open"


def test_one_socket_carries_only_so_many_channels(gm):
    public = Channel(gm).public
    replies = [gm.call("relay", channel=f"{n:016}", open=public) for n in range(LIMITS["users"])]
    assert [reply["error"]["limit"] for reply in replies if not reply["ok"]] == ["users"]


def test_when_the_relay_goes_its_players_go_too(pages, gm, remote):
    last = pages.player(gm)
    gm.close()
    assert eventually(lambda: last.latest()["chosen"])

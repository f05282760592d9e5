"""The leader is the one page in a room that reports the host's table and applies effects.

An update's key `chosen` tells a page whether it is the leader.
"""

from tests.support.client import TOKENS, eventually, token


def subjects(effects):
    """Returns the id of the token that each effect moves, or "chat" for a chat line."""
    return [effect.get("token", "chat") for effect in effects]


def test_one_page_is_the_leader_and_only_it_gets_the_effects(pages, gm, player):
    second_tab = pages.another_page(gm)
    player.do("declare", token="a", target="x")
    assert [user.latest_update()["chosen"] for user in (gm, second_tab, player)] == [True, False, False]
    assert [subjects(user.latest_update()["effects"]) for user in (gm, second_tab, player)] == [
        ["a", "x", "chat"],
        [],
        [],
    ]


def test_only_the_leader_may_report_the_table(pages, gm, player):
    for user in (player, pages.another_page(gm)):
        assert user.call("onTableSync", present=[])["error"]["code"] == "not_allowed"
    assert len(gm.view()["tokens"]) == 4


def test_unacknowledged_effects_pass_to_the_next_leader(gm, player):
    gm.do("declare", token="a", target="x")
    done, *remaining = gm.latest_update()["effects"]
    gm.sync(done=[done["id"]])
    gm.close()
    eventually(lambda: player.latest_update()["chosen"])
    assert player.acknowledge_effects() == remaining
    player.do("state", token="b", state="invisible", on=True)
    assert player.latest_update()["effects"] == []


def test_a_spectator_is_never_the_leader_and_cannot_acknowledge_effects(pages, gm):
    spectator = pages.spectator(gm)
    gm.do("declare", token="a", target="x")
    effects = gm.latest_update()["effects"]
    gm.call_ok("exit")
    assert not spectator.latest_update()["chosen"]
    spectator.sync(done=[effect["id"] for effect in effects])
    assert pages.another_page(gm).latest_update()["effects"] == effects


def test_only_the_leaders_acknowledgement_discards_an_effect(pages, gm, player):
    gm.do("declare", token="a", target="x")
    effects = gm.latest_update()["effects"]
    for other in (player, pages.another_page(gm)):
        other.sync(done=[effect["id"] for effect in effects])
    assert gm.enter(gm.room).acknowledge_effects() == effects
    assert gm.enter(gm.room).latest_update()["effects"] == []


def test_a_returning_gm_becomes_the_leader_again(pages, gm, player):
    gm.call_ok("exit")
    assert player.latest_update()["chosen"]
    assert pages.another_page(gm).latest_update()["chosen"]
    assert not player.latest_update()["chosen"]


def test_a_page_with_a_table_of_its_own_gets_each_effect_once(pages, gm):
    user = pages.player(gm, has=["own_table"])
    gm.do("declare", token="a", target="x")
    assert subjects(user.latest_update()["effects"]) == ["a", "x", "chat"]
    gm.do("state", token="b", state="invisible", on=True)
    assert user.latest_update()["effects"] == []


def test_an_effect_on_a_hidden_token_waits_for_a_leader_that_may_see_it(pages, gm, player):
    gm.do("token", token="x", hidden_from="all")
    gm.do("declare", token="a", target="x")
    gm.call_ok("exit")
    assert subjects(player.latest_update()["effects"]) == ["a", "chat"]
    player.sync(done=list(range(10)))
    assert subjects(pages.another_page(gm).latest_update()["effects"]) == ["x"]


def test_a_players_shim_neither_changes_nor_learns_of_a_hidden_token(pages, gm, player):
    gm.sync(tokens=[token("lurker", 1, 1, hidden_from="all")])
    save = gm.do("save")
    gm.call_ok("exit")
    for report in (
        {"tokens": [token("lurker", 2, 2, size=3)]},
        {"moved": [{"token": "lurker", "at": [3, 3]}]},
        {"removed": ["lurker"]},
        {"present": [each["token"] for each in TOKENS]},
    ):
        assert player.call("onTableSync", **report) == {"ok": True, "result": {}, "effects": []}
    assert player.refusal("remove", token="lurker") == player.refusal("remove", token="nobody")
    assert "lurker" not in "".join(player.connection.received).lower()
    assert pages.another_page(gm).do("save") == save


def test_a_players_shim_cannot_report_what_only_a_gm_may_set(gm, player):
    gm.call_ok("exit")
    assert player.call("onTableSync", tokens=[{"token": "a", "heads": 9}])["error"]["code"] == "not_allowed"
    assert player.view()["tokens"]["a"]["heads"] == 1


def test_a_reported_position_is_ignored_while_an_effect_on_that_token_is_pending(gm):
    gm.do("declare", token="a", target="x")
    laid_out = gm.view()["tokens"]["a"]["at"]
    gm.sync(tokens=[{"token": "a", "at": [1, 1]}], moved=[{"token": "a", "at": [2, 2]}])
    assert gm.view()["tokens"]["a"]["at"] == laid_out


def test_a_move_reported_by_the_host_counts_as_a_players_drop(gm):
    gm.do("declare", token="a", target="x")
    gm.acknowledge_effects()
    gm.sync(moved=[{"token": "a", "at": [1, 1]}])
    view = gm.view()
    assert (view["tokens"]["a"]["at"], view["zones"]) == ([1, 1], [])


def test_a_reported_move_of_a_restrained_token_is_reverted_and_chat_says_why(pages):
    gm = pages.gm(strict_move=True)
    gm.do("declare", token="a", target="x")
    gm.acknowledge_effects()
    at = gm.view()["tokens"]["a"]["at"]
    gm.sync(moved=[{"token": "a", "at": [1, 1]}])
    place, line = gm.acknowledge_effects()
    assert place["at"] == at
    assert "held by its zone" in line["text"]
    gm.sync(moved=[{"token": "a", "at": at}])
    assert gm.enter(gm.room).latest_update()["effects"] == []

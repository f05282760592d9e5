from tests.support.client import TOKENS, eventually, token


def kinds(effects):
    return [effect.get("token", "chat") for effect in effects]


def test_one_shim_is_chosen_and_only_it_gets_the_effects(pages, gm, player):
    second_tab = pages.again(gm)
    player.do("declare", token="a", target="x")
    assert [user.latest()["chosen"] for user in (gm, second_tab, player)] == [True, False, False]
    assert [kinds(user.latest()["effects"]) for user in (gm, second_tab, player)] == [["a", "x", "chat"], [], []]


def test_only_the_chosen_shim_may_report(pages, gm, player):
    for user in (player, pages.again(gm)):
        assert user.call("onTableSync", present=[])["error"]["code"] == "not_allowed"
    assert len(gm.view()["tokens"]) == 4


def test_what_was_not_acknowledged_passes_to_the_next_shim(gm, player):
    gm.do("declare", token="a", target="x")
    done, *left = gm.latest()["effects"]
    gm.sync(done=[done["id"]])
    gm.close()
    eventually(lambda: player.latest()["chosen"])
    assert player.carry_out() == left
    player.do("state", token="b", state="invisible", on=True)
    assert player.latest()["effects"] == []


def test_a_spectator_is_never_chosen_and_acknowledges_nothing(pages, gm):
    spectator = pages.spectator(gm)
    gm.do("declare", token="a", target="x")
    effects = gm.latest()["effects"]
    gm.ask("exit")
    assert not spectator.latest()["chosen"]
    spectator.sync(done=[effect["id"] for effect in effects])
    assert pages.again(gm).latest()["effects"] == effects


def test_only_the_leaders_acknowledgement_discards_an_effect(pages, gm, player):
    gm.do("declare", token="a", target="x")
    effects = gm.latest()["effects"]
    for other in (player, pages.again(gm)):
        other.sync(done=[effect["id"] for effect in effects])
    assert gm.enter(gm.room).carry_out() == effects
    assert gm.enter(gm.room).latest()["effects"] == []


def test_a_returning_gm_takes_the_job_back(pages, gm, player):
    gm.ask("exit")
    assert player.latest()["chosen"]
    assert pages.again(gm).latest()["chosen"]
    assert not player.latest()["chosen"]


def test_a_page_with_a_table_of_its_own_hears_each_effect_once(pages, gm):
    user = pages.player(gm, has=["own_table"])
    gm.do("declare", token="a", target="x")
    assert kinds(user.latest()["effects"]) == ["a", "x", "chat"]
    gm.do("state", token="b", state="invisible", on=True)
    assert user.latest()["effects"] == []


def test_a_hidden_tokens_picture_waits_for_a_shim_that_may_see_it(pages, gm, player):
    gm.do("token", token="x", hidden_from="all")
    gm.do("declare", token="a", target="x")
    gm.ask("exit")
    assert kinds(player.latest()["effects"]) == ["a", "chat"]
    player.sync(done=list(range(10)))
    assert kinds(pages.again(gm).latest()["effects"]) == ["x"]


def test_a_players_shim_neither_changes_nor_learns_of_a_hidden_token(pages, gm, player):
    gm.sync(tokens=[token("lurker", 1, 1, hidden_from="all")])
    save = gm.do("save")
    gm.ask("exit")
    for report in (
        {"tokens": [token("lurker", 2, 2, size=3)]},
        {"moved": [{"token": "lurker", "at": [3, 3]}]},
        {"removed": ["lurker"]},
        {"present": [each["token"] for each in TOKENS]},
    ):
        assert player.call("onTableSync", **report) == {"ok": True, "result": {}, "effects": []}
    assert player.refusal("remove", token="lurker") == player.refusal("remove", token="nobody")
    assert "lurker" not in "".join(player.line.heard).lower()
    assert pages.again(gm).do("save") == save


def test_a_players_shim_cannot_report_what_only_a_gm_may_say(gm, player):
    gm.ask("exit")
    assert player.call("onTableSync", tokens=[{"token": "a", "heads": 9}])["error"]["code"] == "not_allowed"
    assert player.view()["tokens"]["a"]["heads"] == 1


def test_a_position_is_not_believed_while_its_picture_is_still_to_be_moved(gm):
    gm.do("declare", token="a", target="x")
    laid_out = gm.view()["tokens"]["a"]["at"]
    gm.sync(tokens=[{"token": "a", "at": [1, 1]}], moved=[{"token": "a", "at": [2, 2]}])
    assert gm.view()["tokens"]["a"]["at"] == laid_out


def test_an_unclaimed_move_is_a_players_drop(gm):
    gm.do("declare", token="a", target="x")
    gm.carry_out()
    gm.sync(moved=[{"token": "a", "at": [1, 1]}])
    view = gm.view()
    assert (view["tokens"]["a"]["at"], view["zones"]) == ([1, 1], [])


def test_an_unclaimed_move_of_a_held_token_is_put_back_and_chat_says_why(pages):
    gm = pages.gm(strict_move=True)
    gm.do("declare", token="a", target="x")
    gm.carry_out()
    at = gm.view()["tokens"]["a"]["at"]
    gm.sync(moved=[{"token": "a", "at": [1, 1]}])
    place, line = gm.carry_out()
    assert place["at"] == at
    assert "held by its zone" in line["text"]
    gm.sync(moved=[{"token": "a", "at": at}])
    assert gm.enter(gm.room).latest()["effects"] == []

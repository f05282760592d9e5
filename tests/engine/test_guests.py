"""Players without the shim, as the leader reports them."""

import pytest

from tests.support.engine import LocalEngine


@pytest.fixture
def local():
    return LocalEngine()


@pytest.fixture
def gm(local):
    gm = local.pages.gm(strict_move=True)
    gm.sync(guests={"peer": "Mina"})
    return gm


def guests(local, gm):
    return {user.name: user.online for user in local.stored(gm.room).table.users.values() if user.name != "GM"}


def posted(gm):
    return [(effect.get("to"), effect["text"]) for effect in gm.acknowledge_effects() if effect["type"] == "chat"]


def drag(gm, token, at):
    gm.sync(moved=[{"token": token, "at": at, "guest": "Mina"}])
    return posted(gm)


def test_an_absent_guest_is_remembered_only_while_they_own_a_token_which_another_may_then_claim(local, gm):
    assert "by chat" in str(gm.do("panel", panel="roster"))
    gm.do("chat_command", text="!mine a", guest="Mina")
    gm.sync(guests={"another": "Mira"})
    assert guests(local, gm) == {"Mina": False, "Mira": True}
    gm.do("chat_command", text="!mine a", guest="Mira")
    assert guests(local, gm) == {"Mira": True}


def test_guests_are_present_only_while_the_page_that_reported_them_leads(local, gm):
    gm.do("chat_command", text="!mine a", guest="Mina")
    gm.enter(gm.room, name="GM")
    assert guests(local, gm) == {"Mina": True}
    second = local.pages.guest(gm.secret).enter(gm.room, name="GM")
    assert second.call("onTableSync", guests={})["error"]["code"] == "not_allowed"
    gm.close()
    assert guests(local, gm) == {"Mina": False}


@pytest.mark.parametrize("is_reported_first", [True, False])
def test_a_guest_who_starts_the_shim_keeps_their_tokens(local, gm, is_reported_first):
    gm.do("chat_command", text="!mine a", guest="Mina")
    if is_reported_first:
        gm.sync(guests={})
    player = local.pages.guest().enter(gm.room, name="Mina")
    gm.sync(guests={})
    assert local.stored(gm.room).table.tokens["a"].owner == player.id
    assert len(local.stored(gm.room).table.users) == 2
    player.close()
    gm.sync(guests={"reloaded": "Mina", "other": "Ken"})
    assert not gm.attempt("chat_command", text="!mine a", guest="Ken")["ok"]
    gm.do("chat_command", text="!mine a", guest="Mina")
    assert owner_of_a(local, gm) == "Mina"


def owner_of_a(local, gm):
    table = local.stored(gm.room).table
    return table.users[table.tokens["a"].owner].name if table.tokens["a"].owner else None


def test_tokens_follow_a_new_name_and_can_be_given_up(local, gm):
    gm.do("chat_command", text="!自分のコマ：A", guest="Mina")
    for name in "", "M", "Mira":
        gm.sync(guests={"peer": name})
    assert (guests(local, gm), owner_of_a(local, gm)) == ({"Mira": True}, "Mira")
    gm.do("chat_command", text="!unclaim", guest="Mira")
    assert owner_of_a(local, gm) is None


def test_guests_who_share_a_name_are_told_once_and_one_who_changes_it_takes_nothing(local, gm):
    gm.do("chat_command", text="!mine a", guest="Mina")
    posted(gm)
    for _ in range(2):
        gm.sync(guests={"peer": "Mina", "second": "Mina"})
    assert [(to, "nickname" in text) for to, text in posted(gm)] == [("Mina", True)]
    gm.sync(guests={"peer": "Mina", "second": "Ken"})
    assert owner_of_a(local, gm) == "Mina"


def test_a_gm_of_the_same_name_does_not_get_an_absent_guests_tokens(local, gm):
    gm.do("chat_command", text="!mine a", guest="Mina")
    gm.enter(gm.room, name="Mina")
    gm.sync(guests={})
    assert local.stored(gm.room).table.tokens["a"].owner != gm.id


def test_a_member_that_was_dragged_away_while_nobody_led_can_be_put_back(local, gm):
    gm.do("declare", token="a", target="x")
    gm.acknowledge_effects()
    before = local.stored(gm.room).table
    gm.sync(tokens=[{"token": "a", "at": [30, 30], "size": 1}])
    assert not local.stored(gm.room).table.zones
    gm.do("undo")
    assert local.stored(gm.room).table == before


def test_a_guest_has_their_tokens_in_another_room_that_restores_the_save(local, gm):
    gm.do("chat_command", text="!mine a", guest="Mina")
    other = local.pages.gm()
    other.do("restore", save=gm.do("save")["save"])
    other.sync(guests={"peer": "Mina"})
    other.do("chat_command", text="!engage", guest="Mina")
    assert posted(other) == [(None, "◆A engages X.")]


@pytest.mark.parametrize("text", ["!status", "!leave"])
def test_a_line_runs_once_although_another_of_the_gms_tabs_sends_it_again(local, gm, text):
    second = local.pages.another_page(gm)
    line = {"text": text, "token": "a", "guest": "Mina", "id": "line-1"}
    reply = gm.attempt("chat_command", **line)
    gm.close()
    assert second.attempt("chat_command", **line) == reply
    assert len(posted(second)) == 1


def test_each_drag_gets_one_private_line_whose_command_works_as_typed(gm):
    engage = 'B is at the same point as Y. To engage, type "!engage Y".'
    assert drag(gm, "b", [25, 21.5]) == [("Mina", f"◆{engage} (Speak as B.)")]
    gm.do("chat_command", text="!mine", token="b", guest="Mina")
    posted(gm)
    assert drag(gm, "b", [25, 22.5]) == [("Mina", f"◆{engage}")]
    gm.do("chat_command", text="!engage Y", guest="Mina")
    posted(gm)
    put_back = '◆B is put back. B is held by its zone. To leave next turn, type "!notice".'
    assert drag(gm, "b", [40, 22]) == [("Mina", put_back)]
    gm.do("chat_command", text="!notice", guest="Mina")
    posted(gm)
    assert any(to == "Mina" and "B can move only 30" in text for to, text in drag(gm, "b", [90, 22]))


def test_a_drag_that_waits_for_an_interrupt_is_explained_when_it_waits_and_when_it_ends(gm):
    gm.do("settings", values={"interrupts": True})
    assert drag(gm, "b", [25, 21.5]) == [
        ("Mina", "◆The move of B is waiting for interrupts, and then goes on by itself.")
    ]
    assert "waiting" in gm.attempt("chat_command", text="!engage", token="b", guest="Mina")["error"]["message"]
    posted(gm)
    gm.do("answer", tokens=[])
    ((to, text),) = posted(gm)
    assert (to, '"!engage Y"' in text) == ("Mina", True)


def test_a_drag_by_nobody_known_is_explained_to_everybody(gm):
    gm.do("declare", token="a", target="x")
    posted(gm)
    gm.sync(moved=[{"token": "a", "at": [30, 30]}])
    ((to, text),) = posted(gm)
    assert (to, "A is put back" in text, "!" in text) == (None, True, False)


def test_the_mirror_has_zones_numbers_states_the_turn_and_the_path_of_a_waiting_move(gm):
    gm.do("settings", values={"interrupts": True, "cell_unit": "m", "cell_distance": 2})
    gm.sync(tokens=[{"token": "y", "name": "X"}])
    gm.do("declare", token="a", target="x")
    gm.do("shape", zone=1, shape="square")
    gm.do("state", token="x", state="invisible", on=True)
    gm.do("turn", round=1, token="y")
    gm.do("chat_command", text="!mine b", guest="Mina")
    gm.do("move", token="y", path=[[25, 15]])
    mirror = gm.do("mirror")
    assert mirror["zones"] == [{"key": "zone 1", "at": [10, 10], "radius": 0.75, "is_square": True, "style": "plain"}]
    assert [label["text"].lower() for label in mirror["labels"]] == [
        "zone 1",
        "✓ done",
        "✓ done",
        "① ✓ done invisible",
        "② turn",
    ]
    assert [(line["start"], line["end"]) for line in mirror["lines"]] == [([25, 22], [25, 15])]

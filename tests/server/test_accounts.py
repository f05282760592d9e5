"""The sidecar's support for a host with its own accounts, turns and scale, such as PlanarAlly. No host is run."""

import tomllib
import zipfile

import pytest
from click.testing import CliRunner

from engagement_zones import __version__
from engagement_zones.cli import main
from tests.support.client import TOKENS

HOST_FEATURES = ["owners", "hiding", "turns", "scale", "roles", "down"]
FIVE_FEET = {"cell_unit": "ft", "cell_distance": 5}


def account(user, role="player", present=True, moves=("a",)):
    return {"user": user, "name": user.title(), "role": role, "present": present, "moves": list(moves)}


DM = account("dm", "gm")


@pytest.fixture
def dm(pages):
    dm = pages.guest().enter(None, has=HOST_FEATURES, account="dm")
    dm.call_ok("onRoomSettings", values={"enabled": True})
    dm.sync(tokens=TOKENS, users=[DM, account("pat")])
    return dm


def request_entry(user, room, **more):
    """Sends `enter`. Until a GM's page confirms the browser, the result has only its browser id (`badge`)."""
    return user.call_ok("enter", room=room, secret=user.secret, has=HOST_FEATURES, **more)


@pytest.fixture
def pat(pages, dm):
    """A player whose browser the DM's page has confirmed."""
    pat = pages.guest()
    dm.sync(badges=[{"badge": request_entry(pat, dm.room)["badge"], "user": "pat"}])
    return pat.enter(dm.room, has=HOST_FEATURES)


def test_a_browser_that_claims_an_account_gets_no_seat_and_no_view(pages, dm):
    stranger = pages.guest()
    assert request_entry(stranger, dm.room, account="dm", name="Dm").keys() == {"badge"}
    assert stranger.refusal("view")["code"] == "no_room"
    assert stranger.updates == []


def test_a_confirmed_browser_acts_as_its_account_and_sees_only_what_that_account_may(dm, pat):
    dm.sync(tokens=[{"token": "y", "hidden_from": ["pat"]}])
    assert (pat.id, pat.view()["role"]) == ("pat", "player")
    assert pat.view()["tokens"].keys() == {"a", "b", "x"}
    assert not pat.call("onTableSync", users=[account("pat", "gm")])["ok"]
    assert pat.refusal("token", token="x", owner="pat")["code"] == "not_allowed"
    dm.sync(users=[DM, account("pat", "spectator")])
    assert pat.view()["role"] == "spectator"


def test_a_browser_id_stays_with_the_first_account_that_it_was_confirmed_for(pages, dm):
    browser = pages.guest()
    browser_id = request_entry(browser, dm.room)["badge"]
    dm.sync(users=[DM, account("pat"), account("eve")], badges=[{"badge": browser_id, "user": "pat"}])
    dm.sync(badges=[{"badge": browser_id, "user": "eve"}])
    assert browser.enter(dm.room).id == "pat"


@pytest.mark.parametrize("users", [[DM], [DM, account("pat", present=False)]], ids=["thrown out", "elsewhere"])
def test_an_account_that_is_not_at_the_table_loses_its_seat(dm, pat, users):
    dm.sync(users=users)
    assert pat.refusal("view")["code"] == "no_room"
    assert "badge" in request_entry(pat, dm.room)


def test_a_player_moves_only_what_the_host_lets_them(dm, pat):
    assert pat.refusal("move", token="b", path=[[21, 20]])["message"] == "B is not yours to move now."
    assert pat.refusal("drop", token="x", at=[1, 1], ghost=True)["code"] == "not_allowed"
    assert pat.do("move", token="a", path=[[12, 10]])["move"]["status"] == "arrived"
    dm.sync(users=[DM, account("pat", moves=["b"])])
    assert [name for name, token in pat.view()["tokens"].items() if not token["stuck"]] == ["b"]


@pytest.mark.parametrize("strict", [False, True])
def test_riding_a_token_gives_no_right_to_walk_it(dm, pat, strict):
    dm.do("settings", values={"strict_move": strict})
    dm.do("drop", token="b", at=[10.5, 10], free=True)
    pat.do("ride", token="a", mount="b")
    assert pat.refusal("move", token="a", path=[[12, 10]])["message"] == "B is not yours to move now."
    [planner] = [each for each in pat.do("menu", token="a")["entries"][0]["entries"] if each["label"] == "Plan a move"]
    assert planner["why"] == "B is not yours to move now."
    # In a strict room a drop would walk the mount. Otherwise it only takes the rider off.
    assert bool(pat.view()["tokens"]["a"]["stuck"]) == strict
    assert pat.attempt("drop", token="a", at=[14, 10], ghost=True)["ok"] != strict
    assert dm.view()["tokens"]["b"]["at"] == [10.5, 10]


def test_a_player_cannot_make_anothers_token_an_enemy_or_grab_with_it(dm, pat):
    assert pat.refusal("token", token="b", npc=True)["code"] == "not_allowed"
    assert pat.refusal("token", token="x", party="Friends")["code"] == "not_allowed"
    assert pat.refusal("grab", token="x", target="a")["code"] == "not_allowed"
    pat.do("token", token="a", party="Friends")
    pat.do("grab", token="a", target="x")
    assert dm.view()["tokens"]["x"]["held_by"] == "a"


@pytest.mark.parametrize(("token", "why"), [("a", None), ("b", "B is not yours to move now.")])
def test_the_planner_offers_to_walk_only_what_the_player_may_move(pat, token, why):
    planner = pat.do("panel", panel="planner", values={"token": token, "path": [[15, 15]]})
    [walk] = [each for row in planner["items"] for each in row.get("items", ()) if each["label"] == "Move"]
    assert walk.get("why") == why


def test_a_player_who_may_move_both_walks_the_mount_by_its_rider(dm, pat):
    dm.sync(users=[DM, account("pat", moves=["a", "b"])])
    dm.do("drop", token="b", at=[10.5, 10])
    pat.do("ride", token="a", mount="b")
    assert pat.do("move", token="a", path=[[12, 10]])["move"]["token"] == "b"


def test_a_player_cannot_mount_a_token_that_they_may_not_move_but_can_dismount_it(dm, pat):
    dm.do("drop", token="b", at=[10.5, 10])
    assert pat.refusal("ride", token="b", mount="a")["code"] == "not_allowed"
    dm.do("ride", token="b", mount="a")
    pat.do("ride", token="b", mount=None)


def test_effects_wait_for_a_gms_page_even_across_a_restart(sidecar, pages, dm, pat):
    dm.call_ok("exit")
    pat.do("declare", token="a", target="x")
    assert (pat.latest_update()["chosen"], pat.latest_update()["effects"]) == (False, [])
    pat.sync(done=[1, 2, 3])
    sidecar.kill()
    sidecar.start()
    assert pages.another_page(pat).id == "pat"
    assert [effect["type"] for effect in pages.another_page(dm).acknowledge_effects()] == ["place", "place", "chat"]


def test_the_default_same_point_follows_the_grid_until_a_gm_chooses_one(dm):
    def same_point(**values):
        return dm.call_ok("onRoomSettings", values=values)["values"]["same_point_m"]

    dm.sync(scale=FIVE_FEET)
    assert same_point() == 2.16
    assert dm.refusal("declare", token="b", target="y")["message"].startswith("Y is 26.9 ft away. Come within 7.1 ft")
    assert same_point(same_point_m=3, cell_unit="m") == 3
    assert dm.view()["metres_per_cell"] == pytest.approx(1.524)
    dm.sync(scale={"cell_unit": "m", "cell_distance": 2})
    assert same_point() == 3
    assert same_point(same_point_m="") == 2.83


def test_a_defeat_that_the_host_reports_is_not_an_undo_step(dm):
    dm.do("out_of_play", token="b", on=True)
    dm.sync(down=[{"token": "y", "on": True}])
    dm.do("undo")
    tokens = dm.view()["tokens"]
    assert (tokens["b"]["out_of_play"], tokens["y"]["states"], tokens["y"]["marks"]) == (False, ["down"], [])


def test_a_defeat_that_is_reported_as_a_step_can_be_undone(dm):
    dm.do("out_of_play", token="b", on=True)
    dm.sync(down=[{"token": "y", "on": True, "step": True}])
    dm.do("undo")
    tokens = dm.view()["tokens"]
    assert (tokens["b"]["out_of_play"], tokens["y"]["states"]) == (True, [])


def test_a_gm_sees_which_tokens_the_host_hides_from_all(dm):
    dm.sync(tokens=[{"token": "y", "hidden_from": "all"}, {"token": "b", "hidden_from": ["somebody"]}])
    assert [dm.view()["tokens"][each]["marks"] for each in "yb"] == [["Hidden"], []]


def test_a_turn_that_is_reported_again_does_not_end(dm):
    dm.call_ok("onRoomSettings", values={"interrupts": True})
    dm.sync(turn={"round": 1, "token": "b"})
    dm.do("move", token="b", path=[[24, 20]])
    dm.do("answer", tokens=["y"], along_m=2)
    dm.sync(turn={"round": 1, "token": "b"})
    assert dm.view()["zones"][0]["forming"]
    dm.sync(turn={"round": 1, "token": "y"})
    assert not dm.view()["zones"][0]["forming"]


def test_the_mod_has_what_planarally_asks_for_and_the_sidecars_address(tmp_path):
    command = ["package", "planarally", str(tmp_path / "zones.pam"), "--sidecar"]
    assert CliRunner().invoke(main, [*command, "127.0.0.1:7000"]).exit_code == 2
    assert CliRunner().invoke(main, [*command, "http://127.0.0.1:7000"]).exit_code == 0
    with zipfile.ZipFile(tmp_path / "zones.pam") as mod:
        about = tomllib.loads(mod.read("mod.toml").decode())["mod"]
        assert b'"http://127.0.0.1:7000"' in mod.read("sidecar-address.js")
        assert b"./sidecar-address.js" in mod.read("index.js")
    assert about.keys() == {"apiSchema", "tag", "name", "version", "author", "shortDescription", "description"}
    assert about["version"] == __version__

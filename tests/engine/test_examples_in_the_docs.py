"""The numbers in the examples of docs/rules.md."""

import pytest

from tests.support.client import token


def test_a_griffins_allowances(local):
    gm = local.pages.gm([token("a", 0, 0, sheet={"移動": "15/30(飛行)"})], move_kinds="通常:1,全力:3,制限:1:3")

    def allowances():
        return [gm.do("plan", token="a", path=[[1, 0]], kind=kind)["allowance_m"] for kind in ("通常", "全力", "制限")]

    assert allowances() == [15, 45, 3]
    gm.do("move_mode", token="a", mode=1)
    assert allowances() == [30, 90, 3]


def test_a_fifth_head_widens_a_zone_and_it_merges(local):
    pairs = [token("a", 0, 0), token("x", 0, 0, npc=True), token("b", 2.5, 0), token("y", 2.5, 0, npc=True)]
    gm = local.pages.gm([*pairs, *(token(name, 0, 0) for name in "cde")])
    for name, target in "ax", "by", "cx", "dx":
        gm.do("declare", token=name, target=target)
    assert [zone["radius_m"] for zone in gm.view()["zones"]] == [2, 2]
    gm.do("declare", token="e", target="x")
    assert [(zone["radius_m"], zone["centre"]) for zone in gm.view()["zones"]] == [(3, [1.25, 0])]


def test_a_mage_is_stopped_by_two_goblins(local):
    melee = [token("a", 9, 0), token("x", 9, 0, npc=True), token("y", 9, 0, npc=True)]
    gm = local.pages.gm([*melee, token("mage", 0, 0)], strict_move=True)
    for name in "xy":
        gm.do("declare", token=name, target="a")
    move = gm.do("move", token="mage", path=[[15, 0]])["move"]
    assert (move["status"], move["end"]) == ("stopped", [7, 0])


@pytest.mark.parametrize(("heroes", "status"), [(["a"], "arrived"), (["a", "b"], "stopped")])
def test_it_takes_two_heroes_to_stop_an_ogre(local, heroes, status):
    gm = local.pages.gm([token("ogre", 0, 0, npc=True, heads=3), token("a", 4, 3), token("b", 6, 3)], interrupts=True)
    gm.do("move", token="ogre", path=[[10, 0]])
    assert gm.do("answer", tokens=heroes, along_m=5)["move"]["status"] == status


def test_the_way_round_a_wall_is_ten_metres(local):
    gm = local.pages.gm([token("mage", 1, 5)], strict_move=True)
    gm.sync(walls=[{"points": [[5, 2], [5, 20]]}])
    assert gm.do("move", token="mage", path=[[9, 5]], route=True)["move"]["walked_m"] == pytest.approx(10, abs=0.5)

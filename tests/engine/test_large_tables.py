"""What changes when a table has many tokens: one step for a large report, and panels that list only a part."""

import pytest

from tests.support.client import token


@pytest.fixture
def gm(local):
    return local.pages.gm([token(f"t{n}", n // 2 * 10, 5, npc=n % 2 == 1) for n in range(120)])


def test_a_report_that_moves_many_tokens_is_one_step_in_which_members_leave(gm):
    gm.do("declare", token="t0", target="t1")
    gm.do("declare", token="t2", target="t3")
    gm.acknowledge_effects()
    before = gm.view()
    gm.sync(tokens=[{"token": f"t{n}", "at": [n, 50]} for n in range(20)])
    after = gm.view()
    assert after["zones"] == []
    assert [after["tokens"][f"t{n}"]["at"] for n in range(20)] == [[n, 50] for n in range(20)]
    assert "T3" in "".join(effect["text"] for effect in gm.acknowledge_effects())
    gm.do("undo")
    assert gm.view()["zones"] == before["zones"]


def test_a_report_that_moves_many_free_tokens_is_no_step(gm):
    gm.sync(tokens=[{"token": f"t{n}", "at": [n, 50], "size": 1 + (n == 0)} for n in range(20)])
    tokens = gm.view()["tokens"]
    assert [(tokens[name]["at"], tokens[name]["size"]) for name in ("t0", "t19")] == [([0, 50], 2), ([19, 50], 1)]
    assert gm.refusal("undo")["code"] == "nothing_to_undo"


@pytest.mark.parametrize(("page", "shown"), [(0, range(50)), (2, range(100, 120)), (9, range(100, 120))])
def test_the_roster_shows_fifty_tokens_at_a_time_and_selects_all(gm, page, shown):
    items = gm.do("panel", panel="roster", values={"page": page})["items"]
    bulk, *rows = next(item for item in items if item["kind"] == "grid")["items"]
    assert [row["key"] for row in rows] == [f"row t{n}" for n in shown]
    assert len(bulk["items"][0]["set"]["selected"]) == 120


def test_a_large_report_that_moves_a_mount_and_its_rider_keeps_the_ride(gm):
    gm.do("drop", token="t2", at=[0, 5])
    gm.do("ride", token="t2", mount="t0")
    gm.acknowledge_effects()
    gm.sync(tokens=[{"token": f"t{n}", "at": [0 if n == 2 else n, 50]} for n in range(20)])
    assert gm.view()["tokens"]["t2"]["rides"] == "t0"


def test_only_interrupters_with_a_tick_box_are_ticked(local):
    gm = local.pages.gm([token("a", 0, 0), *(token(f"t{n}", 5, 3, npc=True) for n in range(50))], interrupts=True)
    gm.do("move", token="a", path=[[10, 0]])
    rows = {item.get("key"): item["items"] for item in gm.do("panel", panel="interrupt")["items"] if "items" in item}
    boxes = [item for item in rows["tokens"] if item["kind"] == "check"]
    answer = next(item["command"] for item in rows["answer"] if item.get("primary"))
    assert len(boxes) == len(answer["tokens"]) == 40

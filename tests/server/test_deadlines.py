"""A waiting move survives reloads and restarts, and ends at its deadline even if pages have closed."""

from tests.support.client import Pages, eventually
from tests.support.sidecar import Sidecar
from tests.support.waiting import start_wait


def test_a_closed_tab_does_not_hang_a_move(pages):
    gm, player = start_wait(pages, 1)
    player.close()
    # Sends nothing, because any command would end an overdue wait by itself.
    eventually(lambda: gm.view_from_updates()["tokens"]["x"]["at"] == [10, 0])
    assert gm.view()["wait"] is None


def test_a_move_finishes_with_every_tab_closed_and_the_next_page_gets_its_effect(pages):
    gm, player = start_wait(pages, 1)
    for user in (player, gm):
        user.close()

    def effects_on_a_visit():
        visitor = pages.another_page(gm)
        effects = visitor.latest_update()["effects"]
        visitor.close()
        return effects

    assert eventually(effects_on_a_visit)[0]["via"] == [[10, 0]]


def test_a_player_who_reloads_gets_the_prompt_back_and_can_answer(pages):
    gm, player = start_wait(pages, 600)
    player.close()
    player = pages.another_page(player)
    view = player.view()
    assert [offer["token"] for offer in view["wait"]["offers"]] == ["a"]
    assert player.do("panel", **view["prompts"][0])["items"]
    assert player.do("answer", tokens=["a"], along_m=5)["move"]["status"] == "stopped"
    assert len(gm.view()["zones"]) == 1


def test_a_restart_loses_nothing(tmp_path):
    with Sidecar(tmp_path) as sidecar, Pages(sidecar) as pages:
        gm, player = start_wait(pages, 600)
        reply = gm.attempt("out_of_play", token="a", on=True, id="out")
        gm.do("undo")
        before = gm.do("save"), gm.latest_update()["effects"], gm.key, player.view()["wait"]["offers"]
        sidecar.kill()
        sidecar.start()
        gm, player = pages.another_page(gm), pages.another_page(player)
        assert gm.attempt("out_of_play", token="a", on=True, id="out") == reply
        assert (gm.do("save"), gm.latest_update()["effects"], gm.key, player.view()["wait"]["offers"]) == before
        gm.do("redo")
        assert player.view()["tokens"]["a"]["out_of_play"]

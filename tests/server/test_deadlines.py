from tests.support.client import Pages, eventually
from tests.support.sidecar import Sidecar
from tests.support.waiting import start_wait


def test_a_closed_tab_does_not_hang_a_move(pages):
    gm, player = start_wait(pages, 1)
    player.close()
    # Only listening: any command would end the wait by itself.
    eventually(lambda: gm.drawn()["tokens"]["x"]["at"] == [10, 0])
    assert gm.view()["wait"] is None


def test_a_move_goes_on_with_every_tab_closed_and_its_picture_awaits_the_next(pages):
    gm, player = start_wait(pages, 1)
    for user in (player, gm):
        user.close()

    def effects_on_a_visit():
        visitor = pages.again(gm)
        effects = visitor.latest()["effects"]
        visitor.close()
        return effects

    assert eventually(effects_on_a_visit)[0]["via"] == [[10, 0]]


def test_a_player_who_reloads_gets_the_prompt_back_and_can_answer(pages):
    gm, player = start_wait(pages, 600)
    player.close()
    player = pages.again(player)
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
        before = gm.do("save"), gm.latest()["effects"], gm.key, player.view()["wait"]["offers"]
        sidecar.kill()
        sidecar.start()
        gm, player = pages.again(gm), pages.again(player)
        assert gm.attempt("out_of_play", token="a", on=True, id="out") == reply
        assert (gm.do("save"), gm.latest()["effects"], gm.key, player.view()["wait"]["offers"]) == before
        gm.do("redo")
        assert player.view()["tokens"]["a"]["out_of_play"]

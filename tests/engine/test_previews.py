"""What one user is choosing reaches the others, as far as they see its tokens, and ends with the user's page."""

import pytest


@pytest.fixture
def gm(local):
    return local.pages.gm(strict_move=True)


def previews(user):
    """Returns the styles of the drawings that the user's page would now show."""
    drawn = []
    for update in user.updates:
        drawn = update.get("previews", [] if update.get("whole") else drawn)
    return [drawing["style"] for drawing in drawn]


def test_others_see_a_planned_path_until_it_ends_and_its_own_page_does_not(local, gm):
    player = local.pages.player(gm)
    player.do("preview", token="b", path=[[20, 15]])
    assert (previews(gm), previews(player)) == (["shared", "ghost", "caption"], [])
    assert gm.updates[-1]["only_previews"]
    assert previews(local.pages.player(gm)) == previews(gm)
    player.do("preview")
    assert previews(gm) == []


def test_a_preview_ends_when_its_page_closes(local, gm):
    player = local.pages.player(gm)
    player.do("preview", token="b", targets=["y"])
    assert previews(gm) == ["clear", "caption"]
    player.close()
    assert previews(gm) == []


def test_a_player_is_sent_nothing_for_a_preview_of_a_hidden_token(local, gm):
    player = local.pages.player(gm)
    gm.do("token", token="y", hidden_from="all")
    received = len(player.updates)
    gm.do("preview", token="y", path=[[25, 15]])
    gm.do("preview", token="b", targets=["y"])
    assert len(player.updates) == received


def test_a_preview_is_no_step_and_a_spectator_cannot_send_one(local, gm):
    gm.do("preview", token="b", at=[5, 5], radius_m=3)
    assert gm.refusal("undo")["code"] == "nothing_to_undo"
    assert local.pages.spectator(gm).refusal("preview", token="b", path=[[20, 15]])["code"] == "not_allowed"

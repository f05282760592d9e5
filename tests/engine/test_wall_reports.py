"""Walls and sights in a table sync: what is stored of them, and who hears of a change."""

import json

import pytest

from engagement_zones.storage import room_codec

BOX = [[0, 0], [30, 0], [30, 30], [0, 30]]
WALL = {"points": [[40, 0], [40, 30]], "top": 2, "bottom": 0.5, "forced": True, "sight": False}


@pytest.fixture
def gm(local):
    return local.pages.gm(strict_move=True)


def sight_of(player):
    return {player.id: [{"operation": "add", "shapes": [{"points": BOX, "within": BOX}]}]}


def test_walls_sights_and_elevations_are_stored_in_these_parts_and_read_back(local, gm):
    player = local.pages.player(gm)
    gm.sync(walls=[WALL], sights=sight_of(player), tokens=[{"token": "a", "elevation": 1.5}])
    _, texts = local.store.load(gm.room)
    assert (json.loads(texts["walls"]), json.loads(texts["sights"])) == ([WALL], sight_of(player))
    state = room_codec.join(room_codec.decode(texts))
    assert room_codec.encode(room_codec.split(state)) == texts
    assert state.table.tokens["a"].elevation == 1.5


def test_a_player_with_fog_hears_of_their_own_sight_and_not_of_walls_or_others_sights(local, gm):
    fogged, other = local.pages.player(gm), local.pages.player(gm)

    def recipients(**report):
        before = [len(each.updates) for each in (fogged, other)]
        gm.sync(**report)
        return [each for each, count in zip((fogged, other), before, strict=True) if len(each.updates) > count]

    assert recipients(sights=sight_of(fogged)) == [fogged]
    assert recipients(walls=[WALL]) == [other]
    assert recipients(walls=[WALL]) == []

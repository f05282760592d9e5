"""Where the rules put pictures: initial placement (P1, P2) and a zone's layout (Z7)."""

import math
from itertools import combinations

import pytest

from .game import Game


def two_sides(sizes):
    """Returns a game with the front tokens a and x, each with one follower of each size."""
    game = Game().add("a", [50, 50]).add("x")
    for number, size in enumerate(sizes):
        game.add(f"a{number}", size=size).add(f"x{number}", size=size)
    return game


def assert_gathered(game):
    """Checks that no tokens overlap, and that none is nearer the enemy's front token than its own front token is."""
    tokens = game.table.tokens
    for one, other in combinations(tokens.values(), 2):
        gap = max(abs(one.at[axis] - other.at[axis]) for axis in (0, 1))
        assert gap >= (one.size + other.size) / 2 - 1e-6, (one, other)
    for token in tokens.values():
        enemy = tokens["a" if token.npc else "x"]
        assert math.dist(token.at, enemy.at) >= math.dist(tokens["a"].at, tokens["x"].at) - 1e-6


@pytest.mark.parametrize(("followers", "max_cells"), [(1, 1.5), (8, 3)])
@pytest.mark.parametrize("distance_m", [1.5, 10, 40])
def test_small_tokens_gather_closely_at_every_bearing(followers, max_cells, distance_m):
    game = two_sides([1] * followers)
    game.do("table", width=100, height=100)
    for bearing in range(0, 360, 15):
        game.do("place", token="a", opposing="x", distance_m=distance_m, bearing=bearing)
        assert_gathered(game)
        tokens = game.table.tokens
        assert max(math.dist(token.at, tokens[key[0]].at) for key, token in tokens.items()) <= max_cells + 1e-6


def test_many_tokens_of_mixed_sizes_are_placed_without_overlap():
    game = two_sides([1, 1, 2, 1, 3, 1.5, 0.5, 5] * 12)
    game.do("place", token="a", opposing="x", distance_m=10, bearing=200)
    assert_gathered(game)


def test_a_token_told_to_stay_is_not_moved_or_overlapped():
    game = two_sides([1] * 4).add("b", [49, 50])
    game.do("place", token="a", opposing="x", distance_m=10, bearing=0, stay=["b", "x0"])
    assert (game.token("b")["at"], game.token("x0")["at"]) == ([49, 50], [0, 0])
    assert_gathered(game)


def test_a_follower_stays_on_the_table_where_it_can():
    game = Game().add("a", [0, 5]).add("b").add("c").add("x")
    game.do("table", width=20, height=20)
    game.do("place", token="a", opposing="x", distance_m=10, bearing=0)
    assert sorted(game.token(token)["at"] for token in "bc") == [[0, 4], [0, 6]]


def game_with_zone(count, **settings):
    """Returns a game whose one zone has `count` members, of alternating sides."""
    game = Game(**settings).add("a").add("x")
    game.do("declare", token="a", target="x")
    for number in range(count - 2):
        token = f"{'ax'[number % 2]}{number}"
        game.add(token).do("join", token=token)
    return game


@pytest.mark.parametrize("count", [2, 3, 4, 9, 20])
def test_members_stand_apart_in_the_inner_half_with_their_allies(count):
    view = game_with_zone(count).view()
    spots = {key: token["at"] for key, token in view["tokens"].items()}
    assert max(math.hypot(*at) for at in spots.values()) <= view["zones"][0]["radius_m"] / 2 + 1e-6
    assert min(math.dist(*pair) for pair in combinations(spots.values(), 2)) > 0.9
    ring = [key[0] for key in sorted(spots, key=lambda key: math.atan2(*spots[key]))]
    # Going round the ring, the side changes only twice.
    assert sum(ring[place] != ring[place - 1] for place in range(count)) == 2


def test_a_new_member_is_not_drawn_on_an_immobile_member():
    game = game_with_zone(2)
    game.do("state", token="a", state="immobile", on=True)
    fixed = game.token("a")["at"]
    game.add("b").do("join", token="b")
    assert game.token("a")["at"] == fixed
    assert min(math.dist(fixed, game.token(token)["at"]) for token in "bx") > 0.5


def test_all_members_are_moved_inside_the_zone_when_the_scale_grows():
    game = game_with_zone(30)
    game.do("settings", values={"cell_unit": "m", "cell_distance": 10})
    spots = [token.at for token in game.table.tokens.values()]
    assert len(set(spots)) == 30
    assert max(math.hypot(*at) for at in spots) <= 0.3 + 1e-6


@pytest.mark.parametrize("others", ["a", "ab", "abcy"])
def test_a_large_member_is_laid_out_behind_the_others(others):
    game = Game().add("x", size=3)
    for token in others:
        game.add(token)
        if token == "y":
            game.do("join", token=token)
        else:
            game.do("declare", token=token, target="x")
    tokens = game.table.tokens
    assert all(tokens["x"].at[1] < tokens[token].at[1] for token in others)


@pytest.mark.parametrize("far", [(90, 50), (90, 90)], ids=["on the edge", "in the corner"])
def test_followers_stay_on_the_table_when_their_front_token_is_at_its_end(far):
    game = two_sides([1] * 8)
    game.do("table", width=90, height=90)
    bearing = math.degrees(math.atan2(far[1] - 50, far[0] - 50))
    game.do("place", token="a", opposing="x", distance_m=math.dist(far, (50, 50)), bearing=bearing)
    spots = [token.at for token in game.table.tokens.values() if token.npc]
    assert len(set(spots)) == 9
    assert all(max(spot) <= 90 + 1e-6 and math.dist(spot, far) <= 4 for spot in spots)


def crowd(parties, sizes=(), **settings):
    """Returns a melee of one token for each letter, which names its party, and where the pictures are."""
    game = Game(sides="party", size_table="5:3,10:4,15:5,40:6", **settings)
    ids = [f"t{number}" for number in range(len(parties))]
    for token, party, size in zip(ids, parties, [*sizes, *[1] * len(parties)], strict=False):
        game.add(token, party=party, size=size)
    game.do("declare", token=ids[0], target=ids[-1])
    for token in ids[1:-1]:
        game.do("join", token=token)
    return game, [game.token(token)["at"] for token in ids]


@pytest.mark.parametrize("parties", ["aab", "aaaabbbb", "a" + "b" * 12, "aaabbbccc", "abcdef", "a" * 20 + "b" * 20])
@pytest.mark.parametrize("sizes", [(), (3,)])
def test_spread_members_stay_in_their_zone_and_apart(parties, sizes):
    def smallest_gap(spots):
        return min(math.dist(a, b) for a, b in combinations(spots, 2))

    game, spots = crowd(parties, sizes, spread_members=True)
    assert max(math.hypot(*spot) for spot in spots) <= game.view()["zones"][0]["radius_m"] - 0.5
    assert smallest_gap(spots) > min(smallest_gap(crowd(parties, sizes)[1]), 0.85)


def test_spread_sides_face_each_other_and_a_pair_stays_in_reach():
    _, spots = crowd("aaabbbb", spread_members=True)
    assert [x < 0 for x, _ in spots] in ([True] * 3 + [False] * 4, [False] * 3 + [True] * 4)
    assert math.dist(*crowd("ab", spread_members=True)[1]) <= 1

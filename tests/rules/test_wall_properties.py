"""What must hold on any map (W2 to W4). Each test plays seeded random maps."""

import math
from collections import Counter
from random import Random

import shapely

from .random_fights import fixed_fights, play
from .random_walls import SIZE, crosses, free_point, grid_point, lines_of, random_walls, shortest_way, walled_game
from .test_reachable_area import polygon

MAPS = 40


def maps():
    for seed in range(MAPS):
        random = Random(seed)
        walls = random_walls(random)
        yield random, walls, lines_of(walls)


def point_off(lines, random):
    """Returns a point, often on the grid, so that ways pass exactly through corners and along walls."""
    while True:
        point = random.choice([grid_point, free_point])(random)
        if lines.distance(shapely.Point(point)) > 0.05:
            return point


def add_melee(game, random, lines, name):
    at = point_off(lines, random)
    game.add(f"b{name}", at).add(f"x{name}", at).do("declare", token=f"b{name}", target=f"x{name}")


def test_a_straight_move_ends_just_before_the_first_wall():
    seen = Counter()
    for random, walls, lines in maps():
        game = walled_game(walls)
        for _ in range(10):
            start, goal = point_off(lines, random), point_off(lines, random)
            move = game.add("a", start).do("plan", token="a", path=[goal])["move"]
            # The buffer makes up for Shapely's rounding where a way grazes a corner.
            met = lines.intersection(shapely.LineString([start, goal]).buffer(1e-9))
            wanted = math.dist(start, goal) if met.is_empty else met.distance(shapely.Point(start)) - 0.01
            assert abs(move["walked_m"] - wanted) < 1e-3, (walls, start, goal)
            seen[move["status"]] += 1
    assert min(seen["arrived"], seen["blocked"]) > 50


def test_a_route_crosses_no_wall_and_is_as_short_as_the_rule_demands():
    seen = Counter()
    for random, walls, lines in maps():
        game = walled_game(walls)
        for _ in range(5):
            start, goal = point_off(lines, random), point_off(lines, random)
            move = game.add("a", start).do("plan", token="a", path=[goal], route=True)["move"]
            ideal = shortest_way(lines, start, goal)
            assert not crosses(lines, start, *move["path"]), (walls, start, goal)
            assert (move["status"] == "arrived") == bool(ideal), (walls, start, goal)
            if ideal:
                length, corners = ideal
                assert move["walked_m"] <= max(length * 1.05, length + corners / 2), (walls, start, goal)
            seen[min(len(move["path"]), 3) if ideal else "no way"] += 1
    assert seen.keys() == {1, 2, 3, "no way"}


def test_a_route_goes_round_melees_as_shortly_as_the_rule_demands():
    detours = 0
    for random, walls, lines in maps():
        game = walled_game(walls[:3], size_table="9:2")
        lines = lines_of(walls[:3])
        add_melee(game, random, lines, 1)
        [zone] = game.view()["zones"]
        covered = shapely.Polygon(zone["outline"]) if "outline" in zone else shapely.Point(zone["centre"]).buffer(2, 8)
        obstacles = shapely.union(lines, covered.buffer(0.015, 1))
        for _ in range(4):
            start, goal = point_off(obstacles, random), point_off(obstacles, random)
            if ideal := shortest_way(obstacles, start, goal):
                move = game.add("a", start).do("plan", token="a", path=[goal], route=True)["move"]
                assert move["status"] == "arrived", (walls[:3], zone, start, goal)
                assert move["walked_m"] <= max(ideal[0] * 1.05, ideal[0] + 0.5), (walls[:3], zone, start, goal)
                detours += crosses(covered, start, goal)
    assert detours > 15


def test_the_planner_shades_the_points_that_a_routed_move_reaches():
    seen = Counter()
    for random, walls, lines in maps():
        game = walled_game(walls, size_table="9:1.5", interrupts=random.random() < 0.3)
        if random.random() < 0.5:
            game.do("table", width=SIZE, height=SIZE)
        add_melee(game, random, lines, 1)
        game.add("a", point_off(lines, random), sheet={"移動": random.choice([4, 9, 20])})
        [area] = game.panel("planner", token="a", route=True)["shapes"]
        rings = [polygon(ring) for ring in area["outline"].split("M")[1:]]
        for _ in range(25):
            spot = shapely.Point(free_point(random))
            if all(edge.distance(spot) > 0.15 for edge in [lines, *(ring.exterior for ring in rings)]):
                move = game.do("plan", token="a", path=[[spot.x, spot.y]], route=True)["move"]
                is_shaded = sum(ring.contains(spot) for ring in rings) % 2 == 1
                assert is_shaded == (move["status"] == "arrived"), (walls, game.token("a")["at"], spot)
                seen[move["status"], len(move["path"]) > 1] += 1
    assert seen["arrived", True] > 50
    assert {status for status, _ in seen} == {"arrived", "short", "stopped", "blocked"}


def test_a_zone_covers_and_lays_out_only_what_is_on_its_side_of_the_walls():
    cut = 0
    for random, walls, lines in maps():
        game, at = walled_game(walls), point_off(lines, random)
        add_ids = ["x", *(f"{'bx'[number % 2]}{number}" for number in range(random.choice([1, 2, 7])))]
        for token in add_ids:
            game.add(token, at)
        for token in add_ids[1:]:
            game.do("declare", token=token, target="b0" if token[0] == "x" else "x")
        if random.random() < 0.3:
            game.do("shape", zone=1, shape="square")
        spots = {f"c{number}": [at[0] + random.uniform(-2, 2), at[1] + random.uniform(-2, 2)] for number in range(8)}
        pictures = [game.token(token)["at"] for token in add_ids]
        for token, spot in spots.items():
            game.add(token, spot)
        [zone] = game.view()["zones"]
        assert not any(crosses(lines, at, picture) for picture in pictures), (walls, at)
        assert len({tuple(picture) for picture in pictures}) == len(pictures), (walls, at)
        in_area = [token for token, spot in spots.items() if game.table.areas[1].contains(spot)]
        assert set(zone["bystanders"]) == {token for token in in_area if not crosses(lines, at, spots[token])}
        if "outline" in zone:
            cut += 1
            drawn = shapely.Polygon(zone["outline"])
            clear = [token for token, spot in spots.items() if drawn.exterior.distance(shapely.Point(spot)) > 0.02]
            assert all(drawn.contains(shapely.Point(spots[each])) == (each in zone["bystanders"]) for each in clear)
    assert cut > MAPS / 3


def test_placement_keeps_followers_on_the_table_and_with_their_leaders():
    for random, walls, lines in maps():
        game, start, far = walled_game(walls), point_off(lines, random), free_point(random)
        game.do("table", width=SIZE, height=SIZE)
        for token in "abcdwxyz":
            game.add(token, start, size=random.choice([1, 1, 2]))
        bearing = math.degrees(math.atan2(far[1] - start[1], far[0] - start[0]))
        keys = {"distance_m": math.dist(start, far), "bearing": bearing}
        game.do("place", token="a", opposing="w", **keys)
        at = {token: game.token(token)["at"] for token in "abcdwxyz"}
        for leader, *followers in "abcd", "wxyz":
            assert not any(crosses(lines, at[leader], at[each]) for each in followers), (walls, start, far)
        assert all(0 <= value <= SIZE for spot in at.values() for value in spot), (walls, start, far)


def test_an_interrupter_is_offered_exactly_the_places_that_it_could_walk_to():
    seen = Counter()
    for random, walls, lines in maps():
        post = point_off(lines, random)
        game = walled_game(walls, interrupts=True).add("a", point_off(lines, random)).add("x", post, sheet={"移動": 9})
        game.do("move", token="a", path=[point_off(lines, random)], route=True)
        if wait := game.table.wait:
            for step in range(1, 30):
                along_m = wait.route.path.length_m * (step + 0.123) / 31
                spot = wait.route.path.point_at(along_m)
                is_offered = any(low <= along_m <= high for low, high in wait.offers[0].stretches)
                assert is_offered == (math.dist(post, spot) <= 9 and not crosses(lines, post, spot)), (walls, spot)
                seen[is_offered, math.dist(post, spot) <= 9] += 1
    assert min(seen[True, True], seen[False, True]) > 50


def test_walls_that_do_not_count_change_no_result():
    """The other tests show that tables with no walls are as they were, and this that the code for walls agrees."""
    low = {"points": [[1, 1], [6, 1], [6, 3], [1, 3]], "closed": True, "top": 3}
    far = {"points": [[500, 500], [500, 501]]}
    for seeds in fixed_fights(8):
        for step in play(seeds):
            game = step.before.fork()
            game.do("walls", walls=[low, far])
            if step.do != "area":
                assert game.send(step.do, **step.keys) == step.reply, (step.do, step.keys)
                assert game.view() == step.after.view(), (step.do, step.keys)


def test_no_fight_leaves_a_member_behind_a_wall_or_walks_a_token_through_one():
    # Off the half-cell grid on which the fights put their tokens.
    walls = [{"points": [[2.2, -1], [2.2, 2.7], [4.3, 2.7]]}, {"points": [[5.7, 5], [6.3, 1.2]]}]
    lines, seen = lines_of(walls), Counter()
    for seeds in fixed_fights(30):
        for step in play(seeds, walls):
            table = step.after.table
            for token in table.tokens.values():
                if token.zone and not token.link:
                    assert not crosses(lines, table.zones[token.zone].centre, token.at), (step.do, step.keys)
                    seen["members"] += 1
            for effect in step.reply.get("effects", ()):
                if table.settings.strict_move and (via := effect.get("via")):
                    start = step.before.table.point(step.before.table.tokens[effect["token"]])
                    assert not crosses(lines, start, *via[:-1] or via), (step.do, step.keys)
                    seen["walks"] += 1
    assert min(seen["members"], seen["walks"]) > 30

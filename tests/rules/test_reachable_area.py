"""The area that the move planner shades agrees with the result of `plan`."""

from collections import Counter

import shapely

from .random_fights import fixed_fights, play

# The drawn area only approximates curves, so points this close to its edge are not checked.
_EDGE_CELLS = 0.25


def polygon(ring):
    """Parses one closed ring of an SVG path."""
    return shapely.Polygon([tuple(map(float, point.split(","))) for point in ring.removesuffix("Z").split("L")])


def test_the_planner_shades_exactly_the_points_that_a_straight_move_can_reach():
    seen = Counter()

    for seeds in fixed_fights(20):
        for step in play(seeds):
            game, random = step.after, step.random
            if not game.table.zones or random.random() < 0.7:
                continue
            game.do("settings", values={"strict_move": True, "auto_kind": False, "interrupts": random.random() < 0.3})
            token, by = random.choice(list(game.table.tokens)), random.choice(["gm", "p1"])
            for area in game.panel("planner", by, token=token)["shapes"][:1]:
                rings = [polygon(ring) for ring in area["outline"].split("M")[1:]]
                for _ in range(8):
                    spot = shapely.Point(random.uniform(-3, 11), random.uniform(-3, 7))
                    if all(ring.exterior.distance(spot) > _EDGE_CELLS for ring in rings):
                        status = game.do("plan", by=by, token=token, path=[[spot.x, spot.y]])["move"]["status"]
                        # A point inside two rings is in a hole.
                        is_shaded = sum(ring.contains(spot) for ring in rings) % 2 == 1
                        assert is_shaded == (status == "arrived"), (token, spot)
                        seen[status] += 1

    assert seen.keys() == {"arrived", "short", "stopped", "blocked"}

"""The operations on regions, and the reachable area that is built from them. Pyodide runs this file too."""

import math
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engagement_zones.rules.regions import Region, SpatialIndex

from .game import Game


def areas(region):
    """Returns the area inside each ring."""
    return [abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise(ring))) / 2 for ring in region.rings()]


def corners(region):
    return {point for ring in region.rings() for point in ring}


def is_inside(rings, x, y):
    """Tells whether a ray from the point crosses an odd number of edges."""
    edges = [edge for ring in rings for edge in pairwise(ring)]
    crossings = [ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges if (ay > y) != (by > y)]
    return sum(crossing > x for crossing in crossings) % 2 == 1


def test_a_ring_is_closed_and_keeps_every_digit():
    [ring] = Region.box((0.1 + 0.2, -1), (1e6 / 3, 2)).rings()
    assert (len(ring), ring[0]) == (5, ring[-1])
    assert set(ring) == {(x, y) for x in (0.1 + 0.2, 1e6 / 3) for y in (-1, 2)}
    assert {type(value) for point in ring for value in point} == {float}


def test_a_circle_has_its_corners_on_the_rim():
    circle = Region.around((1, 2), 3, square=False, segments_per_quarter=12)
    assert [math.dist(point, (1, 2)) for point in corners(circle)] == pytest.approx([3] * 48)


def test_a_square_is_aligned_with_the_axes():
    assert corners(Region.around((1, 2), 3, square=True, segments_per_quarter=12)) == {
        (-2, -1),
        (4, -1),
        (4, 5),
        (-2, 5),
    }


def test_a_union_joins_rings_that_overlap_and_takes_one_that_touches_itself():
    spiked = [(0, 0), (2, 0), (2, 1), (5, 1), (2, 1), (2, 2), (0, 2)]
    region = Region.union_of([spiked, [(1, 0), (3, 0), (3, 2), (1, 2)], [(9, 9), (8, 8)]], 0.001)
    assert areas(region) == pytest.approx([6], abs=0.05)
    assert [region.contains(point) for point in [(2.5, 1.5), (3.0005, 0.5), (4, 0.5)]] == [True, True, False]


def test_an_empty_union_contains_nothing_and_can_be_added_to():
    empty = Region.union_of([], 0)
    assert (empty.rings(), empty.contains((0, 0))) == ((), False)
    assert areas(empty.union(Region.box((0, 0), (1, 2)))) == [2]


def test_the_index_finds_the_segments_that_touch_a_point_a_line_or_a_hull():
    index = SpatialIndex([((0, 0), (4, 0)), ((4, 0), (4, 4)), ((1, 3), (1, 4)), ((2, 1), (3, 1))])
    assert index.near([(4, 0), (4, 0)]) == [0, 1]
    assert index.near([(0, 1), (5, 4)]) == [1]
    assert index.near([(1, 0.5), (3.5, 0.5), (3.5, 3)]) == [3]
    assert SpatialIndex([]).near([(0, 0), (1, 1)]) == []


def test_a_difference_can_leave_a_hole_or_several_polygons():
    square = Region.box((0, 0), (4, 4))
    assert areas(square.difference(Region.box((1, 1), (2, 2)))) == [16, 1]
    assert sorted(areas(square.difference(Region.box((1, -1), (2, 5))))) == [4, 8]


@pytest.mark.parametrize(
    "empty",
    [
        Region.around((1, 1), 0, square=False, segments_per_quarter=12),
        Region.around((1, 1), -1e-9, square=False, segments_per_quarter=12),
        Region.union_of([[(0, 0), (1, 1), (2, 2)]], 0),
        Region.box((0, 0), (1, 1)).intersection(Region.box((1, 0), (2, 1))),
        Region.box((0, 0), (1, 1)).intersection(Region.box((2, 2), (3, 3))),
    ],
    ids=["no radius", "negative radius", "points in a line", "touching", "apart"],
)
def test_a_region_without_area_has_no_rings_and_can_be_combined(empty):
    square = Region.box((0, 0), (4, 4))
    assert empty.rings() == square.intersection(empty).rings() == empty.difference(square).rings() == ()
    assert areas(square.difference(empty)) == [16]


def test_regions_that_overlap_in_one_place_and_touch_in_another_can_be_combined_further():
    halves = Region.box((0, 0), (5, 2)).difference(Region.box((2, 0), (3, 2)))
    overlap = halves.intersection(Region.box((0, 0), (3, 2)))
    assert areas(overlap.difference(Region.box((0, 0), (1, 2)))) == [2]


def test_edges_that_nearly_coincide_can_be_combined():
    circle = Region.around((0, 0), 20, square=False, segments_per_quarter=12)
    sliver = Region.box((0, 0), (1e-320, 20))
    assert sum(areas(circle.intersection(sliver))) == pytest.approx(0)
    assert areas(circle.difference(sliver)) == pytest.approx(areas(circle))


def test_the_planner_shades_the_points_that_a_move_between_zones_reaches():
    random, seen = Random(1), Counter()
    for _ in range(10):
        game = Game(strict_move=True, size_table="4:1.5").add("a", at=(10, 10), sheet={"移動": 8})
        for number in range(4):
            at = [random.randint(3, 17), random.randint(3, 17)]
            game.add(f"b{number}", at=at).add(f"x{number}", at=at)
            if game.send("declare", token=f"b{number}", target=f"x{number}")["ok"]:
                game.do("shape", zone=max(game.table.zones), shape=random.choice(["circle", "square"]))
        [area] = game.panel("planner", token="a")["shapes"]
        rings = [
            [tuple(map(float, point.split(","))) for point in ring.removesuffix("Z").split("L")]
            for ring in area["outline"].split("M")[1:]
        ]
        for _ in range(20):
            x, y = random.uniform(2, 18), random.uniform(2, 18)
            shaded = {is_inside(rings, x + dx, y + dy) for dx in (-0.2, 0, 0.2) for dy in (-0.2, 0, 0.2)}
            # The drawn area only approximates curves, so points near its edge are not checked.
            if len(shaded) == 1:
                status = game.do("plan", token="a", path=[[x, y]])["move"]["status"]
                assert shaded == {status == "arrived"}, (x, y)
                seen[status] += 1
    assert seen.keys() >= {"arrived", "short", "stopped"}

"""The bundled engine passes the same tests under Pyodide as on CPython, and its libraries give the same results."""

from functools import reduce
from itertools import islice
from random import Random

import pytest
import shapely

from tests.rules.random_fights import play
from tests.rules.random_walls import walled_game
from tests.rules.test_reachable_area import polygon
from tests.rules.test_wall_properties import add_melee, maps, point_off
from tests.support.crypto import public_key, relay_crypto

from . import jobs

SHARED_TESTS = [
    "tests/engine/test_relay_crypto.py",
    "tests/rules/test_deep_input.py",
    "tests/rules/test_regions.py",
    "tests/rules/test_walls.py",
    "tests/scenarios/test_scenarios.py",
]
# Outlines are rounded to 0.01 cells, so the last digit may differ.
TOLERANCE_CELLS = 0.02


def test_the_shared_tests_pass(under_pyodide):
    assert under_pyodide(jobs.run_pytest, *SHARED_TESTS) == pytest.ExitCode.OK


def shaded_region(outline):
    """Returns the points that are inside an odd number of the outline's rings."""
    rings = [shapely.make_valid(polygon(ring)).buffer(0) for ring in outline.split("M")[1:]]
    return reduce(shapely.symmetric_difference, rings, shapely.Polygon())


def test_both_geometry_libraries_shade_the_same_areas_in_random_fights(under_pyodide):
    random, fights = Random(1), []
    for _ in range(12):
        for step in play([random.getrandbits(32) for _ in range(40)]):
            table = step.after.table
            if table.zones and random.random() < 0.2:
                fights.append([step.after.do("save")["save"], random.sample(list(table.tokens), 4)])
    with_shapely = jobs.all_planner_outlines(fights)
    with_jsts = under_pyodide(jobs.all_planner_outlines, fights)

    assert len(set(with_shapely)) > 50
    for expected, found in zip(with_shapely, with_jsts, strict=True):
        difference = shaded_region(expected).symmetric_difference(shaded_region(found))
        assert difference.buffer(-TOLERANCE_CELLS).is_empty, (expected, found)


def test_both_geometry_libraries_find_the_same_routes_and_areas_among_walls(under_pyodide):
    cases = []
    for random, walls, lines in islice(maps(), 15):
        game = walled_game(walls).add("a", point_off(lines, random), sheet={"移動": 15})
        add_melee(game, random, lines, 1)
        cases.append([game.do("save")["save"], [point_off(lines, random) for _ in range(4)]])

    for (moves, area), (found_moves, found_area) in zip(
        jobs.routes_and_areas(cases), under_pyodide(jobs.routes_and_areas, cases), strict=True
    ):
        assert [move["status"] for move in found_moves] == [move["status"] for move in moves]
        assert [move["walked_m"] for move in found_moves] == pytest.approx(
            [move["walked_m"] for move in moves], abs=0.05
        )
        assert shaded_region(area).symmetric_difference(shaded_region(found_area)).buffer(-TOLERANCE_CELLS).is_empty


def test_both_cryptography_libraries_use_one_stored_key_and_read_each_other(under_pyodide):
    # The stored key is short, so that it has to be padded.
    stored_key, players_key = 7**80, 3**150
    crypto = relay_crypto(stored_key)
    key, salt = crypto.agree_key(public_key(players_key))
    message = crypto.encrypt(key, "狼")

    their_public_key, signature, answer = under_pyodide(jobs.answer_as_player, stored_key, players_key, salt, message)

    assert (their_public_key, signature) == (crypto.public_key, crypto.sign("部屋"))
    assert crypto.decrypt(key, answer) == "Re: 狼"


def test_a_fatal_error_is_recognized(under_pyodide):
    with pytest.raises(ChildProcessError, match="Pyodide has ended"):
        under_pyodide(jobs.overflow_the_stack)

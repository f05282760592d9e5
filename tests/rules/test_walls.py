"""Walls, height, routes and fog, case by case (W1 to W7). Pyodide runs this file too."""

import math

import pytest

from engagement_zones.rules.limits import LIMITS

from .game import NamedGame
from .test_regions import is_inside

WALL = {"points": [[5, -3], [5, 3]]}


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom]]


def block(**keys):
    return {"points": box(4, -3, 6, 3), "closed": True, **keys}


def walled(*walls, **settings):
    game = NamedGame(**{"strict_move": True, "wall_height_m": 1.5, **settings})
    game.do("user", user="p")
    game.do("walls", walls=list(walls))
    return game.add("a", owner="p")


def plan(game, to=(10, 0), by="gm", **keys):
    return game.do("plan", by=by, token="a", path=[to], **keys)["move"]


def shades(game, spot, by="gm"):
    outline = game.panel("planner", by, token="a", route=True)["shapes"][0]["outline"]
    rings = [[tuple(map(float, each.split(","))) for each in ring[:-1].split("L")] for ring in outline.split("M")[1:]]
    return is_inside(rings, *spot)


@pytest.mark.parametrize(
    ("wall", "elevation", "blocks"),
    [
        (block(top=1.5), 0, True),
        (block(top=1.4), 0, False),
        (block(top=2), 1.9, True),
        (block(top=2), 2, False),
        (block(), 99, True),
        (block(top=0.5, forced=True), 0, True),
        (block(top=0.5, forced=True), 0.5, False),
        (block(top=3, bottom=2), 0, False),
        (block(top=3, bottom=2), 1, True),
        (block(top=2, bottom=1), 0, True),
        (block(moves=False), 0, False),
    ],
)
def test_a_wall_counts_by_its_heights_and_the_movers(wall, elevation, blocks):
    assert plan(walled(wall).add("a", elevation=elevation))["status"] == ("blocked" if blocks else "arrived")


def test_a_walls_height_is_in_cells_and_the_setting_in_metres():
    assert plan(walled(block(top=1), cell_unit="ft", cell_distance=5))["status"] == "blocked"


def test_walls_block_moves_only_in_a_strict_room_but_are_always_gone_round():
    game = walled(WALL, strict_move=False)
    assert plan(game)["walked_m"] == 10
    assert plan(game, route=True)["walked_m"] > 11.66


@pytest.mark.parametrize(
    "walls",
    [
        [{"points": [[5, -3], [5, 0], [5, 3]]}],
        [{"points": [[5, -3], [5, 0]]}, {"points": [[5, 0], [5, 3]]}],
        [block(points=box(5, -3, 6, 0)), block(points=box(5, 0, 6, 3))],
        [block(points=box(5, -1, 6, 0)), block(points=box(6, 0, 7, 1))],
    ],
    ids=["a corner", "two lines", "two blocks", "blocks that share a corner"],
)
def test_nothing_slips_through_a_joint(walls):
    game = walled(*walls)
    assert plan(game)["end"] == [4.99, 0]
    assert plan(game, route=True)["walked_m"] > 10.15


def test_a_token_on_a_wall_steps_off_to_either_side_and_none_steps_onto_one():
    game = walled(WALL)
    assert plan(game, (5, 0), route=True)["end"] == [4.99, 0]
    game.add("a", (5, 0))
    assert {plan(game, to)["status"] for to in [(0, 0), (9, 1)]} == {"arrived"}


def test_a_route_keeps_clear_of_corners_unless_that_would_cost_the_goal_or_the_kind_of_move():
    game = walled(WALL, move_kinds="通常:1,全力:3", auto_kind=True)
    assert abs(plan(game, route=True)["path"][0][1]) > 3.15
    move = plan(game.add("a", sheet={"移動": 11.7}), route=True)
    assert (move["status"], move["kind"]) == ("arrived", "通常")


def test_a_route_keeps_the_corners_that_are_set_by_hand():
    game = walled(WALL)
    move = game.do("move", token="a", path=[[2, 8], [8, 8], [0, 1]], route=True)["move"]
    assert (move["status"], move["path"][:2], move["path"][-1]) == ("arrived", [[2, 8], [8, 8]], [0, 1])


def test_a_route_stays_on_the_table():
    game = walled({"points": [[5, 0], [5, 8]]}).add("a", (1, 1))
    game.do("table", width=10, height=10)
    assert min(y for _, y in plan(game, (9, 1), route=True)["path"][:-1]) > 8


def test_a_route_leaves_from_the_rim_of_the_shut_zone_that_has_blocked_it():
    game = walled().add("b", (5, 0.3)).add("x", (5, 0.3))
    game.do("declare", token="b", target="x")
    game.do("capacity", zone=1, capacity=2)
    assert game.do("move", token="a", path=[[10, 0]])["move"]["status"] == "blocked"
    assert game.do("drop", token="a", at=[10, 0], route=True)["move"]["status"] == "arrived"


def test_a_route_does_not_go_round_a_zone_that_the_player_cannot_see():
    game = walled().add("b", (5, 0), hidden_from="all").add("x", (5, 0), hidden_from="all")
    game.do("declare", token="b", target="x")
    assert plan(game, by="p", route=True)["path"] == [[10, 0]]
    assert game.do("move", by="p", token="a", path=[[10, 0]], route=True)["move"]["status"] == "stopped"


def test_a_search_that_would_run_long_ends_with_the_straight_leg():
    pillars = [block(points=box(x, y, x + 0.5, y + 0.5)) for x in range(2, 70, 2) for y in range(-35, 35, 2)]
    game = walled({"points": [[1, -500], [1, 500]]}, *pillars)
    assert plan(game, (69, 0.2), route=True)["status"] == "blocked"


def test_the_band_and_the_reply_say_that_a_wall_has_stopped_a_move():
    game = walled(WALL)
    assert "壁に阻まれて、4.5mで止まります。" in game.labels("planner", token="a", pointer=[10, 0])
    assert game.do("drop", token="a", at=[10, 0])["notice"] == "aは壁に阻まれて、5mで止まりました。"


def test_a_wall_that_closes_across_a_waiting_move_ends_it():
    game = walled(interrupts=True).add("x", (8, 1), sheet={"移動": 3})
    game.do("move", token="a", path=[[10, 0]])
    game.do("walls", walls=[{"points": [[20, 0], [21, 0]]}])
    assert game.view()["wait"]
    game.do("walls", walls=[WALL])
    assert (game.view()["wait"], game.token("a")["at"]) == (None, [0, 0])


def test_zones_merge_only_when_the_door_between_them_opens():
    game = walled(WALL)
    for ally, enemy, x in ("a", "x", 4.2), ("b", "y", 5.8):
        game.add(ally, (x, 0)).add(enemy, (x, 0)).do("declare", token=ally, target=enemy)
    assert len(game.view()["zones"]) == 2
    game.do("walls", walls=[])
    assert len(game.view()["zones"]) == 1


def test_a_member_that_is_put_behind_a_wall_leaves_and_one_that_a_door_cuts_off_is_brought_in():
    game = walled().add("a", (4.8, 0)).add("b", (4.8, 0)).add("x", (4.8, 0))
    game.do("declare", token="a", target="x")
    game.do("join", token="b")
    game.do("walls", walls=[WALL])
    assert all(game.token(each)["at"][0] < 5 and game.token(each)["zone"] for each in "abx")
    game.do("drop", token="b", at=[5.5, 0], free=True)
    assert game.token("b")["zone"] is None


def test_a_zone_on_a_platform_reaches_over_its_edge_but_nobody_is_laid_out_there():
    game = walled(block(top=2)).add("a", (5.9, 0), elevation=2).add("x", (5.9, 0), elevation=2).add("b", (7, 0))
    game.do("declare", token="a", target="x")
    [zone] = game.view()["zones"]
    assert (zone["bystanders"], "outline" in zone) == (["b"], False)
    assert all(4 < game.token(each)["at"][0] < 6 for each in "ax")


def test_a_wall_is_between_two_tokens_only_if_it_counts_for_both():
    game = walled(block(top=2)).add("a", (3.6, 0)).add("x", (4.4, 0))
    assert game.refusal("declare", token="a", target="x")["message"] == "aとxの間に壁があります。"
    game.add("x", (4.4, 0), elevation=2)
    assert game.do("line_of_fire", token="a", targets=["x"])["lines"][0]["wall"] is False
    game.do("declare", token="a", target="x")


def test_no_step_up_leads_through_a_wall():
    game = walled(WALL, strict_move=False).add("a", (4.5, 0)).add("x", (7, 0))
    assert game.refusal("approach", token="a", target="x")["code"] == "wall_between"


def test_no_ability_shoots_through_a_wall_and_the_panel_says_so():
    game = walled(WALL, ignore_block_ability="鷹の目").add("a", sheet={"特技": "鷹の目"}).add("x", (10, 0))
    panel = game.do("panel", panel="line_of_fire", values={"token": "a"}, aimed_at=["x"])
    assert "壁に遮られています。" in [item["label"] for item in panel["items"]]
    assert [shape["at"] for shape in panel["shapes"] if shape["style"] == "halt"] == [[5, 0]]


def test_an_area_effect_does_not_reach_behind_a_wall():
    game = walled(WALL).add("x", (4, 0)).add("y", (6, 0))
    assert game.do("area", token="a", at=[4.5, 0], radius_m=3)["hits"] == {"x": 1}
    assert "aと中心の間に壁があります。" in game.labels("area", token="a", pointer=[6, 0])


def test_a_back_rank_stops_at_a_wall_and_a_line_that_would_cross_one_is_refused():
    game = walled({"points": [[-2, -9], [-2, 9]]}).add("b").add("x")
    keys = {"token": "a", "opposing": "x", "distance_m": 10, "bearing": 0, "back_rank": ["b"], "back_rank_m": 5}
    game.do("place", **keys)
    assert game.token("b")["at"] == [-1.5, 0]
    assert game.add("c").add("d").refusal("place", **keys, in_line=True)["code"] == "wall_between"


def test_placement_in_a_room_that_is_too_small_ends():
    game = walled(block(points=box(-0.6, -0.6, 0.6, 0.6))).add("b").add("x")
    game.do("place", token="a", opposing="x", distance_m=10, bearing=0)
    assert game.token("b")["at"] == [0, 0]


def test_flying_follows_the_mode_and_can_be_set_by_hand():
    game = walled(block(top=2)).add("a", sheet={"移動": "15/30(飛行)"}).add("x", sheet={"移動": "0 ft., Fly 40 ft."})
    assert (game.token("a")["states"], game.token("x")["states"]) == ([], ["flying"])
    game.do("move_mode", token="a", mode=1)
    assert plan(game)["status"] == "arrived"
    game.do("undo")
    assert plan(game)["status"] == "blocked"
    game.do("state", token="x", state="flying", on=False)
    game.add("x", sheet={"移動": "0 ft., fly 40 ft.", "HP": 3})
    game.do("restore", save=game.do("save")["save"])
    assert game.token("x")["states"] == []


def test_a_flying_mount_carries_its_rider_over_a_wall():
    game = walled(block(top=2)).add("b").add("x", (10, 0))
    game.do("ride", token="a", mount="b")
    game.do("state", token="b", state="flying", on=True)
    assert plan(game)["status"] == "arrived"
    assert game.do("line_of_fire", token="a", targets=["x"])["lines"][0]["wall"] is False


def see(game, *steps):
    game.do("sights", sights={"p": [{"operation": name, "shapes": [{"points": points}]} for name, points in steps]})


def test_a_players_route_and_area_stay_within_what_they_see():
    game = walled({"points": [[5, -1], [5, 6]]})
    see(game, ("add", box(-9, -9, 19, 9)), ("remove", box(3, -9, 7, -1)))
    assert plan(game, route=True)["path"][0][1] < 0
    assert plan(game, by="p", route=True)["path"][0][1] > 6
    assert [shades(game, (5, -4), by) for by in ("gm", "p")] == [True, False]
    assert shades(game, (10, 0.1), "p")


def test_nothing_that_a_player_is_shown_depends_on_what_is_behind_their_fog():
    room = {"points": box(-3, -3, 5, 3), "closed": True}
    # An illusion blocks only sight, so a GM's route leads through it.
    secret = [{"points": [[5, 3], [-3, 3], [-3, -3], [5, -3], [5, 2]]}, {"points": [[5, 2], [5, 3]], "moves": False}]
    shown = []
    for walls in [room], secret, [room, {"points": [[7, -9], [7, 9]]}]:
        game = walled(*walls)
        see(game, ("add", room["points"]))
        shown.append((plan(game, by="p", route=True), [shades(game, (x, 2.5), "p") for x in (4, 6)]))
    assert shown[0] == shown[1] == shown[2]
    assert (shown[0][0]["status"], shown[0][1]) == ("blocked", [True, False])


@pytest.mark.parametrize("to", [(10, 0), (5.1, 0), (9, 2)])
def test_a_preview_does_not_tell_a_secret_passage_from_a_wall(to):
    shown = []
    for wall in WALL, {**WALL, "moves": False}:
        game = walled(wall)
        see(game, ("add", box(-3, -3, 5, 3)))
        shown.append(game.panel("planner", "p", token="a", route=True, drag=True, pointer=to))
    assert shown[0] == shown[1]
    assert game.do("drop", by="p", token="a", at=to, route=True)["move"]["status"] == "arrived"


@pytest.mark.parametrize(("size", "to"), [(1, (10, 0)), (1, (6, 3)), (3, (10, 1))])
def test_a_dragged_picture_stops_clear_of_the_wall(size, to):
    game = walled({"points": [[5, -30], [5, 30]]}).add("a", size=size)
    planned = plan(game, to, stop_clear=True)
    assert 5 - size <= planned["end"][0] <= 5 - size / 2
    assert game.do("drop", token="a", at=to, stop_clear=True)["move"] == planned
    assert planned["status"] == "blocked"


def test_chat_says_that_a_new_wall_has_cancelled_a_waiting_move():
    game = walled(interrupts=True).add("x", (9, 1), sheet={"移動": 5})
    assert game.do("move", by="p", token="a", path=[[10, 0]])["move"]["status"] == "waiting"
    assert game.chat("walls", walls=[WALL]) == ["◆道が壁でふさがったため、aの移動は取りやめになりました。"]


def test_the_placement_panel_warns_of_a_wall_and_an_area_is_drawn_cut_off():
    game = walled(WALL).add("x", (3, 0))
    assert ["壁の向こう" in str(game.labels("placement", token="a", distance=each)) for each in "48"] == [False, True]
    shapes = [game.panel("range", at=[x, 0])["shapes"][0]["kind"] for x in (0, 4)]
    assert shapes == ["circle", "area"]


def test_a_wall_in_the_dark_is_not_in_the_plan_but_stops_the_move():
    game = walled(WALL)
    light = {"points": box(-9, -9, 19, 9), "within": box(-2, -2, 2, 2)}
    game.do("sights", sights={"p": [{"operation": "add", "shapes": [light]}]})
    assert plan(game, by="p", route=True)["status"] == "arrived"
    assert game.do("drop", by="p", token="a", at=[10, 0], route=True)["move"]["end"] == [4.99, 0]


def test_only_a_gm_reports_sights_and_only_the_leader_walls():
    game = walled()
    assert game.refusal("sights", by="p", sights={})["code"] == "not_allowed"
    assert game.refusal("walls", by="p", walls=[])["code"] == "not_allowed"


def test_walls_and_heights_travel_in_a_save():
    game = walled(block(top=2, bottom=0.5, forced=True, sight=False), WALL).add("a", elevation=1)
    other = NamedGame()
    other.do("restore", save=game.do("save")["save"])
    assert (other.table.walls, other.table.tokens["a"].elevation) == (game.table.walls, 1)


def test_too_many_segments_are_refused_and_the_walls_stay():
    game, most = walled(WALL), LIMITS["wall_segments"]
    zigzag = [[number / 10, 50 + number % 2] for number in range(most + 1)]
    error = game.refusal("walls", walls=[{"points": zigzag}, WALL])
    assert (error["code"], error["limit"], plan(game)["status"]) == ("over_limit", "wall_segments", "blocked")
    game.do("walls", walls=[{"points": zigzag}])
    assert most >= 5000


@pytest.mark.parametrize("points", [[], [[0, 0]], [[0, 0], [1]], [[0, 0], [1, "2"]], [[0, 0], [True, 1]], None, "ab"])
def test_a_wall_that_is_no_line_is_refused_by_its_place_in_the_list(points):
    error = walled().refusal("walls", walls=[WALL, {"points": points}])
    assert (error["code"], error["field"]) == ("bad_command", "walls.1.points")


def test_a_wall_of_no_length_blocks_nothing():
    assert math.isclose(plan(walled({"points": [[5, 0], [5, 0]], "closed": True}), route=True)["walked_m"], 10)


@pytest.mark.parametrize(
    ("heights", "note"),
    [
        ({"top": 2}, "高さが2mで、1.5m以上なので壁です。"),
        ({"top": 2, "upright": False}, "坂や床だけの地形は、壁ではありません。"),
        ({"top": 1}, "高さが1mで、1.5mより低いので壁ではありません。"),
        ({"top": 3, "bottom": 2}, "下に1.5m以上のすき間があるので、くぐれます。"),
    ],
)
def test_a_terrains_menu_says_what_its_height_makes_it(heights, note):
    [menu] = walled().do("wall_menu", **heights, role="cover")["entries"]
    assert menu["entries"][0]["note"] == note
    assert [entry["set"]["role"] for entry in menu["entries"] if entry["checked"]] == ["cover"]


def test_chat_says_when_an_area_is_cast_through_a_wall():
    game = walled(WALL).add("y", (6, 0))
    assert any("aと中心の間に壁があります。" in line for line in game.chat("area", token="a", at=[6, 0], radius_m=1))
    assert not any("壁" in line for line in game.chat("area", token="a", at=[4, 0], radius_m=1))

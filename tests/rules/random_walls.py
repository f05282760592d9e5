"""Random maps, and a slow reference for what their walls block. The reference calls none of the rules' own code."""

import math
from heapq import heappop, heappush

import shapely

from .game import Game

SIZE = 16


def grid_point(random):
    return [random.randint(0, 2 * SIZE) / 2, random.randint(0, 2 * SIZE) / 2]


def free_point(random):
    """Returns a point that is on no wall."""
    return [random.uniform(0, SIZE), random.uniform(0, SIZE)]


def random_walls(random):
    """Returns lines and blocks on the grid, which share corners and edges, and rotated blocks, which cross them."""
    walls = []
    for _ in range(random.randint(3, 12)):
        (x, y), width, depth = grid_point(random), random.randint(1, 6), random.randint(1, 6)
        kind = random.choice(["line", "line", "bent", "block", "rotated"])
        if kind == "line":
            walls.append({"points": [[x, y], random.choice([[x + width, y], [x, y + depth], [x + width, y + depth]])]})
        elif kind == "bent":
            walls.append({"points": [[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]]})
        else:
            turn = math.e ** complex(0, random.uniform(0, math.pi)) if kind == "rotated" else 1
            corners = [complex(x, y) + turn * each for each in (0, width, complex(width, 1), 1j)]
            walls.append({"points": [[each.real, each.imag] for each in corners], "closed": True})
    return walls


def lines_of(walls):
    return shapely.MultiLineString([wall["points"] + wall["points"][: wall.get("closed", 0)] for wall in walls])


def crosses(lines, *points):
    return points[0] != points[-1] and lines.intersects(shapely.LineString(points))


def walled_game(walls, **settings):
    game = Game(**{"strict_move": True, **settings})
    game.do("walls", walls=walls)
    return game


def shortest_way(obstacles, start, goal):
    """Returns the length and the number of corners of the shortest way, or None, by trying every pair of corners."""
    outlines = obstacles.buffer(0.01, cap_style="square", join_style="mitre")
    points = [tuple(goal), *map(tuple, shapely.get_coordinates(outlines).tolist())]
    shapely.prepare(obstacles)
    queue, settled = [(0, 0, tuple(start))], set()
    while queue:
        length, corners, point = heappop(queue)
        if point == tuple(goal):
            return length, corners - 1
        if point in settled:
            continue
        settled.add(point)
        others = [each for each in points if each not in settled]
        blocked = shapely.intersects(obstacles, shapely.linestrings([[point, each] for each in others]))
        for other, is_blocked in zip(others, blocked, strict=True):
            if not is_blocked:
                # The two corners that the buffer puts at the end of a line count as one.
                heappush(queue, (length + math.dist(point, other), corners + (math.dist(point, other) > 0.05), other))
    return None

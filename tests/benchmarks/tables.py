"""The tables that the benchmarks use, and the messages that they send."""

import itertools
import math

USERS = 6
USUAL, LARGE = (30, 4), (300, 40)  # tokens and zones
USUAL_WALLS, MANY_WALLS = 300, 3000  # segments

_SETTINGS = {"enabled": True, "strict_move": True, "heads_field": "人数", "move_kinds": "通常:1,全力:3,制限:1:3"}
_ZONES_PER_ROW, _CELLS_BETWEEN_ZONES = 8, 10
_ROOM_CELLS = 8
_ids = itertools.count()


def _token(number, x, y):
    sheet = {"移動": 15, "人数": 1}
    return {
        "token": f"t{number}",
        "name": f"コマ{number}",
        "at": [x, y],
        "sheet": sheet,
        "start": {"npc": number % 2 == 1},
    }


def setup_messages(size):
    """Yields the GM's messages that build a table. Each zone has four members; other tokens stand between zones."""
    count, zones = size
    centres = []
    for zone in range(zones):
        row, column = divmod(zone, _ZONES_PER_ROW)
        centres.append([5 + _CELLS_BETWEEN_ZONES * column, 5 + _CELLS_BETWEEN_ZONES * row])
    tokens = [_token(number, *centres[number // 4]) for number in range(4 * zones)]
    tokens += [
        _token(4 * zones + n, 2 + 2 * (n % 35), _CELLS_BETWEEN_ZONES * (1 + n // 35)) for n in range(count - 4 * zones)
    ]
    yield "onRoomSettings", {"values": _SETTINGS}
    yield "onTableSync", {"tokens": tokens, "table": {"width": 80, "height": 60}}
    for first in range(0, 4 * zones, 4):
        for one, other in ((0, 1), (2, 1), (3, 0)):
            yield "onAction", {"do": "declare", "token": f"t{first + one}", "target": f"t{first + other}"}
    yield "onTableSync", {"done": list(range(1, 20 * zones))}


def drop(size, turn):
    """Returns a drop between the zones. It counts as a move, so it adds an undo step, but it changes no zone."""
    return {"token": f"t{4 * size[1] + turn % 5}", "at": [12 + turn % 7 * 0.3, 10], "id": f"command-{next(_ids)}"}


def preview(size, turn):
    """Returns a request for the move planner, whose pointer passes over zones. The area changes every 20 turns."""
    corner, pointer = [4 + turn // 20 * 0.01, 11], [10 + 8 * math.cos(turn / 7), 8 + 4 * math.sin(turn / 7)]
    values = {"token": f"t{4 * size[1] + 5}", "path": [corner], "pointer": pointer}
    return {"do": "panel", "panel": "planner", "values": values}


def dungeon(segments):
    """Returns at least this many wall segments: rooms with a doorway on each side, and a pillar in every third."""
    walls, rooms_per_side = [], math.ceil(math.sqrt(segments / (4 + 4 / 3)))
    for number in range(rooms_per_side**2):
        x, y = (_ROOM_CELLS * each for each in divmod(number, rooms_per_side))
        # Uneven, so that no line of sight runs through all the doorways.
        door, right, bottom = 1 + number * 7 % 4, x + _ROOM_CELLS, y + _ROOM_CELLS
        walls.append({"points": [[right, y], [right, y + door]]})
        walls.append({"points": [[right, y + door + 2], [right, bottom], [x + door + 2, bottom]]})
        walls.append({"points": [[x + door, bottom], [x, bottom]]})
        if number % 3 == 0:
            walls.append({"points": [[x + 2, y + 2], [x + 3, y + 2], [x + 3, y + 3], [x + 2, y + 3]], "closed": True})
    return walls


def routed_preview(size, turn):
    """Returns a preview whose pointer wanders through the rooms of a dungeon. The area changes every 20 turns."""
    corner = [12.5 + turn // 20 * 0.01, 20.5]
    pointer = [20 + 15 * math.cos(turn / 7), 26 + 11 * math.sin(turn / 11)]
    values = {"token": f"t{4 * size[1] + 5}", "path": [corner], "pointer": pointer, "route": True, "kind": "全力"}
    return {"do": "panel", "panel": "planner", "values": values}

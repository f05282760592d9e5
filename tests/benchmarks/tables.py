"""The tables that the benchmarks use, and the messages that they send."""

import itertools
import math

USERS = 6
USUAL, LARGE = (30, 4), (300, 40)  # tokens and zones

_SETTINGS = {"enabled": True, "strict_move": True, "heads_field": "人数", "move_kinds": "通常:1,全力:3,制限:1:3"}
_ZONES_PER_ROW, _CELLS_BETWEEN_ZONES = 8, 10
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

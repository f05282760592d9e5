"""Every command and panel, and the tables known to be costly, as messages that succeed on a table of any size."""

from dataclasses import dataclass, field

from engagement_zones.commands.base import COMMANDS
from engagement_zones.views.panels.base import PANELS
from tests.benchmarks import tables
from tests.server.example_commands import EXAMPLES
from tests.support.client import token


@dataclass
class Case:
    """A message to measure, after `setup`. Each is a hook and its keys, and then its user's number if not the GM's."""

    message: tuple
    setup: list = field(default_factory=list)


def action(do, /, **keys):
    return "onAction", {"do": do, **keys}


def panel(name, **values):
    return action("panel", panel=name, values=values)


def setup_messages(size):
    """Yields the benchmarks' table, and the tokens that the examples name, together and away from the rest."""
    yield from tables.setup_messages(size)
    named = [token("a", 76, 57), token("b", 76, 57), token("x", 76, 57, npc=True), token("y", 70, 57, npc=True)]
    yield "onTableSync", {"tokens": named}


_PLAYER = 1
_DECLARE = action("declare", token="a", target="x")
_BY_SIDES = [action("settings", values={"turn_style": "sides"}), action("start_turns", token="a")]
_STEP = action("move", token="a", path=[[76, 55]])
# A move along the first row of free tokens, which waits for the enemies among them.
_WAITING = [
    action("settings", values={"interrupts": True}),
    action("roster", tokens=["a"], movement_m=500),
    action("drop", token="a", at=[1, 10], free=True),
]
_SETUPS = {
    "join": [_DECLARE, action("drop", token="b", at=[76, 57], free=True)],
    "leave": [_DECLARE],
    "notice": [_DECLARE],
    "release": [action("grab", token="x", target="a")],
    "stop_turns": [action("start_turns", token="a")],
    "act": _BY_SIDES,
    "next_side": _BY_SIDES,
    "undo": [_STEP],
    "redo": [_STEP, action("undo")],
    "take_back": [_STEP],
    "pick": [_DECLARE],
    "pick_opponent": [_DECLARE, action("declare", token="b", target="x")],
}


def cases(size, users, save):
    """Returns the cases by name. `users` are the ids of the GM and the players, and `save` is the table's."""
    count, zones = size
    every, free = [f"t{n}" for n in range(count)], [f"t{n}" for n in range(4 * zones, count)]
    enemies = free[1::2]
    waiting = [*_WAITING, action("roster", tokens=enemies, movement_m=500), action("move", token="a", path=[[9, 10]])]
    hidden = [
        action("roster", tokens=every[n :: len(users) + 1], hidden_from=[user]) for n, user in enumerate(users[1:])
    ]
    secret = [action("settings", values={"secret_ambush": True}), action("roster", tokens=enemies, hidden_from="all")]
    ambush = [*secret, *waiting[:-1], (*waiting[-1], _PLAYER)]
    keys = EXAMPLES | {
        "user": {"user": users[1], "role": "spectator"},
        "hand_over": {"user": users[1]},
        "restore": {"save": save},
        "roster": {"tokens": every, "out_of_play": True},
        "confirm_sides": {"npc": dict.fromkeys(free, True)},
        "mark_down": {"tokens": every},
        "answer": {"tokens": []},
        "join": {"token": "b"},
        "place": {"token": "a", "opposing": "x", "distance_m": 3, "bearing": 270},
        "pick": {"token": "y", "target": "a"},
        "capacity": {"zone": 1, "capacity": 10},
        "area": {"token": "a", "at": [70, 57], "radius_m": 3, "range_m": 30, "max_targets": 5},
    }
    setups = _SETUPS | dict.fromkeys(("answer", "decide", "cancel"), waiting) | {"rerun_move": ambush}
    found = {
        name: Case(action(name, **each), setups.get(name, []))
        for name, each in keys.items()
        if name in COMMANDS["socket"]
    }

    values = {name: {"token": "a"} for name in ("engage", "stuck", "party", "placement", "planner", "area", "range")}
    values |= {name: {"tokens": every} for name in ("reveal", "seen_by_owner", "hidden_in_area", "fallen", "sides")}
    values["line_of_fire"] = {"token": "a"}
    for name in PANELS:
        found[f"panel {name}"] = Case(panel(name, **values.get(name, {})), waiting if name == "interrupt" else [])

    chain = [action("roster", tokens=free, npc=False)]
    for rider, mount in zip(free[1:], free, strict=False):
        chain += [action("drop", token=rider, at=[2, 10], free=True), action("ride", token=rider, mount=mount)]
    moved = [{"token": name, "at": [1 + n % 70, 55 - n // 70]} for n, name in enumerate(every)]
    drop = action("drop", token=free[0], at=[3, 11], free=True)
    return found | {
        "turn order": Case(panel("tracker", order=True), [action("start_turns", token="a")]),
        "sync of every token": Case(("onTableSync", {"tokens": moved})),
        "drop with hidden tokens": Case(drop, hidden),
        "drop of a chain of riders": Case(drop, chain),
    }

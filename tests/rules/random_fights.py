"""Generates random fights on a table so small that tokens often meet.

Hypothesis draws one seed for each step. The step's command is chosen from that seed and the current table,
because commands generated without looking at the table would nearly all be refused.
"""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from hypothesis import strategies as st

from engagement_zones.commands.base import read_command
from engagement_zones.commands.context import Context
from engagement_zones.engine import changes, dispatch, updates
from engagement_zones.rules.actors import Actor
from engagement_zones.rules.model import STATES
from engagement_zones.storage.room_state import ChatOptions, RoomState

from .game import Game

USERS = {"gm": "gm", "p1": "player", "p2": "player", "s1": "spectator"}
# No id or name is part of another, or of any other text, so that a search for one finds only leaks.
TOKENS = {f"piece-{char}": f"Name{char.upper()}{char}" for char in "abcdewxyz"}
KINDS = ["通常", "全力", "制限"]
_SETTING_CHOICES = {
    "strict_move": [True, True, False],
    "interrupts": [True, True, False],
    "sides": ["npc", "party"],
    "size_table": ["", "2:1.5:2,4:2.5:4,6:3.5:6", "3:3,9:1"],
    "same_point_m": [1, 1, 2, 0],
    "cell_unit": ["cell", "m", "ft"],
    "cell_distance": [1, 2, 0.5],
    "overflow_kind": ["", "全力"],
    "alliances": ["", "", "緑:赤"],
    "ratio": [2, 1],
    "ignore_down": [False, True],
    "secret_ambush": [False, True],
    "turn_style": ["order", "sides"],
    "move_per_round": [False, True],
    "auto_kind": [False, True],
    "no_interrupt_kinds": ["", "全力"],
    "large_tokens": ["centre", "body"],
    "hp_field": ["", "HP"],
    "chat_detail": [False, True],
    "vocabulary": ["manual", "sword_world"],
}
# "arrive" (a drop onto an enemy) and "switch" (zones off) are not commands. `_random_keys` translates them.
_COMMAND_WEIGHTS = {
    "arrive": 10,
    "declare": 16,
    "move": 14,
    "drop": 5,
    "grab": 7,
    "ride": 5,
    "state": 6,
    "join": 4,
    "undo": 5,
    "redo": 1,
    "notice": 4,
    "capacity": 3,
    "turn": 3,
    "next_turn": 2,
    "token": 5,
    "settings": 3,
    "approach": 3,
    **dict.fromkeys(["start_turns", "act", "next_side", "take_back", "area"], 1),
    **dict.fromkeys(["leave", "release", "out_of_play", "shape", "dissolve", "place", "pick", "announce"], 1),
    **dict.fromkeys(["remove", "user", "end_fight", "switch"], 0.5),
}

# The Hypothesis strategy for the seeds of one fight.
fights = st.lists(st.integers(0, 2**32), min_size=40, max_size=40, unique=True)


def fixed_fights(count):
    """Returns the seeds of fights for a test that checks what they cover. Hypothesis's draws change with the source."""
    random = Random(1)
    return [[random.getrandbits(32) for _ in range(40)] for _ in range(count)]


@dataclass(frozen=True)
class PlayedStep:
    """One command of a random fight, with its reply and the game before and after it."""

    before: Game
    do: str
    keys: dict
    reply: dict
    after: Game
    random: Random

    @cached_property
    def result(self):
        """The step's `CommandResult`. It has all effects, while the reply has only those that the sender may see."""
        keys = json.loads(json.dumps({"do": self.do, **self.keys}))
        user = keys.pop("by", "gm")
        actor = Actor(USERS[user], user, is_leader=user == "gm")
        context = Context(self.before.fight, actor, self.before.replay.clocks.get("main", 0))
        return dispatch.execute(context, read_command(keys, "replay"), "ja", ChatOptions())


def play(seeds, walls=()):
    """Plays one random fight, and yields a `PlayedStep` for each command."""
    game = _new_game(Random(str(seeds[:2])))
    game.do("walls", walls=list(walls))
    for seed in seeds[2:]:
        random, before = Random(seed), game.fork()
        do, keys = _random_command(random, game.fight)
        reply = game.send(do, **keys)
        yield PlayedStep(before, do, keys, reply, game.fork(), random)


def play_with_updates(seeds, seats, *, whole_views=False):
    """Yields each step, the room before and after it, and each seat's update. Effects are acknowledged at once."""
    state = views = None
    for step in play(seeds):
        old = replace(state, pending_effects=()) if state else RoomState(step.before.fight, seats=seats)
        state = replace(changes.apply(old, step.result), update_number=old.update_number + 1)
        whole_view_for = step.random.choice([None, *(seat.id for seat in seats)]) if whole_views else None
        before = views or updates.build_views(old, 0)
        views = updates.build_views(state, 0, before)
        state, deliveries = updates.build_deliveries(old, state, before, views, 0, whole_view_for)
        yield step, old, state, [(seat, delivery.update) for delivery in deliveries for seat in delivery.seats]


def random_point(random):
    return [random.randint(0, 16) / 2, random.randint(0, 8) / 2]


def _new_game(random):
    settings = {key: random.choice(values) for key, values in _SETTING_CHOICES.items()}
    game = Game(**settings, heads_field="人数", move_kinds="通常:1,全力:3,制限:1:3", modifier_table="5:近,闇:-4")
    for user, role in USERS.items():
        game.do("user", user=user, role=role)
    points = [random_point(random) for _ in range(4)]
    for index, token in enumerate(TOKENS):
        game.do("token", **_random_token(random, token, points[index % 4]))
    return game


def _random_token(random, token, at):
    npc = token[-1] in "wxyz"
    return {
        "token": token,
        "at": at,
        "name": TOKENS[token],
        "npc": npc,
        "party": random.choice(["青" if npc else "赤"] * 6 + ["緑", ""]),
        "owner": random.choice([None, None, "p1", "p2"]),
        "hidden_from": random.choice([[], [], [], [], [], "all", ["p1", "s1"]]),
        "size": random.choice([1, 1, 1, 3]),
        "sheet": {
            "人数": random.choice([1, 1, 1, 3]),
            "移動": random.choice([2, 4, 10, "?", "3/9(飛行)"]),
            "HP": random.choice([9, 9, 9, 0]),
        },
    }


def _random_command(random, fight):
    table = fight.table
    if not table.settings.enabled and random.random() < 0.6:
        return "settings", {"values": {"enabled": True}}
    missing = sorted(TOKENS.keys() - table.tokens.keys())
    if missing and random.random() < 0.5:
        return "token", _random_token(random, missing[0], random_point(random))
    if table.wait and random.random() < 0.6:
        return _random_answer(random, table.wait)
    if fight.ambushes and random.random() < 0.3:
        return "rerun_move", {"token": fight.ambushes[-1].token}
    [do] = random.choices(list(_COMMAND_WEIGHTS), list(_COMMAND_WEIGHTS.values()))
    by = random.choice(["gm"] * 12 + ["p1", "p1", "p2", "s1"])
    do, keys = _random_keys(random, table, do)
    return do, {"by": by, **keys}


def _random_answer(random, wait):
    if random.random() < 0.2:
        return random.choice([("decide", {}), ("cancel", {}), ("tick", {"seconds": 8})])
    offer, other = random.choice(wait.offers), random.choice(wait.offers)
    tokens = random.choice([[], [offer.token], [offer.token], [offer.token, other.token]])
    along_m = random.uniform(*random.choice(offer.stretches))
    return "answer", {"by": offer.answerer or "gm", "tokens": tokens, "along_m": along_m}


def _random_keys(random, table, do):
    """Returns the name and keys of a command of this kind, usually with tokens for which it can succeed."""
    tokens = list(table.tokens.values())
    pairs = [(a, b) for a in tokens for b in tokens if a is not b]
    needs_enemies = do != "ride"
    suitable = [pair for pair in pairs if table.are_enemies(*pair) == needs_enemies]
    if do in ("declare", "grab", "ride"):
        suitable = [pair for pair in suitable if table.is_same_point(*map(table.point, pair))]
    if do in ("declare", "arrive"):
        suitable = [pair for pair in suitable if pair[0].zone is None]
    if do in ("join", "notice"):
        suitable = [pair for pair in pairs if table.zones_of(pair[0])]
    token, other = random.choice(suitable if suitable and random.random() < 0.9 else pairs)
    token_key, zone = {"token": token.id}, {"zone": random.choice([*table.zones] or [1])}
    state, setting = random.choice(STATES), random.choice(list(_SETTING_CHOICES))
    facts = _random_token(random, token.id, random_point(random))
    fact = random.choice(list(facts))
    path = [random_point(random) for _ in range(random.randint(1, 3))]
    if do == "arrive":
        return "drop", {**token_key, "at": table.point(other), "free": True}
    if do == "switch":
        return "settings", {"values": {"enabled": False}}
    return do, {
        **dict.fromkeys(["declare", "grab", "pick", "approach"], token_key | {"target": other.id}),
        **dict.fromkeys(["leave", "release", "join", "start_turns", "act"], token_key),
        "next_side": {**token_key, "round": table.turns.round},
        "area": {**token_key, "at": path[0], "radius_m": 3},
        "move": {
            **token_key,
            "path": path,
            "kind": random.choice([None, *KINDS]),
            "unstoppable": random.random() < 0.1,
        },
        "drop": {**token_key, "at": path[0], "free": random.random() < 0.3},
        "ride": {**token_key, "mount": None if token.rides else other.id},
        "state": {**token_key, "state": state, "on": state not in token.states},
        "notice": {**token_key, "on": not token.notice},
        "out_of_play": {**token_key, "on": not token.out_of_play},
        "capacity": {**zone, "capacity": random.choice([2, 2, 3, None])},
        "shape": {**zone, "shape": random.choice(["circle", "square"])},
        "dissolve": zone,
        "turn": {**token_key, "round": random.choice([0, table.turns.round, table.turns.round + 1])},
        "next_turn": {"round": table.turns.round, "after": table.turns.token},
        "token": {**token_key, fact: facts[fact]},
        "settings": {"values": {setting: random.choice(_SETTING_CHOICES[setting])}},
        "place": {**token_key, "opposing": other.id, "distance_m": random.choice([0, 1, 3]), "bearing": 30},
        "announce": {**token_key, "opposing": other.id, "situations": ["闇"]},
        "remove": {**token_key, "keep": random.random() < 0.5},
        "user": {"user": random.choice(["gm", "p1"]), "online": random.random() < 0.5},
    }.get(do, {})


def questions(random, table, by):
    """Returns the read-only commands, including one for each panel, about a random token."""
    token, other = random.sample(list(table.tokens), 2)
    token_key, path = {"token": token}, [random_point(random)]
    values = {
        **{name: {} for name in ("settings", "interrupt", "roster", "exposed", "end_fight", "ambush", "former_owners")},
        **{name: {} for name in ("presets", "sides", "claim", "all_settings", "fallen", "interrupt_failed")},
        "engage": {**token_key, "onto": other, "companions": [random.choice(list(table.tokens))]},
        "area": {**token_key, "pointer": path[0]},
        **dict.fromkeys(["stuck", "party", "line_of_fire", "range", "placement"], token_key),
        "planner": {**token_key, "path": path, "pointer": random_point(random)},
        "tracker": {"order": True, "selected": token},
        **{name: {"tokens": [token]} for name in ("reveal", "seen_by_owner", "hidden_in_area")},
    }
    asked = [("panel", {"panel": name, "values": values[name], "aimed_at": list(table.tokens)}) for name in values]
    asked += [
        ("view", {}),
        ("menu", token_key),
        ("plan", {**token_key, "path": path}),
        ("readout", {**token_key, "opposing": other}),
        ("line_of_fire", {**token_key, "targets": [other]}),
        ("within", {"at": path[0], "radius_m": 4}),
        ("save", {}),
    ]
    return [(do, {"by": by, **keys}) for do, keys in asked]

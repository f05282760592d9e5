"""Seeded random input for our own parsers. Each input is either refused entirely or leaves a working room."""

import json
from collections import Counter
from random import Random

from engagement_zones.rules.settings import SETTING_TYPES
from engagement_zones.storage import room_codec
from engagement_zones.storage.room_state import RoomState

from .files import decode_save, encode_save, exported_settings, sample_fight, to_base64
from .game import Game

FRAGMENTS = [
    *"0123456789::::,,：，、;\n\r 　.-+m()（）[*?{}\\４ｍ²٣\0\ud800",
    "通常",
    "ft",
    "マス",
    "nan",
    "1e9",
    "9" * 400,
]
VALUES = [None, True, 0, -1, 2, 0.5, 1e-320, 1e14, 1e308, 10**400, 2**53 - 1, "", "a", "all", [], [0, 0], [[]], {}]


def random_text(random):
    return "".join(random.choices(FRAGMENTS, k=random.randint(0, 7)))


def mutated(random, value):
    """Returns a copy of `value` with one part, at any depth, changed or removed."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.1:
        return random.choice([*VALUES, random_text(random)])
    copy, key = value.copy(), random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mutated(random, value[key])
    return copy


def with_a_wrong_byte(random, content):
    """Returns the bytes with one of them replaced by up to two random ones."""
    index = random.randrange(len(content))
    return content[:index] + random.randbytes(random.randint(0, 2)) + content[index + 1 :]


def fuzz(start, count, command):
    """Sends `count` generated commands, each to a copy of `start`. Returns the error codes seen, and "ok"."""
    random, codes = Random(1), Counter()
    for _ in range(count):
        game, (do, keys) = start.fork(), command(random)
        reply = game.send(do, **keys, language=random.choice(["ja", "en"]))
        codes["ok" if reply["ok"] else reply["error"]["code"]] += 1
        if not reply["ok"]:
            assert game.fight is start.fight
            continue
        game.view()
        game.send("panel", panel="planner", values={"token": "y", "pointer": [3, 3]})
        game.send("move", token="y", path=[[9, 9]])
        state = RoomState(game.fight)
        assert room_codec.join(room_codec.decode(room_codec.encode(room_codec.split(state)))) == state, keys
    assert codes["ok"] > count / 30
    return codes.keys()


def test_random_settings_are_accepted_or_refused():
    def command(random):
        value = random.choice([random.choice(VALUES), random_text(random), f"4:{random_text(random)}"])
        return "settings", {"values": {random.choice(list(SETTING_TYPES)): value}}

    assert fuzz(sample_fight(), 700, command) == {"ok", "bad_setting"}


def test_any_text_on_a_sheet_gives_usable_numbers():
    random, game = Random(1), Game(heads_field="人数")
    for _ in range(1000):
        text = random.choice([random_text(random)] * 9 + [random.uniform(-9, 9) * 10 ** random.randint(-30, 30)])
        game.add("a", sheet={"人数": text, "移動": text})
        assert 1 <= game.token("a")["heads"] <= 1e6
        assert 0 <= (game.do("plan", token="a", path=[[1, 0]])["allowance_m"] or 0) <= 1e6


def test_a_mutated_save_is_loaded_or_refused():
    save = sample_fight().do("save")["save"]

    def command(random):
        if random.random() < 0.2:
            return "restore", {"save": with_a_wrong_byte(random, save.encode()).decode("latin-1")}
        return "restore", {"save": encode_save(mutated(random, decode_save(save)))}

    assert {"bad_save"} <= fuzz(Game(), 800, command) <= {"ok", "bad_save", "over_limit"}


def test_a_mutated_settings_file_is_imported_or_refused():
    text = exported_settings(sample_fight())

    def command(random):
        changed = json.dumps(mutated(random, json.loads(text))).encode()
        damaged = with_a_wrong_byte(random, text.encode(random.choice(["utf-8", "utf-16", "cp932"])))
        return "import_settings", {"file": random.choice([to_base64(changed), to_base64(damaged), random_text(random)])}

    assert fuzz(sample_fight(), 400, command) == {"ok", "bad_file", "bad_setting"}

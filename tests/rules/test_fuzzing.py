"""Seeded rubbish for the parsers that we wrote. Each input is refused whole, or leaves a room that works."""

import json
from collections import Counter
from random import Random

from engagement_zones.rules.settings import SETTING_TYPES
from engagement_zones.storage import room_codec
from engagement_zones.storage.room_state import RoomState

from .game import Game
from .test_files import a_fight, exported, packed, unpacked, uploaded

PIECES = [
    *"0123456789::::,,：，、;\n\r 　.-+m()（）[*?{}\\４ｍ²٣\0\ud800",
    "通常",
    "ft",
    "マス",
    "nan",
    "1e9",
    "9" * 400,
]
VALUES = [None, True, 0, -1, 2, 0.5, 1e-320, 1e14, 1e308, 10**400, 2**53 - 1, "", "a", "all", [], [0, 0], [[]], {}]


def rubbish(random):
    return "".join(random.choices(PIECES, k=random.randint(0, 7)))


def mangled(random, value):
    """`value` with one part of it, at any depth, changed or taken out."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.1:
        return random.choice([*VALUES, rubbish(random)])
    copy, key = value.copy(), random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mangled(random, value[key])
    return copy


def with_a_wrong_byte(random, content):
    place = random.randrange(len(content))
    return content[:place] + random.randbytes(random.randint(0, 2)) + content[place + 1 :]


def fuzz(start, count, command):
    """The codes that came back, with "ok" for success."""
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


def test_settings_are_taken_or_refused():
    def command(random):
        value = random.choice([random.choice(VALUES), rubbish(random), f"4:{rubbish(random)}"])
        return "settings", {"values": {random.choice(list(SETTING_TYPES)): value}}

    assert fuzz(a_fight(), 700, command) == {"ok", "bad_setting"}


def test_any_text_on_a_sheet_gives_usable_figures():
    random, game = Random(1), Game(heads_field="人数")
    for _ in range(1000):
        text = random.choice([rubbish(random)] * 9 + [random.uniform(-9, 9) * 10 ** random.randint(-30, 30)])
        game.add("a", sheet={"人数": text, "移動": text})
        assert 1 <= game.token("a")["heads"] <= 1e6
        assert 0 <= (game.do("plan", token="a", path=[[1, 0]])["allowance_m"] or 0) <= 1e6


def test_a_mangled_save_is_loaded_or_refused():
    save = a_fight().do("save")["save"]

    def command(random):
        if random.random() < 0.2:
            return "restore", {"save": with_a_wrong_byte(random, save.encode()).decode("latin-1")}
        return "restore", {"save": packed(mangled(random, unpacked(save)))}

    assert {"bad_save"} <= fuzz(Game(), 800, command) <= {"ok", "bad_save", "over_limit"}


def test_a_mangled_settings_file_is_imported_or_refused():
    text = exported(a_fight())

    def command(random):
        changed = json.dumps(mangled(random, json.loads(text))).encode()
        damaged = with_a_wrong_byte(random, text.encode(random.choice(["utf-8", "utf-16", "cp932"])))
        return "import_settings", {"file": random.choice([uploaded(changed), uploaded(damaged), rubbish(random)])}

    assert fuzz(a_fight(), 400, command) == {"ok", "bad_file", "bad_setting"}

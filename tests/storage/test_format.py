"""The stored format is mapped explicitly, still opens when a parser becomes stricter, and can be migrated."""

import json
from dataclasses import fields, is_dataclass, replace

import pytest

from engagement_zones.rules.limits import LIMITS
from engagement_zones.rules.model import (
    AreaReport,
    FailedInterrupt,
    Hit,
    InterruptReport,
    LastMove,
    MoveAmbush,
    ShotAmbush,
    Stop,
)
from engagement_zones.rules.phrases import phrase
from engagement_zones.rules.setting_types import Number, bad_setting
from engagement_zones.rules.settings import DEFAULTS
from engagement_zones.rules.undo import Fight
from engagement_zones.storage import migrations, room_codec, saves
from engagement_zones.storage.room_state import Accounts, Preview
from tests.faults.test_format_1 import FOLDER, ROOM
from tests.rules.files import decode_save, encode_save, to_base64
from tests.rules.game import Game, enabled_entries
from tests.support.engine import LocalEngine

STORED_PARTS = {name: json.dumps(part) for name, part in ROOM["parts"].items()}
SAVE = (FOLDER / "save.txt").read_text("utf-8")
# A setting that is newer than the fixture has its default.
SETTINGS = DEFAULTS | ROOM["parts"]["settings"]


def stored_json(state):
    """Returns the parts that would be stored for this room, as parsed JSON."""
    return {name: json.loads(text) for name, text in room_codec.encode(room_codec.split(state)).items()}


def open_room(texts):
    """Stores these parts as a room, and returns the engine and the GM who has entered it."""
    local = LocalEngine()
    local.store.commit(ROOM["id"], 0, texts, None)
    return local, local.pages.guest("the-fixtures-game-master").enter(ROOM["id"])


def test_a_room_of_format_1_is_written_back_with_the_same_keys_and_values():
    room = ROOM["parts"]["room"] | {"accounts": {"badges": {}, "moves": {}}, "visited": None}
    expected = ROOM["parts"] | {"room": room, "settings": SETTINGS}
    assert stored_json(room_codec.join(room_codec.decode(STORED_PARTS))) == expected


def test_a_save_of_format_1_is_written_back_with_the_same_keys_and_values():
    expected = decode_save(SAVE)
    expected["settings"] = DEFAULTS | expected["settings"]
    assert decode_save(saves.write(saves.read(SAVE))) == expected


@pytest.mark.parametrize(
    "report",
    [
        AreaReport("knight", (0, 0), 3, (Hit("dragon", (0, 2)),), 3, ("knight",)),
        InterruptReport("knight", (FailedInterrupt(("dragon",), "too_few", "user"),)),
    ],
)
def test_every_field_of_a_stored_class_has_a_key(report):
    """A field that was added or renamed without a key would silently not be stored."""
    state = room_codec.join(room_codec.decode(STORED_PARTS))
    wait = state.table.wait
    # The keys that are left out while they are empty get values.
    wait = replace(wait, route=replace(wait.route, stop=Stop(1, 1)), seconds=8, guest="guest", passed=("knight",))
    table = state.table.edit_all(
        state.table.tokens.values(),
        co_owners=frozenset({"user"}),
        palette="//a=1",
        placed_by="Mina",
        abilities=(("鷹の目", True),),
        needs_side=True,
        mode=1,
        elevation=2,
        last_move=LastMove(1, "通常", 2),
    )
    turns = replace(table.turns, acted=frozenset({"nobody"}), side="npc", sides=("npc",))
    changed = {"settings": {"ratio": 3}, "sender": "user", "was_answered": True, "turns": turns}
    steps = tuple(replace(step, **changed) for step in state.fight.past)
    ambushes = (
        MoveAmbush("knight", ("dragon",), 1, ((0, 0),), "", None),
        ShotAmbush("knight", ("dragon",), 1, "knight", ((0, 0), (1, 1))),
    )
    fight = Fight(replace(table, wait=wait, removed_tokens={}, turns=turns), steps, ambushes=ambushes, report=report)
    state = replace(
        state, fight=fight, accounts=Accounts({"browser": "user"}), user_by_ticket={"ticket": "user"}, moved_at=1
    )
    seats = tuple(replace(seat, guests={"peer": "Mina"}, preview=Preview("knight")) for seat in state.seats)
    state = replace(state, seats=seats)
    checked = set()

    def compare(value, stored):
        if is_dataclass(value) and isinstance(stored, dict):
            checked.add(type(value).__name__)
            if type(value).__name__ not in ("Settings", "Address", "PlaceEffect", "ChatEffect"):
                assert len(fields(value)) == len(stored), (value, stored)
            children = [getattr(value, spec.name) for spec in fields(value)]
        elif isinstance(value, dict | tuple):
            children = list(value.values() if isinstance(value, dict) else value)
        else:
            return
        stored_children = list(stored.values() if isinstance(stored, dict) else stored)
        if len(children) == len(stored_children):
            for child, stored_child in zip(children, stored_children, strict=True):
                compare(child, stored_child)

    stored = stored_json(state)
    for name, part in room_codec.split(state).items():
        compare(part, stored[name])
    assert checked >= {"Token", "Link", "Notice", "Zone", "Turns", "Wait", "Route", "Stop", "Offer", "Answer", "Step"}
    assert checked >= {"User", "Seat", "Receipt", "Accounts", "ChatOptions", "Path", "MoveAmbush", "ShotAmbush"}
    assert checked >= {"LastMove", "Preview", type(report).__name__}


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("size_table", "many:2"),
        ("modifier_table", "no colon"),
        ("cell_distance", 0),
        ("sides", "guild"),
        ("ratio", "x"),
    ],
)
def test_a_stored_setting_that_is_now_refused_is_kept_and_reported_until_it_is_replaced(key, value):
    local, gm = open_room(STORED_PARTS | {"settings": json.dumps(ROOM["parts"]["settings"] | {key: value})})
    result = gm.do("settings", values={"ignore_down": True})
    assert result["warnings"] == ["unreadable_setting"]
    assert result["values"] == SETTINGS | {"ignore_down": True}
    assert len(gm.view()["tokens"]) == 8
    assert any(f'"{value}"' in item["label"] for item in enabled_entries(gm.call_ok("onRoomSettings")["items"]))
    assert json.loads(local.store.part(gm.room, "settings"))[key] == value
    assert decode_save(gm.do("save")["save"])["settings"][key] == value
    assert gm.do("settings", values={key: ""})["warnings"] == []


@pytest.mark.parametrize("table", ["10:修正なし,10:命中-2", "10:修正なし,20 命中-2"])
def test_a_stored_table_that_could_not_be_typed_now_stays_in_force_with_a_warning(table):
    stored = ROOM["parts"]["settings"] | {"modifier_table": table}
    _, gm = open_room(STORED_PARTS | {"settings": json.dumps(stored)})
    file = to_base64(json.dumps({"format": 1, "settings": {"modifier_table": table}}).encode())
    from_save, from_file = Game(), Game()
    from_save.do("restore", save=gm.do("save")["save"])
    from_file.do("import_settings", file=file)
    for user in (gm, from_save, from_file):
        result = user.do("settings", values={"ratio": 3, "modifier_table": table})
        assert (result["values"]["modifier_table"], result["warnings"]) == (table, ["doubtful_setting"])
    assert any("may be a slip" in item["label"] for item in gm.call_ok("onRoomSettings")["items"])


def test_a_notice_that_format_1_kept_when_turns_stopped_stays_ripe():
    game = Game(strict_move=True).add("a").add("x")
    game.do("declare", token="a", target="x")
    game.do("turn", round=1, token="a")
    content = decode_save(game.do("save")["save"])
    content["tokens"][0]["notice"] = {"zones": [1], "round": 3, "ripe": True}
    game.do("restore", save=encode_save(content))
    assert game.do("move", token="a", path=[[9, 0]])["move"]["status"] == "arrived"


def test_a_room_opens_after_a_parser_has_become_stricter(monkeypatch):
    read = Number.read

    def stricter(self, key, value):
        if value == 600:
            raise bad_setting(key, phrase("cause-not_number", value=value))
        return read(self, key, value)

    monkeypatch.setattr(Number, "read", stricter)
    _, gm = open_room(STORED_PARTS)
    assert gm.do("settings", values={})["warnings"] == ["unreadable_setting"]
    assert gm.refusal("settings", values={"interrupt_seconds": 600})["code"] == "bad_setting"


def test_a_save_opens_with_a_setting_that_is_refused_and_leaves_unknown_ones_behind():
    content, game = decode_save(SAVE), Game()
    refused = {"move_kinds": "fast", "interrupt_kind": "fast"}
    expected = DEFAULTS | content["settings"] | refused
    content["settings"] |= refused | {f"unknown_{number}": 1 for number in range(300)}
    game.do("restore", save=encode_save(content))
    assert game.table.settings.unreadable == refused
    assert decode_save(game.do("save")["save"])["settings"] == expected


def test_a_room_opens_after_the_limit_on_a_settings_length_was_lowered(monkeypatch):
    monkeypatch.setitem(LIMITS, "text_length", 30)
    _, gm = open_room(STORED_PARTS)
    assert gm.do("settings", values={})["warnings"] == ["unreadable_setting"]


def test_a_part_or_a_setting_that_a_later_release_added_is_kept():
    settings = json.dumps(SETTINGS | {"later": 1})
    local, gm = open_room(STORED_PARTS | {"weather": "[1]", "settings": settings})
    assert gm.do("settings", values={"ratio": 3})["warnings"] == []
    assert local.store.part(gm.room, "weather") == "[1]"
    assert json.loads(local.store.part(gm.room, "settings"))["later"] == 1


def test_a_room_and_a_save_of_an_earlier_format_are_migrated(monkeypatch):
    """Uses an imaginary format 0, in which `table` was named `board` and `zones` was named `circles`."""

    def rename(old, new):
        return lambda data: {new if key == old else key: value for key, value in data.items()}

    monkeypatch.setitem(migrations.ROOM_MIGRATIONS, 0, rename("board", "table"))
    monkeypatch.setitem(migrations.SAVE_MIGRATIONS, 0, rename("circles", "zones"))
    texts = rename("table", "board")(STORED_PARTS) | {"room": json.dumps(ROOM["parts"]["room"] | {"format": 0})}
    local, gm = open_room(texts)
    _, stored = local.store.load(gm.room)
    assert ("board" in stored, json.loads(stored["room"])["format"]) == (False, migrations.FORMAT)
    assert local.stored(gm.room).table.zones[1].capacity == 9
    old_save = encode_save(rename("zones", "circles")(decode_save(SAVE))).replace("ez1:", "ez0:")
    assert saves.read(old_save) == saves.read(SAVE)

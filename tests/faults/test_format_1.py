"""A room and a save in format 1 still open.

Never regenerate the files in format_1/. If a release cannot open them, the release is wrong.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from engagement_zones.storage.sqlite_store import FILE_NAME
from tests.support.client import Pages
from tests.support.sidecar import Sidecar

FOLDER = Path(__file__).with_name("format_1")
ROOM = json.loads((FOLDER / "room.json").read_text("utf-8"))


def assert_fixture_fight(gm):
    """Checks the fight that both the stored room and the save contain."""
    view, settings = gm.view(), gm.do("settings", values={})["values"]
    tokens, (zone,) = view["tokens"], view["zones"]
    assert (zone["shape"], zone["capacity"], zone["occupants"]) == ("square", 9, 5)
    assert sorted(zone["members"]) == ["dragon", "horse", "knight"]
    assert (tokens["knight"]["rides"], tokens["goblin1"]["held_by"]) == ("horse", "thief")
    assert (tokens["dragon"]["notice"], tokens["dragon"]["turn"], view["round"]) == (True, True, 2)
    assert (tokens["ghost"]["veiled"], tokens["ghost"]["states"]) == (True, ["invisible"])
    assert tokens["goblin2"]["suffix"] == "②"
    assert (settings["move_kinds"], settings["heads_field"]) == ("通常:1,制限:1:3", "人数")
    gm.sync(tokens=[{"token": "shelved", "at": [0, 30]}])
    assert gm.view()["tokens"]["shelved"]["heads"] == 4


def test_a_stored_room_opens_with_its_roles_wait_receipts_effects_and_history(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        db.executescript((FOLDER / "database.sql").read_text("utf-8"))
        db.executemany(
            "INSERT INTO parts VALUES (?, ?, ?)",
            [(ROOM["id"], name, json.dumps(value)) for name, value in ROOM["parts"].items()],
        )
    with Sidecar(tmp_path) as sidecar, Pages(sidecar) as pages:
        gm = pages.guest("the-fixtures-game-master").enter(ROOM["id"])
        assert gm.key == ROOM["public_key"]
        assert {effect["type"] for effect in gm.latest_update()["effects"]} == {"place", "chat"}
        # Its deadline has long passed, and the thief had answered.
        assert gm.view()["tokens"]["goblin2"]["zone"] == 2
        gm.do("undo")
        assert gm.attempt("declare", token="knight", target="dragon", id="kept")["ok"]
        assert_fixture_fight(gm)
        while gm.attempt("undo")["ok"]:
            pass
        assert gm.view()["zones"] == []
        assert pages.guest("the-fixtures-spectator").enter(gm.room).view()["role"] == "spectator"


def test_a_save_opens_in_an_empty_sidecar(pages):
    gm = pages.guest().enter(None)
    gm.do("restore", save=(FOLDER / "save.txt").read_text("utf-8"))
    assert_fixture_fight(gm)

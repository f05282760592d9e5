"""Damaged data, or data from a newer version, gets a clear message and is never overwritten."""

import json
import sqlite3
from contextlib import closing

import pytest

from engagement_zones.storage import room_codec
from engagement_zones.storage.errors import StorageError
from engagement_zones.storage.migrations import FORMAT
from engagement_zones.storage.sqlite_store import FILE_NAME, SqliteStore
from tests.faults.test_format_1 import ROOM
from tests.support.client import eventually
from tests.support.sidecar import start_and_fail
from tests.support.waiting import start_wait


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        return db.execute(statement, values).fetchall()


# Each statement, with the text that the resulting error message must contain.
DAMAGE_STATEMENTS = {
    "UPDATE parts SET value = substr(value, 1, 9) WHERE name = 'table' AND room = ?": "damaged",
    "UPDATE parts SET value = CAST(x'ff' AS TEXT) WHERE name = 'users' AND room = ?": "damaged",
    "DELETE FROM parts WHERE name LIKE 'token/%' AND room = ?": "damaged",
    f"""UPDATE parts SET value = '{{"format":{FORMAT + 1}}}' WHERE name = 'room' AND room = ?""": "newer version",
}


def test_a_damaged_or_newer_room_is_explained_and_untouched_while_the_others_still_work(sidecar, pages):
    def damaged_rows():
        rows = sql(sidecar.data, "SELECT room, name, CAST(value AS BLOB) FROM parts")
        return [row for row in rows if row[0] != healthy.room]

    gms = [start_wait(pages, 600)[0] for _ in DAMAGE_STATEMENTS]
    healthy, _ = start_wait(pages, 2)
    sidecar.kill()
    for gm, damage in zip(gms, DAMAGE_STATEMENTS, strict=True):
        sql(sidecar.data, damage, gm.room)
        # An overdue deadline makes the sidecar's background timer open the damaged room too.
        sql(sidecar.data, "UPDATE rooms SET deadline = 1 WHERE id = ?", gm.room)
    before = damaged_rows()
    sidecar.start()
    for gm, expected_text in zip(gms, DAMAGE_STATEMENTS.values(), strict=True):
        error = pages.guest().call("enter", room=gm.room, secret=gm.secret)["error"]
        assert (error["code"], expected_text in error["message"]) == ("storage", True), error
    healthy = pages.another_page(healthy)
    eventually(lambda: healthy.view_from_updates()["wait"] is None)
    sidecar.kill()
    assert damaged_rows() == before


@pytest.mark.parametrize("junk", ["", "null", "[]", "{}", '"text"', "[" * 100_000], ids=lambda junk: junk[:6])
def test_junk_in_any_part_of_a_room_is_reported_as_damage(junk):
    whole = {name: json.dumps(value) for name, value in ROOM["parts"].items()}
    for name in whole:
        if name == "settings" and junk == "{}":
            # Empty settings are valid: each has its default.
            continue
        with pytest.raises(StorageError, match="damaged"):
            room_codec.join(room_codec.decode(whole | {name: junk}))
            pytest.fail(name)


def overwrite(path):
    path.write_bytes(b"This is no database. " * 500)


def truncate(path):
    path.write_bytes(path.read_bytes()[:1500])


def zero_pages(path):
    content = path.read_bytes()
    path.write_bytes(content[:1024] + bytes(len(content) - 1024))


def drop_a_table(path):
    sql(path.parent, "DROP TABLE parts")


def make_newer(path):
    sql(path.parent, f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize("damage", [overwrite, truncate, zero_pages, drop_a_table, make_newer])
def test_a_damaged_or_newer_database_is_explained_and_untouched(tmp_path, damage):
    with closing(SqliteStore(tmp_path)) as store:
        store.commit("r", 0, {"part": "1"}, None)
    path = tmp_path / FILE_NAME
    damage(path)
    before = path.read_bytes()
    message = start_and_fail(tmp_path)
    assert str(path) in message
    assert ("newer version" if damage is make_newer else "is damaged") in message
    assert path.read_bytes() == before


def test_a_damaged_key_is_explained_and_not_replaced(tmp_path):
    with closing(SqliteStore(tmp_path)) as store:
        store.set_default("key", "junk")
    assert "key is damaged" in start_and_fail(tmp_path)
    assert sql(tmp_path, "SELECT value FROM kept") == [("junk",)]


def test_a_damaged_or_newer_save_is_explained_and_the_fight_stays(pages):
    gm = pages.gm()
    save = gm.do("save")["save"]
    assert "damaged" in gm.refusal("restore", save=save[:-20])["message"]
    assert "newer version" in gm.refusal("restore", save=save.replace(f"ez{FORMAT}:", f"ez{FORMAT + 1}:"))["message"]
    assert gm.do("save")["save"] == save

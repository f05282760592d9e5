"""The settings file and the save blob."""

import base64
import json
import zlib

import pytest

from engagement_zones.rules.presets import PRESETS

from .game import Game, enabled

# In Shift_JIS, 能 and 表 end in the byte of a backslash.
HOUSE_RULES = {**PRESETS["sword_world_2_5"], "modifier_table": "10:なし\n能力表:判定－２", "ratio": 1.5}


def exported(game):
    [text] = [each["download"]["text"] for each in enabled(game.panel("settings")["items"]) if "download" in each]
    return text


def uploaded(content):
    return base64.b64encode(content).decode()


def unpacked(save):
    return json.loads(zlib.decompress(base64.b64decode(save.partition(":")[2])))


def packed(data):
    return "ez1:" + uploaded(zlib.compress(json.dumps(data).encode()))


def a_fight():
    game = Game(**HOUSE_RULES).add("a", sheet={"移動": 9}, buffs=["毒"]).add("x", hidden_from=["p1"]).add("y")
    game.do("declare", token="a", target="x")
    game.do("grab", token="x", target="a")
    game.do("turn", round=1, token="a")
    game.do("notice", token="x", on=True)
    game.do("table", width=20, height=20)
    game.add("z").do("remove", token="z", keep=True)
    return game


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"])
def test_exported_settings_are_imported_however_an_editor_saved_them(encoding, newline):
    source, other = Game(**HOUSE_RULES), Game()
    other.do("import_settings", file=uploaded(exported(source).replace("\n", newline).encode(encoding)))
    assert other.table.settings == source.table.settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp932"])
@pytest.mark.parametrize("name", ["髙橋,①,魑魅魍魎,ｺﾞﾌﾞﾘﾝ", "ｱ", "表", "★☆※"])
def test_a_short_file_with_rare_characters_is_read_as_it_was_written(encoding, name):
    content = json.dumps({"format": 1, "settings": {"heads_field": name}}, ensure_ascii=False).encode(encoding)
    assert Game().do("import_settings", file=uploaded(content))["values"]["heads_field"] == name


def test_a_settings_file_never_switches_the_rules_off():
    content = b'{"format": 1, "settings": {"enabled": false, "ratio": 3}}'
    values = Game().do("import_settings", file=uploaded(content))["values"]
    assert (values["enabled"], values["ratio"]) == (True, 3)


@pytest.mark.parametrize("content", [b"", b"[]", b"\x81\xff", b'{"format": 1}', b'{"format": 2, "settings": {}}'])
def test_a_file_that_holds_no_settings_of_ours_is_refused(content):
    assert Game().refusal("import_settings", file=uploaded(content))["code"] == "bad_file"


def test_a_save_holds_no_user_and_a_room_that_loads_it_keeps_its_own():
    source, other = a_fight(), Game()
    source.do("user", user="somebody", role="gm")
    other.do("user", user="p1")
    save = source.do("save")["save"]
    assert "somebody" not in json.dumps(unpacked(save))
    other.do("restore", save=save)
    assert (other.table.tokens, other.table.users.keys()) == (source.table.tokens, {"gm", "p1"})


def test_loading_a_save_over_a_larger_zone_moves_no_picture():
    game = Game().add("a").add("x")
    game.do("declare", token="a", target="x")
    game.do("drop", token="a", at=[2.5, 0])
    save = game.do("save")
    game.do("settings", values={"size_table": "4:9"})
    assert game.send("restore", **save)["effects"] == []


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data["tokens"][1].update(link={"carrier": "a", "kind": "ride"}),
        lambda data: data["tokens"].pop(1),
        lambda data: data["zones"].clear(),
        lambda data: data["shelf"][0].update(zone=1),
        lambda data: data.update(zones_made=2**53 - 1),
    ],
)
def test_a_save_that_does_not_hang_together_is_refused(damage):
    data = unpacked(a_fight().do("save")["save"])
    damage(data)
    assert Game().refusal("restore", save=packed(data))["code"] == "bad_save"


def test_a_save_that_is_newer_cut_short_or_far_too_large_is_refused_with_its_own_reason():
    save = a_fight().do("save")["save"]
    saves = [save.replace("ez1", "ez2"), save[:-40], packed(" " * 21_000_000)]
    errors = [Game().refusal("restore", save=each, language="en") for each in saves]
    assert [error["code"] for error in errors] == ["bad_save"] * 3
    assert ["newer" in error["message"] for error in errors] == [True, False, False]

"""Builds and decodes settings files and saves for the tests."""

import base64
import json
import zlib

from engagement_zones.rules.presets import PRESETS

from .game import Game, enabled_entries

# In Shift_JIS, 能 and 表 end in the byte of a backslash.
HOUSE_RULES = {**PRESETS["sword_world_2_5"], "modifier_table": "10:なし\n能力表:判定－２", "ratio": 1.5}


def exported_settings(game):
    """Returns the text of the file that the settings form offers for download."""
    [text] = [
        each["download"]["text"] for each in enabled_entries(game.panel("all_settings")["items"]) if "download" in each
    ]
    return text


def to_base64(content):
    """Encodes bytes as the shim does when it uploads a file."""
    return base64.b64encode(content).decode()


def decode_save(save):
    """Returns the JSON data inside a save."""
    return json.loads(zlib.decompress(base64.b64decode(save.partition(":")[2])))


def encode_save(data):
    """Returns a save of format 1 that contains this JSON data."""
    return "ez1:" + to_base64(zlib.compress(json.dumps(data).encode()))


def sample_fight():
    """Returns a game with house rules, a zone, a grapple, a notice, a turn, a hidden token and a removed token."""
    game = Game(**HOUSE_RULES).add("a", sheet={"移動": 9}, buffs=["毒"]).add("x", hidden_from=["p1"]).add("y")
    game.do("declare", token="a", target="x")
    game.do("grab", token="x", target="a")
    game.do("turn", round=1, token="a")
    game.do("notice", token="x", on=True)
    game.do("table", width=20, height=20)
    game.add("z").do("remove", token="z", keep=True)
    return game

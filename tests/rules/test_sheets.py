"""Reading values as real Sword World sheets write them, and characters as sheet tools export them."""

import pytest

from engagement_zones.rules.presets import PRESETS
from engagement_zones.rules.settings import Settings

from .game import Game

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {ord(" "): "　"}
# The text on a sheet, and the metres read from it.
MOVEMENT = {
    "20": 20,
    "15/30(飛行)": 15,
    "20(四足)/40(飛行)": 20,
    "30(飛行)": 30,
    "18(四足)": 18,
    "8/-": 8,
    "20/--": 20,
    "17(浮遊)": 17,
    "50(車輪)/25(ニ足)": 50,
    "30(水上/水中)": 30,
    "30(水中・飛行)": 30,
    "10(地上)": 10,
    "10(匍匐)": 10,
    "*": None,
    "": None,
    "-/26 (Floating)": 26,
    "- / 5 (Floating)": 5,
    "17 (4 Legs)": 17,
    "15 (4 Legs) / 20 (Swimming)": 15,
    "25 (4 Legs & Wheeled)": 25,
    "-": 0,
    "-/-": 0,
    "0 ft., fly 40 ft.": 12.192,
    "15+3": 18,
    "(17+2)m": 19,
    "20-5": 15,
    "10-20": 10,
    "(30/2)": 15,
    "8×2": 16,
    "015+03": 18,
    "7,5": 7.5,
    "6 sq": 6,
    "30(60)": 30,
    "(1/0)": None,
    "(9**9**9)": None,
    "{無い項目}+3": None,
    "※": None,
    "15 m": 15,
    "飛行) 12": 12,
    "(4 Legs (2 lame) 3) 12": 12,
    ".5": 0.5,
}
# The text on a sheet, and the heads read from it.
HEADS = {
    "3(胴体/拳×2)": 3,
    "10(頭部/胴体×6/翼×2/尻尾)": 10,
    "3(頭部、胴体、尻尾)": 3,
    "4(頭部 胴体 前足 後足)": 4,
    "2()": 2,
    "4-6 (Body / Petal x 3-5)": 4,
    "4+ (Colored Light / Corpse x 3+": 4,
    ".5": 1,
}
# The text on a sheet: its preset, whether the shot never strays, and whether it ignores cover.
ABILITIES = {
    "[常]ターゲッティング": ("sword_world_2_5", True, False),
    "《ターゲティング》": ("sword_world_2_5", True, False),
    "○精密射撃": ("sword_world_2_0", True, False),
    "精密射撃&鷹の目": ("sword_world_2_0", True, True),
    "鷹の目、拡大数、マルチアクション": ("sword_world_2_5", False, True),
}


def both_widths(text):
    """Returns the text as it is, and in full-width characters."""
    return text, text.translate(_FULL_WIDTH)


def allowance(game, token, **keys):
    return game.do("plan", token=token, path=[[0, 1]], **keys)["allowance_m"]


@pytest.mark.parametrize(("text", "metres"), MOVEMENT.items())
def test_movement_is_read_as_a_gm_would_read_it(text, metres):
    for variant in both_widths(text):
        assert allowance(Game().add("x", sheet={"移動速度": variant}), "x") == pytest.approx(metres)


@pytest.mark.parametrize(("text", "heads"), HEADS.items())
def test_body_parts_are_counted_and_the_gm_is_warned_about_a_range(text, heads):
    for variant in both_widths(text):
        game = Game(heads_field="部位数").add("x", sheet={"部位数": variant})
        assert game.token("x")["heads"] == heads
        warnings = [item for item in game.panel("roster")["items"] if item["kind"] == "warning"]
        is_range = text.startswith(("4-", "4+"))
        assert len(warnings) == (1 if is_range else 0)


@pytest.mark.parametrize("text", ABILITIES)
def test_the_presets_know_each_spelling_of_an_ability(text):
    preset, never_strays, ignores_cover = ABILITIES[text]
    game = Game(**PRESETS[preset]).add("a").add("x").add("y", [10, 0])
    game.add("b", [20, 0], sheet={"特殊能力": f"○毒無効\n{text}\n▶ブレス"})
    game.do("declare", token="a", target="x")
    [line] = game.do("line_of_fire", token="b", targets=["x"])["lines"]
    assert line["candidates"] == (["x"] if never_strays else ["a", "x"])
    assert line["blockers"] == ([] if ignores_cover else ["y"])


@pytest.mark.parametrize(("preset", "radius_m"), [("sword_world_2_0", 2), ("sword_world_2_5", 3)])
def test_exported_characters_work_without_editing(preset, radius_m):
    game = Game(**PRESETS[preset])
    game.add("a", sheet={"HP": 30, "MP": 12, "敏捷度": "18", "スカウト": "3", "回避修正": 0})
    game.add("x", sheet={"HP": 16, "特殊能力": "なし"})
    game.add("y", sheet={"頭部:HP": 40, "頭部:MP": 9, "翼A:HP": 20, "翼B：HP": 20, "特殊能力": "○飛翔\n" * 1000})
    kinds = ["通常", "全力", "制限"]
    assert [allowance(game, "a", kind=kind) for kind in kinds] == [18, 54, 3]
    assert [allowance(game, "y", kind=kind) for kind in kinds] == [None, None, 3]
    assert [game.token(token)["heads"] for token in "axy"] == [1, 1, 3]
    game.do("declare", token="a", target="x")
    assert game.view()["zones"][0]["radius_m"] == radius_m


def test_the_manual_preset_resets_everything_that_another_preset_set():
    for preset in PRESETS.values():
        game = Game(**preset)
        game.do("settings", values=PRESETS["manual"])
        assert game.table.settings == Settings(enabled=True)

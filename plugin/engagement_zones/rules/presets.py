"""Ready-made settings (S9). docs/rules.md says which values are sourced and which are inferred."""

from collections.abc import Mapping
from typing import Literal

from .setting_types import SettingValue
from .settings import DEFAULTS, Settings

PresetName = Literal["manual", "sword_world_2_0", "sword_world_2_5"]

# For each kind of move that a preset lists, the key of its translation.
PRESET_KINDS = {"通常": "normal", "全力": "full", "制限": "limited"}

# The fields that converters write for a monster's parts: 頭部:HP, HP1 and HP(胴体).
_HP_OF_PARTS = "*:HP,HP#,HP(*)"

_SWORD_WORLD_2_0: dict[str, SettingValue] = {
    "vocabulary": "sword_world",
    "size_table": "2:2,5:3,10:4,15:5,20:6",
    "heads_field": f"部位数,人数,{_HP_OF_PARTS}",
    "spread_members": True,
    "ratio": 2,
    "ignore_down": True,
    "large_tokens": "body",
    "hp_field": f"HP,{_HP_OF_PARTS}",
    "turn_style": "sides",
    "chat_detail": True,
    "strict_move": True,
    "move_kinds": "通常:1,全力:3,制限:1:3",
    # Exported player characters carry their agility but no movement.
    "move_field": f"{Settings.move_field},敏捷度+敏捷度増強,俊敏",
    "auto_kind": True,
    "move_per_round": True,
    "kind_abilities": "足さばき:制限:10",
    "unstoppable_ability": "影走り",
    "overflow_kind": "",
    "wall_height_m": 1.5,
    "interrupts": True,
    "interrupt_kind": "制限",
    "no_interrupt_kinds": "全力",
    "secret_ambush": True,
    "ignore_block_ability": "鷹の目",
    "no_stray_ability": "精密射撃,魔法誘導",
}

# Each sets the same keys, so that choosing one replaces all the values of another.
PRESETS: Mapping[PresetName, Mapping[str, SettingValue]] = {
    "manual": dict.fromkeys(_SWORD_WORLD_2_0, ""),
    "sword_world_2_0": _SWORD_WORLD_2_0,
    "sword_world_2_5": {
        **_SWORD_WORLD_2_0,
        "size_table": "5:3,10:4,15:5,20:6",
        "no_stray_ability": "ターゲッティング,ターゲティング",
    },
}


def active_preset(settings: Settings) -> PresetName | None:
    """Returns the preset whose values are all in force, if there is one."""
    for name, preset in PRESETS.items():
        if all(getattr(settings, key) == (value or DEFAULTS[key]) for key, value in preset.items()):
            return name
    return None

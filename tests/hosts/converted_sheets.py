"""Writes Sword World characters as zip files for Udonarium, with the fields that each sheet converter produces."""

import zipfile
from dataclasses import dataclass, field
from xml.etree import ElementTree


@dataclass(frozen=True)
class Character:
    name: str
    picture: int  # which of the host's six sample pictures it has
    resources: dict[str, int]
    fields: dict[str, str] = field(default_factory=dict)
    palette: str = ""
    size: int = 1

    def write(self, folder):
        """Returns the path of the zip file."""
        root = ElementTree.Element("character", {"location.name": "table", "location.x": "0", "location.y": "0"})
        data = _add(root, "character")
        _add(_add(data, "image"), "imageIdentifier", f"testCharacter_{self.picture}_image", type="image")
        common, detail = _add(data, "common"), _add(data, "detail")
        _add(common, "name", self.name)
        _add(common, "size", self.size)
        resources, others = _add(detail, "リソース"), _add(detail, "情報")
        for name, value in self.resources.items():
            _add(resources, name, value, type="numberResource", currentValue=str(value))
        for name, value in self.fields.items():
            _add(others, name, value)
        ElementTree.SubElement(root, "chat-palette", dicebot="SwordWorld2.5").text = self.palette
        path = folder / f"{self.name}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("data.xml", ElementTree.tostring(root, encoding="unicode"))
        return path


def _add(parent, name, value="", **attributes):
    element = ElementTree.SubElement(parent, "data", name=name, **attributes)
    element.text = str(value)
    return element


# As character_maker writes it: a formula, with its variable and the feats only in the palette.
ARCHER = Character("リナ", 5, {"HP": 21}, {"敏捷度": "(17+{敏捷B})"}, "//敏捷B=2\n2d+{敏捷B} 先制\n《鷹の目》")
# As Shunshun94's converter writes it.
FIGHTER = Character("ガルド", 4, {"HP": 30}, {"敏捷度": "15+3"})
# As ytsheet2 writes it.
MAGE = Character("メル", 6, {"HP": 18, "MP": 30}, {"敏捷度": "15", "敏捷度増強": "3"})
# As a converter of text sheets writes it.
RIDER = Character("セシル", 4, {"HP": 25}, {"俊敏": "17"})
HORSE = Character("ホース", 3, {"HP": 22}, {"移動速度": "30(4足)／-"})
GOBLIN = Character("ゴブリン", 1, {"HP": 16}, {"移動速度": "11／-", "弱点": "魔法ダメージ+2点"})
FLYER = Character("ワイバーン", 3, {"HP(胴体)": 71, "HP(翼1)": 43, "HP(翼2)": 43}, {"移動速度": "13／25(飛行)"}, size=2)
AMBUSHER = Character("レッドキャップ", 1, {"HP": 18}, {"移動速度": "12／-", "知名度": "5／10"})

"""The few parts that menus, panels and bands are made of. The shim draws them and knows nothing else."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ..rules import gate
from ..rules.geometry import Point
from ..rules.reach import Rings
from ..rules.refusal import Refusal
from .viewer import Data, Viewer

SEPARATOR: Data = {"label": "", "separator": True}


def action(viewer: Viewer, label: str, do: str, /, **args: Any) -> Data:
    """An entry that sends a command. It is disabled by the very check that would refuse the command (V4)."""
    entry: Data = {"label": label, "command": {"do": do, **args}}
    try:
        gate.attempt(viewer.fight, viewer.by, do, args)
    except Refusal as refusal:
        entry["why"] = viewer.why(refusal)
    return entry


def opener(label: str, panel: str, /, **values: Any) -> Data:
    return {"label": label, "open": {"panel": panel, "values": values}}


def setter(label: str, /, **values: Any) -> Data:
    """An entry that changes the values of its own panel."""
    return {"label": label, "set": values}


def toggled(chosen: Iterable[str], item: str) -> list[str]:
    chosen = list(chosen)
    return [each for each in chosen if each != item] if item in chosen else [*chosen, item]


def text(label: str, kind: str = "text") -> Data:
    return {"kind": kind, "label": label}


def button(entry: Data, **more: Any) -> Data:
    return {"kind": "button", **entry, **more}


def check(entry: Data, checked: bool, **more: Any) -> Data:
    return {"kind": "check", **entry, "checked": checked, **more}


def select(label: str, choices: Iterable[tuple[Data, bool]], **more: Any) -> Data:
    return {"kind": "select", "label": label, "entries": [{**each, "checked": on} for each, on in choices], **more}


def field(label: str, value: str, into: list[str], command: Data | None = None, **more: Any) -> Data:
    """What is typed goes to the key path `into`: of `command`, which is then sent, or else of the panel's values."""
    sends = {"command": command} if command else {}
    return {"kind": "input", "label": label, "value": value, "into": into, **sends, **more}


def row(*items: Data) -> Data:
    return {"kind": "row", "items": list(items)}


def grid(head: Iterable[str], rows: Iterable[Data]) -> Data:
    return {"kind": "grid", "head": list(head), "items": list(rows)}


def panel(place: str, title: str, items: Iterable[Data], shapes: Iterable[Data] = (), **more: Any) -> Data:
    """A panel without items is not shown."""
    return {"place": place, "title": title, "items": list(items), "shapes": list(shapes), **more}


def line(style: str, points: Iterable[Point]) -> Data:
    return {"kind": "line", "style": style, "points": list(points)}


def area(style: str, rings: Rings) -> Data:
    return {"kind": "area", "style": style, "outline": _svg_path(rings)}


# The same area is sent with every move of the pointer, and text costs far less to encode than its numbers.
@lru_cache(maxsize=256)
def _svg_path(rings: Rings) -> str:
    return "".join("M" + "L".join(f"{x:.2f},{y:.2f}" for x, y in ring) + "Z" for ring in rings)


def circle(style: str, at: Point, radius: float, label: str = "") -> Data:
    return {"kind": "circle", "style": style, "at": at, "radius": radius, "label": label}


def caption(at: Point, label: str) -> Data:
    return {"kind": "caption", "style": "caption", "at": at, "label": label}

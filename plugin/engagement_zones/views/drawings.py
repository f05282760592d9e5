"""Builds what a panel draws on the table. Positions are in cells.

`style` names a class in the shim's CSS. The less obvious ones are `beyond` (a dashed line that is not walked), `halt`
(where a move or shot is stopped), `glow` (where an interrupt is possible), `caught` (a token within a range), `ring`
(how far a kind of move goes) and `shared` (what somebody else is choosing).
"""

from collections.abc import Iterable

from ..protocol.panels import Drawing
from ..rules.geometry import Point
from ..rules.model import Token
from ..rules.reachable_area import Rings

_HIGHLIGHT_MARGIN_CELLS = 0.15


def line(style: str, points: Iterable[Point]) -> Drawing:
    """Returns a line through the points."""
    return Drawing("line", style, points=list(points))


def circle(style: str, at: Point, radius: float, label: str = "") -> Drawing:
    """Returns a circle, which may have a label."""
    return Drawing("circle", style, at=at, radius=radius, label=label)


def highlight(style: str, token: Token) -> Drawing:
    """Returns a circle round a token's picture."""
    return circle(style, token.at, token.size / 2 + _HIGHLIGHT_MARGIN_CELLS)


def area(style: str, rings: Rings) -> Drawing:
    """Returns a region with holes."""
    outline = "".join("M" + "L".join(f"{x:.2f},{y:.2f}" for x, y in ring) + "Z" for ring in rings)
    return Drawing("area", style, outline=outline)


def caption(at: Point, label: str) -> Drawing:
    """Returns text at a point."""
    return Drawing("caption", "caption", at=at, label=label)


def range_circle(at: Point, radius: float, caught: Iterable[Token]) -> list[Drawing]:
    """Returns a circle with its centre marked, and a highlight on each of these tokens."""
    return [circle("range", at, radius), circle("dot", at, 0.1), *(highlight("caught", token) for token in caught)]

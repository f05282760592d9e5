"""Builds what a panel draws on the table. Positions are in cells.

`style` names a class in the shim's CSS. The less obvious ones are `beyond` (a dashed line that is not walked), `halt`
(where a move or shot is stopped), `glow` (where an interrupt is possible), `caught` (a token within a range), `ring`
(how far a kind of move goes) and `shared` (what somebody else is choosing).
"""

import math
from collections.abc import Iterable
from functools import lru_cache

from ..protocol.panels import Drawing
from ..rules.geometry import Area, Point
from ..rules.model import Token
from ..rules.reachable_area import Rings
from ..rules.regions import Ring
from ..rules.walls.cut_area import CutArea
from ..rules.walls.segments import nearest_point
from .viewer import Viewer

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


@lru_cache(maxsize=16)
def area(style: str, rings: Rings) -> Drawing:
    """Returns a region with holes. Every preview of a drag draws the same one."""
    outline = "".join("M" + "L".join(f"{x:.2f},{y:.2f}" for x, y in ring) + "Z" for ring in rings)
    return Drawing("area", style, outline=outline)


def caption(at: Point, label: str) -> Drawing:
    """Returns text at a point."""
    return Drawing("caption", "caption", at=at, label=label)


def range_circle(viewer: Viewer, at: Point, radius_m: float, caught: Iterable[Token]) -> list[Drawing]:
    """Returns a circle with its centre marked, and a highlight on each of these tokens.

    Walls cut the circle (W5), except for a user with fog, to whom that would show the walls in it.
    """
    table = viewer.table
    whole = Area(at, radius_m, table.settings.metres_per_cell)
    is_cut = radius_m > 0 and viewer.visibility.sight is None
    outline = CutArea(whole, table.barriers("sight", 0)).outline() if is_cut else None
    shape = area("range", (outline,)) if outline else circle("range", at, whole.half_cells)
    return [shape, circle("dot", at, 0.1), *(highlight("caught", token) for token in caught)]


def near_rim(centre: Point, outline: Ring) -> Point:
    """Returns the point of an outline that is nearest to where its circle's rim would face the user."""
    wanted = centre[0], centre[1] + max(math.dist(centre, point) for point in outline)
    edges = zip(outline, (*outline[1:], outline[0]), strict=True)
    x, y = min((nearest_point(edge, wanted) for edge in edges), key=lambda point: math.dist(point, wanted))
    return round(x, 3), round(y, 3)

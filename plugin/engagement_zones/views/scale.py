"""What follows from a grid that is the host's."""

import math
from collections.abc import Mapping

from ..rules import typed
from ..rules.settings import Settings


def same_point_default_m(settings: Settings) -> float:
    """On a coarse grid no two tokens ever stand within 1 m, so it takes in the eight cells around."""
    cell_m = settings.metres_per_cell
    return Settings.same_point_m if cell_m <= Settings.same_point_m else math.ceil(cell_m * math.sqrt(2) * 100) / 100


def rescaled(settings: Settings, scale: Mapping[str, object]) -> dict[str, object]:
    """The values for the host's new scale. A same-point distance that the GM chose stays."""
    if settings.same_point_m != same_point_default_m(settings):
        return dict(scale)
    return {**scale, "same_point_m": same_point_default_m(settings.changed(scale))}


def on_this_grid(settings: Settings, values: Mapping[str, object]) -> dict[str, object]:
    """A GM's change, such as a file from another table, leaves the scale alone. Blank restores this grid's default."""
    kept = {key: value for key, value in values.items() if key not in ("cell_unit", "cell_distance")}
    given = kept.get("same_point_m", 0)
    if given is None or (isinstance(given, str) and not typed.rows(given)):
        kept["same_point_m"] = same_point_default_m(settings)
    return kept

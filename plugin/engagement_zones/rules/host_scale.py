"""Settings in a host that has its own scale, such as PlanarAlly's grid of 5 ft."""

import math
from collections.abc import Mapping

from .settings import Settings
from .text_parsing import split_rows

SCALE_KEYS = ("cell_unit", "cell_distance")


def default_same_point_m(settings: Settings) -> float:
    """Returns a cell's diagonal if cells are wider than 1 m, so that neighbouring tokens can still engage."""
    cell_m = settings.metres_per_cell
    return Settings.same_point_m if cell_m <= Settings.same_point_m else math.ceil(cell_m * math.sqrt(2) * 100) / 100


def values_for_scale(settings: Settings, scale: Mapping[str, object]) -> dict[str, object]:
    """Returns the settings to apply for the host's new scale. A same-point distance that the GM chose is kept."""
    if settings.same_point_m != default_same_point_m(settings):
        return dict(scale)
    return {**scale, "same_point_m": default_same_point_m(settings.changed(scale))}


def without_scale(settings: Settings, values: Mapping[str, object]) -> dict[str, object]:
    """Removes the scale from a GM's change, since the host owns it. A blank distance becomes this grid's default."""
    kept = {key: value for key, value in values.items() if key not in SCALE_KEYS}
    given = kept.get("same_point_m", 0)
    if given is None or (isinstance(given, str) and not split_rows(given)):
        kept["same_point_m"] = default_same_point_m(settings)
    return kept

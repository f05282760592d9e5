"""Polygonal regions and a spatial index, from the geometry library that this runtime has.

`base.py` describes the operations.
"""

import sys

from .base import Ring

# Shapely has no wheel for Pyodide. JSTS is a port of the same Java library as Shapely's GEOS.
if sys.platform == "emscripten":
    from .jsts_region import JstsIndex as SpatialIndex
    from .jsts_region import JstsRegion as Region
else:
    from .shapely_region import ShapelyIndex as SpatialIndex
    from .shapely_region import ShapelyRegion as Region

__all__ = ["Region", "Ring", "SpatialIndex"]

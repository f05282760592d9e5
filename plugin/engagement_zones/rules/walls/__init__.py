"""The geometry of walls: what they separate, what can be seen from a point, and the way round them (W1 to W7).

Nothing here knows of tokens or zones. Points and lengths are in cells, unless a name says metres.
"""

"""Exact tests on one straight piece of a wall.

To touch a wall counts as crossing it, so that nothing slips through the joint between two. The exception is a line
that starts on a wall: a token that stands exactly there may step off to either side.
"""

import math

from ..geometry import Point

Segment = tuple[Point, Point]

TOUCH_CELLS = 1e-9


def cross(origin: Point, a: Point, b: Point) -> float:
    """Returns the cross product of the vectors from `origin` to `a` and to `b`. Its sign tells on which side `b` is."""
    return (a[0] - origin[0]) * (b[1] - origin[1]) - (a[1] - origin[1]) * (b[0] - origin[0])


def fraction_along(start: Point, end: Point, point: Point) -> float:
    """Returns where the point is nearest to the endless line, with 0 at `start` and 1 at `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    return ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)


def interpolate(start: Point, end: Point, fraction: float) -> Point:
    """Returns the point at this fraction of the way."""
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def nearest_point(segment: Segment, point: Point) -> Point:
    """Returns the point of the segment that is nearest to this one."""
    return interpolate(*segment, min(max(fraction_along(*segment, point), 0), 1))


def touches(segment: Segment, point: Point) -> bool:
    """Tells whether the point is on the segment."""
    return math.dist(nearest_point(segment, point), point) <= TOUCH_CELLS


def crossing(start: Point, end: Point, segment: Segment) -> float | None:
    """Returns the fraction of the way from `start` to `end` at which it first meets the segment, if it does."""
    length = math.dist(start, end)
    if length <= TOUCH_CELLS:
        return None
    a, b = segment
    a_aside, b_aside = cross(start, end, a) / length, cross(start, end, b) / length
    if min(a_aside, b_aside) > TOUCH_CELLS or max(a_aside, b_aside) < -TOUCH_CELLS or touches(segment, start):
        return None
    a_along, b_along = fraction_along(start, end, a), fraction_along(start, end, b)
    if max(abs(a_aside), abs(b_aside)) <= TOUCH_CELLS:
        fraction = min(a_along, b_along)
    elif a_aside * b_aside >= 0:
        fraction = a_along if abs(a_aside) < abs(b_aside) else b_along
    else:
        fraction = a_along + (b_along - a_along) * a_aside / (a_aside - b_aside)
    return min(fraction, 1) if 0 <= fraction <= 1 + TOUCH_CELLS / length else None


def separates(a: Point, b: Point, segment: Segment) -> bool:
    """Tells whether the segment is between two points, neither of which is on it."""
    return crossing(a, b, segment) is not None and not touches(segment, b)


def line_crossing(start: Point, end: Point, line: Segment) -> float | None:
    """Returns the fraction of the way at which two endless lines meet, or None if they are parallel."""
    start_aside, end_aside = cross(*line, start), cross(*line, end)
    return None if start_aside == end_aside else start_aside / (start_aside - end_aside)

"""Arcs, wedges and lines that can be measured. Angles are degrees clockwise from up."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from ppgen.model.geometry import Contour, Point, Segment


def toward(start: Point, angle: float, distance: float) -> Point:
    radians = math.radians(angle)
    return start[0] + distance * math.sin(radians), start[1] - distance * math.cos(radians)


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def arc(center: Point, radius: float, start: float, end: float) -> Contour:
    count = max(1, math.ceil(abs(end - start) / 45))
    step = (end - start) / count
    handle = radius * 4 / 3 * math.tan(math.radians(step) / 4)
    segments: list[Segment] = []
    for one, other in pairwise(start + step * n for n in range(count + 1)):
        first, last = toward(center, one, radius), toward(center, other, radius)
        segments.append(
            (*toward(first, one + 90, handle), *toward(last, other - 90, handle), *last)
        )
    return Contour(toward(center, start, radius), tuple(segments), False)


def wedge(
    center: Point, inner: float, outer: float, start: float, end: float
) -> tuple[Contour, ...]:
    """A whole turn is a disc or a ring, with no seam."""
    rim, hub = arc(center, outer, start, end), arc(center, inner, end, start)
    if end - start > 360 - 1e-6:
        return tuple(part._replace(closed=True) for part in ((rim, hub) if inner else (rim,)))
    return (Contour(rim.start, (*rim.segments, hub.start, *(hub.segments if inner else ()))),)


class Polyline:
    """Places on it are given by their distance from its start."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.points = [points[0], *(b for a, b in pairwise(points) if math.dist(a, b) > 1e-9)]
        self.marks = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(self.points))]
        self.length = self.marks[-1]

    def at(self, distance: float) -> Point:
        """It carries straight on beyond its ends."""
        if not self.length:
            return self.points[0]
        index = min(max(bisect_right(self.marks, distance), 1), len(self.points) - 1)
        start, end = self.points[index - 1 : index + 1]
        return toward(start, heading(start, end), distance - self.marks[index - 1])

    def heading(self, distance: float, reach: float = 0.5) -> float:
        """Its direction, averaged over `reach` on either side."""
        return heading(self.at(distance - reach), self.at(distance + reach))

    def between(self, start: float, end: float) -> list[Point]:
        marked = zip(self.points, self.marks, strict=True)
        inner = (point for point, mark in marked if start + 1e-6 < mark < end - 1e-6)
        return [self.at(start), *inner, self.at(end)]

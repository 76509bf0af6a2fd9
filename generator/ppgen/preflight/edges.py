"""Outlines as straight edges, to tell what they cover and how far away they are."""

import math
from itertools import pairwise
from typing import NamedTuple

from ppgen.model.bounds import Bounds
from ppgen.model.geometry import Edge, Outline, Point, Rect, edges_of, winding
from ppgen.model.identity import by_identity


class Shape(NamedTuple):
    """`band` is the tallest span of y that has no corner, and `sides` are the edges through it.

    Most text lies there, so it is tested against two edges of a rounded box and not dozens.
    """

    edges: tuple[Edge, ...]
    band: tuple[float, float] = (0, 0)
    sides: tuple[Edge, ...] = ()

    def crosses(self, rect: Rect) -> bool:
        """Whether any edge passes through the rectangle."""
        left, top, width, height = rect
        right, bottom = left + width, top + height
        low, high = self.band
        for x1, y1, x2, y2 in self.sides if low < top <= bottom < high else self.edges:
            if (
                (x1 <= left and x2 <= left)
                or (x1 >= right and x2 >= right)
                or (y1 <= top and y2 <= top)
                or (y1 >= bottom and y2 >= bottom)
            ):
                continue
            dx, dy = x2 - x1, y2 - y1
            away = dx * (top + height / 2 - y1) - dy * (left + width / 2 - x1)
            if 2 * abs(away) <= abs(dx) * height + abs(dy) * width:
                return True
        return False

    def holds(self, point: Point, even_odd: bool = False) -> bool:
        low, high = self.band
        turns = winding(self.sides if low < point[1] < high else self.edges, point)
        return bool(turns % 2 if even_odd else turns)

    def depth(self, point: Point) -> float:
        """How far inside the point lies; negative if it is outside."""
        x, y = point
        nearest = math.inf
        for x1, y1, x2, y2 in self.edges:
            dx, dy = x2 - x1, y2 - y1
            along = min(1, max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or 1)))
            nearest = min(nearest, math.hypot(x1 + along * dx - x, y1 + along * dy - y))
        return nearest if self.holds(point) else -nearest


def shape_of(outline: Outline) -> Shape:
    edges = tuple(edges_of(outline))
    levels = sorted({y for edge in edges for y in edge[1::2]})
    low, high = max(pairwise(levels), key=lambda band: band[1] - band[0], default=(0, 0))
    sides = tuple([edge for edge in edges if (edge[1] > low) != (edge[3] > low)])
    return Shape(edges, (low, high), sides)


class ShapeCache:
    """Flattens each outline, and measures each drawing, once."""

    def __init__(self) -> None:
        self.of, self.bounds = by_identity(shape_of), Bounds()

"""Outlines as straight edges, to tell what they cover and how far away they are."""

import math
from typing import NamedTuple

from ppgen.model.bounds import Bounds
from ppgen.model.geometry import Edge, Outline, Point, Rect, edges_of, winding
from ppgen.model.identity import by_identity


class Shape(NamedTuple):
    edges: tuple[Edge, ...]

    def crosses(self, rect: Rect) -> bool:
        """Whether any edge passes through the rectangle."""
        left, top, width, height = rect
        right, bottom = left + width, top + height
        for x1, y1, x2, y2 in self.edges:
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
        turns = winding(self.edges, point)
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
    return Shape(tuple(edges_of(outline)))


class ShapeCache:
    """Flattens each outline, and measures each drawing, once."""

    def __init__(self) -> None:
        self.of, self.bounds = by_identity(shape_of), Bounds()

"""Outlines as straight edges, to tell what they cover and how far away they are."""

import math
from typing import NamedTuple

from ppgen.model.face import Group, Image, Item, Text
from ppgen.model.geometry import Outline, Point, Rect, around, union

Edge = tuple[float, float, float, float]


class Shape(NamedTuple):
    """Every contour is closed, as it is when filled."""

    edges: tuple[Edge, ...]
    bounds: Rect | None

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
        x, y = point
        winding = 0
        for x1, y1, x2, y2 in self.edges:
            if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
                winding += 1 if y2 > y1 else -1
        return bool(winding % 2 if even_odd else winding)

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
    edges: list[Edge] = []
    every: list[Point] = []
    for contour in outline:
        points = contour.points()
        every += points
        edges += [(*a, *b) for a, b in zip(points, points[1:] + points[:1], strict=True)]
    return Shape(tuple(edges), around(every) if every else None)


class Shapes:
    """Flattens each outline, and measures each drawing, once."""

    def __init__(self) -> None:
        # Each entry holds what it describes too, so that the id cannot be reused.
        self._shapes: dict[int, tuple[Outline, Shape]] = {}
        self._extents: dict[int, tuple[object, Rect | None]] = {}

    def of(self, outline: Outline) -> Shape:
        known = self._shapes.get(id(outline))
        if known is None:
            known = self._shapes[id(outline)] = outline, shape_of(outline)
        return known[1]

    def extent(self, item: Item) -> Rect | None:
        """The bounds of all that the item paints, in its parent's space."""
        if isinstance(item, Text):
            return item.ink
        if isinstance(item, Image):
            return item.rect
        if not isinstance(item, Group):
            area = self.of(item.outline).bounds
            return area.grown(item.stroke.width / 2) if area and item.stroke else area
        area = self.of(item.clip).bounds if item.clip else self._inside(item.items)
        return item.matrix.bounds(area) if area and item.items else None

    def _inside(self, items: tuple[Item, ...]) -> Rect | None:
        if id(items) not in self._extents:
            parts = [area for item in items if (area := self.extent(item))]
            self._extents[id(items)] = items, union(parts) if parts else None
        return self._extents[id(items)][1]

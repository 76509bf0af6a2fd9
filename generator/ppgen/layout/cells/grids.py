"""`hexes`, `squares` and `dots`, with their rivers and roads.

A grid is planned with neighboring centers 1 apart, and scaled to its room afterwards.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial

from ppgen.layout.cells.plan import Labels, MapCell, Plan, Settings, Spot, spot_in, words
from ppgen.layout.shapes import inscribed
from ppgen.model import limits
from ppgen.model.curves import Polyline, toward
from ppgen.model.geometry import Matrix, Outline, Point, Rect, around, hexagon, onto, polygon
from ppgen.model.problems import BadValue, quoted
from ppgen.model.units import Size, millimeters

_PITCH = math.sqrt(3) / 2  # between columns of flat hexagons
_SQUARE = {"n": 0, "e": 90, "s": 180, "w": 270}
_FLAT = {"n": 0, "ne": 60, "se": 120, "s": 180, "sw": 240, "nw": 300}
_POINTED = {"ne": 30, "e": 90, "se": 150, "sw": 210, "w": 270, "nw": 330}

Centers = dict[tuple[int, int], Point]  # by column and row, from 0


def squares(settings: Settings) -> Plan:
    centers = {(c, r): (float(c), float(r)) for c, r in _positions(settings)}
    return _Grid(settings, centers, _SQUARE, Size(1, 1)).plan()


def hexes(settings: Settings) -> Plan:
    is_flat, radius = settings.values["top"] == "flat", settings.values.get("radius")
    shifted = int(settings.values["shift"] == "even")
    if radius is not None and settings.values.keys() & {"columns", "rows"}:
        raise BadValue("hexes has a radius, and columns or rows too", "keep one or the other")

    def center(line: int, step: int) -> Point:
        return line * _PITCH, step + 0.5 * (line % 2 == shifted)

    centers: Centers = {}
    for column, row in _positions(settings):
        line, step = (column, row) if is_flat else (row, column)
        x, y = center(line, step)
        if radius is None or abs(y - center(radius, radius)[1]) + abs(line - radius) / 2 <= radius:
            centers[column, row] = (x, y) if is_flat else (y, x)
    cell = Size(1 / _PITCH, 1) if is_flat else Size(1, 1 / _PITCH)
    return _Grid(settings, centers, _FLAT if is_flat else _POINTED, cell).plan()


def _positions(settings: Settings) -> list[tuple[int, int]]:
    values = settings.values
    across = 2 * values["radius"] + 1 if "radius" in values else 0
    columns, rows = values.get("columns", across), values.get("rows", across)
    if not (columns and rows):
        raise BadValue(
            "this grid needs columns and rows", "add columns: 8 and rows: 6", "missing-key"
        )
    if not across and columns * rows > limits.BOXES:
        raise limits.exceeded("the grid", limits.BOXES, "cells")
    return [(column, row) for row in range(rows) for column in range(columns)]


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class _Grid:
    """`sides` has the direction of each side of a cell, by its name."""

    def __init__(
        self, settings: Settings, centers: Centers, sides: dict[str, int], cell: Size
    ) -> None:
        self.settings, self.sides, self.cell = settings, sides, cell
        self.positions, self.centers = list(centers), list(centers.values())
        span = around(self.centers)
        self.area = span.centered(span.width + cell.width, span.height + cell.height)
        numbering = settings.values.get("numbering", "a1" if sides is _SQUARE else "0101")
        digits = max(2, len(str(1 + max(map(max, centers)))))
        names = [
            {"a1": f"{_letters(c)}{r + 1}", "1": str(n)}.get(numbering)
            or f"{c + 1:0{digits}}{r + 1:0{digits}}"
            for n, (c, r) in enumerate(centers, 1)
        ]
        self.labels = Labels(names, "cell", f"the cells run from {names[0]} to {names[-1]}")
        self._matrix, self._shape = cache(self._fitted), cache(self._cell_shape)

    def plan(self) -> Plan:
        rows, blank = self.settings.named_rows(self.labels), self.settings.blank()
        cells = []
        for index, (column, row) in enumerate(self.positions):
            own = rows.get(index)
            cell = {"label": self.labels.names[index], "number": index + 1}
            cell |= {"column": column + 1, "row": row + 1}
            names = (own.values if own else blank) | {"cell": cell}
            cells.append(MapCell("cell", names, own, partial(self._spot, index)))
        over = [cell._replace(part="over") for cell in cells if "over" in self.settings.parts]
        return Plan([*cells, *self._ways("river"), *self._ways("road"), *over], self._size)

    def _size(self, width: float, height: float) -> Size:
        fits = min(width / self.area.width, height / self.area.height)
        scale = self.settings.values.get("size", fits)
        return Size(self.area.width * scale, self.area.height * scale)

    def _fitted(self, room: Rect) -> Matrix:
        size = self._size(room.width, room.height)
        if not size.fits(Size(*room[2:])):
            has = f"{millimeters(room.width)} × {millimeters(room.height)} mm"
            hint = "lower size, or leave it out"
            raise BadValue(f"the grid needs {size}; its box has {has}", hint, "box-overflow")
        return onto(self.area, room.centered(*size))

    def _cell_shape(self, scale: float) -> tuple[Size, Outline]:
        rect = Rect(0, 0, 0, 0).centered(self.cell.width * scale, self.cell.height * scale)
        if self.sides is _SQUARE:
            return Size(*rect[2:]), ()
        return Size(*inscribed("hexagon", rect)[2:]), hexagon(rect)

    def _spot(self, index: int, room: Rect) -> Spot:
        matrix = self._matrix(room)
        return Spot(matrix.apply(*self.centers[index]), *self._shape(matrix.a))

    def _line(self, points: Sequence[Point], room: Rect) -> Spot:
        matrix = self._matrix(room)
        line = Polyline([matrix.apply(*point) for point in points])
        size = Size(2 * matrix.a, matrix.a)
        return spot_in(polygon(line.points, closed=False), line.at(line.length / 2), size)

    def _ways(self, part: str) -> Iterator[MapCell]:
        for row in self.settings.rows.get(part + "s", ()):
            column = "through" if "through" in row.values else next(iter(row.values))
            with self.settings.reading(row, column) as text:
                points = (self._river if part == "river" else self._road)(words(text))
                if len(set(points)) < 2:
                    example = ("/" if part == "river" else " ").join(self.labels.names[:2])
                    hint = f"write its course under through, like {example}"
                    raise BadValue(f"this {part} goes nowhere", hint)
                yield MapCell(part, row.values, row, partial(self._line, points))

    def _road(self, stops: list[str]) -> list[Point]:
        """A stop that names a side is the middle of that side."""
        return [
            toward(*self._side(stop), 0.5) if "/" in stop else self.centers[self.labels.find(stop)]
            for stop in stops
        ]

    def _river(self, stops: list[str]) -> list[Point]:
        """Runs the length of each side, and takes the shortest way from one to the next."""
        sides = [self._ends(*self._side(stop)) for stop in stops]
        self.settings.spend(len(sides))
        if len(sides) < 2:
            return [corner for side in sides for corner in side]
        points = sorted(sides[0], key=lambda corner: -len(self._walk(corner, sides[1])))
        for side in sides[1:]:
            points += self._walk(points[-1], side)[1:]
            points.append(side[0] if points[-1] == side[1] else side[1])
        return points

    def _side(self, stop: str) -> tuple[Point, float]:
        """A cell's center, and the direction of its side."""
        label, _, other = stop.partition("/")
        center = self.centers[self.labels.find(label)]
        if other.lower() in self.sides:
            return center, self.sides[other.lower()]
        hint = f"write two neighbors with / between, or a cell and one of /{', /'.join(self.sides)}"
        if other and not other.isalpha():
            neighbor = self.centers[self.labels.find(other)]
            for angle in self.sides.values():
                if math.dist(toward(center, angle, 1), neighbor) < 1e-6:
                    return center, angle
        raise BadValue(f"{quoted(stop)} is not the side of a cell", hint, "unknown-place")

    def _ends(self, center: Point, angle: float) -> list[Point]:
        """Rounded, so that neighbors have the very same corners."""
        half = 180 / len(self.sides)
        radius = 0.5 / math.cos(math.radians(half))
        corners = (toward(center, angle + side, radius) for side in (-half, half))
        return [(round(x, 5), round(y, 5)) for x, y in corners]

    @cached_property
    def _links(self) -> dict[Point, list[Point]]:
        links = defaultdict(list)
        for center in self.centers:
            for angle in self.sides.values():
                one, other = self._ends(center, angle)
                links[one].append(other)
                links[other].append(one)
        return links

    def _walk(self, start: Point, goals: Sequence[Point]) -> list[Point]:
        """The shortest way along sides to the nearest goal, both ends included."""
        before, waiting = {start: start}, deque([start])
        while (corner := waiting.popleft()) not in goals:
            for onward in self._links[corner]:
                if onward not in before:
                    before[onward] = corner
                    waiting.append(onward)
        self.settings.spend(len(before) // 100)
        way = [corner]
        while way[-1] != start:
            way.append(before[way[-1]])
        return way[::-1]

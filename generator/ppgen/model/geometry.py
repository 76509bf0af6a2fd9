"""Rectangles, matrices and outlines. Lengths are millimeters; y runs down the page."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Point = tuple[float, float]
Edge = tuple[float, float, float, float]
# A segment's length gives its kind: (x, y) draws a line, six numbers a cubic curve.
Segment = tuple[float, ...]
# Of all four corners, or of each, clockwise from the top left.
Radius = float | tuple[float, ...]

_KAPPA = 0.5522847498  # the handle length that makes a cubic curve a quarter circle


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Clockwise from the top left."""
        x, y, right, bottom = self.x, self.y, self.right, self.bottom
        return (x, y), (right, y), (right, bottom), (x, bottom)

    def grown(self, by: float) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def inset(self, top: float, right: float, bottom: float, left: float) -> "Rect":
        x, y, width, height = self
        return Rect(x + left, y + top, width - left - right, height - top - bottom)

    def centered(self, width: float, height: float) -> "Rect":
        x, y = self.center
        return Rect(x - width / 2, y - height / 2, width, height)

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, right - x, bottom - y) if right > x and bottom > y else None

    def contains(self, other: "Rect", slack: float = 0.001) -> bool:
        return (
            other.x >= self.x - slack
            and other.y >= self.y - slack
            and other.right <= self.right + slack
            and other.bottom <= self.bottom + slack
        )


def around(points: Iterable[Point]) -> Rect:
    """The smallest rectangle that holds the points; there must be at least one."""
    xs, ys = zip(*points, strict=True)
    return spanning(xs, ys)


def spanning(xs: Sequence[float], ys: Sequence[float]) -> Rect:
    """The same, for points whose coordinates are listed apart."""
    x, y = min(xs), min(ys)
    return Rect(x, y, max(xs) - x, max(ys) - y)


def union(rects: Iterable[Rect]) -> Rect:
    """The smallest rectangle that holds the others; there must be at least one."""
    return around(corner for r in rects for corner in ((r.x, r.y), (r.right, r.bottom)))


def merged(rects: Iterable[Rect], gap: float = 0) -> list[Rect]:
    """Rectangles that cover these, with any that overlap or come within `gap` made one."""
    apart: list[Rect] = []
    for rect in rects:
        while near := [other for other in apart if other.overlap(rect.grown(gap))]:
            apart = [other for other in apart if other not in near]
            rect = union([rect, *near])
        apart.append(rect)
    return apart


class Matrix(NamedTuple):
    """An affine map, in PDF's order: x' = ax + cy + e, y' = bx + dy + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        p, q, r, s, t, u = outer
        return Matrix(
            a * p + b * r,
            a * q + b * s,
            c * p + d * r,
            c * q + d * s,
            e * p + f * r + t,
            e * q + f * s + u,
        )

    def apply(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def bounds(self, rect: Rect) -> Rect:
        return around(self.apply(x, y) for x, y in rect.corners)

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        k = a * d - b * c
        return Matrix(d / k, -b / k, -c / k, a / k, (c * f - d * e) / k, (b * e - a * f) / k)

    @property
    def scale(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))


IDENTITY = Matrix()


def shift(x: float, y: float) -> Matrix:
    return Matrix(1, 0, 0, 1, x, y)


def turn(degrees: float, about: Point = (0, 0)) -> Matrix:
    """A clockwise turn, exact for quarter turns."""
    cos, sin = (round(part(math.radians(degrees)), 12) + 0.0 for part in (math.cos, math.sin))
    x, y = about
    return Matrix(cos, sin, -sin, cos, x - x * cos + y * sin, y - x * sin - y * cos)


def onto(source: Rect, target: Rect) -> Matrix:
    """The map that stretches one rectangle over another."""
    sx, sy = target.width / source.width, target.height / source.height
    return Matrix(sx, 0, 0, sy, target.x - source.x * sx, target.y - source.y * sy)


class Contour(NamedTuple):
    """One stroke of the pen."""

    start: Point
    segments: tuple[Segment, ...]
    closed: bool = True

    def points(self, steps: int = 8) -> list[Point]:
        """The contour as a polyline, each curve in `steps` parts."""
        points = [self.start]
        for segment in self.segments:
            if len(segment) == 2:
                points.append((segment[0], segment[1]))
                continue
            (x0, y0), (x1, y1, x2, y2, x3, y3) = points[-1], segment
            for step in range(1, steps + 1):
                t = step / steps
                p, q, r, s = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                points.append(
                    (p * x0 + q * x1 + r * x2 + s * x3, p * y0 + q * y1 + r * y2 + s * y3)
                )
        return points


Outline = tuple[Contour, ...]


class OutlinePen:
    """Collects an Outline through fontTools' pen protocol, which HarfBuzz draws to as well."""

    def __init__(self) -> None:
        self._contours: list[tuple[Point, list[Segment]]] = []
        self._closed: set[int] = set()

    @property
    def outline(self) -> Outline:
        """A closed contour that goes nowhere is a dot, and an open one is nothing."""
        return tuple(
            Contour(start, tuple(segments) or (start,), index in self._closed)
            for index, (start, segments) in enumerate(self._contours)
            if segments or index in self._closed
        )

    def moveTo(self, point: Point) -> None:
        self._contours.append((point, []))

    def lineTo(self, point: Point) -> None:
        self._contours[-1][1].append(point)

    def curveTo(self, first: Point, second: Point, end: Point) -> None:
        self._contours[-1][1].append((*first, *second, *end))

    def qCurveTo(self, handle: Point, end: Point) -> None:
        start, segments = self._contours[-1]
        x, y = segments[-1][-2:] if segments else start
        pull_x, pull_y = 2 * handle[0], 2 * handle[1]
        first = (x + pull_x) / 3, (y + pull_y) / 3
        self.curveTo(first, ((end[0] + pull_x) / 3, (end[1] + pull_y) / 3), end)

    def closePath(self) -> None:
        self._closed.add(len(self._contours) - 1)

    def endPath(self) -> None:
        """An open contour needs nothing more."""


def polygon(points: Sequence[Point], closed: bool = True) -> Outline:
    return (Contour(points[0], tuple(points[1:]), closed),)


def line(x1: float, y1: float, x2: float, y2: float) -> Outline:
    return (Contour((x1, y1), ((x2, y2),), False),)


def rectangle(rect: Rect, radius: Radius = 0) -> Outline:
    if isinstance(radius, tuple):
        return _cornered(rect, radius)
    radius = min(radius, rect.width / 2, rect.height / 2)
    return _rounded(rect, radius, radius) if radius > 0 else polygon(rect.corners)


def ellipse(rect: Rect) -> Outline:
    return _rounded(rect, rect.width / 2, rect.height / 2)


def hexagon(rect: Rect) -> Outline:
    """Points left and right in a wide rectangle, up and down in a tall one."""
    x, y, w, h = rect
    across = [(0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1)]
    unit = across if w >= h else [(v, u) for u, v in reversed(across)]
    return polygon([(x + u * w, y + v * h) for u, v in unit])


def _rounded(rect: Rect, rx: float, ry: float) -> Outline:
    x, y, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    kx, ky = rx * (1 - _KAPPA), ry * (1 - _KAPPA)
    segments = (
        (right - rx, y),
        (right - kx, y, right, y + ky, right, y + ry),
        (right, bottom - ry),
        (right, bottom - ky, right - kx, bottom, right - rx, bottom),
        (x + rx, bottom),
        (x + kx, bottom, x, bottom - ky, x, bottom - ry),
        (x, y + ry),
        (x, y + ky, x + kx, y, x + rx, y),
    )
    # Inside a transparency group, PDFium crops the stroke of a path that has empty lines.
    straight = (rect.width > 2 * rx + 1e-9, rect.height > 2 * ry + 1e-9) * 2
    kept = [segment for n, segment in enumerate(segments) if n % 2 or straight[n // 2]]
    return (Contour((x + rx, y), tuple(kept)),)


def _cornered(rect: Rect, radii: tuple[float, ...]) -> Outline:
    """Radii that do not fit on a side shrink, all in proportion."""
    sides = zip(rect[2:] * 2, radii, (*radii[1:], radii[0]), strict=True)
    scale = max(0, min([1, *(side / (a + b) for side, a, b in sides if a + b)]))
    ways = (0, -1), (1, 0), (0, 1), (-1, 0)  # in which the pen comes to each corner
    segments: list[Segment] = []
    for (x, y), radius, (u, v) in zip(rect.corners, radii, ways, strict=True):
        far, near = radius * scale, radius * scale * (1 - _KAPPA)
        start = x - u * far, y - v * far
        if not segments or math.dist(start, segments[-1][-2:]) > 1e-9:
            segments.append(start)
        if far:
            handles = x - u * near, y - v * near, x - v * near, y + u * near
            segments.append((*handles, x - v * far, y + u * far))
    return (Contour((segments[0][0], segments[0][1]), tuple(segments[1:])),)


def transformed(outline: Outline, matrix: Matrix) -> Outline:
    def moved(segment: Segment) -> Segment:
        pairs = zip(segment[::2], segment[1::2], strict=True)
        return tuple(value for x, y in pairs for value in matrix.apply(x, y))

    return tuple(
        Contour(matrix.apply(*start), tuple(map(moved, segments)), closed)
        for start, segments, closed in outline
    )


def bounds(outline: Outline) -> Rect:
    return around(point for contour in outline for point in contour.points())


def edges_of(outline: Outline) -> Iterator[Edge]:
    """As straight lines. Every contour is closed, as it is when filled."""
    for points in map(Contour.points, outline):
        yield from ((*a, *b) for a, b in zip(points, points[1:] + points[:1], strict=True))


def winding(edges: Iterable[Edge], point: Point) -> int:
    """How many times the edges go around the point, counting one way against the other."""
    x, y = point
    turns = 0
    for x1, y1, x2, y2 in edges:
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            turns += 1 if y2 > y1 else -1
    return turns


def encloses(outline: Outline, point: Point) -> bool:
    """Whether the point lies inside, by the even-odd rule."""
    return bool(winding(edges_of(outline), point) % 2)

"""Outlines as areas: grown, joined and taken from one another.

Results are polygons. Their outsides run clockwise and their holes the other way, so both fill
rules agree on them.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from ppgen.model.geometry import Contour, Outline, Rect, bounds, edges_of, winding

_UNITS = 10_000  # in a millimeter
_STEPS = 24  # to a curve
_GRID = 48

_Paths = list[list[tuple[int, int]]]


def _paths(outline: Outline) -> _Paths:
    return [[(round(x * _UNITS), round(y * _UNITS)) for x, y in c.points(_STEPS)] for c in outline]


def _outline(paths: _Paths) -> Outline:
    """The largest outside comes first."""
    scaled = ([(x / _UNITS, y / _UNITS) for x, y in path] for path in paths)
    return tuple(sorted((Contour(p[0], tuple(p[1:])) for p in scaled), key=area, reverse=True))


def area(contour: Contour) -> float:
    """Negative if it runs counterclockwise."""
    points = contour.points()
    return sum(x * v - u * y for (x, y), (u, v) in pairwise([*points, points[0]])) / 2


def is_irregular(outline: Outline) -> bool:
    """Whether it is a polygon other than a hexagon, which scaling would not inset evenly."""
    segments = outline[0].segments
    return all(len(segment) == 2 for segment in segments) and (len(outline), len(segments)) != (
        1,
        5,
    )


def filled(outline: Outline, even_odd: bool = False) -> Outline:
    """What the outline covers when it is filled."""
    return _clipped(outline, (), even_odd)


def joined(outlines: Iterable[Outline]) -> Outline:
    return filled(tuple(contour for outline in outlines for contour in filled(outline)))


def without(outline: Outline, *others: Outline) -> Outline:
    return _clipped(outline, joined(others), False)


def _clipped(outline: Outline, taken: Outline, even_odd: bool) -> Outline:
    import pyclipper

    clipper = pyclipper.Pyclipper()
    try:
        clipper.AddPaths(_paths(outline), pyclipper.PT_SUBJECT)
    except pyclipper.ClipperException:  # it covers nothing
        return ()
    if taken:
        clipper.AddPaths(_paths(taken), pyclipper.PT_CLIP)
    rule = pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO
    return _outline(clipper.Execute(pyclipper.CT_DIFFERENCE, rule, pyclipper.PFT_NONZERO))


@lru_cache(maxsize=128)
def grown(outline: Outline, by: float) -> Outline:
    """All that lies within `by` of the area; if that is negative, all that lies so deep in it."""
    import pyclipper

    offset = pyclipper.PyclipperOffset(arc_tolerance=0.01 * _UNITS)
    offset.AddPaths(_paths(filled(outline)), pyclipper.JT_ROUND, pyclipper.ET_CLOSEDPOLYGON)
    return _outline(offset.Execute(by * _UNITS))


@lru_cache(maxsize=64)
def largest_rectangle(outline: Outline) -> Rect:
    """An upright one in the area, found on a grid. It has no size if there is none."""
    best = Rect(0, 0, 0, 0)
    if not outline:
        return best
    box = bounds(outline).grown(-0.001)
    across, down = box.width / _GRID, box.height / _GRID
    edges, runs = list(edges_of(outline)), [0] * (_GRID + 1)
    for row in range(_GRID + 1):
        y = box.y + row * down
        level = [edge for edge in edges if (edge[1] > y) != (edge[3] > y)]
        runs = [
            run + 1 if winding(level, (box.x + n * across, y)) else 0 for n, run in enumerate(runs)
        ]
        for left, high in enumerate(runs):
            for right in range(left + 1, _GRID + 1):
                high = min(high, runs[right])
                width, height = (right - left) * across, (high - 1) * down
                if width * height > best.width * best.height + 1e-9:
                    best = Rect(box.x + left * across, y - height, width, height)
    return best

"""Nets laid into one another's corners, where that fits more of them than a grid does."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice, pairwise
from operator import sub
from typing import NamedTuple

from ppgen.impose.cards import outline_marks
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Cutout, Placement, Sheet, Side
from ppgen.model.geometry import (
    Matrix,
    Outline,
    Point,
    Rect,
    bounds,
    polygon,
    shift,
    transformed,
    turn,
)

_BLEED = 1.0  # the least; neighbors lie twice the bleed apart
_STRIPS = 200  # across the sheet
_MOST = 60  # on a sheet: more are so small that a grid serves
# The turns that successive nets may take. The pattern that fits the most is used.
_PATTERNS: Sequence[Sequence[Sequence[int]]] = (
    *([(a,)] for a in (0, 90, 180, 270)),
    *([(a,), ((a + 180) % 360,)] for a in (0, 90, 180, 270)),
    [(0, 180)],
    [(90, 270)],
    [(0, 90, 180, 270)],
)


class _Profile(NamedTuple):
    """A turned net with its corner at the origin: its top and bottom in each upright strip."""

    matrix: Matrix
    tops: list[float]
    bottoms: list[float]


def nested_sheets(cutouts: Sequence[Cutout], settings: PrintSettings) -> list[Sheet]:
    """Of nets that all have one outline. There are none if it does not fit the paper."""
    front = cutouts[0].front
    room = Rect(0, 0, *settings.paper).grown(-settings.margin)
    bleed = max(settings.bleed, _BLEED)
    clip = _grown(front.cut or (), bleed)
    slots = _slots(clip, room.grown(bleed), min(len(cutouts), _MOST)) if clip else []
    sheets = []
    for first in range(0, len(cutouts) if slots else 0, len(slots) or 1):
        batch = zip(cutouts[first : first + len(slots)], slots, strict=False)
        fronts = tuple(Placement(c.front, slot, clip, c.piece) for c, slot in batch)
        sheets.append(Sheet(Side(fronts, outline_marks(fronts, True))))
    return sheets


def _grown(cut: Outline, by: float) -> Outline:
    """The shape and a band along each of its edges, all wound alike so that they unite."""
    shapes = [contour.points() for contour in cut if contour.closed]
    grown = [contour for points in shapes for contour in polygon(points)]
    for (x1, y1), (x2, y2) in (edge for points in shapes for edge in _edges(points)):
        if length := math.hypot(x2 - x1, y2 - y1):
            dx, dy = (x2 - x1) / length * by, (y2 - y1) / length * by
            start = [(x1 - dx - dy, y1 - dy + dx), (x1 - dx + dy, y1 - dy - dx)]
            grown += polygon([*start, (x2 + dx + dy, y2 + dy - dx), (x2 + dx - dy, y2 + dy + dx)])
    return tuple(grown)


def _edges(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return list(pairwise([*points, points[0]]))


@lru_cache(32)
def _slots(shape: Outline, room: Rect, wanted: int) -> list[Matrix]:
    """Each net slides up the sheet until it meets those before it."""
    step = room.width / _STRIPS
    profiles = {degrees: _profile(shape, degrees, step) for degrees in (0, 90, 180, 270)}
    best: list[Matrix] = []
    for pattern in _PATTERNS:
        skyline, slots = [0.0] * _STRIPS, []
        for turns in islice(cycle(pattern), wanted):
            places = [
                (max(map(sub, skyline[x : x + len(p.tops)], p.tops)) + height, x, degrees)
                for degrees in turns
                for p in [profiles[degrees]]
                for height in [max(p.bottoms)]
                for x in range(_STRIPS - len(p.tops) + 1)
            ]
            if not places or min(places)[0] > room.height:
                break
            bottom, x, degrees = min(places)
            matrix, _, bottoms = profiles[degrees]
            y = bottom - max(bottoms)
            for strip, low in enumerate(bottoms, x):
                skyline[strip] = max(skyline[strip], y + low)
            slots.append(matrix.then(shift(room.x + x * step, room.y + y)))
        best = max(best, slots, key=len)
        if len(best) == wanted:
            break
    return best


def _profile(shape: Outline, degrees: int, step: float) -> _Profile:
    box = bounds(transformed(shape, turn(degrees)))
    matrix, count = turn(degrees).then(shift(-box.x, -box.y)), math.ceil(box.width / step)
    tops, bottoms = [math.inf] * count, [-math.inf] * count
    for contour in transformed(shape, matrix):
        for (x1, y1), (x2, y2) in map(sorted, _edges(contour.points())):
            for strip in range(max(0, int(x1 / step)), min(count, int(x2 / step) + 1)):
                ys = [y1, y2]
                if x2 - x1 > 1e-6:
                    ends = max(x1, strip * step), min(x2, (strip + 1) * step)
                    ys = [y1 + (y2 - y1) * (x - x1) / (x2 - x1) for x in ends]
                tops[strip], bottoms[strip] = min(tops[strip], *ys), max(bottoms[strip], *ys)
    return _Profile(matrix, tops, bottoms)

"""Nets laid into one another's corners, where that fits more of them than a grid does."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import sub
from typing import NamedTuple

from ppgen.impose.cards import outline_marks
from ppgen.impose.marks import LOST
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Cutout, Label, Placement, Sheet, Side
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
_STRIPS = 160  # across the sheet
_CORNER = (32.0, 6.0)  # kept free at the top left, for the label
_MOST = 60  # on a sheet: more are so small that a grid serves
_EFFORT = 300  # about how many arrangements the search extends, in all

# How far down the sheet is used, in each strip.
_Skyline = tuple[float, ...]


class _Profile(NamedTuple):
    """A turned net with its corner at the origin: its top and bottom in each upright strip."""

    matrix: Matrix
    tops: list[float]
    bottoms: list[float]


def nested_sheets(cutouts: Sequence[Cutout], settings: PrintSettings) -> list[Sheet]:
    """Of nets that all have one outline. There are none if it does not fit the paper.

    Each sheet has a blank label, in a place that is free.
    """
    front = cutouts[0].front
    room = Rect(0, 0, *settings.paper).grown(-settings.margin)
    bleed = max(settings.bleed, _BLEED)
    clip = _grown(front.cut or (), bleed)
    slots = _slots(clip, room.grown(bleed), min(len(cutouts), _MOST)) if clip else []
    free = room.grown(bleed)._replace(width=_CORNER[0], height=_CORNER[1])
    label = Label(
        "", free.center[0], max(free.center[1], min(LOST, free.bottom - 2)), free.width - 6
    )
    sheets = []
    for first in range(0, len(cutouts) if slots else 0, len(slots) or 1):
        batch = zip(cutouts[first : first + len(slots)], slots, strict=False)
        fronts = tuple(Placement(c.front, slot, clip, c.piece) for c, slot in batch)
        sheets.append(Sheet(Side(fronts, outline_marks(fronts, True), (label,))))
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
    """Each net slides up the sheet until it meets those before it.

    At each step, the arrangements that have used up the least paper are kept.
    """
    step, box = room.width / _STRIPS, bounds(shape)
    profiles = [_profile(shape, degrees, step) for degrees in (0, 90, 180, 270)]
    kept = max(4, min(80, int(_EFFORT * box.width * box.height / (room.width * room.height))))
    corner = tuple(_CORNER[1] * (strip * step < _CORNER[0]) for strip in range(_STRIPS))
    tried: list[tuple[_Skyline, list[Matrix]]] = [(corner, [])]
    for _ in range(wanted):
        longer = {
            after: [*slots, profile.matrix.then(shift(room.x + x * step, room.y + y))]
            for skyline, slots in tried
            for profile in profiles
            for x, y, after in _rests(skyline, profile, room.height)
        }
        if not longer:
            break
        tried = sorted(longer.items(), key=lambda arrangement: sum(arrangement[0]))[:kept]
    return tried[0][1]


def _rests(
    skyline: _Skyline, profile: _Profile, height: float
) -> Iterator[tuple[int, float, _Skyline]]:
    """Where a net lodges against a neighbor or a side: its strip, its top, and the new skyline."""
    _, tops, bottoms = profile
    width, most = len(tops), height - max(bottoms)
    ys = [max(map(sub, skyline[x : x + width], tops)) for x in range(_STRIPS - width + 1)]
    for x, (left, y, right) in enumerate(
        zip([math.inf, *ys], ys, [*ys[1:], math.inf], strict=False)
    ):
        if y <= min(left, right, most) and y < max(left, right):
            covered = map(max, skyline[x : x + width], (y + low for low in bottoms))
            yield x, y, (*skyline[:x], *covered, *skyline[x + width :])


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

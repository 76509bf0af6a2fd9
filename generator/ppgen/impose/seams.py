"""Where the tiles of a large piece meet: on its folds, and clear of small text."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ppgen.impose.sheet import Printable
from ppgen.model.face import Face, Text, leaves
from ppgen.model.geometry import Rect

SMALL = 12.0  # points: letters up to this size are spoiled by a joint that is a little off
_CLEAR = 1.0  # wanted between a seam that moves and the text
_FURTHEST = 40  # millimeters that a seam may move


def small_texts(content: Printable) -> Iterator[tuple[Text, Rect]]:
    """Each with the bounds of its ink."""
    if isinstance(content, Face):
        for item, matrix, _ in leaves(content.items, skip=("pattern", "miniature")):
            if isinstance(item, Text) and item.size * matrix.scale <= SMALL and item.ink:
                yield item, matrix.bounds(item.ink)


def folds_across(content: Printable, axis: int) -> list[float]:
    """Where a board's folds cross the x axis (0) or the y axis (1)."""
    return [c.start[axis] for c in content.folds if c.start[axis] == c.segments[0][axis]]


def tile_count(length: float, space: float, overlap: float, folds: Sequence[float]) -> int:
    if length <= space and not folds:
        return 1
    return sum(_count(b - a, space - overlap) for a, b in pairwise([0, *folds, length]))


def _count(length: float, most: float) -> int:
    return math.ceil(length / max(most, 0.1) - 1e-9)


def breaks(
    length: float,
    space: float,
    overlap: float,
    folds: Sequence[float],
    texts: Sequence[tuple[float, float]],
) -> tuple[float, ...]:
    """The edges of the tiles along one side, from 0 to `length`. `texts` run from and to."""
    if length <= space and not folds:
        return 0, length
    edges = [0.0]
    for start, end in pairwise([0, *folds, length]):
        count = _count(end - start, space - overlap)
        even = [start + n * ((end - start) / count) for n in range(1, count)]
        edges += *_shifted(start, even, end, space - overlap, texts), end
    return tuple(edges)


def _shifted(
    start: float, even: list[float], end: float, most: float, texts: Sequence[tuple[float, float]]
) -> list[float]:
    """The seams that cross the fewest texts and move the least. No tile grows beyond `most`."""

    def crossed(at: float, clear: float = 0) -> int:
        return sum(low - clear < at < high + clear for low, high in texts)

    if not (before := sum(map(crossed, even))):
        return even
    # For each place of the latest seam: the texts crossed, those grazed, the shift, and the seams.
    best: dict[float, tuple[int, int, int, list[float]]] = {start: (0, 0, 0, [])}
    for seam in even:
        reached = {}
        for move in range(-_FURTHEST, _FURTHEST + 1):
            at = seam + move
            if ways := [way for last, way in best.items() if most / 4 <= at - last <= most + 1e-6]:
                hits, near, moved, seams = min(ways)
                grazed = crossed(at, _CLEAR) if move else crossed(at)
                reached[at] = hits + crossed(at), near + grazed, moved + abs(move), [*seams, at]
        best = reached
    whole = [way for last, way in best.items() if most / 4 <= end - last <= most + 1e-6]
    return min(whole)[3] if whole and min(whole)[0] < before else even

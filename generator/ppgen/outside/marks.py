"""Cards from crop marks and cut lines, and the dashed line of a fold."""

import math
from itertools import pairwise, product

import numpy as np

from ppgen.model.geometry import Rect, union
from ppgen.outside.scan import PER_MM, Pixels, Scan, in_runs, runs

# Where a card starts and ends, one way across the page.
Span = tuple[float, float]
SMALLEST = 12.0  # of a card's side
_SHORTEST = 7  # of a mark, in pixels
_BESIDE = 3, 5  # a mark has bare paper at these distances on both sides
_EVEN = 0.8
_DARK = 30  # a mark is darker than this
_DOT_GAP, _DOTTED = 3 * PER_MM, 25 * PER_MM  # the widest gap in a dotted line, and its least length


def marked_cells(scan: Scan) -> list[Rect]:
    """Marks stand side by side in the margin, and reach out beyond the first cut across them."""
    grids = [
        cells_of(columns, rows)
        for (left, columns), (top, rows) in product(*map(_rows_of_marks, (scan, scan.across)))
        if left < rows[0][0] + 0.6 and top < columns[0][0] + 0.6
    ]
    # The outer marks may start a little before those between them.
    alike = (cells for cells in grids if math.dist(union(cells), union(grids[0])) < _EVEN)
    return max(alike, key=len, default=[])


def cells_of(columns: list[Span], rows: list[Span]) -> list[Rect]:
    return [Rect(x, y, right - x, bottom - y) for y, bottom in rows for x, right in columns]


def fold_line(scan: Scan) -> float | None:
    """The x of a dashed line down the middle of the page, if no other runs beside it."""
    thin = in_runs(_thin(scan), 3)
    dashes = (thin[1:] & ~thin[:-1]).sum(axis=0)
    is_dashed = (dashes > len(thin) / PER_MM / 12) & (thin.mean(axis=0) > 0.25)
    lines = [(start + end) / 2 / PER_MM for start, end in runs(is_dashed)]
    middle = thin.shape[1] / 2 / PER_MM
    if len(lines) != 1 or abs(lines[0] - middle) >= 3:
        return None
    fainter = np.flatnonzero((_dotted(scan) & ~scan.ink).mean(axis=0) > 0.15) / PER_MM
    return None if (abs(fainter - lines[0]) > 3).any() else lines[0]


def dots_joined(scan: Scan) -> Scan:
    """With dotted and dashed lines drawn through, so that they count as cut lines and frames."""
    lines = _dotted(scan) | _dotted(scan.across).T
    gaps = lines & (scan.dark <= _DARK)
    if not gaps.any():
        return scan
    colors = np.where(gaps[..., None], np.uint8(127), scan.colors)
    dark = np.where(gaps, np.uint8(128), scan.dark)
    return Scan(colors, dark, scan.ink | lines, scan.solid | lines)


def _dotted(scan: Scan) -> Pixels:
    """Upright lines of dots, with bare paper beside them except where another line crosses."""

    def bridged(mask: Pixels, gap: int) -> Pixels:
        short = ~in_runs(~mask, gap)
        return short & np.logical_or.accumulate(mask) & np.logical_or.accumulate(mask[::-1])[::-1]

    bare = _bare_beside(scan)
    dots = bridged(bare & scan.ink, _DOT_GAP) & bridged(bare, PER_MM)
    return in_runs(dots, _DOTTED)


def _bare_beside(scan: Scan) -> Pixels:
    bare = np.ones_like(scan.ink)
    for step in _BESIDE:
        bare[:, step:] &= ~scan.ink[:, :-step]
        bare[:, :-step] &= ~scan.ink[:, step:]
    return bare


def _thin(scan: Scan) -> Pixels:
    return (scan.dark > _DARK) & _bare_beside(scan)


def _rows_of_marks(scan: Scan) -> list[tuple[float, list[Span]]]:
    """Upright marks that start level and are spaced like cards: their y, and the cards' spans."""
    thin = in_runs(_thin(scan), _SHORTEST)
    found = []
    columns = np.flatnonzero(thin.any(axis=0))
    starts = thin[:, columns] & ~np.roll(thin[:, columns], 1, axis=0)
    starts[0] = thin[0, columns]
    last = -PER_MM
    for y in np.flatnonzero(starts.any(axis=1)).tolist():
        if y < last + 2:
            continue
        last, level = y, np.zeros(thin.shape[1], bool)
        level[columns] = starts[y : y + PER_MM].any(axis=0)
        marks = runs(level)
        if len(marks) < 2 or (marks[-1][0] - marks[0][0]) < SMALLEST * PER_MM:
            continue
        cuts = [_middle(scan.dark[y + 3 : y + _SHORTEST], *mark) for mark in marks]
        # A mark lies beyond all the cards, so nothing wide is printed above it.
        above = scan.solid[: max(0, y - 1), marks[0][0] : marks[-1][1]]
        if (above.mean(axis=1) > 0.3).sum() > SMALLEST * PER_MM:
            break
        if (spans := _spans(cuts)) and not _is_pattern(scan, y, marks, spans):
            found.append((y / PER_MM, spans))
        if len(found) == 3:
            break
    return found


def _is_pattern(scan: Scan, y: int, marks: list[tuple[int, int]], spans: list[Span]) -> bool:
    """Strokes of a drawing have more ink between them, and join it where a mark ends freely."""
    level = scan.ink[y + 3 : y + _SHORTEST]
    between = (level[:, round((a + 1) * PER_MM) : round((b - 1) * PER_MM)] for a, b in spans)
    ends = (scan.ink[max(0, y - 4) : max(0, y - 1), max(0, a - 3) : b + 3] for a, b in marks)
    return all(ink.any() for ink in between) and any(ink.any() for ink in ends)


def _middle(dark: Pixels, start: int, end: int) -> float:
    start = max(0, start - 1)
    weights = dark[:, start : end + 1].sum(axis=0) + 1e-6
    return float(start + 0.5 + np.average(np.arange(len(weights)), weights=weights)) / PER_MM


def _spans(cuts: list[float]) -> list[Span]:
    """The widest spaces are cards, and the rest gutters. Nothing, unless they are regular."""
    spaces = list(pairwise(cuts))
    size = max(end - start for start, end in spaces)
    cards = [(start, end) for start, end in spaces if end - start > size - _EVEN]
    others = [end - start for start, end in spaces if (start, end) not in cards]
    gutters = [after[0] - before[1] for before, after in pairwise(cards)]
    if size < SMALLEST or max(others + gutters, default=0) > min(size / 2, 26):
        return []
    return cards

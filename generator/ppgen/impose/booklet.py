"""Books: saddle-stitched booklets, and the forms that need no duplex or no folding."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ppgen.impose import marks
from ppgen.impose.cards import CutSpec, impose_cards
from ppgen.impose.grid import Grid, best_grid
from ppgen.impose.settings import PrintSettings, mirror
from ppgen.impose.sheet import Cutout, Imposition, Placement, Sheet, Side
from ppgen.model.face import Path
from ppgen.model.geometry import Matrix, Rect, line, rectangle, shift, transformed
from ppgen.model.problems import BadValue
from ppgen.model.units import Size, paper_name

_FOLD_MARK = 13.0  # long enough to show beyond a printer's unprintable edge


def impose_booklet(
    pages: Sequence[Cutout], settings: PrintSettings, rtl: bool = False, back_cover: bool = False
) -> Imposition:
    """Four-up if the pages fit a quarter of the sheet, else two-up. Raises BadValue if neither.

    The leaves nest in the order that they are printed: upper half, lower half, next sheet.
    Blanks follow the last page, unless that is a `back_cover`.
    """
    size, bleed = pages[0].front.size, pages[0].front.bleed
    grid = spread_grid(size, settings.paper)
    if not grid.capacity:
        half = Size(settings.paper.height / 2, settings.paper.width)
        raise BadValue(
            f"a page is {size}, and half of {paper_name(settings.paper)} paper is {half}",
            "use size: half-page or quarter-page, a larger --paper, or leave out --booklet",
            "too-large",
        )
    if not settings.prints_both_sides:
        return _pouches(pages, grid, settings, rtl, back_cover)
    padded = _padded(pages, 4 * grid.capacity, back_cover)
    last, order = len(padded) - 1, -1 if rtl else 1
    flip = settings.flip.then(settings.correction)
    front_marks = _marks(grid, grid.capacity, bleed, settings)
    sheets = []
    for first in range(0, len(padded) // 4, grid.capacity):
        fronts: list[Placement] = []
        backs: list[Placement] = []
        for cell in range(grid.capacity):
            leaf, matrix = first + cell, grid.matrix(cell)
            reach = matrix.inverse().bounds(grid.reach(cell, grid.capacity, bleed))
            turn_over, creep = mirror(grid.size.width), leaf * settings.creep
            outside = (padded[last - 2 * leaf], padded[2 * leaf])[::order]
            inside = (padded[2 * leaf + 1], padded[last - 2 * leaf - 1])[::order]
            fronts += _place(outside, grid.size, matrix, reach, creep)
            behind = turn_over.then(matrix).then(flip)
            backs += _place(inside, grid.size, behind, turn_over.bounds(reach), creep)
        sheets.append(Sheet(Side(tuple(fronts), front_marks), Side(tuple(backs))))
    return Imposition(tuple(sheets), "four-up" if grid.capacity == 2 else "two-up")


def impose_leaves(
    pages: Sequence[Cutout], to_edge: bool, settings: PrintSettings, rtl: bool = False
) -> Imposition:
    """Pages in reading order, to be cut out and stapled. Raises BadValue if they do not fit."""
    size, paper = pages[0].front.size, Rect(0, 0, *settings.paper)
    if not settings.prints_both_sides and (grid := spread_grid(size, settings.paper)).capacity:
        return _pouches(pages, grid, settings, rtl)
    if settings.prints_both_sides:
        pages = [
            page._replace(back=behind.front, next_page=behind.piece) if behind else page
            for page, behind in zip_longest(pages[::2], pages[1::2])
        ]
    to_edge = to_edge or not best_grid(size, paper.grown(-settings.margin), 0).capacity
    sheets = impose_cards(pages, CutSpec(to_edge=to_edge), replace(settings, bleed=0)).sheets
    return Imposition(sheets, "leaves")


def spread_grid(page: Size, paper: Size) -> Grid:
    """Where a sheet's one or two spreads lie. Its capacity is 0 if the pages are too large."""
    return best_grid(Size(2 * page.width, page.height), Rect(0, 0, *paper), 0, most=2)


def _padded(pages: Sequence[Cutout], multiple: int, back_cover: bool) -> list[Cutout | None]:
    end = max(1, len(pages) - back_cover)
    return [*pages[:end], *[None] * (-len(pages) % multiple), *pages[end:]]


def _place(
    spread: Sequence[Cutout | None], size: Size, matrix: Matrix, reach: Rect, creep: float
) -> list[Placement]:
    """Inner leaves stick out when folded, so their pages move toward the spine by `creep`."""
    spine = size.width / 2
    left = reach._replace(width=spine - reach.x)
    right = reach._replace(x=spine, width=reach.right - spine)
    return [
        Placement(
            page.front, shift(x, 0).then(matrix), rectangle(half._replace(x=half.x - x)), page.piece
        )
        for page, x, half in zip(spread, (creep, spine - creep), (left, right), strict=True)
        if page
    ]


def _pouches(
    pages: Sequence[Cutout],
    grid: Grid,
    settings: PrintSettings,
    rtl: bool,
    back_cover: bool = False,
) -> Imposition:
    """One side only: each pair of pages folds back to back, and the open edges make the spine."""
    padded, bleed = _padded(pages, 2, back_cover), pages[0].front.bleed
    pairs = [padded[n : n + 2][:: -1 if rtl else 1] for n in range(0, len(padded), 2)]
    sheets = []
    for first in range(0, len(pairs), grid.capacity):
        batch = pairs[first : first + grid.capacity]
        placements: list[Placement] = []
        for cell, pair in enumerate(batch):
            matrix = grid.matrix(cell)
            reach = matrix.inverse().bounds(grid.reach(cell, len(batch), bleed))
            placements += _place(pair, grid.size, matrix, reach, 0)
        sheets.append(Sheet(Side(tuple(placements), _marks(grid, len(batch), bleed, settings))))
    return Imposition(tuple(sheets), "pouches")


def _marks(grid: Grid, filled: int, bleed: float, settings: PrintSettings) -> tuple[Path, ...]:
    if settings.marks == "none":
        return ()
    spine, height = grid.size.width / 2, grid.size.height
    ends = line(spine, 0, spine, _FOLD_MARK) + line(spine, height, spine, height - _FOLD_MARK)
    folds = tuple(c for cell in range(filled) for c in transformed(ends, grid.matrix(cell)))
    has_waste = max(grid.x, grid.y) > settings.margin
    style = settings.marks or ("ticks" if has_waste else "lines")
    cuts = marks.cut_marks([grid.cell(cell) for cell in range(filled)], bleed, style, settings)
    return cuts + marks.haloed(folds, marks.FOLD)

"""The cards on each page: from its marks, from another page's, from its ink, or as stated."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from ppgen.model.geometry import Matrix, Rect, union
from ppgen.model.picture import Bitmap
from ppgen.model.problems import BadValue, error, quoted
from ppgen.model.units import CARDS, Size
from ppgen.outside.blocks import MOST_BLEED, block_cells
from ppgen.outside.flags import CardFlags, Flip
from ppgen.outside.framing import same_size, size_of
from ppgen.outside.marks import SMALLEST, cells_of, dots_joined, fold_line, marked_cells
from ppgen.outside.scan import PER_MM, Pixels, Scan, scanned, sides, within
from ppgen.outside.sources import Sources
from ppgen.read.pdf.model import Original

_STATE_IT = (
    "give the finished card with --size, and if need be the grid, as in --grid 3x3 --size poker; "
    "or leave the page out with --pages"
)
_THUMBNAIL = 420


class Slot(NamedTuple):
    """A cell with something in it. `colors` and `detail` are pictures by which to tell copies."""

    cell: Rect
    card: Original
    colors: Pixels
    detail: Pixels

    def is_like(self, other: "Slot") -> bool:
        """Whether they are the same, give or take a shift of a pixel."""
        if np.abs(self.colors - other.colors).max() > 24:
            return False
        height, width = np.minimum(self.detail.shape, other.detail.shape) - 2
        near = [other.detail[y : y + height, x : x + width] for y in range(3) for x in range(3)]
        own = self.detail[1 : height + 1, 1 : width + 1].astype(np.int16)
        beyond = np.maximum(own - np.maximum.reduce(near), np.minimum.reduce(near) - own)
        return bool((beyond > 110).sum() < 3)


@dataclass(eq=False)
class CardSheet:
    """`fold` is the flip of its dashed line. `labels` say what became of each slot's cell."""

    page: Original
    thumbnail: Bitmap
    cells: list[Rect] = field(default_factory=list)
    slots: list[Slot] = field(default_factory=list)
    marked: bool = False
    fold: Flip | None = None
    doubt: str = ""
    labels: dict[Rect, str] = field(default_factory=dict)

    @property
    def is_blank(self) -> bool:
        return self.thumbnail.convert("L").getextrema() == (255, 255)


def mirror(page: Size, flip: Flip) -> Matrix:
    """From a place on a sheet to the place behind it."""
    side, top = Matrix(-1, 0, 0, 1, page.width, 0), Matrix(1, 0, 0, -1, 0, page.height)
    return {"side": side, "top": top, "none": Matrix()}[flip]


def find_sheets(job: Sources, pages: list[Original], flags: CardFlags) -> list[CardSheet]:
    """One for each page. A page that is in doubt is an error in the job's problems."""
    sheets: list[CardSheet] = []
    for page in pages:
        sheets.append(_sheet(job, _measured(page), flags, sheets))
    for n, sheet in enumerate(sheets):  # a later page may settle an earlier one
        if not sheet.cells and any(later.cells for later in sheets[n:]):
            sheets[n] = _sheet(job, pages[n], flags, sheets[::-1])
    for sheet in sheets:
        if sheet.doubt:
            problem = error("unsure-grid", sheet.doubt, sheet.page.place, _STATE_IT).problems[0]
            job.problems.add(problem, sheet.doubt)
    return sheets


def _measured(page: Original) -> Original:
    if not page.measured or max(page.size) > 700:
        message = (
            f"a sheet of {page.size} is too large" if page.measured else "the image states no size"
        )
        hint = "save the scan with its true resolution, such as 300 dpi, or as a PDF"
        raise error("unknown-size", message, page.place, hint)
    return page


def _sheet(job: Sources, page: Original, flags: CardFlags, others: list[CardSheet]) -> CardSheet:
    page, scan = scanned(job, page)
    thumbnail = Image.fromarray(scan.colors)
    thumbnail.thumbnail((_THUMBNAIL, _THUMBNAIL))
    sheet = CardSheet(page, thumbnail)
    try:
        if flags.grid == "auto":
            _find(sheet, scan, flags, others)
        else:
            _state(sheet, scan, flags)
    except BadValue as fault:
        sheet.doubt = fault.message
    if sheet.cells:
        size = _snapped(Size(*np.median(sheet.cells, axis=0)[2:].tolist()), flags.size)
        sheet.cells = [cell.centered(*size) for cell in sheet.cells]
    cells = sheet.cells
    sheet.slots = [_slot(page, scan, cell, cells) for cell in cells if _is_filled(scan, cell)]
    return sheet


def _find(sheet: CardSheet, scan: Scan, flags: CardFlags, others: list[CardSheet]) -> None:
    if fold_line(scan) is not None:
        sheet.fold = "side"
    elif fold_line(scan.across) is not None:
        sheet.fold = "top"
    cells = _marked(sheet, _unfolded(sheet, scan))
    if not cells and not sheet.fold:
        scan = dots_joined(scan)
        cells = _marked(sheet, scan)
    marked = [other for other in others if other.marked]
    if cells and (better := _better(sheet, scan, cells, marked)):
        sheet.cells = better
        return
    if cells:
        sheet.cells, sheet.marked = cells, True
        if _goes_on(scan, cells, sheet.page.whole):
            raise BadValue("there seem to be more cards than the marks enclose")
        return
    sheet.cells = _borrowed(sheet.page, _unfolded(sheet, scan), marked)
    if not sheet.cells:
        try:
            sheet.cells = block_cells(scan, flags.size)
        except BadValue:
            if not (cells := _borrowed(sheet.page, scan, others)):
                raise
            sheet.cells = cells
        known = (
            same_size(size_of(c), size_of(o.cells[0]))
            for c in sheet.cells[:1]
            for o in others
            if o.cells
        )
        if not any(known):
            sheet.cells = _borrowed(sheet.page, scan, others) or sheet.cells
    if sheet.cells and _goes_on(scan, sheet.cells, sheet.page.whole):
        raise BadValue("there seem to be more cards than those that were found")
    if not sheet.cells and scan.solid.mean() > 0.15:
        raise BadValue("this page has much ink, and no marks, frames or gaps that show cards")


def _unfolded(sheet: CardSheet, scan: Scan) -> Scan:
    """Without the fold's line, which may have more ink than pale cards do."""
    if not sheet.fold:
        return scan
    width, height = sheet.page.size
    line = (6, height) if sheet.fold == "side" else (width, 6)
    return scan._replace(
        ink=scan.ink & (scan.outside([sheet.page.whole.centered(*line)]) | scan.solid)
    )


def _better(sheet: CardSheet, scan: Scan, cells: list[Rect], marked: list[CardSheet]) -> list[Rect]:
    """Another sheet's grid, if what seem to be these cells' marks is art on its cards.

    Then it holds the ink that they leave out, or they are frames within an even border.
    """

    def lost(grid: list[Rect], reach: float = MOST_BLEED) -> float:
        return float(scan.outside([cell.grown(reach) for cell in grid]).sum() / scan.ink.sum())

    def is_inset(cell: Rect, card: Rect) -> bool:
        border = (card.width - cell.width) / 2
        return 1 < border < MOST_BLEED and math.dist(cell.grown(border), card) < 1

    own, is_framed = lost(cells), not lost(cells, 1)
    if sheet.fold or (own < 0.02 and not is_framed):
        return []
    other = _borrowed(sheet.page, scan, marked)
    if is_framed:
        return other if all(any(is_inset(cell, o) for o in other) for cell in cells) else []
    return other if other and lost(other) < own / 4 else []


def _marked(sheet: CardSheet, scan: Scan) -> list[Rect]:
    cells = marked_cells(scan)
    if cells and sheet.fold:  # the backs may have no marks of their own
        behind = list(map(mirror(sheet.page.size, sheet.fold).bounds, cells))
        if not union(cells).overlap(union(behind)):
            cells = sorted(cells + behind, key=lambda cell: (round(cell.y), cell.x))
    is_card = cells and max(cells[0][2:]) < 0.8 * max(sheet.page.size)
    return cells if is_card and _holds(scan, cells, 0.7) else []


def _state(sheet: CardSheet, scan: Scan, flags: CardFlags) -> None:
    """Without a size, the cards divide the page within equal margins."""
    match = re.fullmatch(r"([1-9][0-9]?)[x×X]([1-9][0-9]?)", flags.grid or "")
    if not match:
        hint = "write auto, or columns and rows, such as 3x3"
        raise error("bad-value", f"{quoted(flags.grid)} is not a grid", None, hint)
    columns, rows, paper = int(match[1]), int(match[2]), sheet.page.whole
    across, down = flags.grid_gap or (0, 0)
    x, y = flags.grid_start or (0, 0)
    width, height = (paper.width - 2 * x + across) / columns, (paper.height - 2 * y + down) / rows
    sizes = (
        [flags.size, flags.size.turned()] if flags.size else [Size(width - across, height - down)]
    )
    grids = []
    for width, height in sizes:
        area = paper.centered(columns * (width + across) - across, rows * (height + down) - down)
        x, y = flags.grid_start or area[:2]
        lefts = [x + n * (width + across) for n in range(columns)]
        tops = [y + n * (height + down) for n in range(rows)]
        cells = cells_of([(a, a + width) for a in lefts], [(a, a + height) for a in tops])
        if paper.contains(union(cells), 0.5) and min(width, height) > 5 and min(across, down) >= 0:
            grids.append(cells)
            flips: tuple[Flip, ...] = ("side", "top")  # a page of backs has the grid mirrored
            grids += [_mirrored(cells, sheet.page.size, flip) for flip in flips if flags.grid_start]
    if not grids:
        raise BadValue(f"{columns} × {rows} such cards do not fit on a page of {sheet.page.size}")
    ink = max(1, int(scan.ink.sum()))
    lost = [int(scan.outside(cells).sum()) / ink for cells in grids]
    cells = next(g for g, share in zip(grids, lost, strict=True) if share < min(lost) + 0.005)
    is_pale = scan.solid.mean() < 0.15
    if is_pale and _cuts_text(scan, cells) and not _repeats(sheet.page, scan, cells):
        return
    sheet.cells = cells
    if not _holds(scan, cells, 0.9):
        raise BadValue("much of the page lies outside this grid; check --grid-start and --grid-gap")


def _mirrored(cells: list[Rect], page: Size, flip: Flip) -> list[Rect]:
    return sorted(map(mirror(page, flip).bounds, cells), key=lambda c: (round(c.y), c.x))


def _borrowed(page: Original, scan: Scan, others: list[CardSheet]) -> list[Rect]:
    """The grid of the nearest sheet that suits this page, as it is or mirrored."""
    flips: tuple[Flip, ...] = "side", "top", "none"
    alike = [
        o for o in others[::-1] if o.slots and not o.doubt and same_size(o.page.size, page.size)
    ]
    for other in alike[:4] if scan.ink.any() else ():
        grids = [_mirrored(other.cells, page.size, flip) for flip in flips]
        grids.sort(key=lambda cells: round(float(scan.outside(cells).mean()), 3))
        for cells in grids:
            if not (_holds(scan, cells, 0.97) and _is_level(scan, cells)):
                continue
            if not _cuts_text(scan, cells) or _repeats(page, scan, cells):
                return cells
    return []


def _is_level(scan: Scan, cells: list[Rect]) -> bool:
    """Whether each card's ink reaches all its sides or none, as it does not in a shifted grid."""
    for cell in cells:
        shares = [float(side.mean()) for side in sides(scan.solid, cell.grown(-0.6))]
        is_uneven = sum(share > 0.9 for share in shares) >= 2 and min(shares) < 0.1
        if is_uneven and _is_filled(scan, cell):  # an empty slot has its neighbors' bleed
            return False
    return True


def _holds(scan: Scan, cells: list[Rect], share: float) -> bool:
    """Whether that much of the ink is on the cards, short of a line or two of small print."""
    lost = scan.outside([cell.grown(MOST_BLEED) for cell in cells]).sum()
    return bool(lost <= max((1 - share) * scan.ink.sum(), 60 * PER_MM**2))


def _cuts_text(scan: Scan, cells: list[Rect]) -> bool:
    """A pattern also crosses the cuts, but it does so all around every card."""
    small = scan.ink & ~scan.solid
    cut = {cell: [int(side.sum()) for side in sides(small, cell.grown(-0.6))] for cell in cells}
    filled = [counts for cell, counts in cut.items() if _is_filled(scan, cell)]
    is_pattern = bool(filled) and all(counts.count(0) <= 1 for counts in filled)
    return sum(map(sum, cut.values())) > 6 * PER_MM and not is_pattern


def _repeats(page: Original, scan: Scan, cells: list[Rect]) -> bool:
    """Whether the cells hold copies of one picture, as they cannot on a page of text."""
    slots = [_slot(page, scan, cell, cells) for cell in cells if _is_filled(scan, cell)]
    return len(slots) > 1 and all(map(slots[0].is_like, slots[1:]))


def _goes_on(scan: Scan, cells: list[Rect], paper: Rect) -> bool:
    """Whether there is room for another card beside these, and ink all over it."""
    used, (width, height) = union(cells), cells[0][2:]
    beside = [c._replace(x=x) for c in cells for x in (used.x - width, used.right)]
    beside += [c._replace(y=y) for c in cells for y in (used.y - height, used.bottom)]
    rooms = (
        within(scan.ink, c.grown(-min(7, width / 3, height / 3)))
        for c in beside
        if paper.contains(c, 1)
    )
    return any(room.mean() > 0.02 for room in rooms)


def _snapped(cell: Size, stated: Size | None) -> Size:
    """A size that is measured within a pixel or two of a usual one is that one."""
    sizes = [
        way for size in ([stated] if stated else CARDS.values()) for way in (size, size.turned())
    ]
    off, size = min((max(abs(cell.width - s.width), abs(cell.height - s.height)), s) for s in sizes)
    if off < (0.8 if stated else 0.45):
        return size
    inches = [round(side / 3.175) * 3.175 for side in cell]
    off, size = min(
        (max(abs(cell.width - width), abs(cell.height - height)), Size(width, height))
        for width, height in (inches, [round(side) for side in cell])
    )
    return size if off < 0.2 else cell


def _is_filled(scan: Scan, cell: Rect) -> bool:
    """A neighbor's bleed, and marks at its corners, may reach into an empty slot."""
    edge = min(cell.width, cell.height, 3 * SMALLEST) / 10
    if within(scan.ink, cell.grown(-edge)).sum() > 8:
        return True
    # A border or a frame may be all that a card has.
    rings = (cell.grown(-n / PER_MM) for n in range(PER_MM, max(PER_MM, int(edge * PER_MM)) + 1))
    return any(all(side.mean() > 0.6 for side in sides(scan.ink, ring)) for ring in rings)


def _slot(page: Original, scan: Scan, cell: Rect, cells: list[Rect]) -> Slot:
    """Its bleed reaches as far as the ink at its edge goes on, and at most halfway to the next."""
    gaps = (
        max(
            other.x - cell.right, cell.x - other.right, other.y - cell.bottom, cell.y - other.bottom
        )
        for other in cells
        if other is not cell
    )
    most, bleed = min(MOST_BLEED, min(gaps, default=99) / 2 + 0.05), 0.0
    edge = [float(side.mean()) for side in sides(scan.solid, cell.grown(-0.5))]
    while bleed + 1 / PER_MM <= most and page.whole.contains(ring := cell.grown(bleed + 0.2)):
        shares = (float(side.mean()) for side in sides(scan.ink, ring))
        if any(share < 0.7 * inner - 0.05 for share, inner in zip(shares, edge, strict=False)):
            bleed -= 0.2
            break
        bleed += 1 / PER_MM
    card = replace(page, trim=cell, bleed=cell.grown(bleed if bleed > 0.5 else 0))
    pixels = Image.fromarray(within(scan.colors, cell.grown(-2)))
    colors = np.asarray(pixels.resize((12, 12), Image.Resampling.BILINEAR), int)
    return Slot(cell, card, colors, np.asarray(pixels.convert("L")))

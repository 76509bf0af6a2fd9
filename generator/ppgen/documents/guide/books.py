"""The steps that turn a rulebook's sheets into a book, drawn from the sheets themselves."""

from collections.abc import Sequence
from functools import partial

from ppgen.documents.column import Step
from ppgen.documents.sketch import CUT, FOLD, HEIGHT, SHADE, STAPLE, Sketch
from ppgen.impose.booklet import spread_grid
from ppgen.model.geometry import Matrix, Rect, line, onto, rectangle, transformed
from ppgen.model.paint import WHITE
from ppgen.model.units import Size
from ppgen.model.words import listed, say
from ppgen.pipeline.plan import Section

# The pages that face up on a leaf, left to right; 0 is a blank.
Leaf = Sequence[int]


def book_steps(section: Section, paper: Size) -> list[Step]:
    steps = {"leaves": _leaves, "pouches": _pouches}.get(section.imposition.assembly, _booklet)
    return steps(section, paper)


def needs_cutting(section: Section, paper: Size) -> bool:
    cells = _cells(section, paper)
    return len(cells) > 1 or _has_waste(cells, paper)


def _booklet(section: Section, paper: Size) -> list[Step]:
    cells, pages = _cells(section, paper), len(section.pieces)
    count = len(cells) * len(section.imposition.sheets)
    leaves = [
        _facing([4 * count - 2 * n, 2 * n + 1], pages, section.rtl) for n in range(min(count, 3))
    ]
    steps = _cutting(section, paper)
    is_nested = count > 1 and pages > 2  # else the second leaf is blank
    if is_nested:
        key = "binding.stack-halves" if len(cells) > 1 else "binding.stack-sheets"
        steps.append(Step(partial(_stack, leaves), say(key, order=_order(range(1, 2 * count, 2)))))
    fold = say("binding.fold-marks" if _has_marks(section) else "binding.fold-middle")
    steps.append(Step(partial(_folding, leaves[0]), fold))
    if is_nested:
        steps.append(_stapling(section, 0, say("binding.staple-fold")))
    return steps


def _pouches(section: Section, paper: Size) -> list[Step]:
    leaf = _facing([1, 2], len(section.pieces), section.rtl)
    fold = Step(partial(_folding, leaf), say("binding.fold-pairs"))
    return [*_cutting(section, paper), fold, *_side_stapled(section, 2)]


def _leaves(section: Section, paper: Size) -> list[Step]:
    per_leaf = 2 if section.imposition.sheets[0].back else 1
    return _cutting(section, paper) + _side_stapled(section, per_leaf)


def _side_stapled(section: Section, per_leaf: int) -> list[Step]:
    fronts = range(1, len(section.pieces) + 1, per_leaf)
    if len(fronts) < 2:
        return []
    stack = say("binding.stack-leaves", order=_order(fronts))
    spine = "right" if section.rtl else "left"
    return [
        Step(partial(_stack, [[page] for page in fronts[:3]]), stack),
        _stapling(section, 1.5, say(f"binding.staple-{section.imposition.assembly}-{spine}")),
    ]


def _stapling(section: Section, inset: float, text: str) -> Step:
    reading = say("binding.reads-rtl" if section.rtl else "binding.reads", last=len(section.pieces))
    return Step(partial(_bound, section.rtl, inset), f"{text} {reading}", staples=True)


def _cutting(section: Section, paper: Size) -> list[Step]:
    if not needs_cutting(section, paper):
        return []
    cells = _cells(section, paper)
    if section.imposition.assembly == "leaves":
        key = "binding.cut-pages"
    elif _has_waste(cells, paper):
        key = "binding.cut-pairs"
    else:
        key = "binding.cut-across" if cells[0].y != cells[1].y else "binding.cut-down"
    text = say(key, count=len(section.imposition.sheets))
    if _has_waste(cells, paper) and _has_marks(section):
        text += " " + say("binding.keep-marks")
    return [Step(partial(_sheet, section, paper), text)]


def _cells(section: Section, paper: Size) -> list[Rect]:
    """What is cut from the first sheet: pages, or pairs of them."""
    placements = section.imposition.sheets[0].front.placements
    if section.imposition.assembly == "leaves":
        return [p.matrix.bounds(Rect(0, 0, *p.content.size)) for p in placements]
    grid = spread_grid(section.pieces[0].front.size, paper)
    return [grid.cell(n) for n in range(grid.capacity)]


def _has_waste(cells: Sequence[Rect], paper: Size) -> bool:
    """More than the sliver that A6 pages leave of A4."""
    return max(cells[0].x, cells[0].y) > 1 or (
        len(cells) == 1 and max(paper.width - cells[0].right, paper.height - cells[0].bottom) > 1
    )


def _has_marks(section: Section) -> bool:
    return bool(section.imposition.sheets[0].front.marks)


def _facing(pair: Sequence[int], pages: int, rtl: bool) -> Leaf:
    return [page if page <= pages else 0 for page in pair][:: -1 if rtl else 1]


def _order(pages: Sequence[int]) -> str:
    if len(pages) > 4:
        return say("binding.long-order", second=pages[1], third=pages[2], last=pages[-1])
    return say("binding.order", count=len(pages) - 1, pages=listed([*map(str, pages[1:])]))


def _sheet(section: Section, paper: Size, sketch: Sketch) -> None:
    """The front of the first sheet, with its page numbers, cuts and folds."""
    whole = Rect(0, 0, *paper)
    sheet = Rect(5, 0.2, (HEIGHT - 0.4) * paper.width / paper.height, HEIGHT - 0.4)
    small, cells = onto(whole, sheet), _cells(section, paper)
    sketch.paper(sheet.corners)
    for content, matrix, _, piece in section.imposition.sheets[0].front.placements:
        page = matrix.then(small).bounds(Rect(0, 0, *content.size))
        if piece and min(page.width, page.height) * sketch.scale >= 3:
            sketch.label(str(piece.number), *page.center)
    if section.imposition.assembly != "leaves":
        grid = spread_grid(section.pieces[0].front.size, paper)
        spine = line(grid.size.width / 2, 0, grid.size.width / 2, grid.size.height)
        for index in range(grid.capacity):
            sketch.draw(transformed(spine, grid.matrix(index).then(small)), FOLD)
    inner = whole.grown(-1)
    ys = sorted({y for c in cells for y in (c.y, c.bottom) if inner.y < y < inner.bottom})
    xs = sorted({x for c in cells for x in (c.x, c.right) if inner.x < x < inner.right})
    if _has_waste(cells, paper):
        cuts = [rectangle(cell) for cell in cells]
    else:
        cuts = [line(0, y, paper.width, y) for y in ys] + [line(x, 0, x, paper.height) for x in xs]
    sketch.draw(transformed(sum(cuts, ()), small), CUT)
    if ys:
        sketch.scissors(sheet.x, min(max(small.apply(0, ys[len(ys) // 2])[1], 2), HEIGHT - 2), 0)


def _stack(leaves: Sequence[Leaf], sketch: Sketch) -> None:
    """Leaves fanned downward, so that each shows its numbers."""
    drop, page = 4.6, 10.0
    height = min(14.0, HEIGHT - 0.4 - drop * (len(leaves) - 1))
    top = (HEIGHT - height - drop * (len(leaves) - 1)) / 2
    for depth, leaf in reversed(list(enumerate(leaves))):
        rect = Rect(0.2 + 2 * depth, top + drop * depth, page * len(leaf), height)
        sketch.paper(rect.corners)
        if len(leaf) > 1:
            sketch.draw(line(rect.center[0], rect.y, rect.center[0], rect.bottom), FOLD)
        for n, number in enumerate(leaf):
            y = rect.bottom - drop / 2 if depth else rect.center[1]
            sketch.label(str(number or ""), rect.x + page * (n + 0.5), y)
    x = page * len(leaves[0]) + 2 * len(leaves) + 1.5
    sketch.arrow((x, top + 2), (x, HEIGHT / 2), (x, HEIGHT - top - 2))


def _folding(leaf: Leaf, sketch: Sketch) -> None:
    """A leaf with its fold toward the reader, and both halves going back."""
    for number, x in zip(leaf, (4.5, 23.5), strict=True):
        corners = [(14, 7.5), (x, 3.5), (x, 18), (14, 22.5)]
        sketch.paper(corners, WHITE if number == 1 else SHADE)
        sketch.label(str(number or ""), (14 + x) / 2, 13)
    for way in (-1, 1):
        sketch.arrow((14 + 11.5 * way, 9), (14 + 15 * way, 1), (14 + 5 * way, 1))


def _bound(rtl: bool, inset: float, sketch: Sketch) -> None:
    """The closed book, with staples `inset` from its spine."""
    side = Matrix(-1, 0, 0, 1, 17.4, 0) if rtl else Matrix()
    for n in (2, 1, 0):
        corners = [(1, 3), (15 + 0.8 * n, 3 - 1.1 * n), (15 + 0.8 * n, 22 - 1.1 * n), (1, 22)]
        sketch.paper([side.apply(*corner) for corner in corners])
    for y in (6, 16):
        sketch.draw(transformed(line(1 + inset, y, 1 + inset, y + 3), side), STAPLE)
    sketch.label("1", *side.apply(8.3, 12.5))

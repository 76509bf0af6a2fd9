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


class Binding:
    """How one rulebook is cut, folded and stapled."""

    def __init__(self, section: Section, paper: Size) -> None:
        self._sheets, self._assembly = section.imposition
        self._paper, self._pages, self._rtl = paper, len(section.pieces), section.rtl
        self._has_back_cover = bool(section.component.rules and section.component.rules.back_cover)
        self._front = self._sheets[0].front
        self._grid = grid = spread_grid(section.pieces[0].front.size, paper)
        # What is cut from the first sheet: pairs of pages, or single ones.
        cells = [grid.cell(n) for n in range(grid.capacity)]
        if self._assembly == "leaves":
            cells = [p.matrix.bounds(Rect(0, 0, *p.content.size)) for p in self._front.placements]
        self._cells = cells
        beyond = max(paper.width - cells[0].right, paper.height - cells[0].bottom)
        # Waste is more than the sliver that A6 pages leave of A4.
        self._has_waste = max(cells[0].x, cells[0].y) > 1 or (len(cells) == 1 and beyond > 1)
        self.needs_cutting = len(cells) > 1 or self._has_waste

    def steps(self) -> list[Step]:
        steps = [self._cutting()] if self.needs_cutting else []
        if self._assembly == "leaves":
            return steps + self._side_stapled(2 if self._sheets[0].back else 1)
        if self._assembly == "pouches":
            fold = Step(partial(_folding, self._facing(1, 2)), say("binding.fold-pairs"))
            return [*steps, fold, *self._side_stapled(2)]
        return steps + self._saddle_stitched()

    def _saddle_stitched(self) -> list[Step]:
        count = len(self._cells) * len(self._sheets)
        leaves = [self._facing(4 * count - 2 * n, 2 * n + 1) for n in range(min(count, 3))]
        text = say("binding.fold-marks" if self._front.marks else "binding.fold-middle")
        fold = Step(partial(_folding, leaves[0]), text)
        if count < 2 or self._pages <= 2:  # a second leaf would be blank
            return [fold]
        key = "binding.stack-halves" if len(self._cells) > 1 else "binding.stack-sheets"
        stack = Step(partial(_stack, leaves), say(key, order=_order(range(1, 2 * count, 2))))
        return [stack, fold, self._stapling(0, say("binding.staple-fold"))]

    def _side_stapled(self, per_leaf: int) -> list[Step]:
        fronts = range(1, self._pages + 1, per_leaf)
        if len(fronts) < 2:
            return []
        text = say("binding.stack-leaves", order=_order(fronts))
        stack = Step(partial(_stack, [[page] for page in fronts[:3]]), text)
        spine = "right" if self._rtl else "left"
        return [stack, self._stapling(1.5, say(f"binding.staple-{self._assembly}-{spine}"))]

    def _stapling(self, inset: float, text: str) -> Step:
        reading = say("binding.reads-rtl" if self._rtl else "binding.reads", last=self._pages)
        return Step(partial(_bound, self._rtl, inset), f"{text} {reading}", staples=True)

    def _cutting(self) -> Step:
        if self._assembly == "leaves":
            key = "binding.cut-pages"
        elif self._has_waste:
            key = "binding.cut-pairs"
        else:
            key = (
                "binding.cut-down" if self._cells[0].y == self._cells[1].y else "binding.cut-across"
            )
        text = say(key, count=len(self._sheets))
        if self._has_waste and self._front.marks:
            text += " " + say("binding.keep-marks")
        return Step(self._draw_sheet, text)

    def _facing(self, *pair: int) -> Leaf:
        pages = [page if page <= self._pages else 0 for page in pair]
        if self._has_back_cover and self._assembly != "pouches":  # the blanks come before it
            end = 4 * len(self._cells) * len(self._sheets)
            pages = [self._pages if n == end else n if n < self._pages else 0 for n in pair]
        return pages[:: -1 if self._rtl else 1]

    def _draw_sheet(self, sketch: Sketch) -> None:
        """The front of the first sheet, with its page numbers, cuts and folds."""
        (width, height), cells, grid = self._paper, self._cells, self._grid
        whole = Rect(0, 0, width, height)
        sheet = Rect(5, 0.2, (HEIGHT - 0.4) * width / height, HEIGHT - 0.4)
        small, inner = onto(whole, sheet), whole.grown(-1)
        sketch.paper(sheet.corners)
        for content, matrix, _, piece in self._front.placements:
            page = matrix.then(small).bounds(Rect(0, 0, *content.size))
            if piece and min(page.width, page.height) * sketch.scale >= 3:
                sketch.label(str(piece.number), *page.center)
        if self._assembly != "leaves":
            spine = line(grid.size.width / 2, 0, grid.size.width / 2, grid.size.height)
            for index in range(grid.capacity):
                sketch.draw(transformed(spine, grid.matrix(index).then(small)), FOLD)
        ys = sorted({y for c in cells for y in (c.y, c.bottom) if inner.y < y < inner.bottom})
        xs = sorted({x for c in cells for x in (c.x, c.right) if inner.x < x < inner.right})
        if self._has_waste:
            cuts = [rectangle(cell) for cell in cells]
        else:
            cuts = [line(0, y, width, y) for y in ys] + [line(x, 0, x, height) for x in xs]
        sketch.draw(transformed(sum(cuts, ()), small), CUT)
        if ys:
            y = small.apply(0, ys[len(ys) // 2])[1]
            sketch.scissors(sheet.x, min(max(y, 2), HEIGHT - 2))


def _order(pages: Sequence[int]) -> str:
    if len(pages) > 4:
        return say("binding.long-order", second=pages[1], third=pages[2], last=pages[-1])
    return say("binding.order", count=len(pages) - 1, pages=listed([*map(str, pages[1:])]))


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

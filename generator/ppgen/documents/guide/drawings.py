"""How pieces are cut, folded and glued, and how a stack goes back into the printer."""

from ppgen.documents.pen import FIGURE
from ppgen.documents.sketch import CUT, EDGE, FAINT, FOLD, HEIGHT, SHADE, Sketch
from ppgen.impose.grid import Grid
from ppgen.impose.settings import Marks
from ppgen.impose.sheet import Side
from ppgen.model.face import Face
from ppgen.model.geometry import Rect, bounds, ellipse, line, onto, polygon, rectangle, transformed
from ppgen.model.paint import WHITE
from ppgen.model.units import Size
from ppgen.model.words import say

_SHEET = Rect(0.2, 0.2, 19, HEIGHT - 0.4)


def straight_cuts(marks: Marks, sketch: Sketch) -> None:
    """A sheet of cards with its marks, and one cut made."""
    sketch.paper(_SHEET.corners)
    area = _SHEET.grown(-4)
    xs = [area.x + area.width * n / 3 for n in range(4)]
    ys = [area.y + area.height * n / 3 for n in range(4)]
    sketch.draw(rectangle(area), None, SHADE)
    grid = [line(x, area.y, x, area.bottom) for x in xs]
    grid += [line(area.x, y, area.right, y) for y in ys]
    sketch.draw(sum(grid, ()), EDGE if marks == "lines" else FAINT)
    if marks != "none":
        start = 0 if marks == "lines" else 0.7
        for edge, way in ((area.y, -1), (area.bottom, 1)):
            sketch.draw(sum((line(x, edge + way * start, x, edge + way * 2.4) for x in xs), ()))
        for edge, way in ((area.x, -1), (area.right, 1)):
            sketch.draw(sum((line(edge + way * start, y, edge + way * 2.4, y) for y in ys), ()))
    if marks in ("crosses", "faint"):
        for x in xs:
            sketch.draw(sum((line(x - 1, y, x + 1, y) + line(x, y - 1, x, y + 1) for y in ys), ()))
    beyond = 1.4 if marks == "ticks" else 4
    sketch.draw(line(xs[1], area.y - beyond, xs[1], area.bottom + beyond), CUT._replace(width=0.55))
    if marks == "ticks":
        for y in (area.y - beyond, area.bottom + beyond):
            sketch.draw(ellipse(Rect(xs[1], y, 0, 0).grown(0.65)), None, CUT.color)


def divided_sheet(side: Side, paper: Size, sketch: Sketch) -> None:
    """A sheet whose pieces reach its edges, with its own lines."""
    sheet = _SHEET._replace(width=_SHEET.height * paper.width / paper.height)
    sketch.paper(sheet.corners, SHADE)
    for mark in side.marks:
        if mark.stroke and mark.stroke.color != WHITE:
            outline = transformed(mark.outline, onto(Rect(0, 0, *paper), sheet))
            sketch.draw(outline, FOLD if mark.stroke.dash else CUT)


def registered_sheet(sketch: Sketch) -> None:
    """Pieces between a machine's three marks."""
    sketch.paper(_SHEET.corners)
    area = _SHEET.grown(-1.5)
    sketch.draw(rectangle(area._replace(width=1.5, height=1.5)), None, CUT.color)
    for x, y, way in ((area.right, area.y, -2.5), (area.x, area.bottom, 2.5)):
        sketch.draw(line(x, y, x + way, y) + line(x, y, x, y - way), CUT)
    for cell in _cells(area.inset(3.5, 0, 3.5, 0), 3, 2):
        sketch.draw(rectangle(cell.grown(-0.3), 0.6), FAINT, SHADE)


def precut_sheet(sketch: Sketch) -> None:
    """Perforated cards, one of which has come out."""
    sketch.paper(_SHEET.corners)
    *cells, last = _cells(_SHEET.grown(-2), 2, 4)
    for cell in cells:
        sketch.draw(rectangle(cell), FAINT, SHADE)
    sketch.paper(last._replace(x=last.x + 2, y=last.y + 1.2).corners, SHADE)


def _cells(area: Rect, columns: int, rows: int) -> list[Rect]:
    grid = Grid(Size(area.width / columns, area.height / rows), False, columns, rows, 0, *area[:2])
    return [grid.cell(index) for index in range(grid.capacity)]


def banded_sheet(sketch: Sketch) -> None:
    """Two kinds of piece, and the cut between them."""
    sketch.paper(_SHEET.corners)
    area, y = _SHEET.grown(-2), _SHEET.center[1]
    for count, top, height in ((3, area.y, y - area.y - 2), (5, y + 2, area.width / 5)):
        for n in range(count):
            cell = Rect(area.x + area.width * n / count, top, area.width / count, height)
            sketch.draw(rectangle(cell), FAINT, SHADE)
    sketch.draw(line(_SHEET.x, y, _SHEET.right, y), CUT)
    sketch.scissors(_SHEET.x, y)


def shaped_cut(face: Face, sketch: Sketch) -> None:
    """A piece's own outline, with its creases if it is a net."""
    whole = bounds(face.outline)
    scale = min(_SHEET.width / whole.width, (_SHEET.height - 3) / whole.height)
    matrix = onto(whole, _SHEET.centered(whole.width * scale, whole.height * scale))
    sketch.draw(transformed(face.outline, matrix), CUT, None if face.folds else SHADE)
    sketch.draw(transformed(face.folds, matrix), FOLD)


def folded_sheet(sketch: Sketch) -> None:
    """Fronts on one half, and the other half on its way behind them."""
    sketch.paper([(11, 6), (19.5, 2.5), (19.5, 18.5), (11, 22.5)], SHADE)
    sketch.paper(Rect(0.2, 6, 10.8, 16.5).corners)
    for y in (7.8, 14.6):
        sketch.draw(rectangle(Rect(3.6, y, 5.6, 6.2)), FAINT, SHADE)
    sketch.draw(line(11, 3.5, 11, 6), FOLD)
    sketch.arrow((17, 1.6), (10, -0.6), (5.5, 4))


def glued_sheets(sketch: Sketch) -> None:
    sketch.paper(Rect(6.5, 0.2, 13, 17).corners, SHADE)
    sketch.paper(Rect(0.2, 5.8, 13, 17).corners)
    sketch.draw(rectangle(Rect(2.4, 8.2, 8.6, 12.2)), FAINT, SHADE)
    sketch.arrow((18, 18.3), (17.5, 20.5), (14.6, 21.5))


def joined_tiles(sketch: Sketch) -> None:
    for name, x, y in (("1A", 0.2, 0.2), ("1B", 9, 0.2), ("2A", 0.2, 10.4), ("2B", 10.6, 12.2)):
        tile = Rect(x, y, 8.8, 10.2)
        sketch.paper(tile.corners, SHADE if name == "2B" else WHITE)
        sketch.label(name, *tile.center, FIGURE)


def printing(side: str, sketch: Sketch) -> None:
    """A printer, and a sheet coming out of it."""
    sketch.paper(Rect(4.5, 1.5, 11, 6).corners)
    sketch.draw(rectangle(Rect(0.2, 6, 19.6, 9), 1.4), EDGE, SHADE)
    sketch.draw(line(2.5, 11.8, 17.5, 11.8))
    sketch.paper([(4.5, 11.8), (15.5, 11.8), (17, 21.5), (3, 21.5)])
    sketch.label(side, 10, 17.4, FIGURE)


def refeeding(sketch: Sketch) -> None:
    """The stack going back in, top edge first."""
    sketch.draw(rectangle(Rect(0.2, 0.2, 19.6, 4.5), 1.2), EDGE, SHADE)
    for n in (2, 1, 0):
        sketch.paper(Rect(2 + 0.8 * n, 6 + 0.8 * n, 12, 15).corners)
    sketch.draw(polygon([(2, 6), (14, 6)], closed=False), CUT._replace(width=0.7))
    sketch.label(say("drawing.top"), 8, 8.6, FIGURE)
    for y, words in zip((14.2, 17.4), say("drawing.stack").splitlines(), strict=False):
        sketch.label(words, 8, y, FIGURE)
    sketch.arrow((18.2, 17), (18.2, 12), (18.2, 6.5))

"""One side of a piece as a proof shows it: with its bleed, its lines, and what is marked on it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ppgen.documents.proof.book import SMALL, Book, look
from ppgen.game.game_keys import NETS
from ppgen.layout import shapes
from ppgen.layout.blocks import Block, beside
from ppgen.layout.faces import Blank
from ppgen.model.face import Face, Group, Item, Path
from ppgen.model.geometry import Matrix, Outline, Rect, ellipse, line, rectangle, transformed
from ppgen.model.paint import WHITE, Color, Stroke, gray, parse_color
from ppgen.model.units import Size
from ppgen.model.words import say

TRIM = Stroke(gray(0), 0.18)
BLEED = Stroke(gray(0.55), 0.12)
SAFE = Stroke(parse_color("#0089cf"), 0.18, (1.2, 0.8))
FOLD = Stroke(gray(0), 0.18, (0.4, 0.6))
GAP = 5.0  # between one piece and the next
_VEIL, _HALO = WHITE._replace(alpha=0.45), WHITE._replace(alpha=0.75)
_HIGHLIGHT = parse_color("#ffe00055")
_BADGE = 4.2
_HEADING = 20.0  # a section's, with the space above it
_LEAST_SCALE = 60  # percent; smaller type is hard to proofread


class Mark(NamedTuple):
    """An outline around `area`, or the whole side. A `highlight` is a wash over it instead."""

    area: Rect | None
    color: Color
    label: str = ""
    highlight: bool = False


def full_size(face: Face) -> Size:
    return Size(*face.trim.grown(face.bleed)[2:])


def plate(
    book: Book, face: Face, scale: float, marks: Sequence[Mark] = (), blank: Blank | None = None
) -> Block:
    """With `blank`, the bleed and the safe area are shown; without, the piece as it is cut."""
    edge = face.trim.grown(face.bleed if blank else 0)
    matrix = Matrix(scale, 0, 0, scale, -edge.x * scale, -edge.y * scale)
    cut, outer = transformed(face.outline, matrix), rectangle(matrix.bounds(edge))
    items: list[Item] = [Group(face.items, matrix, rectangle(edge) if blank else face.outline)]
    if blank:
        items += [Path(outer + cut, _VEIL, even_odd=True), Path(outer, stroke=BLEED)]
        items += _haloed(cut, TRIM)
        if blank.shape not in NETS and min(blank.safe_rect[2:]) > 0:
            radius = max(blank.radius - blank.safe, 0)
            shape = "" if blank.shape == "rounded" else blank.shape
            # Drawn just outside, so that it hides no letter that touches it.
            safe = shapes.outline_of(shape, blank.safe_rect.grown(0.2 / scale), radius)
            items += _haloed(transformed(safe, matrix), SAFE)
        items += _haloed(transformed(face.folds, matrix), FOLD) if face.folds else []
    else:
        items.append(Path(cut, stroke=BLEED))
    items += _marks(book, [(mark, matrix.bounds(mark.area or face.trim)) for mark in marks])
    return Block(edge.height * scale, tuple(items))


def _haloed(outline: Outline, stroke: Stroke) -> list[Item]:
    """A line that shows on dark and light alike."""
    halo = stroke._replace(color=_HALO, width=stroke.width + 0.25)
    return [Path(outline, stroke=halo), Path(outline, stroke=stroke)]


def _marks(book: Book, marks: list[tuple[Mark, Rect]]) -> list[Item]:
    outlines: list[Item] = []
    badges: dict[tuple[int, int], Item] = {}
    labeled = {""}
    for mark, area in marks:
        if mark.highlight:
            outlines.append(Path(rectangle(area.grown(0.3)), _HIGHLIGHT))
            continue
        area = area.grown(0.7)
        outlines += _haloed(rectangle(area, 0.6), Stroke(mark.color, 0.45))
        if mark.label not in labeled:
            labeled.add(mark.label)
            x, y = max(area.x - _BADGE + 0.8, -2), max(area.y - _BADGE + 0.8, -2)
            while any(abs(x - u) < _BADGE and abs(y - v) < _BADGE for u, v in badges):
                x += _BADGE
            badges[round(x), round(y)] = badge(book, mark.label, mark.color).at(x, y)
    return [*outlines, *badges.values()]


def badge(book: Book, label: str, color: Color) -> Block:
    style = look(7 if len(label) < 3 else 5, WHITE, True, "center")
    text = book.line(label, style, _BADGE + 4)
    disc = Path(ellipse(Rect(0, 0, _BADGE, _BADGE)), color, Stroke(WHITE, 0.25))
    return Block(_BADGE, (disc, text.at(-2, (_BADGE - text.height) / 2)))


def legend(book: Book, entries: Mapping[str, Stroke]) -> Block:
    items: list[Item] = []
    x = 0.0
    for key, stroke in entries.items():
        name = say(f"legend.{key}")
        width = book.measure(name, SMALL)
        items += [Path(line(x, 1.8, x + 7, 1.8), stroke=stroke)]
        items += [book.line(name, SMALL, width + 1).at(x + 8.5, 0)]
        x += width + 15
    return Block(4, tuple(items))


class PlateGrid(NamedTuple):
    """Cells of `width`, `across` to a row, for plates at `scale`."""

    scale: float
    across: int
    width: float

    @property
    def note(self) -> str:
        return say("proof.actual-size" if self.scale == 1 else "proof.reduced", scale=self.scale)


def grid_for(book: Book, size: Size, abreast: int, count: int, extra: float) -> PlateGrid:
    """For `count` cells of `abreast` plates each, with `extra` millimeters of caption.

    Pieces are at actual size if they come six to a page, or need only one; else they are reduced.
    """
    room = book.height - 16  # a heading may share the page

    def laid(scale: float) -> tuple[PlateGrid, int]:
        width = max(abreast * size.width * scale + (abreast - 1) * 1.5, 26)
        across = int((book.width + GAP) // (width + GAP))
        down = int((room + GAP) // (size.height * scale + extra + GAP))
        return PlateGrid(scale, across, (book.width + GAP) / max(across, 1) - GAP), across * down

    for wanted in (6, 4, 2):
        for percent in range(100, _LEAST_SCALE - 1, -1):
            grid, held = laid(percent / 100)
            if held >= min(wanted, count):
                # Over many pages, a little smaller is worth it for another row or column.
                tighter = (laid(less / 100) for less in range(percent, percent * 85 // 100, -1))
                better = (g for g, n in tighter if n > held and g.scale * 100 >= _LEAST_SCALE)
                return next(better, grid) if count > 3 * held else grid
    most = min((book.width - 1.5) / abreast / size.width, (room - extra) / size.height, 1)
    return laid(max(math.floor(most * 100), 1) / 100)[0]._replace(across=1, width=book.width)


def squeezed(book: Book, grid: PlateGrid, size: Size, count: int, extra: float) -> PlateGrid:
    """A single row is reduced if it then fits what is left of the page, and stays legible."""
    left = book.height - book.y - _HEADING - extra
    percent = math.floor(100 * left / size.height)
    if book.y and count <= grid.across and _LEAST_SCALE <= percent < grid.scale * 100:
        return grid._replace(scale=percent / 100)
    return grid


def fill(book: Book, cells: Sequence[Block], grid: PlateGrid) -> list[int]:
    """Returns the page of each cell."""
    pages: list[int] = []
    for start in range(0, len(cells), grid.across):
        row = cells[start : start + grid.across]
        book.add(beside(row, grid.width + GAP), gap=GAP)
        pages += [book.page] * len(row)
    return pages

"""One side of a piece as a proof shows it: with its bleed, its lines, and what is marked on it."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ppgen.documents.proof.book import SMALL, Book, look
from ppgen.documents.proof.unseen import without_unseen_words
from ppgen.game.game_keys import NETS, OUTLINED
from ppgen.layout import shapes
from ppgen.layout.blocks import Block, beside
from ppgen.layout.faces import Blank
from ppgen.model import regions
from ppgen.model.face import Face, Group, Item, Path, Text, leaves
from ppgen.model.geometry import (
    Matrix,
    Outline,
    Rect,
    ellipse,
    line,
    merged,
    polygon,
    rectangle,
    transformed,
)
from ppgen.model.paint import WHITE, Color, Stroke, gray, parse_color
from ppgen.model.review import Subject
from ppgen.model.units import Size
from ppgen.model.words import say
from ppgen.preflight.printed import insides

TRIM = Stroke(gray(0), 0.18)
BLEED = Stroke(gray(0.55), 0.12)
SAFE = Stroke(parse_color("#0089cf"), 0.18, (1.2, 0.8))
FOLD = Stroke(gray(0), 0.18, (0.4, 0.6))
GAP = 5.0  # between one piece and the next
_VEIL, _HALO = WHITE._replace(alpha=0.45), WHITE._replace(alpha=0.75)
_HIGHLIGHT = parse_color("#ffe00055")
_BADGE = 4.2
_WEIGHT = 0.45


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
    items: list[Item] = [
        Group(without_unseen_words(face), matrix, rectangle(edge) if blank else face.outline)
    ]
    if blank:
        items += [Path(outer + cut, _VEIL, even_odd=True), Path(outer, stroke=BLEED)]
        items += _haloed(cut, TRIM)
        if blank.shape in OUTLINED:
            safe = regions.grown(face.outline, 0.2 / scale - blank.safe)
            items += _haloed(transformed(safe, matrix), SAFE) if safe else []
        elif blank.shape not in NETS and min(blank.safe_rect[2:]) > 0:
            radius = max(blank.radius - blank.safe, 0)
            shape = "" if blank.shape == "rounded" else blank.shape
            # Drawn just outside, so that it hides no letter that touches it.
            safe = shapes.outline_of(shape, blank.safe_rect.grown(0.2 / scale), radius)
            items += _haloed(transformed(safe, matrix), SAFE)
        items += _haloed(transformed(face.folds, matrix), FOLD) if face.folds else []
    else:
        items.append(Path(cut, stroke=BLEED))
    if marks:
        placed = [(mark, matrix.bounds(mark.area or face.trim)) for mark in marks]
        items += _marks(book, placed, _lines_of_text(face, matrix))
    return Block(edge.height * scale, tuple(items))


def _haloed(outline: Outline, stroke: Stroke) -> list[Item]:
    """A line that shows on dark and light alike."""
    halo = stroke._replace(color=_HALO, width=stroke.width + 0.25)
    return [Path(outline, stroke=halo), Path(outline, stroke=stroke)]


def _lines_of_text(face: Face, matrix: Matrix) -> list[Rect]:
    found = leaves(face.items, matrix, skip=("pattern",))
    own = [m.bounds(ink) for leaf, m, _ in found if isinstance(leaf, Text) and (ink := leaf.ink)]
    return own + [matrix.bounds(word.area) for inside in insides(face) for word in inside.words()]


def _marks(book: Book, marks: list[tuple[Mark, Rect]], texts: list[Rect]) -> list[Item]:
    outlines: list[Item] = []
    badges: dict[Rect, Item] = {}
    labeled = {""}
    for mark, area in marks:
        if mark.highlight:
            outlines.append(Path(rectangle(area.grown(0.3)), _HIGHLIGHT))
            continue
        area = _clear_of(area, texts)
        lines = _haloed(rectangle(area, 0.6), Stroke(mark.color, _WEIGHT))
        outlines.append(Group(tuple(lines), clip=_without(area.grown(1), texts)))
        if mark.label not in labeled:
            labeled.add(mark.label)
            spot = _badge_spot(area, [*texts, *badges])
            badges[spot] = badge(book, mark.label, mark.color).at(spot.x, spot.y)
    return [*outlines, *badges.values()]


def _clear_of(area: Rect, texts: list[Rect]) -> Rect:
    """A little larger, but above and below only halfway to the next line of text."""
    near = [text for text in texts if text.overlap(area.grown(1.4))]
    above = min([1.4, *(area.y - text.bottom for text in near if text.bottom <= area.y)])
    below = min([1.4, *(text.y - area.bottom for text in near if text.y >= area.bottom)])
    return area.inset(-above / 2, -0.7, -below / 2, -0.7)


def _without(area: Rect, texts: list[Rect]) -> Outline:
    """A clip with a hole for each line of text, so that an outline breaks where it meets one."""
    holes = merged(part for text in texts if (part := text.grown(0.05).overlap(area)))
    return rectangle(area) + tuple(c for hole in holes for c in polygon(hole.corners[::-1]))


def _badge_spot(area: Rect, taken: list[Rect]) -> Rect:
    """At a corner or a side of the outline that is free; else in the margin, to the left."""
    left, right, top = area.x - _BADGE + 0.6, area.right - 0.6, area.y - _BADGE + 0.6
    points = [
        (max(x, -2), max(y, -2)) for y in (top, area.y, area.bottom - 0.6) for x in (left, right)
    ]
    points += [(-_BADGE, area.y + n * _BADGE) for n in range(len(taken) + 1)]
    spots = [Rect(x, y, _BADGE, _BADGE) for x, y in points]
    return next((s for s in spots if not any(map(s.grown(-0.1).overlap, taken))), spots[0])


def badge(book: Book, label: str, color: Color) -> Block:
    style = look(7 if len(label) < 3 and not label[:1].isalpha() else 5, WHITE, True, "center")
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


def grid_for(book: Book, size: Size, abreast: int, extra: float) -> PlateGrid:
    """For cells of `abreast` plates each, with `extra` millimeters of caption.

    Pieces are at actual size, unless the page cannot hold one cell.
    """
    room = book.height - 14 - extra  # a heading may share the page
    gaps = (abreast - 1) * 1.5
    most = min((book.width - gaps) / abreast / size.width, room / size.height, 1)
    scale = max(math.floor(most * 100), 1) / 100
    across = max(1, int((book.width + GAP) // (max(abreast * size.width * scale + gaps, 26) + GAP)))
    return PlateGrid(scale, across, (book.width + GAP) / across - GAP)


class PlateCell(NamedTuple):
    """A block, and the piece that each part of it shows. It takes `span` columns."""

    block: Block
    areas: Sequence[tuple[Rect, Subject]] = ()
    span: int = 1


def fill(book: Book, cells: Sequence[PlateCell], grid: PlateGrid) -> list[int]:
    """Returns the page of each cell."""
    pages: list[int] = []
    filler = PlateCell(Block(0, ()))
    rows: list[list[PlateCell]] = []
    for cell in cells:
        if not rows or len(rows[-1]) + cell.span > grid.across:
            rows.append([])
        rows[-1] += [cell, *[filler] * (cell.span - 1)]
    for row in rows:
        book.add(beside([cell.block for cell in row], grid.width + GAP), gap=GAP)
        for index, cell in enumerate(row):
            for rect, subject in cell.areas:
                book.locate(rect._replace(x=rect.x + index * (grid.width + GAP)), subject)
        pages += [book.page] * sum(cell is not filler for cell in row)
    return pages


def cell_of(block: Block, width: float, subject: Subject) -> PlateCell:
    """One that is all about one piece, as is a note that stands just outside it."""
    return PlateCell(block, [(Rect(0, 0, width, block.height).grown(GAP / 2 - 1), subject)])

"""Each distinct piece once, front beside back; and those whose text was shrunk."""

from collections.abc import Sequence
from typing import NamedTuple

from ppgen.documents.proof.book import CHANGE, SMALL, Block, Book, look, stacked
from ppgen.documents.proof.notices import Notices
from ppgen.documents.proof.plates import (
    Mark,
    PlateGrid,
    beside,
    fill,
    full_size,
    grid_for,
    plate,
    squeezed,
)
from ppgen.game.components import NETS
from ppgen.game.model import Component
from ppgen.layout.faces import Blank
from ppgen.model.face import PICTURED, Face, Piece, Text, leaves
from ppgen.model.geometry import Rect, union
from ppgen.model.problems import plural, quoted
from ppgen.model.units import millimeters
from ppgen.preflight.contents import Contents, Design
from ppgen.preflight.findings import sides

_CAPTION = 8.0
_NAME = look(8, bold=True)


def name_of(component: Component, design: Design) -> str:
    return (
        design.piece.name.capitalize() if component.rules else design.piece.name or component.title
    )


def caption(book: Book, name: str, count: str, detail: str, width: float) -> Block:
    room = book.measure(count, _NAME) + 1.5 if count else 0
    title = book.line(name, _NAME, width - room)
    tally = book.line(count, _NAME._replace(align="right"), width)
    first = Block((*title.items, *tally.items), title.height)
    return stacked([first, book.line(detail, SMALL, width, keep_end=True)])


def source_of(component: Component, design: Design) -> str:
    places = list(dict.fromkeys(piece.place for piece in design.pieces if piece.place))
    more = f" +{len(places) - 1}" if len(places) > 1 else ""
    return f"{places[0]}{more}" if places and not component.rules else ""


def add_pieces(
    book: Book, component: Component, designs: Sequence[Design], blank: Blank, notices: Notices
) -> dict[Piece, int]:
    """Returns the page of each piece."""
    first = designs[0].piece
    size, faces = full_size(first.front), len(list(sides(first)))
    grid = grid_for(book, size, faces, len(designs), _CAPTION)
    grid = squeezed(book, grid, size, len(designs), _CAPTION)
    width = size.width * grid.scale
    cells = []
    for design in designs:
        plates = [
            plate(book, face, grid.scale, notices.marks(design.pieces, side), blank)
            for side, face in sides(design.piece)
        ]
        count = "" if component.rules else f"× {design.copies:,}"
        room = max(faces * (width + 1.5) - 1.5, min(grid.width, 26))
        source = source_of(component, design)
        label = caption(book, name_of(component, design), count, source, room)
        cells.append(stacked([beside(plates, width), label], 0.8))
    note = _facts(component, designs, blank, grid)
    book.section(component.title, book.heading(component.title, note), cells[0].height, grid.note)
    pages = fill(book, cells, grid)
    return {p: page for design, page in zip(designs, pages, strict=True) for p in design.pieces}


def _facts(component: Component, designs: Sequence[Design], blank: Blank, grid: PlateGrid) -> str:
    face, total = designs[0].piece.front, sum(design.copies for design in designs)
    count = f"{plural(total, 'piece')}, {len(designs):,} distinct"
    facts = [plural(total, "page") if component.rules else count, str(face.size)]
    facts.append(f"bleed {millimeters(face.bleed)} mm")
    facts += [] if component.shape in NETS else [f"safe {millimeters(blank.safe)} mm"]
    facts += ["front beside back"] if designs[0].piece.back else []
    return " · ".join([*facts, grid.note])


class _Shrunk(NamedTuple):
    field: str
    asked: float
    size: float
    area: Rect


def _shrunk(face: Face, component: Component) -> list[_Shrunk]:
    found: dict[object, _Shrunk] = {}
    for text, matrix, _ in leaves(face.items, skip=PICTURED):
        if not (isinstance(text, Text) and text.source and text.size < text.source.font_size):
            continue
        if ink := text.ink:
            box, field, asked = text.source.box, text.source.field, text.source.font_size
            before = found.get((box, matrix, text.size))
            area = union([matrix.bounds(ink), *([before.area] if before else [])])
            name = before.field if before else dict(component.headings).get(field)
            name = name or quoted(text.string, 14)
            found[box, matrix, text.size] = _Shrunk(name, asked, text.size, area)
    return list(found.values())


def add_shrunk(book: Book, contents: Contents) -> int:
    """Returns the page where the section starts, or 0 if no text was shrunk."""
    start = 0
    for component, designs in contents.items():
        faces = {id(f): (d, side, f) for d in designs[::-1] for side, f in sides(d.piece)}
        found = [
            (*entry, texts) for entry in faces.values() if (texts := _shrunk(entry[2], component))
        ]
        if not found:
            continue
        found.sort(key=lambda e: (min(t.size / t.asked for t in e[3]), e[0].piece.number))
        size = found[0][2].size
        scale = min(1, 45 / max(size) if max(size) < 130 else 80 / max(size))
        across = int((book.width + 5) // (max(size.width * scale, 30) + 5))
        grid = PlateGrid(round(scale, 2), across, (book.width + 5) / across - 5)
        cells = []
        for design, side, face, texts in found:
            name = name_of(component, design) + (" (back)" if side == "back" else "")
            lines = dict.fromkeys(f"{t.field}: {t.asked:g} to {t.size:g} pt" for t in texts)
            picture = plate(book, face, grid.scale, [Mark(t.area, CHANGE) for t in texts])
            notes = [book.line(line, SMALL, grid.width, True) for line in list(lines)[:4]]
            label = stacked([book.line(name, _NAME, grid.width), *notes])
            cells.append(stacked([picture, label], 0.8))
        label = book.line(f"{component.title} · {grid.note}", look(9, bold=True), book.width)
        if not start:
            note = "Set smaller than its layout asks, in order to fit. The most shrunk is first."
            book.section("Shrunk text", book.heading("Shrunk text", note), cells[0].height + 8)
            start = book.page
        book.need(max(cell.height for cell in cells[:across]) + 7)
        book.add(label, 2)
        fill(book, cells, grid)
    return start

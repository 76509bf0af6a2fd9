"""Each distinct piece once, front beside back; and those whose text was shrunk."""

from collections.abc import Sequence
from typing import NamedTuple

from ppgen.documents.proof.book import CHANGE, SMALL, Book, look
from ppgen.documents.proof.plates import Mark, PlateGrid, fill, full_size, grid_for, plate, squeezed
from ppgen.documents.proof.problems import ProblemIndex
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.layout.blocks import Block, beside, joined
from ppgen.layout.faces import Blank
from ppgen.model.face import PICTURED, Face, Piece, Text, leaves
from ppgen.model.geometry import Rect, union
from ppgen.model.identity import by_identity, distinct
from ppgen.model.problems import quoted
from ppgen.model.units import millimeters
from ppgen.model.words import say
from ppgen.preflight.contents import Contents, Design
from ppgen.preflight.findings import SideName, sides

_CAPTION = 8.0
_NAME = look(8, bold=True)


def name_of(component: Component, design: Design) -> str:
    name = design.piece.name
    return name.capitalize() if component.rules else name or component.title


def caption(book: Book, name: str, count: str, detail: str, width: float) -> Block:
    room = book.measure(count, _NAME) + 1.5 if count else 0
    title = book.line(name, _NAME, width - room)
    tally = book.line(count, _NAME._replace(align="right"), width)
    first = Block(title.height, (*title.items, *tally.items))
    return joined([first, book.line(detail, SMALL, width, keep_end=True)])


def source_of(component: Component, design: Design) -> str:
    places = list(dict.fromkeys(piece.place for piece in design.pieces if piece.place))
    more = f" +{len(places) - 1}" if len(places) > 1 else ""
    return f"{places[0]}{more}" if places and not component.rules else ""


def add_pieces(
    book: Book, component: Component, designs: Sequence[Design], problems: ProblemIndex
) -> dict[Piece, int]:
    """Returns the page of each piece."""
    first, blank = designs[0].piece, book.job.composer.blank(component)
    size, faces = full_size(first.front), len(list(sides(first)))
    grid = grid_for(book, size, faces, len(designs), _CAPTION)
    grid = squeezed(book, grid, size, len(designs), _CAPTION)
    width = size.width * grid.scale
    cells = []
    for design in designs:
        plates = [
            plate(book, face, grid.scale, problems.marks(design.pieces, side), blank)
            for side, face in sides(design.piece)
        ]
        count = "" if component.rules else f"× {design.copies:,}"
        room = max(faces * (width + 1.5) - 1.5, min(grid.width, 26))
        source = source_of(component, design)
        label = caption(book, name_of(component, design), count, source, room)
        cells.append(joined([beside(plates, width + 1.5), label], 0.8))
    note = _facts(component, designs, blank, grid)
    book.section(component.title, note, cells[0].height, grid.note)
    pages = fill(book, cells, grid)
    return {p: page for design, page in zip(designs, pages, strict=True) for p in design.pieces}


def _facts(component: Component, designs: Sequence[Design], blank: Blank, grid: PlateGrid) -> str:
    face, total = designs[0].piece.front, sum(design.copies for design in designs)
    key = "common.pages" if component.rules else "proof.distinct"
    facts = [say(key, count=total, distinct=len(designs)), str(face.size)]
    facts.append(say("proof.bleed", length=millimeters(face.bleed)))
    facts += [] if component.shape in NETS else [say("proof.safe", length=millimeters(blank.safe))]
    facts += [say("proof.with-backs")] if designs[0].piece.back else []
    return " · ".join([*facts, grid.note])


def distinct_sides(designs: Sequence[Design]) -> list[tuple[Design, SideName, Face]]:
    """Each face once, with the last design that has it."""
    every = [(design, side, face) for design in designs for side, face in sides(design.piece)]
    uses = by_identity(lambda face: list[tuple[Design, SideName, Face]]())
    for use in every:
        uses(use[2]).append(use)
    return [uses(face)[-1] for face in distinct(face for _, _, face in every)]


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


def add_shrunk(book: Book, contents: Contents) -> None:
    for component, designs in contents.items():
        faces = distinct_sides(designs[::-1])
        found = [(*use, texts) for use in faces if (texts := _shrunk(use[2], component))]
        if not found:
            continue
        found.sort(key=lambda e: (min(t.size / t.asked for t in e[3]), e[0].piece.number))
        size = found[0][2].size
        scale = min(1, 45 / max(size) if max(size) < 130 else 80 / max(size))
        across = int((book.width + 5) // (max(size.width * scale, 30) + 5))
        grid = PlateGrid(round(scale, 2), across, (book.width + 5) / across - 5)
        cells = []
        for design, side, face, texts in found:
            name = name_of(component, design)
            name = say("proof.back", name=name) if side == "back" else name
            lines = dict.fromkeys(say("proof.shrunk", **text._asdict()) for text in texts)
            picture = plate(book, face, grid.scale, [Mark(t.area, CHANGE) for t in texts])
            notes = [book.line(line, SMALL, grid.width, True) for line in list(lines)[:4]]
            label = joined([book.line(name, _NAME, grid.width), *notes])
            cells.append(joined([picture, label], 0.8))
        label = book.line(f"{component.title} · {grid.note}", look(9, bold=True), book.width)
        book.standard_section("shrunk", cells[0].height + 8)
        book.need(max(cell.height for cell in cells[:across]) + 7)
        book.add(label, gap=2)
        fill(book, cells, grid)

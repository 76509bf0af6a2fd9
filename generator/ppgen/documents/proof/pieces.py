"""Each distinct piece once, and each shared back; and those whose text was shrunk."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ppgen.documents.proof.book import CHANGE, SMALL, Book, look
from ppgen.documents.proof.plates import (
    GAP,
    Mark,
    PlateCell,
    PlateGrid,
    cell_of,
    fill,
    full_size,
    grid_for,
    plate,
)
from ppgen.documents.proof.problems import ProblemIndex
from ppgen.documents.proof.remarks import Remark, by_piece, lines_of
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.layout.blocks import Block, beside, joined
from ppgen.layout.faces import Blank
from ppgen.model.face import PICTURED, Face, Piece, Text, leaves
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect, onto, union
from ppgen.model.identity import by_identity, distinct
from ppgen.model.problems import quoted
from ppgen.model.review import Subject
from ppgen.model.units import Size, millimeters
from ppgen.model.words import say
from ppgen.preflight.contents import Contents, Design
from ppgen.preflight.findings import SideName, sides
from ppgen.preflight.printed import passages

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


class ShownDesign(NamedTuple):
    """One design, with its back if that is its own; or the back that several `designs` share."""

    name: str
    designs: Sequence[Design]
    sides: list[tuple[Subject, Face]]

    @property
    def is_shared(self) -> bool:
        return len(self.designs) > 1


def shown_of(book: Book, component: Component, designs: Sequence[Design]) -> list[ShownDesign]:
    """The shared backs come last."""
    subjects = book.review.subjects
    prints = book.looks(not component.pages.on_sheets) if component.pages else Fingerprints()
    backs: dict[str, list[Design]] = {}
    for design in designs:
        if design.piece.back:
            backs.setdefault(prints.face(design.piece.back), []).append(design)
    shown = []
    for design in designs:
        own = [
            (subjects.of(design, side), face)
            for side, face in sides(design.piece)
            if side == "front" or len(backs[prints.face(face)]) == 1
        ]
        shown.append(ShownDesign(name_of(component, design), [design], own))
    groups = [group for group in backs.values() if len(group) > 1]
    for number, group in enumerate(groups, 1):
        name = say("proof.shared-back" if len(groups) == 1 else "proof.nth-back", number=number)
        place = component.back.place if component.back else component.place
        subject, back = subjects.of(group[0], "shared").at(place), group[0].piece.back
        assert back
        shown.append(ShownDesign(name, group, [(subject, back)]))
    return shown


def add_pieces(
    book: Book,
    component: Component,
    designs: Sequence[Design],
    problems: ProblemIndex,
    remarks: Sequence[Remark],
    title: str = "",
) -> dict[Piece, int]:
    """Returns the page of each piece. With a `title`, it shows only those that have comments."""
    blank, every = book.job.composer.blank(component), shown_of(book, component, designs)
    size = Size(*map(max, zip(*(full_size(d.piece.front) for d in designs), strict=True)))
    grid = grid_for(book, size, 1, _CAPTION)
    pairs = grid_for(book, size, max(len(shown.sides) for shown in every), _CAPTION)
    abreast = 2 if pairs.scale == grid.scale else 1  # a back never makes its front smaller
    is_mixed = grid.across > 1 and any(len(shown.sides) == 1 for shown in every)
    grid = pairs if abreast == 2 and not is_mixed else grid
    shared = [shown for shown in every if shown.is_shared]
    backs = {d.piece: shown.name for shown in shared for d in shown.designs}
    named = backs if len(backs) < len(designs) or len(shared) > 1 else {}
    said, rows = by_piece(remarks), list[tuple[ShownDesign, PlateCell, list[Remark]]]()
    for shown in every:
        own = [r for d in shown.designs for r in said.pop((d.piece, shown.is_shared), ())]
        if not shown.is_shared and shown.designs[0].piece not in backs:
            own += said.pop((shown.designs[0].piece, True), ())
        for start in range(0, len(shown.sides) if own or not title else 0, abreast):
            part = shown._replace(sides=shown.sides[start : start + abreast])
            cell = _cell(book, component, part, grid, problems, named)
            rows.append((shown, cell, [] if start else own))
    note = grid.note if title else _facts(component, designs, blank, grid)
    book.section(title or component.title, note, rows[0][1].block.height, grid.note)
    pages = add_cells(book, [(cell, own) for _, cell, own in rows], grid)
    placed = list(zip(rows, pages, strict=True))[::-1]
    return {p: page for (shown, _, _), page in placed for d in shown.designs for p in d.pieces}


def _cell(
    book: Book,
    component: Component,
    shown: ShownDesign,
    grid: PlateGrid,
    problems: ProblemIndex,
    backs: Mapping[Piece, str],
) -> PlateCell:
    design, blank = shown.designs[0], book.job.composer.blank(component)
    pieces = [piece for each in shown.designs for piece in each.pieces]
    width = full_size(design.piece.front).width * grid.scale
    plates, areas = [], []
    for index, (subject, face) in enumerate(shown.sides):
        marks = problems.marks(pieces, "front" if subject.side == "front" else "back")
        plates.append(plate(book, face, grid.scale, marks, blank))
        areas.append((Rect(index * (width + 1.5), 0, width, plates[-1].height), subject))
        if component.rules:
            matrix = onto(face.trim.grown(face.bleed), areas[-1][0])
            found = (passage for passage in passages(face) if passage.source)
            areas += [(matrix.bounds(a.grown(1)), subject.at(s and s.box)) for _, a, s in found]
    subject = shown.sides[0][0]
    name = say("proof.back", name=shown.name) if subject.side == "back" else shown.name
    count = "" if component.rules else f"× {sum(piece.copies for piece in pieces):,}"
    source = source_of(component, design)
    if shown.is_shared:
        source = str(subject.place)
    elif design.piece in backs:
        source += f" · {backs[design.piece]}"
    room = max(len(plates) * (width + 1.5) - 1.5, min(grid.width, 26))
    block = joined([beside(plates, width + 1.5), caption(book, name, count, source, room)], 0.8)
    span = 1 if room <= grid.width + 0.01 else 2
    return PlateCell(block, [*cell_of(block, room, subject).areas, *areas], span)


def add_cells(
    book: Book, cells: Sequence[tuple[PlateCell, list[Remark]]], grid: PlateGrid
) -> list[int]:
    """Each with its comments. Returns the page of each."""
    pages: list[int] = []
    for has_remarks, group in groupby(cells, lambda pair: bool(pair[1])):
        if has_remarks:
            pages += [_add_with_remarks(book, cell, own) for cell, own in group]
        else:
            pages += fill(book, [cell for cell, _ in group], grid)
    return pages


def _add_with_remarks(book: Book, cell: PlateCell, remarks: Sequence[Remark]) -> int:
    """In a row of its own: the comments stand to its right, and go on below. Returns its page."""
    whole, subject = cell.areas[0]
    x = whole.right + GAP if book.width - whole.right - GAP >= 35 else 0
    lines = [line.moved(x) for r in remarks for line in lines_of(book, r, book.width - x)]
    items, y = list(cell.block.items), 0.0
    while x and lines and y + lines[0].height <= cell.block.height:
        items.append(lines[0].at(0, y))
        y += lines.pop(0).height
    areas = [*cell.areas, (Rect(x, 0, book.width - x, y), subject)]
    row = PlateCell(Block(cell.block.height, tuple(items)), areas)
    [page] = fill(book, [row], PlateGrid(1, 1, book.width))
    book.y -= GAP - 1
    for line in lines:
        book.add(line)
        book.locate(Rect(x, 0, book.width - x, line.height), subject)
    book.y += GAP - 1
    return page


def _facts(component: Component, designs: Sequence[Design], blank: Blank, grid: PlateGrid) -> str:
    face, total = designs[0].piece.front, sum(design.copies for design in designs)
    key = "common.pages" if component.rules else "proof.distinct"
    facts = [say(key, count=total, distinct=len(designs)), str(face.size)]
    facts.append(say("proof.bleed", length=millimeters(face.bleed)))
    facts += [] if component.shape in NETS else [say("proof.safe", length=millimeters(blank.safe))]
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
            subject = book.review.subjects.of(design, side)
            cells.append(cell_of(joined([picture, label], 0.8), grid.width, subject))
        label = book.line(f"{component.title} · {grid.note}", look(9, bold=True), book.width)
        book.standard_section("shrunk", cells[0].block.height + 8)
        book.need(max(cell.block.height for cell in cells[:across]) + 7)
        book.add(label, gap=2)
        fill(book, cells, grid)

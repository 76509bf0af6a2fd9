"""What is inside and on which sheets, and what else to bring."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from ppgen.documents.column import Column
from ppgen.documents.guide.making import making_time, tools
from ppgen.documents.guide.stock import span
from ppgen.documents.pen import BODY, SMALL, literal, style
from ppgen.documents.sketch import FAINT
from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Sheet, Side
from ppgen.layout.blocks import Block
from ppgen.model.face import Face, Group, Item, Path
from ppgen.model.geometry import Rect, onto, transformed
from ppgen.model.paint import WHITE
from ppgen.model.words import listed, say
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import PrintPlan, Section
from ppgen.pipeline.print_files import pages_of_run, print_files
from ppgen.text.lettering import Letterer

_PICTURE = 15.0
_NAME = style(9.5, bold=True)
_WHERE = SMALL._replace(color=BODY.color)


def contents(column: Column, plan: PrintPlan, own: int) -> Iterator[Block]:
    """The guide's `own` sheets come first."""
    job, sections = plan.job, plan.sections
    cell, cells, numbers = column.split(56, 4), [], plan.sheet_numbers(own)
    for section in sorted(sections, key=lambda s: numbers.get(s.component, [math.inf])[0]):
        sheets = numbers.get(section.component)
        where = _sheets(sheets, job.settings) if sheets else _own_file(job, section)
        side = _PICTURE * min(column.scale, 1.15)
        picture = _picture(section, side)
        cells.append(cell.illustrated(picture, side, partial(_entry, section, where)))
    if cells:
        yield from column.heading(say("contents.heading"))
        yield from column.grid(cell, cells)
    needed = tools(job, sections, making_time(sections, job.settings))
    things = " · ".join(" ".join(item.split()) for item in job.game.bring)
    if needed or things:
        yield column.gap(2.5)
    if needed:
        yield from column.text(needed)
    if things:
        yield from column.text(say("contents.bring", things=things))


def file_names(job: Job, stem: str, has_backs: bool) -> list[str]:
    sheet = Sheet(Side(), Side() if has_backs else None)
    letterer = Letterer(job.composer.maker.typesetter)
    return [file.name for file in print_files(stem, [sheet], job.settings, letterer)]


def _entry(section: Section, where: str, column: Column) -> list[Block]:
    count = say("common.pages" if section.component.rules else "common.pieces", count=section.total)
    face = section.pieces[0].front
    facts = (
        count
        if face.folds and not section.component.fold
        else say("contents.size", pieces=count, size=face.size)
    )
    if section.component.shape == "circle" and face.size.width == face.size.height:
        facts = say("contents.round", pieces=count, diameter=round(float(face.size.width), 1))
    return [
        *column.text(literal(section.component.title), _NAME),
        *column.text(facts, SMALL),
        *column.text(where, _WHERE),
    ]


def _sheets(numbers: Sequence[int], settings: PrintSettings) -> str:
    runs: list[range] = []
    for number in numbers:
        runs.append(
            range(runs.pop().start if runs and runs[-1].stop == number else number, number + 1)
        )
    pages = [pages_of_run(run, numbers[-1], settings)[0] for run in runs]
    sheets = say("contents.sheets", count=len(numbers), sheets=", ".join(map(span, runs)))
    key = "contents.fronts" if settings.duplex == "manual" else "contents.pages"
    return f"{sheets}\n" + say(key, count=sum(map(len, pages)), pages=", ".join(map(span, pages)))


def _own_file(job: Job, section: Section) -> str:
    stem, sheets = section.component.name, section.imposition.sheets
    if section.component.rules:
        if not job.options.get("booklet"):
            return say("contents.optional-book", file=f"{literal(stem)}.pdf")
        stem += "-booklet"
    has_backs = any(sheet.back is not None for sheet in sheets)
    files = listed([literal(name, 200) for name in file_names(job, stem, has_backs)])
    if job.settings.prints_both_sides and not has_backs:
        files = say("contents.one-sided", files=files)
    return say("contents.optional", count=len(sheets)) + f"\n{files}"


def _picture(section: Section, side: float) -> Block:
    """The first piece, over its back if that is printed."""
    piece, imposition = section.pieces[0], section.imposition
    has_back = imposition.assembly in ("fold", "glue") or imposition.sheets[0].back is not None
    if not (piece.back and has_back):
        return Block(side, _miniature(piece.front, Rect(0, 0, side, side), 0.5))
    room = Rect(0, 0, side, side)
    behind, before = room.inset(0, 0, side / 7, side / 4), room.inset(side / 7, side / 4, 0, 0)
    return Block(side, _miniature(piece.back, behind, 0) + _miniature(piece.front, before, 1))


def _miniature(face: Face, room: Rect, low: float) -> tuple[Item, ...]:
    """`low` places it from the room's top (0) to its bottom (1)."""
    scale = min(room.width / face.size.width, room.height / face.size.height)
    rect = room.centered(face.size.width * scale, face.size.height * scale)
    matrix = onto(face.trim, rect._replace(y=room.y + (room.height - rect.height) * low))
    outline = transformed(face.outline, matrix)
    clip = None if face.folds and face.cut else face.outline  # a net's cut is many open lines
    picture = Group(face.items, matrix, clip, role="miniature")
    return Path(outline, WHITE), picture, Path(outline, stroke=FAINT)

"""The print dialog's settings, the check of scale, and refeeding by hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from ppgen.documents.column import Column, Step
from ppgen.documents.guide import drawings
from ppgen.documents.guide.contents import file_names
from ppgen.documents.guide.making import titles
from ppgen.documents.guide.stock import stock_advice, stock_notes
from ppgen.documents.pen import SMALL, literal, style
from ppgen.documents.ruler import ruler
from ppgen.impose.settings import PrintSettings
from ppgen.layout.blocks import Block
from ppgen.model.units import paper_name
from ppgen.model.words import listed, say
from ppgen.pipeline.plan import PrintPlan, Section
from ppgen.pipeline.print_files import WHOLE_GAME

_SIDES = {"long": "printing.flip-long", "short": "printing.flip-short"}
_VALUE = style(9.5, bold=True)


def printing(column: Column, plan: PrintPlan, own: int) -> Iterator[Block]:
    """The guide's `own` sheets come first."""
    job, sections, settings = plan.job, plan.sections, plan.job.settings
    yield from column.heading(say("printing.heading"), 1)
    dialog = [
        (say("printing.paper"), say("printing.portrait", paper=paper_name(settings.paper))),
        (say("printing.scale"), say("printing.actual-size")),
        (say("printing.sides"), say(_SIDES.get(settings.duplex, "printing.one-sided"))),
        (say("printing.per-sheet"), say("printing.one-up")),
    ]
    cell = column.split(38, 4 if column.width > 170 else 2)
    cells = [cell.text(name, SMALL) + cell.text(value, _VALUE) for name, value in dialog]
    yield from column.grid(cell, cells)
    yield column.gap(3)
    check = say("printing.test")
    yield from column.illustrated(*ruler(column.pen, column.width), lambda rest: rest.text(check))
    yield column.gap(2)
    by_hand, is_one_run = settings.duplex == "manual", len(plan.stock_runs(own)) == 1
    if by_hand:
        fronts, backs = file_names(job, WHOLE_GAME, has_backs=True)
        opening = [say("printing.files", fronts=fronts, backs=backs)]
        opening += [say("printing.two-rounds")] * (not is_one_run)
    else:
        opening = [say("printing.whole" if is_one_run else "printing.two-runs")]
    yield from column.text("\n".join([" ".join(opening), *stock_advice(plan, own)]))
    if by_hand:
        key = "printing.reload" if is_one_run else "printing.reload-run"
        yield column.gap(1.5)
        yield from column.steps(_refeeding(say(key, count=own + len(plan.game_sheets))))
    if notes := " ".join(_notes(settings, sections)):
        yield column.gap(2)
        yield from column.text(notes, SMALL)


def _refeeding(reload: str) -> list[Step]:
    """Names no sheet as the first: a driver that prints last page first reverses both files."""
    return [
        Step(partial(drawings.printing, say("drawing.fronts")), say("printing.fronts")),
        Step(drawings.refeeding, reload),
        Step(partial(drawings.printing, say("drawing.backs")), say("printing.backs")),
    ]


def _notes(settings: PrintSettings, sections: Sequence[Section]) -> Iterator[str]:
    one_sided = (piece for s in sections if not s.component.two_sided for piece in s.pieces)
    if settings.printer:
        yield say("printing.printer", name=literal(settings.printer))
    if settings.duplex == "manual":
        yield say(f"printing.order-{settings.backs_order}")
    if settings.prints_both_sides:
        yield from _correction(settings)
        yield say("printing.blanks")
    elif settings.duplex == "none" and any(piece.back for piece in one_sided):
        yield say("printing.no-backs")
    pads = [s for s in sections if s.component.throwaway and s.component.two_sided]
    if pads and not settings.prints_both_sides:
        yield say("printing.unglued", names=titles(pads))
    yield from stock_notes(sections)


def _correction(settings: PrintSettings) -> Iterator[str]:
    x, y = settings.offset
    ways = {"right" if x > 0 else "left": x, "up" if y > 0 else "down": y}
    shifts = [say(f"shift.{way}", length=abs(length)) for way, length in ways.items() if length]
    if settings.skew:
        key = "printing.moved-and-turned" if shifts else "printing.turned"
        yield say(key, shifts=listed(shifts), degrees=abs(settings.skew))
    elif shifts:
        yield say("printing.moved", shifts=listed(shifts))

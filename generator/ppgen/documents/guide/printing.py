"""The print dialog's settings, the check of scale, and refeeding by hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from ppgen.documents.column import Column, Step
from ppgen.documents.flow import Block
from ppgen.documents.guide import drawings
from ppgen.documents.guide.stock import stock_advice
from ppgen.documents.pen import SMALL, literal, style
from ppgen.documents.ruler import ruler
from ppgen.impose.settings import PrintSettings
from ppgen.model.units import paper_name
from ppgen.pipeline.sections import Section

_SIDES = {"long": "On, flip on long edge", "short": "On, flip on short edge"}
_VALUE = style(9.5, bold=True)


def printing(
    column: Column,
    settings: PrintSettings,
    sections: Sequence[Section],
    files: Sequence[str],
    own: int,
    sheets: int,
) -> Iterator[Block]:
    """`files` hold the whole game, on so many `sheets`, the guide's `own` among them."""
    yield from column.heading("Print", 1)
    dialog = {
        "Paper": f"{paper_name(settings.paper)}, portrait",
        "Scale": "Actual size (100%)",
        "Two-sided": _SIDES.get(settings.duplex, "Off"),
        "Pages per sheet": "1, with “Booklet” off",
    }
    cell = column.split(38, 4 if column.width > 170 else 2)
    cells = [cell.text(name, SMALL) + cell.text(value, _VALUE) for name, value in dialog.items()]
    yield from column.grid(cell, cells)
    yield column.gap(3)
    check = (
        "**Test this page alone, and measure the ruler.** If it is not true, turn off “Fit to "
        "page”. Set the test aside, and **print the whole file, from page\u00a01.**"
    )
    yield from column.illustrated(*ruler(column.pen, column.width), lambda rest: rest.text(check))
    yield column.gap(2)
    yield from column.text(stock_advice(sections, settings, own + 1))
    if settings.duplex == "manual":
        yield column.gap(2.5)
        yield from column.text(f"Two files make the game: **{files[0]}** and **{files[1]}**.")
        yield column.gap(1.5)
        yield from column.steps(_refeeding(sheets))
    if notes := " ".join(_notes(settings, sections)):
        yield column.gap(2)
        yield from column.text(notes, SMALL)


def _refeeding(sheets: int) -> list[Step]:
    """Names no sheet as the first: a driver that prints last page first reverses both files."""
    reload = (
        f"**Reload** all {sheets} sheets, this guide too, to print on the blank side, "
        "top edge first."
    )
    return [
        Step(
            partial(drawings.printing, "fronts"),
            "**Print the fronts** file. Leave the stack as it comes out: **do not sort it.**",
        ),
        Step(drawings.refeeding, reload),
        Step(
            partial(drawings.printing, "backs"),
            "**Print the backs** file, with the same settings, page order included.",
        ),
    ]


def _notes(settings: PrintSettings, sections: Sequence[Section]) -> Iterator[str]:
    if settings.printer:
        yield f"Made for the printer **{literal(settings.printer)}**."
    if settings.duplex == "manual":
        same = settings.backs_order == "same"
        yield (
            f"This order suits a stack that {'is' if same else 'is not'} turned over on its way "
            f"back to the tray; otherwise build with --backs-order {'reverse' if same else 'same'}."
        )
    if settings.prints_both_sides:
        if moves := _moves(settings):
            yield f"Backs are {moves}, which suits one printer only."
        yield "Print the blank pages too. If backs miss their fronts, run **ppgen calibrate**."
    elif settings.duplex == "none" and any(map(_loses_backs, sections)):
        yield "Decorative backs are left out. Opaque sleeves keep cards from showing through."


def _moves(settings: PrintSettings) -> str:
    x, y = settings.offset
    shifts = [
        f"{abs(length):.2g} mm {ways[length > 0]}"
        for length, ways in ((x, ("left", "right")), (y, ("down", "up")))
        if length
    ]
    parts = [f"moved {' and '.join(shifts)}"] * bool(shifts)
    return ", and ".join(parts + [f"turned {abs(settings.skew):.2g}°"] * bool(settings.skew))


def _loses_backs(section: Section) -> bool:
    return not section.component.two_sided and any(piece.back for piece in section.pieces)

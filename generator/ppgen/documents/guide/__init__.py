"""The guide that opens print-and-play.pdf: what is inside, and how to print and make it."""

from collections.abc import Sequence

from ppgen.documents.column import Column
from ppgen.documents.guide.contents import contents
from ppgen.documents.guide.head import banner_face, head, type_area
from ppgen.documents.guide.making import making
from ppgen.documents.guide.printing import printing
from ppgen.documents.pen import FIGURE, MUTED, Pen
from ppgen.impose.marks import LOST
from ppgen.impose.sheet import Placement, Sheet, Side
from ppgen.layout.blocks import Block, joined, paginate
from ppgen.model.face import Face
from ppgen.model.geometry import Rect, rectangle, shift
from ppgen.model.units import Size
from ppgen.model.words import say, speaking
from ppgen.pipeline.plan import PrintPlan

_SCALES = (1.3, 1.15, 1.0, 0.8, 0.72)  # of pictures and gaps: the largest that costs no extra sheet


def guide_sheets(plan: PrintPlan) -> Sequence[Sheet]:
    """Sheets to go before the plan's `game_sheets`, which it numbers."""
    job = plan.job
    area, banner = type_area(job.settings), banner_face(job)
    if banner and job.options.get("low_ink"):
        from ppgen.ink.low_ink import low_ink_face

        banner = low_ink_face(banner)
    with speaking(job.words):
        return _sheets(plan, area, banner)


def _sheets(plan: PrintPlan, area: Rect, banner: Face | None) -> list[Sheet]:
    job = plan.job
    column = Column(Pen(job.composer.maker.typesetter), area.width, area.height)
    tries = []
    for scale in _SCALES:
        tries.append(_pages(column._replace(scale=scale), plan, banner))
        if len(tries[-1]) == 1:
            break
    pages = min(tries, key=len)
    size, back = Size(area.width, area.height), Side() if job.settings.prints_both_sides else None
    clip = rectangle(Rect(0, 0, *size).inset(-1, -1, -6, -1))
    sheets, total = [], len(pages) + len(plan.game_sheets)
    has_foot = area.y >= max(job.settings.margin, LOST) + 5
    for number, page in enumerate(pages, 1):
        text = say("label.number", number=number, total=total)
        foot = column.pen.label(
            text, area.width / 2, area.height + 3.5, FIGURE._replace(color=MUTED)
        )
        face = Face(size, joined(page).items + (foot,) * has_foot)
        sheets.append(Sheet(Side((Placement(face, shift(area.x, area.y), clip),)), back))
    return sheets


def _pages(column: Column, plan: PrintPlan, banner: Face | None) -> list[list[Block]]:
    """The guide's own length moves every sheet number in it, so it is set until the two agree."""
    length = 1
    while True:
        blocks = [
            *head(column, plan.job, banner, length + len(plan.game_sheets)),
            *contents(column, plan, length),
            *printing(column, plan, length),
            *making(column, plan, length),
        ]
        pages = paginate(blocks, column.height)
        if len(pages) <= length:
            return pages + [[]] * (length - len(pages))
        length = len(pages)

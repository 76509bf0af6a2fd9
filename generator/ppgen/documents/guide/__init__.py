"""The guide that opens print-and-play.pdf: what is inside, and how to print and make it."""

from collections.abc import Sequence

from ppgen.documents.column import Column
from ppgen.documents.guide.contents import contents
from ppgen.documents.guide.head import banner_face, head, type_area
from ppgen.documents.guide.making import making
from ppgen.documents.guide.printing import printing
from ppgen.documents.pen import Pen
from ppgen.impose.sheet import Placement, Sheet, Side
from ppgen.layout.blocks import Block, joined, paginate
from ppgen.model.face import Face
from ppgen.model.geometry import Rect, rectangle, shift
from ppgen.model.units import Size
from ppgen.pipeline.job import Job
from ppgen.pipeline.plan import Section

_SCALES = (1.3, 1.15, 1.0, 0.8)  # of pictures and gaps: the largest that costs no extra sheet


def guide_sheets(job: Job, sections: Sequence[Section]) -> Sequence[Sheet]:
    """Sheets to go before those of the sections that are not optional, which it numbers."""
    area, banner = type_area(job.settings), banner_face(job)
    if banner and job.options.get("low_ink"):
        from ppgen.ink.low_ink import low_ink_face

        banner = low_ink_face(banner)
    column = Column(Pen(job.composer.maker.typesetter), area.width, area.height)
    tries = []
    for scale in _SCALES:
        tries.append(_pages(column._replace(scale=scale), job, sections, banner))
        if len(tries[-1]) == 1:
            break
    pages = min(tries, key=len)
    size, back = Size(area.width, area.height), Side() if job.settings.prints_both_sides else None
    clip = rectangle(Rect(0, 0, *size).grown(1))
    return [
        Sheet(Side((Placement(Face(size, joined(page).items), shift(area.x, area.y), clip),)), back)
        for page in pages
    ]


def _pages(
    column: Column, job: Job, sections: Sequence[Section], banner: Face | None
) -> list[list[Block]]:
    """The guide's own length moves every sheet number in it, so it is set until the two agree."""
    others = sum(len(s.imposition.sheets) for s in sections if not s.component.optional)
    steps = list(making(column, job, sections, 2))
    length = 1
    while True:
        blocks = [
            *head(column, job, banner, length + others),
            *contents(column, job, sections, length),
            *printing(column, job, sections, length),
            *steps,
        ]
        pages = paginate(blocks, column.height)
        if len(pages) <= length:
            return pages + [[]] * (length - len(pages))
        length = len(pages)

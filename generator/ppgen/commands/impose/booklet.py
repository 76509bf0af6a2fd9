"""`ppgen impose booklet`"""

from collections.abc import Sequence
from typing import Unpack

from ppgen.commands.impose.advice import how_to_bind
from ppgen.commands.impose.job import Imposed, OutsideJob
from ppgen.impose.booklet import impose_booklet, spread_grid
from ppgen.impose.sheet import Cutout, Printable
from ppgen.model.geometry import Rect
from ppgen.model.problems import plural
from ppgen.model.units import Size, paper_name, paper_part
from ppgen.outside import framing
from ppgen.outside.framing import Part, Trim
from ppgen.outside.spreads import book_pages
from ppgen.pipeline.options import Options, StrPath
from ppgen.read.pdf.model import Original

_UNPRINTABLE = 6.35  # what common printers lose at an edge


def booklet(
    files: Sequence[StrPath],
    output: StrPath | None = None,
    pages: str | None = None,
    trim: Trim | None = None,
    split_spreads: bool = False,
    back_cover: bool = False,
    top_bound: bool = False,
    **options: Unpack[Options],
) -> Imposed:
    """The pages of the files, one after another, as one booklet. Raises InputError."""
    job = OutsideJob(files, output, pages, options)
    paper, rtl = job.settings.paper, options.get("binding") == "right"
    spine = "top" if top_bound else "right" if rtl else "left"
    book = book_pages(job, trim, split_spreads, spine)
    areas = [area for _, area in book]
    largest = Size(max(area.width for area in areas), max(area.height for area in areas))
    # A book that is bound at the top is one bound on the left, with every page turned.
    size = _unscaled(largest.turned() if top_bound else largest, paper) or paper_part(
        "half-page", paper
    )
    printables = []
    for original, area in book:
        printables.append(_page(job, original, area, size, top_bound))
        if original.trim and trim is None:
            message = f"the page marks its finished size as {framing.size_of(original.trim)}"
            job.note("trim-box", message, original, "--trim box leaves out what lies around that")
    sheets, assembly = impose_booklet([*map(Cutout, printables)], job.settings, rtl, back_cover)
    steps = how_to_bind(assembly, spread_grid(size, paper), job.settings, spine)
    return job.finish("booklet", plural(len(areas), "page"), sheets, steps)


def _unscaled(page: Size, paper: Size) -> Size | None:
    """The booklet's page, if pages of this size fit as they are, give or take a rounding."""
    grid = spread_grid(Size(page.width - framing.SLACK, page.height - framing.SLACK), paper)
    if not grid.capacity:
        return None
    cell = Size(paper.width / grid.columns, paper.height / grid.rows)
    spread = cell.turned() if grid.turned else cell
    return Size(min(page.width, spread.width / 2), min(page.height, spread.height))


def _page(job: OutsideJob, original: Original, area: Rect, leaf: Size, turned: bool) -> Printable:
    scale, size = 1.0, leaf.turned() if turned else leaf
    if not framing.size_of(area.grown(-framing.SLACK / 2)).fits(size):
        edge = job.settings.margin
        if job.options.get("margin") is None:
            edge = max(edge, _UNPRINTABLE)
        room = Size(max(size.width - 2 * edge, 10), max(size.height - 2 * edge, 10))
        scale = framing.scale_within(area, room)
        if original.measured:
            half = f"half a sheet of {paper_name(job.settings.paper)}"
            page, percent = framing.size_of(area), framing.percent(scale)
            message = f"a page of {page} is scaled to {percent}, to fit {half}"
            job.note("scaled", message, original, "a larger --paper keeps more of its size")
    if not original.measured:
        printed = Size(area.width * scale, area.height * scale)
        job.note("scaled", f"the image states no size, and prints at {printed}", original)
    matrix = framing.centered(area, leaf, scale, -90 if turned else 0)
    return job.printable(original, leaf, [Part(matrix, area)])

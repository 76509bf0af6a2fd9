"""The pages of a book, from a file that may show two of them side by side."""

from ppgen.model.geometry import Rect
from ppgen.outside.framing import Trim, trimmed
from ppgen.outside.sources import Sources
from ppgen.read.pdf.model import Original

_SLACK = 0.04


def book_pages(
    job: Sources, trim: Trim | None, split: bool, spine: str
) -> list[tuple[Original, Rect]]:
    """In reading order. A spread is twice as long across the spine as the file's other pages.

    If all the pages are alike, then to `split` them is to say that all are spreads.
    """
    areas = [trimmed(original, trim) for original in job.originals]
    shapes = [a.height / a.width if spine == "top" else a.width / a.height for a in areas]
    spans = [area.height if spine == "top" else area.width for area in areas]
    doubled = [
        abs(shape / min(shapes) - 2) < 2 * _SLACK and (span > 1.5 * min(spans) or split)
        for shape, span in zip(shapes, spans, strict=True)
    ]
    if split and not any(doubled):
        doubled = [shape > 1 for shape in shapes]
        if not any(doubled):
            hint = "a spread is longer across its spine than along it"
            job.warn("spread", "--split-spreads finds no spread", job.originals[0], hint)
    pages: list[tuple[Original, Rect]] = []
    for original, area, is_spread in zip(job.originals, areas, doubled, strict=True):
        if not (is_spread and split):
            pages.append((original, area))
            if is_spread:
                message = "this looks like two facing pages, and is put on one"
                job.warn("spread", message, original, "--split-spreads makes two pages of it")
            continue
        if len(pages) % 2 == 0:
            message = "the halves of this spread will not face each other"
            hint = "a book starts with a single page; add or leave out one before the spread"
            job.warn("spread", message, original, hint)
        down, across = (area.height / 2, 0.0) if spine == "top" else (0.0, area.width / 2)
        halves = area.inset(0, across, down, 0), area.inset(down, 0, 0, across)
        pages += [(original, half) for half in halves[:: -1 if spine == "right" else 1]]
    return pages

"""Sheets become the pages of the files that a printer takes."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ppgen.impose.settings import PrintSettings
from ppgen.impose.sheet import Sheet, Side
from ppgen.model.face import Face, Group, Item
from ppgen.model.page import Flip, Page
from ppgen.text.lettering import Letterer

WHOLE_GAME = "print-and-play"
Stock = Literal["plain", "card"]


class StockRun(NamedTuple):
    """Sheets that follow one another on one kind of paper, by their numbers from 1."""

    stock: Stock
    sheets: range


class PrintFile(NamedTuple):
    """`sides` is the side of a sheet that each page shows, or None for a blank.

    In a file of the whole game, `stocks` gives the pages, from 1, to print on each paper in turn.
    """

    name: str
    pages: list[Page]
    flip: Flip | None
    sides: Sequence[Side | None] = ()
    stocks: Sequence[tuple[Stock, range]] = ()


def pages_of_run(sheets: range, total: int, settings: PrintSettings) -> list[range]:
    """Where some of the whole game's `total` sheets lie in each of its files."""
    if settings.duplex == "manual":
        backward = range(total + 1 - sheets[-1], total + 2 - sheets[0])
        return [sheets, backward if settings.backs_order == "reverse" else sheets]
    return [range(2 * sheets[0] - 1, 2 * sheets[-1] + 1) if settings.prints_both_sides else sheets]


def print_files(
    stem: str,
    sheets: Sequence[Sheet],
    settings: PrintSettings,
    letterer: Letterer,
    bookmarks: Mapping[int, str] | None = None,
) -> list[PrintFile]:
    """One file; or for manual duplex, fronts and backs. `bookmarks` are by index of sheet.

    If any sheet has a back then all get one, blank if need be, so that the job stays in step.
    """
    fronts: list[tuple[Side | None, str]] = [
        (sheet.front, (bookmarks or {}).get(index, "")) for index, sheet in enumerate(sheets)
    ]
    backs: list[tuple[Side | None, str]] = [(sheet.back, "") for sheet in sheets]

    def file(suffix: str, sides: list[tuple[Side | None, str]], flip: Flip) -> PrintFile:
        pages = [Page(settings.paper, side_items(side, letterer), mark) for side, mark in sides]
        return PrintFile(f"{stem}{suffix}.pdf", pages, flip, [side for side, _ in sides])

    if all(sheet.back is None for sheet in sheets):
        return [file("", fronts, "simplex")]
    if settings.duplex == "manual":
        order = -1 if settings.backs_order == "reverse" else 1
        return [file("-fronts", fronts, "simplex"), file("-backs", backs[::order], "simplex")]
    both = [side for pair in zip(fronts, backs, strict=True) for side in pair]
    return [file("", both, "short" if settings.duplex == "short" else "long")]


def side_items(side: Side | None, letterer: Letterer) -> tuple[Item, ...]:
    """All that ReportLab draws on a side, which is everything but outside pages."""
    if side is None:
        return ()
    faces = [
        Group(face.items, matrix, clip)
        for face, matrix, clip, _ in side.placements
        if isinstance(face, Face)
    ]
    return (*faces, *side.marks, *(letterer.line(*label) for label in side.labels))

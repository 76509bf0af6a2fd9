"""`--to press`: a PDF/X-1a for each component, a side to a page, and the dies of its shapes."""

from collections.abc import Iterator

from ppgen.export.drawings import Drawing, svg_bytes
from ppgen.export.pdfx import Prepress
from ppgen.export.request import File, Request
from ppgen.export.vendors import check_standards, vendor_of
from ppgen.game.game_keys import NETS
from ppgen.game.model import Component
from ppgen.model.face import Face
from ppgen.model.geometry import Rect, shift, transformed
from ppgen.model.page import Page, page_of
from ppgen.model.problems import quoted
from ppgen.model.units import millimeters


def files(request: Request) -> Iterator[File]:
    vendor = vendor_of(request.target)
    check_standards(request, vendor, request.decks)
    limit = None if request.profile else vendor.ink
    prepress = Prepress(request, request.decks, limit, "your printer's profile")
    if request.overprint and not all(component.pages for component in request.decks):
        message = "black text overprints, which over a dark ground may pass the ink limit"
        request.job.problems.note("overprint", message, None, "ask your printer to check it")
    for component, pieces in request.decks.items():
        if request.overprint and component.pages:
            message = f'"{component.name}" was made elsewhere, so its text does not overprint'
            hint = "set overprinting in the program that made it, and send the printer its own PDF"
            request.job.problems.warn("no-overprint", message, component.place, hint)
        _check_bleed(request, component, pieces[0].front.bleed, vendor.bleed)
        pages: list[Page] = []
        for piece in prepress.pieces(component, pieces):
            sides = [_page(face) for face in (piece.front, piece.back) if face]
            first = len(pages)
            pages += sides * piece.copies
            pages[first] = pages[first]._replace(bookmark=piece.name)
        yield prepress.pdf(component, pages)
        dies = dict.fromkeys(
            _die(piece.front) for piece in pieces if piece.front.cut or piece.front.folds
        )
        for number, die in enumerate(dies, 1):
            suffix = f"-{number}" if len(dies) > 1 else ""
            yield request.file(component, f"-die{suffix}.svg", svg_bytes(die))


def _check_bleed(request: Request, component: Component, bleed: float, least: float) -> None:
    if bleed < least:
        message = (
            f"{quoted(component.name)} has {millimeters(bleed)} mm of bleed; "
            f"a press usually asks for {millimeters(least)} mm"
        )
        hint = f"add --bleed {least:g}"
        if component.shape in NETS:
            hint = "a net's bleed is fixed, so ask your printer whether it will do"
        request.job.problems.warn("narrow-bleed", message, component.place, hint)


def _page(face: Face) -> Page:
    page = page_of(face, face.bleed)
    return page._replace(
        trim=Rect(face.bleed, face.bleed, *face.size), bleed=Rect(0, 0, *page.size)
    )


def _die(face: Face) -> Drawing:
    """On a page of the PDF's size, so that it can be laid over it."""
    move = shift(face.bleed, face.bleed)
    return Drawing(_page(face).size, transformed(face.outline, move), transformed(face.folds, move))

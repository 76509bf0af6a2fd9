"""`--to dtc`: a PDF/X-1a for each deck, with every copy in it, each back before its front."""

from collections.abc import Iterator

from ppgen.export.pdfx import Prepress
from ppgen.export.request import File, Request, blank
from ppgen.export.vendors import order, vendor_of
from ppgen.model.page import Page


def files(request: Request) -> Iterator[File]:
    vendor = vendor_of(request.target)
    decks, products = order(request, vendor)
    if not decks:
        return
    prepress = Prepress(request, decks, vendor.ink, "a SWOP v2 profile")
    for component, pieces in decks.items():
        pages: list[Page] = []
        for piece in prepress.pieces(component, pieces):
            back = products[component].page(piece.back or blank(piece.front), is_back=True)
            pages += [back, products[component].page(piece.front)] * piece.copies
        yield prepress.pdf(component, pages)

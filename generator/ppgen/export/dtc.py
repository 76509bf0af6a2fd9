"""`--to dtc`: a PDF/X-1a for each deck, with every copy in it, each back before its front."""

from collections.abc import Iterator

from ppgen.export.pdfx import Prepress
from ppgen.export.standards import report_doubts
from ppgen.export.target import File, Request, blank
from ppgen.export.vendors import orders, vendor_of
from ppgen.model.page import Page


def files(request: Request) -> Iterator[File]:
    vendor = vendor_of(request.target)
    decks = orders(request, vendor)
    if not decks:
        return
    report_doubts(request, vendor, {order.component: order.pieces for order in decks})
    prepress = Prepress(request, vendor.ink)
    for component, pieces, product in decks:
        pages: list[Page] = []
        for piece in prepress.pieces(component, pieces):
            back = product.page(piece.back or blank(piece.front), is_back=True)
            pages += [back, product.page(piece.front)] * piece.copies
        yield File(component.name, f"{request.stem(component)}.pdf", prepress.pdf(component, pages))

"""`--to tgc` and `--to mpc`: pictures at a vendor's exact pixels. Only their figures differ."""

from collections.abc import Iterator
from dataclasses import replace

from ppgen.export.images import Album, album_files
from ppgen.export.raster import Shot
from ppgen.export.standards import report_doubts
from ppgen.export.target import File, Request, blank
from ppgen.export.vendors import Order, orders, vendor_of
from ppgen.model.face import Face


def files(request: Request) -> Iterator[File]:
    vendor = vendor_of(request.target)
    decks = orders(request, vendor)
    report_doubts(request, vendor, {order.component: order.pieces for order in decks})
    return album_files(request, [_album(order, vendor.dpi) for order in decks])


def _album(order: Order, dpi: int) -> Album:
    def shoot(name: str, face: Face, is_back: bool) -> Shot:
        return Shot(name, order.product.page(face, is_back), dpi)

    sample = order.pieces[0].front
    white = blank(sample)
    pieces = [replace(piece, back=piece.back or white) for piece in order.pieces]
    return Album(order.component, pieces, shoot, sample.size.width > sample.size.height)

"""`--to tgc` and `--to mpc`: pictures at a vendor's exact pixels. Only their figures differ."""

from collections.abc import Iterator
from dataclasses import replace

from ppgen.export.images import face_files
from ppgen.export.raster import PngPage
from ppgen.export.request import File, Request, blank
from ppgen.export.vendors import order, vendor_of
from ppgen.game.model import Component
from ppgen.model.face import Face


def files(request: Request) -> Iterator[File]:
    vendor = vendor_of(request.target)
    decks, products = order(request, vendor)
    backed = {
        component: tuple(
            replace(p, back=p.back or blank(pieces[0].front))
            if products[component].has_back
            else replace(p, back=None)
            for p in pieces
        )
        for component, pieces in decks.items()
    }
    turned = {c for c, (p, *_) in decks.items() if products[c].turns(p.front.size)}

    def draw(component: Component, name: str, face: Face, is_back: bool) -> PngPage:
        return PngPage(name, products[component].page(face, is_back), vendor.dpi)

    return face_files(request, backed, draw, turned)

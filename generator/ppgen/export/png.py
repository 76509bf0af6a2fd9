"""`--to png`: one picture of each distinct face."""

from collections.abc import Iterator

from ppgen.export.images import face_files
from ppgen.export.raster import PngPage
from ppgen.export.request import File, Request
from ppgen.game.model import Component
from ppgen.model.face import Face, Group
from ppgen.model.geometry import Rect, shift
from ppgen.model.page import Page
from ppgen.model.units import Size

DPI = 300


def files(request: Request) -> Iterator[File]:
    bleed, dpi = request.job.settings.bleed, request.dpi or DPI

    def draw(component: Component, name: str, face: Face, is_back: bool) -> PngPage:
        size = Size(*Rect(0, 0, *face.size).grown(bleed)[2:])
        page = Page(size, (Group(face.items, shift(bleed, bleed)),))
        return PngPage(name, page, dpi, None if bleed else face.cut)

    return face_files(request, request.decks, draw)

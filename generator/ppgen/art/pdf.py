"""A page of a PDF as art. It stays vector, and gives pixels to whatever needs them."""

import zlib
from functools import cache, partial
from pathlib import Path

from ppgen.art.raster import Raster
from ppgen.art.svg.pixels import pixel_size
from ppgen.model.face import Group, Item, Source
from ppgen.model.fingerprint import file_hash
from ppgen.model.geometry import Rect, onto
from ppgen.model.inside import Inside
from ppgen.model.paint import Color
from ppgen.model.picture import PagePart, Picture, Reader, picture_of
from ppgen.model.problems import BadValue, InputError, Problems
from ppgen.model.spool import spooled
from ppgen.read.pdf.model import Original
from ppgen.read.pdf.pages import read_pdf
from ppgen.read.pdf.reading import PdfReader


class PdfFile:
    """As art in itself, it is its only page. Raises BadValue if it cannot be read."""

    follows_text = False

    def __init__(self, data: bytes, label: str, problems: Problems) -> None:
        try:
            originals = read_pdf(data, Path(label), problems)
        except InputError as failure:
            first = failure.problems[0]
            raise BadValue(f"{label}: {first.message}", first.hint, "bad-image") from None
        digest, self._label = file_hash(data), label
        reader = PdfReader(data)
        self._pages = [PageArt(original, reader, digest) for original in originals]

    def page(self, number: int | None) -> "PageArt":
        count = len(self._pages)
        if number is None and count > 1:
            hint = f'say which one, as in "{self._label}#1"'
            raise BadValue(f"{self._label} has {count} pages", hint, "bad-image")
        if number is not None and not 1 <= number <= count:
            hint = f"its pages are 1 to {count}" if count > 1 else "it has one page"
            raise BadValue(f"{self._label} has no page {number}", hint, "missing-image")
        return self._pages[(number or 1) - 1]

    @property
    def aspect(self) -> float:
        return self.page(None).aspect

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        return self.page(None).draw(rect, tint, source)


class PageArt:
    """With its bleed, and without the printer's marks around that. It has no paper."""

    follows_text = False

    def __init__(self, original: Original, reader: PdfReader, digest: str) -> None:
        self._area = area = original.bleed or original.whole
        self.aspect = area.width / area.height

        @cache
        def raster(size: tuple[int, int]) -> Raster:
            own = file_hash(f"{digest} {original.number} {size}".encode())
            return Raster(page_picture(reader, original, area, size, own), 1, str(original.path))

        self._items = cache(lambda size, tint: (raster(size).draw(area, tint, None),))

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        items = self._items(pixel_size(rect), tint)
        return Group(items, onto(self._area, rect), role="art", source=source)


def page_picture(
    reader: PdfReader, original: Original, area: Rect, size: tuple[int, int], digest: str
) -> Picture:
    """An area of a page. Its `size` in pixels are drawn, and its words read, only if asked for."""

    @cache
    def channels() -> tuple[Reader, Reader]:
        drawn = picture_of(reader.draw(original, area, size, paper=False))
        return drawn.data, drawn.alpha or spooled(zlib.compress(b"\xff" * size[0] * size[1]))

    def read(channel: int) -> bytes:
        return channels()[channel]()

    part = PagePart(original.content, area)
    inside = Inside(area, partial(reader.read, original), partial(reader.draw, original))
    colors, alpha = partial(read, 0), partial(read, 1)
    return Picture(*size, "RGB", "zlib", digest, 0, colors, alpha, part, inside)

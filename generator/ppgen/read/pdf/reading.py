"""A PDF's words, type sizes, fonts and pictures, and its pixels, through PDFium."""

import atexit
import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, NamedTuple
from weakref import WeakSet

import pypdfium2
from pypdfium2 import raw

from ppgen.model.geometry import Matrix, Rect, onto
from ppgen.model.inside import PrintedContent, PrintedPicture, PrintedWord
from ppgen.model.picture import Bitmap
from ppgen.model.problems import error
from ppgen.model.units import INCH, POINT
from ppgen.read.long_bytes import AnyBytes, check_unchanged, for_pdfium
from ppgen.read.pdf.model import Original, PdfPage
from ppgen.read.pdf.objects import REPAIR

_HYPHENS = (0x2, 0xFFFE)  # PDFium's signs for one at the end of a line
# PDFium keeps every picture and stream that it has met until its document is closed.
_PAGES_AT_ONCE = 40
_HEAVY_PAGE = 1_000_000  # bytes; such pages are opened one at a time
_DEEPEST = 30
_SHADOW = 0.12  # ems: a letter that is so near to its twin is that letter's shadow
_OPEN: WeakSet[Any] = WeakSet()


@atexit.register
def _close_all() -> None:
    """Before pypdfium2 shuts down, when it would name each open document on stderr."""
    for document in list(_OPEN):
        document.close()


class _Type(NamedTuple):
    size: float
    font: str
    embedded: bool
    is_inverted: bool


class _Letter(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    top: float
    type: _Type


class PdfReader:
    """Of one file. Places are in millimeters, as a viewer shows the page."""

    def __init__(self, data: AnyBytes) -> None:
        self._data, self._opened = data, 0
        self._readings: dict[int, PrintedContent] = {}

    @cached_property
    def _document(self) -> Any:
        _OPEN.add(document := pypdfium2.PdfDocument(for_pdfium(self._data)))
        return document

    @contextmanager
    def _page(self, original: Original) -> Iterator[Any]:
        self._opened += 1
        try:
            page = self._document[original.number - 1]
            try:
                yield page
            finally:
                page.close()
                is_heavy = len(self._data) > _HEAVY_PAGE * len(self._document)
                if is_heavy or self._opened % _PAGES_AT_ONCE == 0:
                    vars(self).pop("_document").close()
        except pypdfium2.PdfiumError:
            raise error("damaged-pdf", "this page cannot be read", original.place, REPAIR) from None
        finally:
            check_unchanged(self._data)

    def read(self, original: Original) -> PrintedContent:
        if original.number not in self._readings:
            assert isinstance(original.content, PdfPage)
            matrix = original.content.matrix
            with self._page(original) as page:
                objects = (raw.FPDFPage_GetObject, raw.FPDFPage_CountObjects(page), page)
                self._readings[original.number] = PrintedContent(
                    tuple(_words(page, matrix)), tuple(_pictures(*objects, matrix))
                )
        return self._readings[original.number]

    def draw(
        self, original: Original, area: Rect, size: tuple[int, int], paper: bool = True
    ) -> Bitmap:
        """The area as it prints: RGB on `paper`, and else RGBA."""
        assert isinstance(original.content, PdfPage)
        kind = raw.FPDFBitmap_BGR if paper else raw.FPDFBitmap_BGRA
        bitmap = pypdfium2.PdfBitmap.new_native(*size, kind)
        bitmap.fill_rect((255, 255, 255, 255 * paper), 0, 0, *size)
        unit = original.content.matrix.scale  # PDFium takes no notice of a page's user unit
        matrix = raw.FS_MATRIX(*Matrix(unit, 0, 0, unit).then(onto(area, Rect(0, 0, *size))))
        flags, clip = raw.FPDF_ANNOT | raw.FPDF_PRINTING, raw.FS_RECTF(0, 0, *size)
        with self._page(original) as page:
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, flags)
        picture: Bitmap = bitmap.to_pil().convert("RGB" if paper else "RGBA")
        return picture


def _words(page: Any, matrix: Matrix) -> Iterator[PrintedWord]:
    """A word that is printed twice, for a shadow or an outline, is given once."""
    seen: dict[str, list[Rect]] = {}
    for line, letters in _upright_runs(page):
        chars, lefts, rights, bottoms, tops, types = zip(*letters, strict=True)
        x, y = min(lefts), min(bottoms)
        area = matrix.bounds(Rect(x, y, max(rights) - x, max(tops) - y))
        size, font, *_ = max(types)
        size *= matrix.scale / POINT
        word = "".join(chars)
        word = word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        others = seen.setdefault(word, [])
        if all(math.dist(area.center, at.center) > size * POINT / 5 for at in others[-50:]):
            others.append(area)
            absent = next((letter.type.font for letter in letters if not letter.type.embedded), "")
            yield PrintedWord(word, area, size, line, absent or font, None, not absent)


def _upright_runs(page: Any) -> list[tuple[int, list[_Letter]]]:
    """PDFium jumbles words that stand on their heads, so those are read with the page turned."""
    text = page.get_textpage()
    runs = list(_runs(text.raw))
    if page.get_rotation() or not any(x.type.is_inverted for _, run in runs for x in run):
        return runs
    page.set_rotation(180)
    try:
        text, last = page.get_textpage(), runs[-1][0] + 1
        turned = [(last + line, run) for line, run in _runs(text.raw)]
    finally:
        page.set_rotation(0)
    return [
        (line, own)
        for is_inverted, reading in ((False, runs), (True, turned))
        for line, run in reading
        if (own := [letter for letter in run if letter.type.is_inverted == is_inverted])
    ]


def _runs(text: Any) -> Iterator[tuple[int, list[_Letter]]]:
    """The letters of each word that shows, with the number of its line."""
    left, right, bottom, top = edges = [ctypes.c_double() for _ in range(4)]
    types: dict[int, _Type | None] = {}
    line, letters = 0, list[_Letter]()
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        char = "-" if code in _HYPHENS else chr(code) if 8 < code < 0x110000 else "\ufffd"
        if not char.isspace() and (run := raw.FPDFText_GetTextObject(text, index)):
            if (key := ctypes.addressof(run.contents)) not in types:
                types[key] = _type_of(text, index, run)
            if kind := types[key]:
                raw.FPDFText_GetCharBox(text, index, *edges)
                x, y = left.value, bottom.value
                last = letters[-1] if letters else None
                step = math.hypot(x - last.left, y - last.bottom) if last else 0
                if last and last.text == char and step < _SHADOW * kind.size:
                    continue
                if step > 2.5 * kind.size:
                    yield line, letters
                    letters = []
                letters.append(_Letter(char, x, right.value, y, top.value, kind))
        if letters and (char.isspace() or code in _HYPHENS):
            yield line, letters
            letters = []
        line += char == "\n" or code in _HYPHENS
    if letters:
        yield line, letters


def _type_of(text: Any, index: int, run: Any) -> _Type | None:
    """None for text that leaves no ink, such as that which lies over a scan."""
    if raw.FPDFTextObj_GetTextRenderMode(run) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return None
    raw.FPDFText_GetMatrix(text, index, m := raw.FS_MATRIX())
    height = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)
    font, name = raw.FPDFTextObj_GetFont(run), ctypes.create_string_buffer(200)
    raw.FPDFFont_GetBaseFontName(font, name, len(name))
    size = abs(raw.FPDFText_GetFontSize(text, index)) * height
    is_inverted = m.a < -abs(m.b) and m.d < 0
    return _Type(size, _font_name(name.value), raw.FPDFFont_GetIsEmbedded(font) != 0, is_inverted)


@cache
def _font_name(stated: bytes) -> str:
    return re.sub(r"^[A-Z]{6}\+", "", stated.decode("utf-8", "replace"))


def _pictures(
    get: Any, count: int, owner: Any, outer: Matrix, depth: int = 0
) -> Iterator[PrintedPicture]:
    for index in range(count):
        kind = raw.FPDFPageObj_GetType(part := get(owner, index))
        if kind not in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM):
            continue
        raw.FPDFPageObj_GetMatrix(part, m := raw.FS_MATRIX())
        matrix = Matrix(m.a, m.b, m.c, m.d, m.e, m.f).then(outer)
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            raw.FPDFImageObj_GetImagePixelSize(part, w := ctypes.c_uint(), h := ctypes.c_uint())
            if matrix.scale:
                across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
                dpi = min(w.value / across, h.value / down) * INCH
                yield PrintedPicture(matrix.bounds(Rect(0, 0, 1, 1)), (w.value, h.value), dpi)
        elif depth < _DEEPEST:
            parts = raw.FPDFFormObj_CountObjects(part)
            yield from _pictures(raw.FPDFFormObj_GetObject, parts, part, matrix, depth + 1)

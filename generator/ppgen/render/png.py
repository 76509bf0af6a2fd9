"""Pages to pixels, by way of their PDF, so that a picture shows what would print."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import Any, BinaryIO

from ppgen.model.face import Face
from ppgen.model.page import Page, page_of
from ppgen.model.picture import Bitmap
from ppgen.render.pdf import pdf_bytes
from ppgen.render.weight import light_runs

_WHITE = 255, 255, 255, 255


def face_bitmap(face: Face, dpi: float, bleed: float = 0) -> Bitmap:
    return page_bitmap(page_of(face, bleed), dpi)


def page_bitmap(page: Page, dpi: float) -> Bitmap:
    """As `pdf_bitmaps` draws it, but with only a few of its pictures in memory at a time."""
    canvas = None
    for run in light_runs(page.items):
        canvas = _run_drawn(Page(page.size, run), dpi, canvas)
    return _finished(canvas)


def page_band(page: Page, dpi: float, size: tuple[int, int], rows: range) -> Bitmap:
    """Those rows of `page_bitmap`, which has that size, for a page that paints in no others.

    They are drawn in their place on a whole canvas, since PDFium rounds otherwise if they are
    moved. The rest of the canvas is never touched, and so takes no memory.
    """
    import ctypes
    import mmap

    from PIL import Image
    from pypdfium2 import PdfBitmap, raw

    width, height = size
    pixels = (ctypes.c_ubyte * (3 * width * height)).from_buffer(mmap.mmap(-1, 3 * width * height))
    canvas = PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, buffer=pixels)
    with closing(canvas):
        canvas.fill_rect(_WHITE, 0, rows.start, width, len(rows))
        for run in light_runs(page.items):
            _run_drawn(Page(page.size, run), dpi, canvas)
    band = memoryview(pixels)[3 * width * rows.start : 3 * width * rows.stop]
    return Image.frombytes("RGB", (width, len(rows)), band, "raw", "BGR")


def _run_drawn(page: Page, dpi: float, canvas: Any) -> Any:
    for opened in _opened(pdf_bytes([page]), None):
        canvas = _drawn(opened, dpi, canvas)
    return canvas


def pdf_bitmaps(
    pdf: bytes | BinaryIO, dpi: float, pages: Sequence[int] | None = None, rows: range | None = None
) -> Iterator[Bitmap]:
    """RGB pictures of the pages, counted from 0, or of some rows of each.

    PDFium must be used by one thread at a time.
    """
    with closing(_opened(pdf, pages)) as opened:
        for page in opened:
            yield _finished(_drawn(page, dpi, rows=rows))


def _opened(pdf: bytes | BinaryIO, pages: Sequence[int] | None) -> Generator[Any, None, None]:
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    try:
        for index in range(len(document)) if pages is None else pages:
            yield (page := document[index])
            page.close()
    finally:
        document.close()


def _drawn(page: Any, dpi: float, canvas: Any = None, rows: range | None = None) -> Any:
    """Sets a new canvas's size itself: pypdfium2's own rounds up, and gains a pixel."""
    import pypdfium2
    from pypdfium2 import raw

    width, height = (max(1, round(side * dpi / 72)) for side in page.get_size())
    rows = rows or range(height)
    if canvas is None:
        canvas = pypdfium2.PdfBitmap.new_native(width, len(rows), raw.FPDFBitmap_BGR)
        canvas.fill_rect(_WHITE, 0, 0, width, len(rows))
    raw.FPDF_RenderPageBitmap(canvas, page, 0, -rows.start, width, height, 0, raw.FPDF_ANNOT)
    return canvas


def _finished(canvas: Any) -> Bitmap:
    picture: Bitmap = canvas.to_pil()  # a copy, since Pillow cannot share three bytes a pixel
    canvas.close()
    return picture

"""Pages to pixels, by way of their PDF, so that a picture shows what would print."""

from collections.abc import Iterator, Sequence
from typing import Any

from ppgen.model.face import Face
from ppgen.model.page import page_of
from ppgen.model.picture import Bitmap
from ppgen.render.pdf import pdf_bytes


def face_bitmap(face: Face, dpi: float, bleed: float = 0) -> Bitmap:
    return next(pdf_bitmaps(pdf_bytes([page_of(face, bleed)]), dpi))


def pdf_bitmaps(
    pdf: bytes, dpi: float, pages: Sequence[int] | None = None, rows: range | None = None
) -> Iterator[Bitmap]:
    """RGB pictures of the pages, counted from 0, or of some rows of each.

    PDFium must be used by one thread at a time.
    """
    import pypdfium2

    document = pypdfium2.PdfDocument(pdf)
    try:
        for index in range(len(document)) if pages is None else pages:
            page = document[index]
            width, height = (max(1, round(side * dpi / 72)) for side in page.get_size())
            yield _draw(page, width, height, rows or range(height))
            page.close()
    finally:
        document.close()


def _draw(page: Any, width: int, height: int, rows: range) -> Bitmap:
    """Sets the bitmap's size itself: pypdfium2's own rounds up, and gains a pixel."""
    import pypdfium2
    from pypdfium2 import raw

    bitmap = pypdfium2.PdfBitmap.new_native(width, len(rows), raw.FPDFBitmap_BGR)
    bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, len(rows))
    raw.FPDF_RenderPageBitmap(bitmap, page, 0, -rows.start, width, height, 0, raw.FPDF_ANNOT)
    picture: Bitmap = bitmap.to_pil().convert("RGB")
    bitmap.close()
    return picture

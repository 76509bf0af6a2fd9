"""Some rows of a face's pixels, for less work than all of them take."""

import math
from dataclasses import replace

from ppgen.art.encoded import with_height
from ppgen.model.face import Face, Group, Image, Item
from ppgen.model.geometry import Matrix
from ppgen.model.page import page_of
from ppgen.model.picture import Bitmap, Picture
from ppgen.model.units import POINT
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import pdf_bitmaps

_BLENDED = 2  # rows beyond a strip that smoothing may draw on
_TRIES = 12
_MOST_KEPT = 0.6  # of a picture, or it is left whole
_HAIR = 0.01  # of a pixel


def pixel_size(face: Face, dpi: float) -> tuple[int, int]:
    """That of `face_bitmap`. A PDF's rounded points settle it, as a poker card ends on a half."""
    width, height = (max(1, round(round(side / POINT, 3) * dpi / 72)) for side in face.size)
    return width, height


def face_strip(face: Face, dpi: float, rows: range) -> Bitmap:
    """Those rows of `face_bitmap`, but a picture that reaches far below them may slip a little."""
    to_rows = Matrix(d=pixel_size(face, dpi)[1] / face.size.height)
    items = tuple([_cut(item, to_rows, rows.stop + _BLENDED) for item in face.items])
    return next(pdf_bitmaps(pdf_bytes([page_of(face._replace(items=items))]), dpi, rows=rows))


def _cut(item: Item, to_rows: Matrix, last: int) -> Item:
    """The item with its upright pictures cut off soon after the last row."""
    if isinstance(item, Group) and not item.role:
        inner = item.matrix.then(to_rows)
        return item._replace(items=tuple([_cut(each, inner, last) for each in item.items]))
    if isinstance(item, Image) and not (item.picture.original or to_rows.b or to_rows.c):
        return _cut_image(item, to_rows, last)
    return item


def _cut_image(image: Image, to_rows: Matrix, last: int) -> Image:
    """PDFium decodes all of a picture, and stretches it to whole pixels.

    The cut goes where one of those and one of the picture's own rows end together, or most nearly
    so, which keeps the rest in its place.
    """
    picture, rect = image.picture, image.rect
    top = math.floor(to_rows.apply(0, rect.y)[1] + _HAIR)
    bottom = math.ceil(to_rows.apply(0, rect.bottom)[1] - _HAIR)
    is_worth_it = top < last and last + _TRIES - top < _MOST_KEPT * (bottom - top)
    if not (is_worth_it and to_rows.d > 0 and picture.height > bottom - top):
        return image
    each = picture.height / (bottom - top)
    end = min(range(last, last + _TRIES), key=lambda n: abs(math.remainder((n - top) * each, 1)))
    kept = _top_of(picture, round((end - top) * each))
    return Image(kept, rect._replace(height=(end - 0.5 - to_rows.f) / to_rows.d - rect.y))


def _top_of(picture: Picture, rows: int) -> Picture:
    """A decoder stops at the height that it is told, and skips the rest. A JPEG states its own."""
    data = (
        (lambda: with_height(picture.data(), rows)) if picture.encoding == "jpeg" else picture.data
    )
    return replace(picture, height=rows, digest=f"{picture.digest} {rows}", data=data)

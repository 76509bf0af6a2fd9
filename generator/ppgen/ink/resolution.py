"""Smaller files: pictures lose the pixels that they have beyond a resolution."""

import io
import math
from collections.abc import Sequence
from functools import cache

from ppgen.model.face import Image, leaves
from ppgen.model.item_map import Recoloring
from ppgen.model.page import Page
from ppgen.model.picture import Picture, encoded_picture, picture_of
from ppgen.model.units import INCH

_WORTHWHILE = 0.95


def within_dpi(pages: Sequence[Page], dpi: float | None) -> list[Page]:
    """A picture keeps enough pixels for its largest use, and so is still stored once."""
    if dpi is None:
        return list(pages)
    needed: dict[str, float] = {}
    for page in pages:
        for leaf, matrix, _ in leaves(page.items):
            if isinstance(leaf, Image):
                picture = leaf.picture
                across = leaf.rect.width * math.hypot(matrix.a, matrix.b) / picture.width
                down = leaf.rect.height * math.hypot(matrix.c, matrix.d) / picture.height
                share = max(across, down) * dpi / INCH
                needed[picture.digest] = max(share, needed.get(picture.digest, 0))
    reducing = Recoloring(picture=cache(lambda picture: _reduced(picture, needed[picture.digest])))
    return [page._replace(items=reducing.items(page.items)) for page in pages]


def _reduced(picture: Picture, share: float) -> Picture:
    """A JPEG stays one, since without loss it would grow."""
    if share > _WORTHWHILE:
        return picture
    from PIL.Image import Resampling

    width, height = (max(1, math.ceil(n * share - 1e-6)) for n in (picture.width, picture.height))
    bitmap = picture.bitmap().resize((width, height), Resampling.LANCZOS)
    if picture.encoding == "jpeg" and not picture.alpha:
        bitmap.save(saved := io.BytesIO(), "JPEG", quality=90, subsampling=0)
        return encoded_picture(bitmap.size, picture.mode, "jpeg", saved.getvalue())
    return picture_of(bitmap)

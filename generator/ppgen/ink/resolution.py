"""Smaller files: pictures lose the pixels that they have beyond a resolution."""

import io
import math
from collections.abc import Iterable, Sequence

from ppgen.ink.conversions import Conversion, convert_ahead, converted
from ppgen.model.face import Image, Item, leaves
from ppgen.model.item_map import Recoloring
from ppgen.model.page import Page
from ppgen.model.picture import Bitmap, Picture, encoded_picture, picture_of
from ppgen.model.units import INCH

Pixels = tuple[int, int]

_WORTHWHILE = 0.95
_BAND = 256  # rows
_TO_SPARE = 1.5  # times the pixels that are wanted, which a JPEG is decoded to before it is resized


def within_dpi(pages: Sequence[Page], dpi: float | None) -> list[Page]:
    """A picture keeps enough pixels for its largest use, and so is still stored once."""
    if dpi is None:
        return list(pages)
    wanted = {
        picture.digest: Conversion(picture, (scaled(picture, share),))
        for picture, share in needed_shares((page.items for page in pages), dpi).items()
        if share <= _WORTHWHILE
    }
    convert_ahead(_reduced, wanted.values())

    def reduced(picture: Picture) -> Picture:
        task = wanted.get(picture.digest)
        return converted(_reduced, task.picture, *task.arguments) if task else picture

    reducing = Recoloring(picture=reduced)
    return [page._replace(items=reducing.items(page.items)) for page in pages]


def needed_shares(drawings: Iterable[Sequence[Item]], dpi: float) -> dict[Picture, float]:
    """For one picture of each digest, the share of its width that its largest use needs."""
    firsts: dict[str, Picture] = {}
    needed: dict[Picture, float] = {}
    for items in drawings:
        for leaf, matrix, _ in leaves(items):
            if isinstance(leaf, Image):
                picture = firsts.setdefault(leaf.picture.digest, leaf.picture)
                across = leaf.rect.width * math.hypot(matrix.a, matrix.b) / picture.width
                down = leaf.rect.height * math.hypot(matrix.c, matrix.d) / picture.height
                needed[picture] = max(max(across, down) * dpi / INCH, needed.get(picture, 0))
    return needed


def scaled(picture: Picture, share: float) -> Pixels:
    width, height = (max(1, math.ceil(n * share - 1e-6)) for n in (picture.width, picture.height))
    return width, height


def resized(picture: Picture, size: Pixels) -> Bitmap:
    """A JPEG is decoded no more finely than it need be, which takes a fraction of the memory."""
    from PIL.Image import Resampling, new

    bitmap = picture.bitmap()
    if size == bitmap.size:
        return bitmap
    draft = bitmap.draft(None, (math.ceil(_TO_SPARE * size[0]), math.ceil(_TO_SPARE * size[1])))
    if not draft:
        return bitmap.resize(size, Resampling.LANCZOS)
    # In bands, or Pillow would hold a copy that is reduced one way only.
    (_, _, width, height), small = draft[1], new(bitmap.mode, size)
    for top in range(0, size[1], _BAND):
        bottom = min(top + _BAND, size[1])
        box = 0, height * top / size[1], width, height * bottom / size[1]
        small.paste(bitmap.resize((size[0], bottom - top), Resampling.LANCZOS, box), (0, top))
    return small


def _reduced(picture: Picture, size: Pixels) -> Picture:
    """A JPEG stays one, since without loss it would grow."""
    bitmap = resized(picture, size)
    if picture.encoding == "jpeg" and not picture.alpha:
        bitmap.save(saved := io.BytesIO(), "JPEG", quality=90, subsampling=0)
        return encoded_picture(bitmap.size, picture.mode, "jpeg", saved.getvalue())
    return picture_of(bitmap)

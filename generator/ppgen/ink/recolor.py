"""Gray, and other changes of color that pictures must follow too."""

import io
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from ppgen.ink.conversions import Conversion, convert_ahead, converted
from ppgen.model.face import Image, leaves
from ppgen.model.item_map import Recoloring
from ppgen.model.page import Page
from ppgen.model.paint import Color
from ppgen.model.picture import Bitmap, Picture, encoded_picture


def recolorer(change: Callable[[Color], Color], pixels: Callable[[Bitmap], Bitmap]) -> Recoloring:
    """Both functions see each input once. `pixels` gets RGB; alpha is kept apart and put back."""
    picture = cache(lambda original: original.derived(lambda colors: pixels(colors.convert("RGB"))))
    return Recoloring(cache(change), picture)


def luma(color: Color) -> float:
    """How light it prints in gray, by the weights that Pillow uses for pictures."""
    return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue


def grayscale(pages: Iterable[Page] = ()) -> Recoloring:
    """The pictures of `pages` are done at once, on every core."""

    def gray(color: Color) -> Color:
        level = round(luma(color), 4)
        return Color(level, level, level, color.alpha)

    def picture(original: Picture) -> Picture:
        return original if _is_gray(original) else converted(_in_gray, original)

    parts = (leaf for page in pages for leaf, _, _ in leaves(page.items))
    pictures = dict.fromkeys(leaf.picture for leaf in parts if isinstance(leaf, Image))
    convert_ahead(_in_gray, (Conversion(each) for each in pictures if not _is_gray(each)))
    return Recoloring(cache(gray), picture)


def _is_gray(picture: Picture) -> bool:
    return picture.mode == "L" and not picture.inside


def _in_gray(picture: Picture) -> Picture:
    """A JPEG stores its gray apart. Saved again in the same steps, that loses next to nothing."""
    if picture.encoding != "jpeg" or picture.alpha:
        return picture.derived(lambda colors: colors.convert("RGB").convert("L"))
    bitmap: Any = picture.bitmap()
    bitmap.draft("L", None)
    steps = bitmap.quantization[bitmap.layer[0][3]]
    bitmap.save(saved := io.BytesIO(), "JPEG", qtables=[steps], subsampling=0)
    return encoded_picture(bitmap.size, "L", "jpeg", saved.getvalue())

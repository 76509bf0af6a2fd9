"""Gray, and other changes of color that pictures must follow too."""

from collections.abc import Callable
from functools import cache

from ppgen.model.item_map import Recoloring
from ppgen.model.paint import Color
from ppgen.model.picture import Bitmap


def recolorer(change: Callable[[Color], Color], pixels: Callable[[Bitmap], Bitmap]) -> Recoloring:
    """Both functions see each input once. `pixels` gets RGB; alpha is kept apart and put back."""
    picture = cache(lambda original: original.derived(lambda colors: pixels(colors.convert("RGB"))))
    return Recoloring(cache(change), picture)


def luma(color: Color) -> float:
    """How light it prints in gray, by the weights that Pillow uses for pictures."""
    return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue


def grayscale() -> Recoloring:
    def gray(color: Color) -> Color:
        level = round(luma(color), 4)
        return Color(level, level, level, color.alpha)

    return recolorer(gray, lambda bitmap: bitmap.convert("L"))

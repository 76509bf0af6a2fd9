"""Maps every color and picture, and leaves the geometry alone."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from ppgen.model.face import Item, Leaf, Path, Repainter, Text
from ppgen.model.paint import Color, Gradient, Paint, Stroke
from ppgen.model.picture import Picture, picture_of

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap


def recolorer(
    change: Callable[[Color], Color], pixels: Callable[["Bitmap"], "Bitmap"]
) -> Repainter:
    """Both functions see each input once. `pixels` gets RGB; alpha is kept apart and put back."""
    color = cache(change)

    @cache
    def picture(original: Picture) -> Picture:
        new = picture_of(pixels(original.bitmap().convert("RGB")))
        return Picture(new.width, new.height, new.mode, new.encoding, new.data, original.alpha)

    def paint(fill: Paint | None) -> Paint | None:
        if isinstance(fill, Gradient):
            return fill._replace(stops=tuple((at, color(stop)) for at, stop in fill.stops))
        return fill and color(fill)

    def stroke(line: Stroke | None) -> Stroke | None:
        return line and line._replace(color=color(line.color))

    def leaf(item: Leaf) -> Item:
        if isinstance(item, Path):
            return item._replace(fill=paint(item.fill), stroke=stroke(item.stroke))
        if isinstance(item, Text):
            return item._replace(color=color(item.color), outline=stroke(item.outline))
        return item._replace(picture=picture(item.picture))

    return Repainter(leaf)


def luma(color: Color) -> float:
    """How light it prints in gray, by the weights that Pillow uses for pictures."""
    return 0.299 * color.red + 0.587 * color.green + 0.114 * color.blue


def grayscale() -> Repainter:
    def gray(color: Color) -> Color:
        level = round(luma(color), 4)
        return Color(level, level, level, color.alpha)

    return recolorer(gray, lambda bitmap: bitmap.convert("L"))

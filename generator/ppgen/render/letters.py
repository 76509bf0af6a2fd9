"""What plain letters cover, in pixels. HarfBuzz draws them many times sooner than a PDF would."""

from typing import Any

import uharfbuzz as hb
from PIL import Image as Bitmaps

from ppgen.model.face import Group, Item, Text, leaves
from ppgen.model.geometry import Matrix
from ppgen.model.picture import Bitmap
from ppgen.model.units import POINT

LONGEST = 4000  # pixels along a picture: HarfBuzz silently leaves out what lies beyond 4,096


def is_plain_letters(item: Item) -> bool:
    """Whether it is nothing but filled glyphs, however they are moved or turned."""
    if isinstance(item, Group):
        is_plain = not (item.clip or item.is_translucent or item.role)
        return is_plain and all(map(is_plain_letters, item.items))
    return isinstance(item, Text) and not (
        item.outline or item.font.embolden or item.font.has_color
    )


def cover_with_letters(coverage: Bitmap, letters: list[Item], to_pixels: Matrix) -> None:
    """Paints them in white, and as opaque as they are."""
    drawer: Any = hb.RasterDraw()
    for text, matrix, _ in leaves(letters, to_pixels):
        assert isinstance(text, Text)
        font, em, pen = text.font, text.size * POINT, text.x
        unit = em / font.units
        axes = Matrix(unit, 0, font.slant * unit, -unit).then(matrix)[:4]
        for glyph in (glyph for word in text.words for glyph in word.glyphs):
            drawer.transform = (
                *axes,
                *matrix.apply(pen + glyph.shift * em, text.y - glyph.rise * em),
            )
            drawer.draw_glyph(font.shaper, glyph.id)
            pen += glyph.advance * em
        if drawn := drawer.render():
            x, y, width, height, stride = drawn.extents
            mask = Bitmaps.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride)
            if (alpha := text.color.alpha) < 1:
                mask = mask.point([round(level * alpha) for level in range(256)])
            coverage.paste(255, (x, y), mask)

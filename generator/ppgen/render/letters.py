"""What plain letters cover, in pixels. HarfBuzz draws them many times sooner than a PDF would."""

from typing import Any

import uharfbuzz as hb
from PIL import Image as Bitmaps

from ppgen.model.face import Group, Item, Text, leaves
from ppgen.model.geometry import Matrix
from ppgen.model.picture import Bitmap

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
        for glyph, place in text.glyphs:
            drawer.transform = place.then(matrix)
            drawer.draw_glyph(text.font.shaper, glyph)
        if drawn := drawer.render():
            x, y, width, height, stride = drawn.extents
            mask = Bitmaps.frombytes("L", (width, height), drawn.buffer, "raw", "L", stride)
            if (alpha := text.color.alpha) < 1:
                mask = mask.point([round(level * alpha) for level in range(256)])
            coverage.paste(255, (x, y), mask)

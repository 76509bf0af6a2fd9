"""The glyphs of a color font, as the paths and pictures that any face may hold."""

import io
import math
import struct
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import uharfbuzz as hb

from ppgen.model.face import Group, Image, Item, Path, Text
from ppgen.model.font import Font
from ppgen.model.geometry import Matrix, Rect, transformed
from ppgen.model.paint import Color
from ppgen.model.picture import picture_of
from ppgen.model.problems import BadValue
from ppgen.model.units import POINT

_DPI = 600


def color_glyphs(text: Text) -> Iterator[Item]:
    """They go over the text itself, which draws none of them and is there to be searched."""
    em, x = text.size * POINT, text.x
    pixels = min(2 ** math.ceil(math.log2(text.size / 72 * _DPI)), 2048)
    for word in text.words:
        for glyph in word.glyphs:
            if text.font.in_color(glyph.id):
                place = Matrix(em, 0, 0, em, x + glyph.shift * em, text.y - glyph.rise * em)
                items = _drawing(text.font, glyph.id, text.color, pixels)
                yield Group(items, place, role="icon", source=text.source)
            x += glyph.advance * em


@lru_cache(maxsize=1024)
def _drawing(font: Font, glyph: int, color: Color, pixels: int) -> tuple[Item, ...]:
    """In ems from the start of the baseline. Flat layers stay paths."""
    face, unit = font.face, 1 / font.units
    if face.glyph_has_color_paint(glyph):
        return _painted(font, glyph, color, pixels)
    if layers := face.get_glyph_color_layers(glyph):
        palette = _palette(font)
        return tuple(
            Path(
                transformed(font.contours(layer.glyph), Matrix(unit, 0, 0, -unit, 0, 0)),
                palette[layer.color_index] if layer.color_index < len(palette) else color,
            )
            for layer in layers
        )
    from PIL import Image as Bitmaps

    try:
        bitmap = Bitmaps.open(io.BytesIO(font.shaper.get_glyph_color_png(glyph).data))
        picture = picture_of(bitmap.convert("RGBA"))
    except (OSError, ValueError, Bitmaps.DecompressionBombError):
        message = f"a picture in the font {font.name} is damaged"
        raise BadValue(message, "download it again", "bad-font") from None
    box = font.shaper.get_glyph_extents(glyph)
    edges = box.x_bearing, -box.y_bearing, box.width, -box.height
    return (Image(picture, Rect(*(edge * unit for edge in edges))),)


@lru_cache(maxsize=8)
def _palette(font: Font) -> list[Color]:
    """Its first. uharfbuzz's own reader never returns from one of 128 colors or more."""
    if not font.face.has_color_palettes:
        return []
    table = font.face.reference_table("CPAL").data
    count, offset, first = struct.unpack_from(">2xH4xIH", table)
    records = table[offset + 4 * first :][: 4 * count]
    return [
        Color(red / 255, green / 255, blue / 255, alpha / 255)
        for blue, green, red, alpha in struct.iter_unpack("4B", records[: len(records) // 4 * 4])
    ]


def _painted(font: Font, glyph: int, color: Color, pixels: int) -> tuple[Item, ...]:
    """COLR version 1 has gradients and blends that PDF lacks, so HarfBuzz paints it."""
    from PIL import Image as Bitmaps

    painter: Any = hb.RasterPaint()
    painter.scale_factor = (font.units / pixels,) * 2
    painter.foreground = hb.Color(*(round(channel * 255) for channel in color[:4]))
    painter.set_glyph_extents(font.shaper.get_glyph_extents(glyph))
    painter.paint_glyph(font.shaper, glyph)
    image = painter.render()
    if image is None or not (box := image.extents).width:
        message = f"a glyph of the font {font.name} cannot be painted"
        raise BadValue(message, "use another font, or an icon", "bad-font")
    size = box.width, box.height
    bitmap = Bitmaps.frombytes("RGBA", size, bytes(image.buffer), "raw", "BGRa", box.stride, -1)
    edges = box.x_origin, -box.y_origin - box.height, *size
    return (Image(picture_of(bitmap), Rect(*(edge / pixels for edge in edges))),)

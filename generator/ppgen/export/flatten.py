"""Takes the transparency out of a separated face, and leaves as much of it vector as it can.

Where something is translucent, it and all beneath it become one opaque patch of pixels. The
patch is blended ink by ink, so it meets the vectors around it without a step in color, holds no
more ink than its parts did, and keeps black text in black ink.
"""

import math
from collections.abc import Sequence
from functools import cache

from ppgen.export.inks import thinned
from ppgen.export.layers import Layer, Layers
from ppgen.model.face import Face, Group, Image, Item, Path, Text
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect, merged, rectangle, shift
from ppgen.model.identity import by_identity
from ppgen.model.item_map import Recoloring
from ppgen.model.page import Page
from ppgen.model.paint import BLACK, Color
from ppgen.model.picture import Bitmap, picture_of
from ppgen.model.units import INCH, Size
from ppgen.render.pdf import pdf_bytes
from ppgen.render.png import pdf_bitmaps

DPI = 600
_MOST_PIXELS = 40_000_000  # in one patch; a larger one gets fewer dpi
_PROBE_DPI = 150


class Flattener:
    """Faces with the same things in the same place share a patch.

    Every blend rounds to eight bits, which adds up, so a patch is held to `most_ink` afterward.
    """

    def __init__(self, most_ink: float, dpi: float = DPI) -> None:
        self._most_ink, self._dpi = most_ink, dpi
        self._layers, self._prints = Layers(), Fingerprints()
        self._plates = _plate(slice(0, 3)), _plate(slice(3, 4))
        self._patches: dict[object, Image] = {}
        self._flat = by_identity(self._flattened)
        self.covered_text: list[Text] = []  # what had to become pixels

    def face(self, face: Face) -> Face:
        if not any(map(self._layers.is_translucent, face.items)):
            return face
        return face._replace(items=self._flat(face.items, face.trim.grown(face.bleed)))

    def _flattened(self, items: tuple[Item, ...], paper: Rect) -> tuple[Item, ...]:
        sunk: list[Layer] = []  # the translucent layers and what lies under them, top first
        raised: list[Item] = []
        for layer in reversed(self._layers.of(items)):
            if layer.translucent or self._is_covered(layer, sunk):
                sunk.append(layer)
            else:
                raised.append(layer.item)
        sunk.reverse()
        areas = merged(
            filter(None, (each.area.overlap(paper) for each in sunk if each.translucent))
        )
        self.covered_text += (
            layer.core
            for layer in sunk
            if isinstance(layer.core, Text)
            and any(map(layer.area.overlap, areas))
            and not _is_pictures(layer.core)
        )
        showing = (
            layer.item
            for layer in sunk
            if not layer.translucent and not any(a.contains(layer.area) for a in areas)
        )
        return (*showing, *(self._patch(area, sunk) for area in areas), *reversed(raised))

    def _is_covered(self, layer: Layer, above: Sequence[Layer]) -> bool:
        """Text is looked at closely, because a frame's bounds cover it but the frame does not."""
        over = [other.item for other in reversed(above) if other.area.overlap(layer.area)]
        if not over or not isinstance(layer.core, Text):
            return bool(over)
        night = Path(rectangle(layer.area.grown(1)), BLACK)
        plate = self._plates[0].items(tuple(over))
        on_white, on_black = _drawn([plate, (night, *plate)], layer.area, _PROBE_DPI)
        return (on_white.getextrema(), on_black.getbbox()) != (((255, 255),) * 3, None)

    def _patch(self, area: Rect, layers: Sequence[Layer]) -> Image:
        from PIL import Image as Bitmaps
        from PIL.ImageChops import invert

        dpi = min(self._dpi, INCH * math.sqrt(_MOST_PIXELS / (area.width * area.height)))
        area = _on_pixels(area, INCH / dpi)
        items = tuple(layer.item for layer in layers if layer.area.overlap(area))
        key = area, *map(self._prints.item, items)
        if key not in self._patches:
            colors, black = _drawn([plate.items(items) for plate in self._plates], area, dpi)
            inks = Bitmaps.merge("CMYK", (*colors.split(), black.getchannel(0)))
            self._patches[key] = Image(picture_of(thinned(invert(inks), self._most_ink)), area)
        return self._patches[key]


def _plate(inks: slice) -> Recoloring:
    """Shows up to three inks as red, green and blue, which PDFium can draw and blend."""

    def color(original: Color) -> Color:
        assert original.inks, "the face is not separated"
        red, green, blue, *_ = [1 - amount for amount in list(original.inks)[inks]] * 3
        return Color(red, green, blue, original.alpha)

    def pixels(separated: Bitmap) -> Bitmap:
        from PIL import Image, ImageChops

        bands = ImageChops.invert(separated).split()[inks]
        return Image.merge("RGB" if len(bands) == 3 else "L", bands)

    return Recoloring(color, cache(lambda picture: picture.derived(pixels)))


def _drawn(stacks: Sequence[tuple[Item, ...]], area: Rect, dpi: float) -> list[Bitmap]:
    size, move = Size(area.width, area.height), shift(-area.x, -area.y)
    pages = [Page(size, (Group(items, move),)) for items in stacks]
    return list(pdf_bitmaps(pdf_bytes(pages), dpi))


def _on_pixels(area: Rect, pixel: float) -> Rect:
    left, top = math.floor(area.x / pixel), math.floor(area.y / pixel)
    right, bottom = math.ceil(area.right / pixel), math.ceil(area.bottom / pixel)
    return Rect(left * pixel, top * pixel, (right - left) * pixel, (bottom - top) * pixel)


def _is_pictures(text: Text) -> bool:
    """Whether it is all glyphs in color, which never print as type."""
    glyphs = (glyph for word in text.words if word.text.strip() for glyph in word.glyphs)
    return text.font.has_color and all(text.font.in_color(glyph.id) for glyph in glyphs)

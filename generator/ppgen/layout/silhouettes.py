"""The shape of what items cover, for shadows and masks."""

import math
from functools import cache
from typing import cast

from ppgen.model.bounds import Bounds
from ppgen.model.face import DRAWINGS, Face, Group, Image, Item, Path, Text, leaves
from ppgen.model.fingerprint import Fingerprints, file_hash, spelled
from ppgen.model.font import Font
from ppgen.model.geometry import (
    Contour,
    Matrix,
    Outline,
    Rect,
    bounds,
    onto,
    rectangle,
    shift,
    transformed,
)
from ppgen.model.item_map import ItemMap
from ppgen.model.packing import packed
from ppgen.model.paint import BLACK, WHITE, Color, Stroke, recolored
from ppgen.model.picture import Bitmap, Mode, Picture, picture_of
from ppgen.model.spool import spooled
from ppgen.model.units import INCH, POINT, Size

_LEAST_DPI, _MOST_DPI = 150, 600
_MOST_PIXELS = 4_000_000
_PROBE = 64  # pixels along a picture, to see whether any of it is clear


class _Flat(ItemMap[Color]):
    """All in one color, and as opaque as before. Letters become paths, so none is read twice."""

    def __init__(self) -> None:
        super().__init__()
        self._letter = cache(_letter)  # so that each is traced and stored once
        self._picture = cache(
            lambda picture, color: picture_of(_sheet(picture, color), picture.alpha)
        )

    def path(self, path: Path, color: Color) -> Item:
        def flat(own: Color) -> Color:
            return color._replace(alpha=own.alpha)

        stroke = path.stroke and path.stroke._replace(color=flat(path.stroke.color))
        return Path(path.outline, path.fill and recolored(path.fill, flat), stroke, path.even_odd)

    def text(self, text: Text, color: Color) -> Item:
        bold = text.font.embolden * text.size * POINT
        edge = text.outline or (Stroke(text.color, bold, join=1) if bold else None)
        # Apart, translucent letters darken where they overlap, and PDFium crops a stroked one.
        if edge or text.color.alpha < 1:
            return self.path(Path(text.contours, text.color, edge), color)
        letters = (
            Group(letter, shift(*place[4:]), role="art")
            for glyph, place in text.glyphs
            if (letter := self._letter(text.font, glyph, place[:4], color))
        )
        return Group(tuple(letters))

    def image(self, image: Image, color: Color) -> Item:
        if image.picture.alpha is None:
            return Path(rectangle(image.rect), color)
        return Image(self._picture(image.picture, color), image.rect)

    def group(self, group: Group, color: Color) -> Item:
        if group.role == "shadow":
            return Group(())
        if group.clip and _is_filled(group):  # however its picture is cropped, it is this shape
            return group._replace(items=(Path(group.clip, color),), clip=None, role="", source=None)
        flat = group._replace(items=self.shared(group.items, color), source=None, reading=())
        return flat._replace(role="art") if group.role else flat  # stored once, but not an icon


def _letter(font: Font, glyph: int, axes: tuple[float, ...], color: Color) -> tuple[Item, ...]:
    outline = _never_snapped(transformed(font.outline(glyph), Matrix(*axes)))
    return (Path(outline, color),) if outline else ()


def _never_snapped(outline: Outline) -> Outline:
    """Viewers fatten a lone rectangle, such as an l, to whole pixels. One side becomes a curve."""
    if len(outline) != 1 or any(len(segment) > 2 for segment in outline[0].segments):
        return outline
    [(start, (first, *others), closed)] = outline
    return (Contour(start, ((*start, *first, *first), *others), closed),)


def _is_filled(group: Group) -> bool:
    """Whether one opaque, upright picture covers all of its clip."""
    return any(
        isinstance(leaf, Image)
        and leaf.picture.alpha is None
        and not (matrix.b or matrix.c or any(g.clip or g.is_translucent for g in within))
        and matrix.bounds(leaf.rect).contains(bounds(group.clip or ()))
        for leaf, matrix, within in leaves(group.items, skip=DRAWINGS)
    )


class Silhouettes:
    """Keeps what it makes, so that a shadow that recurs through a deck is made and stored once."""

    def __init__(self) -> None:
        self._flat, self._prints = _Flat(), Fingerprints()
        self._shadows: dict[str, tuple[Item, ...]] = {}
        self._masks: dict[str, tuple[Item, ...]] = {}

    def shadow(self, items: tuple[Item, ...], color: Color, blur: float) -> Group:
        """Right beneath the items. Its edge fades out over `blur` to each side."""
        solid = color._replace(alpha=1.0)
        # An opaque picture's shadow is the same whatever it shows.
        key = "\n".join([*map(self._described, self._inked(items)), spelled((solid, blur))])
        if key not in self._shadows:
            made = self._blurred(items, solid, blur, key) if blur else self._flat.each(items, solid)
            self._shadows[key] = made
        return Group(self._shadows[key], opacity=color.alpha, role="shadow")

    def mask(self, drawn: Item, rect: Rect) -> tuple[Item, ...]:
        """A picture masks by its transparency, or by its lightness if it has none within `rect`."""
        if (key := self._prints.item(drawn)) not in self._masks:
            covered = self._coverage((drawn,), rect, _PROBE * INCH / max(rect[2:]))
            inner = covered.crop((1, 1, max(covered.width - 1, 2), max(covered.height - 1, 2)))
            is_opaque = min(inner.tobytes()) > 250
            self._masks[key] = (drawn if is_opaque else self._flat.item(drawn, WHITE),)
        return self._masks[key]

    def _blurred(
        self, items: tuple[Item, ...], color: Color, blur: float, key: str
    ) -> tuple[Item, ...]:
        """Its digest is that of what casts it, so no new release of a library can move a hash."""
        from PIL import ImageFilter

        if not (extent := Bounds().of(Group(self._inked(items)))):
            return ()
        area = extent.grown(1.5 * blur + 0.2)
        dpi = min(max(8 * INCH / blur, _LEAST_DPI), _MOST_DPI)
        dpi = min(dpi, INCH * math.sqrt(_MOST_PIXELS / (area.width * area.height)))
        softening = ImageFilter.GaussianBlur(blur / 2 * dpi / INCH)
        alpha = self._coverage(items, area, dpi).filter(softening)
        sheet = _sheet(alpha, color)
        data, mode = packed(sheet.tobytes()), cast(Mode, sheet.mode)
        opacity = spooled(packed(alpha.tobytes()))
        digest = file_hash(key.encode("utf-8", "replace"))
        picture = Picture(*alpha.size, mode, "zlib", digest, len(data), spooled(data), opacity)
        return (Image(picture, area),)

    def _described(self, item: Item) -> str:
        """A text's fingerprint does not tell a justified line from a ragged one."""
        width = sum([word.width for word in item.words]) if isinstance(item, Text) else 0
        return f"{self._prints.item(item)} {spelled(width)}"

    def _inked(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        """What casts a shadow. A text stays one, since letters are costly to trace."""
        return tuple(i if isinstance(i, Text) else self._flat.item(i, BLACK) for i in items)

    def _coverage(self, items: tuple[Item, ...], area: Rect, dpi: float) -> Bitmap:
        from PIL import Image as Bitmaps
        from PIL.ImageChops import invert

        from ppgen.render.letters import LONGEST, cover_with_letters, is_plain_letters
        from ppgen.render.png import face_bitmap

        size = Size(area.width, area.height)
        width, height = (max(1, round(side * dpi / INCH)) for side in size)
        letters: list[Item] = []
        others: list[Item] = []
        for item in items:
            is_quick = max(width, height) <= LONGEST and is_plain_letters(item)
            (letters if is_quick else others).append(item)
        if others:
            black = Group(self._flat.each(tuple(others), BLACK), shift(-area.x, -area.y))
            coverage = invert(face_bitmap(Face(size, (black,)), dpi).getchannel(0))
        else:
            coverage = Bitmaps.new("L", (width, height))
        cover_with_letters(coverage, letters, onto(area, Rect(0, 0, *coverage.size)))
        return coverage


def _sheet(like: Picture | Bitmap, color: Color) -> Bitmap:
    """Of one color, in gray if it can be, which a printer takes for its black ink."""
    from PIL import Image as Bitmaps

    levels, size = tuple(round(255 * channel) for channel in color[:3]), (like.width, like.height)
    is_gray = len(set(levels)) == 1
    return Bitmaps.new("L", size, levels[0]) if is_gray else Bitmaps.new("RGB", size, levels)

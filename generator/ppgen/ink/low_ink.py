"""Low ink: large fills become outlines, and whatever was light enough to need them turns dark."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ppgen.ink.meaning import (
    VaryingFills,
    bears_words,
    has_words_in,
    has_words_on_art,
    is_watermark,
)
from ppgen.ink.recolor import luma
from ppgen.ink.seams import Seam, Seams
from ppgen.model import regions
from ppgen.model.face import (
    Face,
    Group,
    Image,
    Item,
    Path,
    Piece,
    Text,
    colors_of,
    is_ground,
    leaves,
)
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Outline, Rect, bounds, onto, rectangle, transformed
from ppgen.model.identity import by_identity, distinct
from ppgen.model.item_map import ItemMap
from ppgen.model.paint import WHITE, Color, Paint, Stroke, colors_in, fades, gray, recolored
from ppgen.model.picture import Picture, picture_of

_SOLID_AREA = 7.0  # mm²; a smaller fill, such as an eye, stays solid
_SOLID_PIP = 25.0  # and up to this, a dot in a drawing that is all dark, such as a die's pip
_SOLID_WIDTH = 1.3  # so does a thinner one, such as a rule
_SOLID_ICON = 30.0  # an icon in text is too small to read as an outline
_EMBLEM, _EMBLEM_PARTS = 11.0, 12  # so is a drawing this small, with more parts than this
_SHADED_WIDTH = 15.0  # a faint gray strip, such as a glue tab, stays as it is
_LINE, _WAY = 0.2, 1.2
_COLOR_RING = 1.3  # the outline of a token or a band whose color tells pieces apart
_FOLD_CLEARING = Stroke(WHITE, 2.5 * _LINE)
_FRAME, _FRAME_INSET = 0.7, 2.2
_LIGHT = 0.62  # the luma above which a mark is hard to see on white
_PALE = 0.7  # an icon that is all lighter than this was meant for a dark ground
_GRAY = 0.44  # lines and large type are no darker than this, which is a contrast of about 5:1
_ON_TINT = 0.2  # type on a tinted cell or panel has much the same contrast at this luma
_LARGE_TYPE = 13  # smaller type is for reading, and stays as dark as it was
_DISPLAY_TYPE, _DISPLAY_GRAY = 18, 0.56  # on a back, type this large needs only 3:1
_PATTERN_OPACITY, _DISTINGUISHING_OPACITY = 0.35, 0.8
_TOKEN = 40.0  # on a piece this small, the pattern on the back is what hides the front
_MASKED = 0.8  # the luma of a fill that a mask shapes, which has no outline to draw
_MARKED = 0.8  # that of a cell whose color sets it apart on a map
_PANEL = 0.9  # and that of a large panel whose color sets it apart
_WASH, _MASKED_WASH = 0.12, 0.4  # what stays of a picture's color; only that shows a mask's shape
_PHOTO_DPI = 200


def low_ink(pieces: Sequence[Piece], among: Sequence[Piece]) -> tuple[Piece, ...]:
    """Some of a component's pieces, as they look when all of it is printed in low ink."""
    front = _converter([piece.front for piece in among])
    back = _converter([piece.back for piece in among if piece.back], are_backs=True)
    return tuple(replace(p, front=front(p.front), back=p.back and back(p.back)) for p in pieces)


def low_ink_face(face: Face) -> Face:
    return _converter([face])(face)


def _converter(faces: Sequence[Face], are_backs: bool = False) -> Callable[[Face], Face]:
    """For any of `faces`. Backgrounds and patterns go, unless they mean something.

    A background that varies leaves a frame in its color, and a pattern stays as outlines where
    it varies, or the face would otherwise be blank, look like another, or let a token show through.
    """
    faces, prints = distinct(faces), Fingerprints()
    grounds = Counter(part for part, _ in {(_part(face), _ground(face)) for face in faces})
    varying = VaryingFills(faces, prints)
    plain, patterned = (_Outliner(keep, are_backs, varying) for keep in (False, True))
    bare = by_identity(lambda face: plain.face(face, grounds[_part(face)] > 1))
    made = list(zip(map(bare, faces), faces, strict=True))
    if not plain.dropped_patterns:
        return bare
    origins = Counter(after for after, _ in {tuple(map(prints.face, pair)) for pair in made})

    def converted(face: Face) -> Face:
        hides = are_backs and max(face.size) < _TOKEN
        if hides or origins[prints.face(bare(face))] > 1 or _is_blank(bare(face)):
            return patterned.face(face, grounds[_part(face)] > 1)
        return bare(face)

    return by_identity(converted)


def _part(face: Face) -> Outline:
    """What sets a disc apart from the arrow or cover that is pinned to it. Others are alike."""
    return face.cut if face.cut and len(face.cut) > 1 else ()


def _is_blank(face: Face) -> bool:
    return all(
        isinstance(item, Path)
        and not item.stroke
        and item.fill
        and all(color[:3] == WHITE[:3] for color in colors_in(item.fill))
        for item, _, _ in leaves(face.items)
    )


def _ground(face: Face) -> Color | None:
    fills = [
        item.fill for item in face.items[:3] if isinstance(item, Path) and is_ground(item, face)
    ]
    fills = [fill for fill in fills if not fades(fill)] or fills
    return _flat(fills[-1]) if fills and fills[-1] else None


def _flat(paint: Paint) -> Color:
    return min(colors_in(paint), key=luma)


@cache
def _darkened(color: Color, most: float) -> Color:
    """The same hue, no lighter than `most`. A pale tint is deepened first, to keep its hue."""
    if luma(color) <= most:
        return color._replace(alpha=1)
    low, high = min(color[:3]), max(color[:3])
    if high - low < 0.03:
        return gray(most / 2 if low > 0.9 else most)
    red, green, blue = ((channel - low * 0.8) / (high - low * 0.8) for channel in color[:3])
    deep = Color(red, green, blue)
    factor = min(1, most / luma(deep))
    return Color(deep.red * factor, deep.green * factor, deep.blue * factor)


@cache
def _lightened(color: Color, level: float = _GRAY) -> Color:
    """The same hue, thinned with white until it is no darker than `level`."""
    part = min(1, (1 - level) / max(1 - luma(color), 0.01))
    red, green, blue = (1 - (1 - channel) * part for channel in color[:3])
    return Color(red, green, blue, color.alpha)


class _Scale(NamedTuple):
    """`unit` is in millimeters. Fills under `solid` mm² stay, and a tile loses its ground.

    `is_telling` says that the color of the drawing in hand sets its piece apart.
    """

    unit: float = 1
    solid: float = _SOLID_AREA
    is_tile: bool = False
    is_masked: bool = False
    is_art: bool = False
    is_telling: bool = False
    seams: tuple[Seam, ...] = ()
    is_lettered: bool = False  # words lie on a small drawing, and need white beneath them
    is_tinted: bool = False  # it lies on a cell, a panel or a fade that keeps a tint
    is_pale: bool = False  # it is part of a drawing that would hardly show on white


class _Outliner(ItemMap[_Scale]):
    def __init__(self, keep_patterns: bool, are_backs: bool, varying: VaryingFills) -> None:
        super().__init__()
        self.varying = varying
        self.display = _DISPLAY_GRAY if are_backs else _GRAY
        self.keep_patterns = keep_patterns
        self.dropped_patterns = False
        self._sketch, self._seams = cache(_sketch), Seams()
        self._is_detailed, self._is_pale = by_identity(_is_detailed), by_identity(_is_pale)
        self._tile, self._is_dark = by_identity(_without_ground), by_identity(_is_dark)

    def face(self, face: Face, framed: bool) -> Face:
        # With the paper beneath it, a white fill has no edge where it had none.
        layers = Path(rectangle(face.trim.grown(face.bleed + 1)), WHITE), *face.items
        made = zip(
            layers,
            self.each(layers, _Scale(is_lettered=has_words_on_art(face, _EMBLEM))),
            strict=True,
        )
        items = [new for old, new in made if not is_ground(old, face)]
        # A fill that ends at a net's fold must not leave a solid line under the dashes.
        if face.folds and face.cut:
            items.append(Path(face.folds, stroke=_FOLD_CLEARING))
        if framed and (ground := _ground(face)) and ground[:3] != WHITE[:3]:
            inset = min(_FRAME_INSET, min(face.size) / 8)
            inner = transformed(face.outline, onto(face.trim, face.trim.grown(-inset)))
            if face.cut and not face.folds and regions.is_irregular(face.cut):
                inner = regions.grown(face.cut, -min(inset, 1.2))
            items.append(
                Path(
                    inner,
                    stroke=Stroke(_darkened(ground, _LIGHT), _FRAME),
                )
            )
        return face._replace(items=tuple(items))

    def each(self, items: tuple[Item, ...], scale: _Scale) -> tuple[Item, ...]:
        seams = self._seams.among(items, scale.is_art)
        if any(map(self._keeps_tint, items[:3])):
            scale = scale._replace(is_tinted=True)
        made: list[Item] = []
        tints: list[Rect] = []  # of the fades so far that keep one
        for under, item, own in zip((None, *items), items, seams, strict=False):
            if isinstance(item, Group) and (item.role == "pattern" or is_watermark(item, under)):
                made.append(self._pattern(item, scale))
                continue
            inner = scale._replace(seams=scale.seams + own) if own else scale
            if tints and has_words_in(item, tints):
                inner = inner._replace(is_tinted=True)
            made.append(self.item(item, inner))
            if isinstance(item, Path) and fades(item.fill) and self.varying.distinguishes(item):
                tints += [bounds(item.outline)] if item.outline else []
        for index, new in enumerate(made):
            if isinstance(new, Path) and not new.fill and bears_words(items, index):
                made[index] = new._replace(fill=WHITE)  # it still clears the art beneath them
        return tuple(made)

    def _keeps_tint(self, item: Item) -> bool:
        if not (isinstance(item, Path) and item.source):
            return False
        part = item.source.part
        return part == "marked" or (part == "panel" and self.varying.distinguishes(item))

    def text(self, text: Text, scale: _Scale) -> Item:
        if scale.is_tinted:
            return text._replace(color=_darkened(text.color, _ON_TINT), outline=None)
        color = _darkened(text.color, _GRAY)
        if not scale.solid:  # an icon's figure, which prints far smaller than its size says
            return text._replace(color=color, outline=None)
        # By the size that it asked for, so that a line that shrank matches its neighbors.
        size = max(text.size, text.source.font_size if text.source else 0)
        if text.size >= _DISPLAY_TYPE:
            color = _lightened(color, self.display if color == text.color else _GRAY)
        elif size >= _LARGE_TYPE and color == text.color:
            color = _lightened(color)
        return text._replace(color=color, outline=None)

    def path(self, path: Path, scale: _Scale) -> Item:
        distinguishes = scale.is_telling or self.varying.distinguishes(path)
        if path.fill and fades(path.fill):  # it has no edge to draw
            bare = _outlined(path._replace(fill=None), scale.unit, scale.solid, False)
            is_rule = path.outline and min(bounds(path.outline)[2:]) * scale.unit < _SOLID_WIDTH
            return bare._replace(fill=_thinned_fade(path.fill, bool(is_rule), distinguishes))
        outlined = _outlined(path, scale.unit, scale.solid, distinguishes)
        if scale.is_pale:
            outlined = _deepened(outlined)
        if scale.is_masked and path.fill and outlined.fill == WHITE:
            return outlined._replace(fill=_lightened(_darkened(_flat(path.fill), _LIGHT), _MASKED))
        edge = outlined.stroke if outlined.fill == WHITE else None
        if scale.is_telling and edge and edge.width * scale.unit > 2 * _LINE and not path.even_odd:
            # The ring lies inside the shape, since a drawing is cut off at its box.
            ring = edge._replace(width=2 * edge.width)
            return Group((outlined._replace(stroke=ring),), clip=path.outline)
        shown = [s.shown for s in scale.seams if s[:2] == (path.outline, path.fill)]
        if shown and edge and not path.stroke:
            lines = [Path(shown[-1], stroke=edge)] if shown[-1] else []
            return Group((outlined._replace(stroke=None), *lines))
        return outlined

    def image(self, image: Image, scale: _Scale) -> Item:
        width, height = image.rect.width * scale.unit, image.rect.height * scale.unit
        pixels = max(1, round(width / 25.4 * _PHOTO_DPI))
        wash = 1 if width * height <= _SOLID_ICON else _MASKED_WASH if scale.is_masked else _WASH
        return image._replace(picture=self._sketch(image.picture, pixels, wash))

    def group(self, group: Group, scale: _Scale) -> Item:
        if group.role == "shadow":
            return Group(())
        if group.role == "code":
            return group
        solid = _SOLID_ICON if group.role == "icon" else scale.solid
        if group.role == "icon" and any(isinstance(p, Text) for p, _, _ in leaves(group.items)):
            solid = 0  # its figure turns dark, and needs white beneath it
        unit = scale.unit * group.matrix.scale
        is_small = group.clip and max(bounds(group.clip)[2:]) * unit <= _EMBLEM
        if (
            group.role == "art"
            and is_small
            and not (scale.is_tile or scale.is_lettered)
            and self._is_detailed(group.items)
        ):
            return group  # some of its parts would be outlines, and the rest solid
        if group.role == "miniature":  # lines of full weight would clog a small picture
            unit = max(unit, min(1, 2 * unit))
        # Art at much the same size is converted once, and so is still stored once.
        unit = 2 ** (round(4 * math.log2(max(unit, 1e-9))) / 4)
        items = self._tile(group.items, group.clip) if scale.is_tile else group.items
        if group.role == "art" and group.clip and self._is_dark(items):
            # A fill that is most of its drawing may be a badge, with words over it.
            _, _, width, height = bounds(group.clip)
            solid = max(solid, min(_SOLID_PIP, width * height * unit**2 / 9))
        is_masked = not group.role and (scale.is_masked or _is_shaped(group))
        is_art = scale.is_art or group.role == "art"
        is_telling = self.varying.distinguishes(group) if group.role == "art" else scale.is_telling
        is_pale = scale.is_pale
        if group.role in ("art", "icon") and not (scale.is_art or scale.is_tile):
            is_pale = is_pale or bool((is_small or group.role == "icon") and self._is_pale(items))
        inner = scale._replace(
            is_pale=is_pale,
            unit=unit,
            solid=solid,
            is_tile=False,
            is_masked=is_masked,
            is_art=is_art,
            is_telling=is_telling,
        )
        return group._replace(items=self.shared(items, inner), opacity=1)

    def _pattern(self, group: Group, scale: _Scale) -> Group:
        matters = self.varying.distinguishes(group)
        if not (matters or self.keep_patterns):
            self.dropped_patterns = True
            return Group(())
        scale = _Scale(scale.unit * group.matrix.scale, scale.solid, is_tile=True)
        tiles = tuple(self.item(tile, scale) for tile in group.items)
        opacity = _DISTINGUISHING_OPACITY if matters else _PATTERN_OPACITY
        return group._replace(items=tiles, opacity=opacity)


def _is_shaped(group: Group) -> bool:
    """Whether its mask is a picture, and so may mean something, as a fade does not."""
    return any(not isinstance(part, Path) for part in group.mask)


def _without_ground(items: tuple[Item, ...], clip: Outline | None) -> tuple[Item, ...]:
    """A tile's own background would leave a grid of outlines."""
    first = items[0] if items else None
    if isinstance(first, Group):
        return first._replace(items=_without_ground(first.items, first.clip)), *items[1:]
    if clip and isinstance(first, Path) and first.fill and first.outline:
        area = bounds(clip)
        if len(items) > 1 and bounds(first.outline).contains(area, area.width / 100):
            return items[1:]
    return items


def _is_dark(items: tuple[Item, ...]) -> bool:
    return all(
        isinstance(leaf, Path)
        and isinstance(leaf.fill, Color | None)
        and all(luma(color) < 0.3 for color in colors_of(leaf))
        for leaf, _, _ in leaves(items)
    )


def _is_pale(items: tuple[Item, ...]) -> bool:
    colors = [color for leaf, _, _ in leaves(items) for color in colors_of(leaf)]
    return bool(colors) and all(luma(color) > _PALE for color in colors)


def _deepened(path: Path) -> Path:
    """As dark as text of its color becomes. A line that shows well enough keeps its color."""
    stroke = path.stroke
    if stroke and luma(stroke.color) > _MARKED:
        stroke = stroke._replace(color=_darkened(stroke.color, _GRAY))
    is_solid = path.fill and path.fill != WHITE
    fill = _darkened(_flat(path.fill), _GRAY) if path.fill and is_solid else path.fill
    return path._replace(fill=fill, stroke=stroke)


def _is_detailed(items: tuple[Item, ...]) -> bool:
    """Whether it has many parts, and is dark enough to show on white as it is."""
    fills = [leaf.fill for leaf, _, _ in leaves(items) if isinstance(leaf, Path) and leaf.fill]
    dark = [fill for fill in fills if luma(_flat(fill)) < 0.8]
    return len(fills) > _EMBLEM_PARTS and 2 * len(dark) > len(fills) and len(set(dark)) > 1


def _is_rectangle(outline: Outline) -> bool:
    points = {(round(x, 4), round(y, 4)) for contour in outline for x, y in contour.points()}
    return len(points) == 4 and all(len({*axis}) == 2 for axis in zip(*points, strict=True))


def _line_color(color: Color) -> Color:
    """A tinted rule shows on white as it is; a white one was meant for a fill that has gone."""
    return _darkened(color, _LIGHT) if luma(color) > 0.88 else _lightened(color)


def _thinned_fade(fade: Paint, is_rule: bool, distinguishes: bool) -> Paint:
    """It still veils the art beneath its words: in white, or in a tint if its color tells."""

    def thinned(color: Color) -> Color:
        if is_rule:
            ink = _line_color(color)
        elif distinguishes:  # thinned as it is, a dark color would be gray
            gain = max(1, _LIGHT / max(*color[:3], 0.01))
            ink = _lightened(Color(color.red * gain, color.green * gain, color.blue * gain), _PANEL)
        else:
            ink = WHITE
        return ink._replace(alpha=color.alpha)

    return recolored(fade, thinned)


def _outlined(path: Path, scale: float, solid: float, distinguishes: bool) -> Path:
    """`distinguishes` says that the fill's color is what sets this piece apart from others."""
    part = path.source.part if path.source else ""
    stroke = path.stroke and path.stroke._replace(
        color=_line_color(path.stroke.color),
        width=min(path.stroke.width, (_WAY if part == "way" else _LINE) / scale),
    )
    if part == "arrow" and path.stroke and stroke:  # a head needs the shaft that it was made for
        stroke = stroke._replace(width=path.stroke.width)
    if not path.fill or not path.outline:
        return path._replace(stroke=stroke)
    color = _flat(path.fill)
    if part == "arrow":
        return path._replace(fill=_line_color(color))
    if part == "marked":  # a colored edge alone would be lost among those of its neighbors
        if luma(color) > _MARKED and not stroke:
            stroke = Stroke(_darkened(color, _LIGHT), _LINE / scale, join=1)
        return path._replace(fill=_lightened(color, _MARKED), stroke=stroke)
    if part == "panel" and distinguishes:  # its edge is cut away
        is_large = min(bounds(path.outline)[2:]) * scale > _TOKEN
        return path._replace(fill=_lightened(color, _PANEL if is_large else _MARKED), stroke=None)
    distinguishes = distinguishes and part != "plain"
    area: Rect = max(
        (bounds((contour,)) for contour in path.outline), key=lambda r: r.width * r.height
    )
    width, height = area.width * scale, area.height * scale
    is_small = width * height < solid or min(width, height) < _SOLID_WIDTH
    if is_small and luma(color) < 0.9:
        if max(width, height) > 20 * min(width, height) and _is_rectangle(path.outline):
            thin = (
                side if side == max(area[2:]) else min(side, _LINE / scale) for side in area[2:]
            )
            path = path._replace(outline=rectangle(area.centered(*thin)))  # as a stroke is thinned
        return path._replace(fill=_lightened(color, 0.3), stroke=stroke)
    is_faint_gray = 0.9 <= color.red == color.green == color.blue <= 0.95 and color.alpha == 1
    if is_faint_gray and min(width, height) < _SHADED_WIDTH:
        return path._replace(fill=color, stroke=stroke)
    edge = stroke or Stroke(_lightened(_darkened(color, _LIGHT)), _LINE / scale, join=1)
    if (
        stroke
        and luma(color) < 0.9
        and luma(stroke.color) < _GRAY + 0.01
        and max(color[:3]) - min(color[:3]) > 0.1
    ):
        # The color may be what it means.
        edge = stroke._replace(color=_lightened(_darkened(color, 0.45)))
    if distinguishes and luma(color) < 0.9:
        narrow = min(width, height)
        ring = min(_COLOR_RING, narrow / 9) if narrow < _TOKEN else _FRAME
        edge = edge._replace(color=_lightened(color), width=max(ring, _LINE) / scale)
    # An opaque fill stays, as white, so that it still hides what lies beneath it.
    return path._replace(fill=WHITE if color.alpha == 1 else None, stroke=edge)


def _sketch(picture: Picture, width: int, wash: float) -> Picture:
    """The picture's edges in gray, over that much of its colors."""
    from PIL import Image as Pillow
    from PIL import ImageChops, ImageFilter

    bitmap = picture.bitmap()
    bitmap.draft(None, (2 * width, 1))  # a JPEG is then decoded no more finely
    bitmap = bitmap.convert("RGBA")
    bitmap.thumbnail((width, 100_000))
    if (times := min(width // (2 * bitmap.width), 2000 // bitmap.height)) > 3:
        # Lines are a few pixels wide, and would cover a picture whose pixels print this large.
        size = (bitmap.width * times, bitmap.height * times)
        bitmap = bitmap.resize(size, Pillow.Resampling.NEAREST)
    white = Pillow.new("RGB", bitmap.size, "white")
    alpha = bitmap.getchannel("A")
    flat = Pillow.composite(bitmap.convert("RGB"), white, alpha)
    edges = Pillow.new("L", bitmap.size)
    for channel in (*flat.split(), alpha):
        soft = channel.filter(ImageFilter.GaussianBlur(0.8))
        edges = ImageChops.lighter(
            edges, ImageChops.subtract(soft.filter(ImageFilter.GaussianBlur(1.5)), soft)
        )
    lines = edges.point(lambda level: 255 - min(200, max(0, level - 4) * 12)).convert("RGB")
    sketch = ImageChops.multiply(Pillow.blend(white, flat, wash), lines)
    sketch.putalpha(alpha.filter(ImageFilter.MaxFilter(5)))
    return picture_of(sketch)

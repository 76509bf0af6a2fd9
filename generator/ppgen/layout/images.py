"""Puts art in a rectangle, and makes art of the game's own pieces."""

import math
from typing import NamedTuple

from ppgen.game.look import Look
from ppgen.layout.context import FaceContext
from ppgen.model.art import Art
from ppgen.model.face import Face, Group, Item, Path, Source
from ppgen.model.geometry import IDENTITY, Matrix, Outline, Rect, encloses, onto, rectangle, shift
from ppgen.model.paint import WHITE, Color, Stroke, gray
from ppgen.model.units import Size
from ppgen.text.typesetter import ALIGN

PIECE = "piece:"
_EDGE = gray(0.35)
_TILE_OVERLAP = 0.02  # hides the hairline that viewers draw between abutting tiles
_SEAM = 0.2  # a reflection starts this far under its picture, for the same reason


class Miniature(NamedTuple):
    """The picture of a piece, with an edge around it."""

    face: Face
    follows_text: bool = False

    @property
    def aspect(self) -> float:
        return self.face.size.width / self.face.size.height

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        face = self.face
        matrix = onto(face.trim, rect)
        outline = face.cut or rectangle(face.trim, min(3.0, min(face.size) / 20))
        hairline = 0.2 / matrix.scale
        items = (
            Path(outline, WHITE, source=source),
            Group(face.items, clip=outline, role="miniature", source=source),
            Path(outline, stroke=Stroke(_EDGE, hairline, join=1), source=source),
            Path(
                face.folds,
                stroke=Stroke(_EDGE, hairline, (3 * hairline, 3 * hairline)),
                source=source,
            ),
        )
        return Group(items, matrix)


class _Flipped(NamedTuple):
    art: Art
    across: bool
    down: bool
    follows_text: bool = False

    @property
    def aspect(self) -> float:
        return self.art.aspect

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        (x, y), across, down = rect.center, 2 * self.across, 2 * self.down
        mirror = Matrix(1 - across, 0, 0, 1 - down, across * x, down * y)
        return Group((self.art.draw(rect, tint, source),), mirror)


def fitted(
    art: Art,
    look: Look,
    rect: Rect,
    reach: Rect,
    clip: Outline,
    source: Source,
    face: FaceContext,
) -> Item:
    """The art in `rect`, as `look.fit` asks, and carried on to `reach`. `clip` cuts the spill."""
    if look.flip != "none":
        art = _Flipped(art, look.flip != "vertical", look.flip != "horizontal")
    if look.fit == "frame":
        if (key := (art, look, Size(*rect[2:]), source)) not in face.frames:
            face.frames[key] = _sliced(*key)
        frame = Group(face.frames[key], shift(rect.x, rect.y))
        return Group(_mirrored(frame, rect, reach), clip=clip)
    x, y, width, height = placed = _placed(art, look, rect)
    if look.fit != "tile":
        drawn = art.draw(placed, look.tint, source)
        if look.fit != "contain":
            return Group(_mirrored(drawn, placed, reach), clip=clip)
        is_cut = look.radius or look.zoom > 1
        if look.shape == "rounded" and not is_cut:
            is_cut = not all(encloses(clip, corner) for corner in placed.grown(-0.01).corners)
        return Group((drawn,), clip=clip) if is_cut else drawn
    columns = range(math.floor((reach.x - x) / width), math.ceil((reach.right - x) / width))
    rows = range(math.floor((reach.y - y) / height), math.ceil((reach.bottom - y) / height))
    face.spend(len(columns) * len(rows))
    tiles = (Rect(x + c * width, y + r * height, width, height) for r in rows for c in columns)
    return Group(
        tuple(art.draw(t.grown(_TILE_OVERLAP), look.tint, source) for t in tiles),
        clip=clip,
        role="pattern",
    )


def _placed(art: Art, look: Look, rect: Rect) -> Rect:
    """Where the whole picture, or its first tile, lies."""
    if look.fit == "stretch" and look.zoom == 1:
        return rect
    choose = min if look.fit == "contain" else max
    width = look.tile_size if look.fit == "tile" else choose(rect.width, rect.height * art.aspect)
    size = rect[2:] if look.fit == "stretch" else (width, width / art.aspect)
    width, height = size[0] * look.zoom, size[1] * look.zoom
    x = (rect.width - width) * ALIGN[look.align or "center"]
    y = (rect.height - height) * ALIGN[look.valign or "middle"]
    if look.focus:
        across, down = look.focus
        if isinstance(art, _Flipped):
            across, down = abs(art.across - across), abs(art.down - down)
        if width > rect.width:
            x = min(0, max(rect.width - width, rect.width / 2 - across * width))
        if height > rect.height:
            y = min(0, max(rect.height - height, rect.height / 2 - down * height))
    return Rect(rect.x + x, rect.y + y, width, height)


def _sliced(art: Art, look: Look, rect: Size, source: Source) -> tuple[Item, ...]:
    """Nine parts: corners in their own shape, and sides and a middle that stretch between them."""
    from ppgen.layout.slicing import Slicer, Stretch

    if min(rect) <= 0:
        return ()
    top, right, bottom, left = look.slice
    if isinstance(art, _Flipped):
        left, right = (right, left) if art.across else (left, right)
        top, bottom = (bottom, top) if art.down else (top, bottom)
    width = min(rect.width, rect.height * art.aspect)
    if look.slice_width and (widest := max(left, right, top / art.aspect, bottom / art.aspect)):
        width = look.slice_width / widest
    width *= look.zoom
    width /= max(
        1, width * (left + right) / rect.width, width / art.aspect * (top + bottom) / rect.height
    )
    height = width / art.aspect
    drawn = (art.draw(Rect(0, 0, width, height), look.tint, source),)
    across = Stretch((width * left, width * (1 - right)), rect.width - width)
    down = Stretch((height * top, height * (1 - bottom)), rect.height - height)
    return Slicer(across, down).each(drawn, IDENTITY)


def _mirrored(drawn: Item, rect: Rect, reach: Rect) -> tuple[Item, ...]:
    """The picture, over its reflections in each of its edges that stops short of `reach`."""

    def flips(start: float, end: float, least: float, most: float) -> list[tuple[int, float]]:
        before = [(-1, 2 * start + _SEAM)] if start > least + 0.001 else []
        return [*before, *([(-1, 2 * end - _SEAM)] if end < most - 0.001 else []), (1, 0)]

    across = flips(rect.x, rect.right, reach.x, reach.right)
    down = flips(rect.y, rect.bottom, reach.y, reach.bottom)
    matrices = [Matrix(a, 0, 0, d, e, f) for a, e in across for d, f in down][:-1]
    return (*(Group((drawn,), matrix) for matrix in matrices), drawn)

"""Puts art in a rectangle, and makes art of the game's own pieces."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ppgen.game.look import Look
from ppgen.model.art import Art
from ppgen.model.face import Face, Group, Item, Path, Source
from ppgen.model.geometry import Matrix, Outline, Rect, onto, rectangle
from ppgen.model.paint import WHITE, Color, Stroke, gray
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


def fitted(
    art: Art,
    look: Look,
    rect: Rect,
    reach: Rect,
    clip: Outline,
    source: Source,
    spend: Callable[[int], None],
) -> Item:
    """The art in `rect`, as `look.fit` asks, and carried on to `reach`. `clip` cuts the spill."""
    across, down = ALIGN[look.align or "center"], ALIGN[look.valign or "middle"]
    if look.fit == "stretch":
        return Group(_mirrored(art.draw(rect, look.tint, source), rect, reach), clip=clip)
    choose = min if look.fit == "contain" else max
    width = look.tile_size if look.fit == "tile" else choose(rect.width, rect.height * art.aspect)
    height = width / art.aspect
    x, y = rect.x + (rect.width - width) * across, rect.y + (rect.height - height) * down
    if look.fit != "tile":
        drawn = art.draw(placed := Rect(x, y, width, height), look.tint, source)
        if look.fit == "contain":
            return Group((drawn,), clip=clip) if look.radius else drawn
        return Group(_mirrored(drawn, placed, reach), clip=clip)
    columns = range(math.floor((reach.x - x) / width), math.ceil((reach.right - x) / width))
    rows = range(math.floor((reach.y - y) / height), math.ceil((reach.bottom - y) / height))
    spend(len(columns) * len(rows))
    tiles = (Rect(x + c * width, y + r * height, width, height) for r in rows for c in columns)
    return Group(
        tuple(art.draw(t.grown(_TILE_OVERLAP), look.tint, source) for t in tiles),
        clip=clip,
        role="pattern",
    )


def _mirrored(drawn: Item, rect: Rect, reach: Rect) -> tuple[Item, ...]:
    """The picture, over its reflections in each of its edges that stops short of `reach`."""

    def flips(start: float, end: float, least: float, most: float) -> list[tuple[int, float]]:
        before = [(-1, 2 * start + _SEAM)] if start > least + 0.001 else []
        return [*before, *([(-1, 2 * end - _SEAM)] if end < most - 0.001 else []), (1, 0)]

    across = flips(rect.x, rect.right, reach.x, reach.right)
    down = flips(rect.y, rect.bottom, reach.y, reach.bottom)
    matrices = [Matrix(a, 0, 0, d, e, f) for a, e in across for d, f in down][:-1]
    return (*(Group((drawn,), matrix) for matrix in matrices), drawn)

"""Stretches the middle of a frame, and leaves its corners as they are.

The outlines and pixels themselves are moved. Nine clipped copies would show seams in every viewer.
"""

import math
from bisect import bisect_right
from itertools import pairwise, product
from typing import NamedTuple

from fontTools.misc.bezierTools import cubicPointAtT, splitCubic, splitLine

from ppgen.model.face import Group, Image, Item, Path, Text
from ppgen.model.geometry import Contour, Matrix, Outline, Point, Rect, bounds, onto, transformed
from ppgen.model.item_map import ItemMap
from ppgen.model.paint import Gradient
from ppgen.model.picture import picture_of
from ppgen.model.units import INCH

_MOST_DPI, _MOST_PIXELS = 1200, 16_000_000
_TINY = 1e-9


class Stretch(NamedTuple):
    """One way across a picture: what lies between its two `cuts` grows by `extra`."""

    cuts: tuple[float, float]
    extra: float

    def around(self, at: float) -> tuple[float, float]:
        """The factor and the shift of the part that holds this place."""
        start, end = self.cuts
        more = self.extra / max(end - start, _TINY)
        return ((1, 0), (1 + more, -more * start), (1, self.extra))[bisect_right(self.cuts, at)]

    def moved(self, at: float) -> float:
        factor, by = self.around(at)
        return factor * at + by

    def spans(self, start: float, end: float, old: int, new: int) -> list[tuple[float, ...]]:
        """For each part of a length: where it lies among `old` pixels, and among `new` ones."""
        places = [start, *(cut for cut in self.cuts if start < cut < end), end]
        first, length = self.moved(start), self.moved(end) - self.moved(start)
        before = [min(old, old * (at - start) / (end - start)) for at in places]
        after = [round(new * (self.moved(at) - first) / length) for at in places]
        return [(*a, *b) for a, b in zip(pairwise(before), pairwise(after), strict=True)]


class Slicer(ItemMap[Matrix]):
    """The context takes an item into the space of the cuts. Lines keep their weight."""

    def __init__(self, across: Stretch, down: Stretch) -> None:
        super().__init__()
        self._across, self._down = across, down

    def path(self, path: Path, matrix: Matrix) -> Item:
        fill = path.fill
        if isinstance(fill, Gradient) and path.outline:  # it stretches evenly with its shape
            area = bounds(transformed(path.outline, matrix)).grown(_TINY)
            stretch = matrix.then(onto(area, self._rect(area))).then(matrix.inverse())
            fill = fill._replace(matrix=fill.matrix.then(stretch))
        return path._replace(outline=self._outline(path.outline, matrix), fill=fill)

    def text(self, text: Text, matrix: Matrix) -> Item:
        return self.path(Path(text.contours, text.color, text.outline, source=text.source), matrix)

    def group(self, group: Group, matrix: Matrix) -> Item:
        if not (inner := group.matrix.then(matrix)).scale:
            return group
        return group._replace(
            items=self.each(group.items, inner),
            clip=group.clip and self._outline(group.clip, inner),
            mask=self.each(group.mask, inner),
            reading=(),
        )

    def image(self, image: Image, matrix: Matrix) -> Item:
        """It keeps the resolution that its corners have, for the checks to judge."""
        from PIL import Image as Bitmaps

        bitmap, turns = image.picture.bitmap(), Bitmaps.Transpose
        if matrix.b:
            bitmap = bitmap.transpose(turns.TRANSPOSE)
        if (matrix.c if matrix.b else matrix.a) < 0:
            bitmap = bitmap.transpose(turns.FLIP_LEFT_RIGHT)
        if (matrix.b or matrix.d) < 0:
            bitmap = bitmap.transpose(turns.FLIP_TOP_BOTTOM)
        area = matrix.bounds(image.rect)
        target = self._rect(area)
        most = min(_MOST_DPI / INCH, math.sqrt(_MOST_PIXELS / (target.width * target.height)))
        density = min(bitmap.width / area.width, most)
        width, height = (max(1, round(side * density)) for side in target[2:])
        made = Bitmaps.new(bitmap.mode, (width, height))
        for (x0, x1, u0, u1), (y0, y1, v0, v1) in product(
            self._across.spans(area.x, area.right, bitmap.width, width),
            self._down.spans(area.y, area.bottom, bitmap.height, height),
        ):
            if u1 > u0 and v1 > v0:
                # Cropped first, or the color of a corner would be drawn out along the sides.
                left, top = min(round(x0), bitmap.width - 1), min(round(y0), bitmap.height - 1)
                part = bitmap.crop((left, top, max(round(x1), left + 1), max(round(y1), top + 1)))
                made.paste(part.resize((int(u1 - u0), int(v1 - v0))), (int(u0), int(v0)))
        return Group((Image(picture_of(made), target, image.source),), matrix.inverse())

    def _rect(self, rect: Rect) -> Rect:
        x, right = map(self._across.moved, (rect.x, rect.right))
        y, bottom = map(self._down.moved, (rect.y, rect.bottom))
        return Rect(x, y, max(right - x, _TINY), max(bottom - y, _TINY))

    def _outline(self, outline: Outline, matrix: Matrix) -> Outline:
        moved = tuple(map(self._contour, transformed(outline, matrix)))
        return transformed(moved, matrix.inverse())

    def _contour(self, contour: Contour) -> Contour:
        at = contour.start
        parts: list[list[Point]] = []
        for segment in (*contour.segments, *[contour.start] * contour.closed):
            points = list(zip(segment[::2], segment[1::2], strict=True))
            if points != [at] or not parts:
                parts += self._split([at, *points])
            at = points[-1]
        segments = []
        for part in parts:
            middle = cubicPointAtT(*part, 0.5) if len(part) == 4 else part[1]
            (a, e), (d, f) = self._across.around(middle[0]), self._down.around(middle[1])
            segments.append(tuple(n for x, y in part[1:] for n in (a * x + e, d * y + f)))
        start = self._across.moved(contour.start[0]), self._down.moved(contour.start[1])
        return Contour(start, tuple(segments), contour.closed)

    def _split(self, points: list[Point]) -> list[list[Point]]:
        """A line or a curve, in parts that cross no cut."""
        split, parts = splitCubic if len(points) == 4 else splitLine, [points]
        for is_down, stretch in enumerate((self._across, self._down)):
            for cut in stretch.cuts:
                parts = [new for part in parts for new in split(*part, cut, is_down)]
        return parts

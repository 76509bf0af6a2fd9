"""A face's pixels where a check samples them. Most of the cost is in decoding its pictures."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ppgen.model.face import Face
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Matrix, Point, Rect
from ppgen.model.picture import Bitmap
from ppgen.model.units import INCH

Pixel = tuple[int, ...]
_Key = tuple[str, int]  # a face's hash, and the row at which its strip stops

_DPI = 127
_LONGEST_SIDE = 2400  # pixels
# Pixels kept: of most renderings, and of those that had to be made a third time, as one
# face alone may ask twice.
_NEW_PIXELS, _RECURRING_PIXELS = 500_000, 20_000_000
_HEADS = (1 / 8, 1 / 4)  # of a face's height: the strips for a title


class Rendering(NamedTuple):
    """Some `rows` of a face, at `scale` pixels to the millimeter."""

    bitmap: Bitmap
    rows: range
    scale: float

    def pixels(self, points: Iterable[Point], matrix: Matrix) -> list[Pixel]:
        """The nearest to each point. `matrix` takes the points to the face."""
        grid: Any = self.bitmap.load()
        return [grid[spot] for spot in self._spots(matrix.apply(x, y) for x, y in points)]

    def extremes(self, area: Rect) -> tuple[Pixel, Pixel]:
        """The least and the most of each channel."""
        corner, (right, bottom) = self._spots(area.corners[::2])
        low, high = zip(
            *self.bitmap.crop((*corner, right + 1, bottom + 1)).getextrema(), strict=True
        )
        return low, high

    def _spots(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        scale, top = self.scale, self.rows.start
        right, bottom = self.bitmap.width - 1, self.bitmap.height - 1
        return [
            (min(max(0, int(x * scale)), right), min(max(0, int(y * scale) - top), bottom))
            for x, y in points
        ]


class _Latest:
    """The renderings last kept, up to so many pixels, and always the very last."""

    def __init__(self, pixels: int) -> None:
        self._room, self._kept = pixels, dict[_Key, Rendering]()

    def take(self, key: _Key) -> Rendering | None:
        if known := self._kept.pop(key, None):
            self._room += math.prod(known.bitmap.size)
        return known

    def keep(self, key: _Key, rendering: Rendering) -> Rendering:
        self._room -= math.prod(rendering.bitmap.size)
        while self._kept and self._room < 0:
            self.take(next(iter(self._kept)))
        self._kept[key] = rendering
        return rendering


class Renderings:
    """Faces that print alike share their renderings. Those that never recur take little memory.

    A picture is decoded from its top down. So a title gets a strip at the top of the face, and
    text below gets its own rows and all that follow, where its other lines will be. Where a strip
    ends can move a level or two, so that depends on the area alone, and never on what is kept.
    """

    def __init__(self, prints: Fingerprints) -> None:
        self._prints, self._made = prints, Counter[_Key]()
        self._new, self._recurring = _Latest(_NEW_PIXELS), _Latest(_RECURRING_PIXELS)

    def of(self, face: Face, area: Rect) -> Rendering:
        from ppgen.render.strips import face_strip, pixel_size

        dpi = min(_DPI, _LONGEST_SIDE * INCH / max(face.size))
        width, height = pixel_size(face, dpi)
        scale = width / face.size.width
        area = area.grown(min(area.width, area.height) / 3)  # made-up italics lean out of it
        first, last = (min(max(0, int(y * scale)), height - 1) for y in (area.y, area.bottom))
        stop = next((end for head in _HEADS if last < (end := int(head * height))), height)
        key = self._prints.face(face), stop
        for kept in self._new, self._recurring:
            if (known := kept.take(key)) and first in known.rows:
                return kept.keep(key, known)
        self._made[key] += 1
        rows = range(0 if self._made[key] > 1 or stop < height else first, stop)
        rendering = Rendering(face_strip(face, dpi, rows), rows, scale)
        return (self._recurring if self._made[key] > 2 else self._new).keep(key, rendering)

"""A page as pixels. Cards are found by what shows, so a drawing and a scan are read alike."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ppgen.model.art import Art
from ppgen.model.face import Group, Item, Source
from ppgen.model.geometry import Matrix, Rect, onto, turn
from ppgen.model.paint import Color
from ppgen.model.picture import Bitmap
from ppgen.model.units import INCH
from ppgen.outside.sources import Sources
from ppgen.read.pdf.model import Original, PdfPage

Pixels = NDArray[Any]
PER_MM = 5
_LONG = 10 * PER_MM  # no letter of running text has a stroke this long


class Scan(NamedTuple):
    """`dark` is how far a pixel is from the paper's color. `solid` is ink that runs on straight."""

    colors: Pixels
    dark: Pixels
    ink: Pixels
    solid: Pixels

    @property
    def across(self) -> "Scan":
        """With x and y swapped, so that what is written for one serves for the other."""
        return Scan(*(layer.swapaxes(0, 1) for layer in self))

    def outside(self, rects: list[Rect]) -> Pixels:
        ink = self.ink.copy()
        for rect in rects:
            within(ink, rect)[...] = False
        return ink


def scanned(job: Sources, original: Original) -> tuple[Original, Scan]:
    """A page that lies askew comes back straight."""
    bitmap = job.bitmap(original, PER_MM * INCH)
    scan, paper = _measured(bitmap)
    if not (degrees := _skew(scan.ink)):
        return original, scan
    message = f"the page lies {abs(degrees):.1f}° askew, and is straightened"
    job.note("straightened", message, original)
    bitmap = bitmap.rotate(-degrees, Image.Resampling.BICUBIC, fillcolor=paper)
    return _turned(original, turn(degrees, original.whole.center)), _measured(bitmap)[0]


def within(pixels: Pixels, rect: Rect) -> Pixels:
    # Halves all round up, so that a rectangle one pixel wide never comes out empty.
    edges = rect.x, rect.y, rect.right, rect.bottom
    x, y, right, bottom = (max(0, int(edge * PER_MM + 0.500001)) for edge in edges)
    return pixels[y:bottom, x:right]


def sides(pixels: Pixels, rect: Rect) -> list[Pixels]:
    """The pixels along each side of a rectangle that is on the page, short of its corners."""
    inner, step = rect.grown(-min(4, rect.width / 4, rect.height / 4)), 1 / PER_MM
    lines = [Rect(inner.x, y, inner.width, step) for y in (rect.y, rect.bottom - step)]
    lines += [Rect(x, inner.y, step, inner.height) for x in (rect.x, rect.right - step)]
    return [side for line in lines if (side := within(pixels, line)).size]


def runs(line: Pixels) -> list[tuple[int, int]]:
    """Where each stretch of true values starts and ends."""
    changes = np.flatnonzero(np.diff(line, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def in_runs(mask: Pixels, length: int) -> Pixels:
    """What is part of a stretch at least so long, down the page."""
    kept, steps, reach = mask.copy(), [], 1
    while reach < length:
        steps.append(min(reach, length - reach))
        reach += steps[-1]
    for step in steps:
        kept[:-step] &= kept[step:]
        kept[-step:] = False
    for step in steps:
        kept[step:] |= kept[:-step]
    return kept


def _measured(bitmap: Bitmap) -> tuple[Scan, tuple[int, ...]]:
    colors = np.asarray(bitmap)
    rim = np.concatenate(
        [
            line
            for n in (5, -6)
            for line in (colors[n % len(colors)], colors[:, n % colors.shape[1]])
        ]
    )
    paper = tuple(int(level) for level in np.median(rim, axis=0))
    if min(paper) < 200:  # the ink runs to the edge
        paper = 255, 255, 255
    dark = np.maximum.reduce(
        [level - np.minimum(colors[..., n], level) for n, level in enumerate(paper)]
    )
    ink = dark > (6 if min(paper) == 255 else 24)
    return Scan(colors, dark, ink, in_runs(ink, _LONG) | in_runs(ink.T, _LONG).T), paper


def _skew(ink: Pixels) -> float:
    """The clockwise turn that best lines up the edges of the ink; 0 unless it clearly helps."""
    width = ink.shape[1]
    edges = [np.flatnonzero(ink[1:] != ink[:-1]), np.flatnonzero(ink != np.roll(ink, 1, 1))]
    (y, x), (v, u) = (np.divmod(found[:: len(found) // 5000 + 1], width) for found in edges)

    def order(degrees: float) -> float:
        slope = np.tan(np.radians(degrees))
        lines = (np.rint(at + sum(ink.shape)).astype(int) for at in (y + x * slope, u - v * slope))
        return sum(float(np.square(np.bincount(line)).sum()) for line in lines)

    rough = max((n / 10 for n in range(-30, 31)), key=order)
    best = max((rough + n / 100 for n in range(-9, 10)), key=order)
    return best if abs(best) > 0.04 and order(best) > 1.15 * order(0) else 0


def _turned(original: Original, matrix: Matrix) -> Original:
    if isinstance(page := original.content, PdfPage):
        from ppgen.read.pdf.pages import moved

        return replace(original, content=moved(page, matrix))
    return replace(original, content=_TurnedArt(page, original.whole, matrix))


@dataclass(frozen=True)
class _TurnedArt:
    art: Art
    whole: Rect
    matrix: Matrix
    follows_text: bool = False

    @property
    def aspect(self) -> float:
        return self.art.aspect

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        there = onto(self.whole, rect)
        matrix = there.inverse().then(self.matrix).then(there)
        return Group((self.art.draw(rect, tint, source),), matrix)

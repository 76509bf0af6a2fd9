"""The edges that a design hides, because the same color lies on both sides of them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from ppgen.model.face import Group, Image, Item, Path, leaves
from ppgen.model.geometry import (
    Contour,
    Edge,
    Matrix,
    Outline,
    Point,
    Rect,
    bounds,
    edges_of,
    winding,
)
from ppgen.model.identity import by_identity
from ppgen.model.paint import Color

_SAME = 0.015  # the most by which a channel differs across a seam
_SHADING = 0.09  # in a drawing, a shape this close to all that is around it is only shading
_SIMPLE = 4  # a drawing of up to so many parts may be an ornament that continues a box
_MOST_ITEMS, _MOST_SEGMENTS = 300, 64  # the work grows as the square of each
_BESIDE = 0.002  # how far from an edge to look, as a part of its shape's size
_SAMPLES = (0.02, 0.2, 0.35, 0.5, 0.65, 0.8, 0.98)
_BUSY = Color(-1, -1, -1)  # a picture, a pattern or a blend, which matches no color


# Whether the edge from one point to another is hidden, at some part of the way along it.
_Test = Callable[[Point, Point, float], bool]


class Seam(NamedTuple):
    """A fill's edge, of which only `shown` can be seen."""

    outline: Outline
    fill: Color
    shown: Outline


class Seams:
    """Looks among items that lie side by side, so what it finds in a drawing holds for each use."""

    def __init__(self) -> None:
        self.among = by_identity(self._among)
        self._shape, self._colors = by_identity(_shape), by_identity(_colors)

    def _among(self, items: tuple[Item, ...], is_art: bool) -> list[tuple[Seam, ...]]:
        """Those of each item."""
        found: list[tuple[Seam, ...]] = [()] * len(items)
        if not 1 < len(items) <= _MOST_ITEMS:
            return found
        colors = [self._colors(item) for item in items]
        for index, item in enumerate(items):
            for path, fill, matrix in _simple_fills(item):
                if path.stroke or sum(len(c.segments) for c in path.outline) > _MOST_SEGMENTS:
                    continue
                same = [n for n, some in enumerate(colors) if any(_near(fill, c) for c in some)]
                later = [items[n] for n in same if n > index]
                test = partial(self._test, path, fill, matrix, items[:index], later)
                if is_art and all(
                    _is_hidden(side, test(_SHADING)) for side in _sides(path.outline)
                ):
                    found[index] += (Seam(path.outline, fill, ()),)
                elif len(same) > 1 and (shown := _shown(path.outline, test(_SAME))) is not None:
                    found[index] += (Seam(path.outline, fill, shown),)
        return found

    def _test(
        self,
        path: Path,
        fill: Color,
        matrix: Matrix,
        under: Sequence[Item],
        over: Sequence[Item],
        step: float,
    ) -> _Test:
        reach = _BESIDE * min(self._shape(path.outline)[0][2:])

        def hidden(a: Point, b: Point, t: float) -> bool:
            dx, dy = b[0] - a[0], b[1] - a[1]
            x, y, k = a[0] + t * dx, a[1] + t * dy, reach / (math.hypot(dx, dy) or 1)
            for point in ((x - dy * k, y + dx * k), (x + dy * k, y - dx * k)):
                if not self._holds(path.outline, point, path.even_odd):
                    at = matrix.apply(*point)
                    beneath = self._color_at(under, at)
                    return _near(fill, beneath, step) or _near(fill, self._color_at(over, at))
            return False

        return hidden

    def _holds(self, outline: Outline, point: Point, even_odd: bool = False) -> bool:
        (x, y, width, height), edges = self._shape(outline)
        if not (x <= point[0] <= x + width and y <= point[1] <= y + height):
            return False
        turns = winding(edges, point)
        return bool(turns % 2 if even_odd else turns)

    def _color_at(self, items: Sequence[Item], point: Point) -> Color | None:
        """Of the topmost fill."""
        for item in reversed(items):
            if isinstance(item, Path):
                if item.fill and item.outline and self._holds(item.outline, point, item.even_odd):
                    return _opaque(item) or _BUSY
            elif isinstance(item, Image):
                if item.rect.contains(Rect(*point, 0, 0)):
                    return _BUSY
            elif isinstance(item, Group) and item.role != "shadow" and item.matrix.scale:
                inner = item.matrix.inverse().apply(*point)
                if item.clip and not self._holds(item.clip, inner):
                    continue
                if item.role == "pattern":
                    return _BUSY
                if color := self._color_at(item.items, inner):
                    return _BUSY if item.is_translucent else color
        return None


def _shape(outline: Outline) -> tuple[Rect, list[Edge]]:
    return bounds(outline), list(edges_of(outline))


def _opaque(leaf: Item) -> Color | None:
    fill = leaf.fill if isinstance(leaf, Path) else None
    return fill if isinstance(fill, Color) and fill.alpha == 1 else None


def _colors(item: Item) -> set[Color]:
    return {fill for _, fill, _ in _simple_fills(item)}


def _near(color: Color, other: Color | None, step: float = _SAME) -> bool:
    if other is None:
        return False
    return all(abs(a - b) <= step for a, b in zip(color[:3], other[:3], strict=True))


def _simple_fills(item: Item) -> Iterator[tuple[Path, Color, Matrix]]:
    """The item's opaque fills, unless it has many parts."""
    parts = list(islice(leaves((item,), skip=("pattern", "shadow")), _SIMPLE + 1))
    for leaf, matrix, within in parts if len(parts) <= _SIMPLE else ():
        is_plain = not any(group.is_translucent for group in within)
        if is_plain and isinstance(leaf, Path) and leaf.outline and (fill := _opaque(leaf)):
            yield leaf, fill, matrix


def _sides(outline: Outline) -> Iterator[Contour]:
    """Each line or curve that has a length, the closing ones included."""
    for contour in outline:
        start = contour.start
        for segment in (*contour.segments, contour.start):
            if len(segment) > 2 or segment != start:
                yield Contour(start, (segment,), False)
            start = segment[-2], segment[-1]


def _is_hidden(side: Contour, hidden: _Test) -> bool:
    """A curve is sampled on short chords, which lie close to it."""
    chords = list(pairwise(side.points(48)))
    if len(chords) == 1:
        return all(hidden(*chords[0], t) for t in _SAMPLES)
    return all(hidden(a, b, 0.5) for a, b in chords[4::10])


def _shown(outline: Outline, hidden: _Test) -> Outline | None:
    """None if all of it shows. A line may be hidden in part, and a curve wholly or not at all."""
    sides = list(_sides(outline))
    shown: list[Contour] = []
    for side in sides:
        if len(side.segments[0]) == 2:
            shown += _open_parts(side.start, side.points()[-1], hidden)
        elif not _is_hidden(side, hidden):
            shown.append(side)
    joined: list[Contour] = []
    for part in shown:
        if joined and joined[-1].segments[-1][-2:] == part.start:
            joined[-1] = joined[-1]._replace(segments=joined[-1].segments + part.segments)
        else:
            joined.append(part)
    return None if shown == sides else tuple(joined)


def _open_parts(a: Point, b: Point, hidden: _Test) -> Iterator[Contour]:
    def at(t: float) -> Point:
        return b if t == 1 else (a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]))

    states = [hidden(a, b, t) for t in _SAMPLES]
    turns = [] if states[0] else [0.0]
    for (low, before), (high, after) in pairwise(zip(_SAMPLES, states, strict=True)):
        if before != after:
            for _ in range(8):
                middle = (low + high) / 2
                low, high = (middle, high) if hidden(a, b, middle) == before else (low, middle)
            turns.append(low)
    for begin, end in zip(turns[::2], [*turns[1::2], 1.0], strict=False):
        yield Contour(at(begin), (at(end),), False)

"""Text set a line at a time: within an outline, round obstacles, and for as long as it has room."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ppgen.game.look import Look
from ppgen.model.font import Word
from ppgen.model.geometry import IDENTITY, Matrix, Point, Rect, around
from ppgen.model.units import POINT
from ppgen.text.breaking import break_lines
from ppgen.text.shaping import ShapedParagraph
from ppgen.text.typesetter import ALIGN, SLACK, TextLines, Typesetter, spaced

Polygon = tuple[Point, ...]
_Reach = tuple[float, float]  # from left to right
_NUDGE = 0.25  # of a line, by which one moves down to find room
_around = lru_cache(maxsize=64)(around)


class Obstacle(NamedTuple):
    """A convex shape that text keeps `margin` away from."""

    points: Polygon
    margin: float

    def moved(self, matrix: Matrix) -> "Obstacle":
        if matrix == IDENTITY:
            return self
        return Obstacle(tuple(matrix.apply(*point) for point in self.points), self.margin)

    def reaches(self, rect: Rect) -> bool:
        return bool(_around(self.points).grown(self.margin).overlap(rect))


class FlowArea(NamedTuple):
    """Where text may go: in `rect`, and within the contours of `outline` if there are any."""

    rect: Rect
    outline: tuple[Polygon, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()

    @lru_cache(maxsize=1024)  # noqa: B019 (a deck's lines lie at few heights)
    def free(self, top: float, bottom: float) -> _Reach:
        """The widest stretch that is clear all the way between two heights."""
        left, right = self.rect.x, self.rect.right
        stretches = [(left, right)]
        if self.outline:
            inside = _inside(self.outline, top + SLACK, bottom - SLACK)
            stretches = [(max(a, left), min(b, right)) for a, b in inside]
        for points, margin in self.obstacles:
            if taken := _reach(points, top - margin + SLACK, bottom + margin - SLACK):
                stretches = [
                    part
                    for a, b in stretches
                    for part in ((a, min(b, taken[0] - margin)), (max(a, taken[1] + margin), b))
                    if part[0] < part[1]
                ]
        return max(stretches, key=lambda s: round(s[1] - s[0], 3), default=(left, left))


def _inside(outline: tuple[Polygon, ...], top: float, bottom: float) -> Iterator[_Reach]:
    """The stretches within an outline that none of its edges enters between two heights."""
    edges = [edge for points in outline for edge in pairwise((*points, points[0]))]
    middle, end, is_within = (top + bottom) / 2, -math.inf, False
    near = sorted((taken, edge) for edge in edges if (taken := _reach(edge, top, bottom)))
    for (start, stop), ((_, y1), (_, y2)) in near:
        if is_within and start > end:
            yield end, start
        end, is_within = max(end, stop), is_within ^ ((y1 < middle) != (y2 < middle))


def _reach(points: Polygon, top: float, bottom: float) -> _Reach | None:
    """How far a polygon goes each way between two heights."""
    xs = [x for x, y in points if top <= y <= bottom]
    for (x1, y1), (x2, y2) in pairwise((*points, points[0])):
        xs += [x1 + (y - y1) * (x2 - x1) / (y2 - y1) for y in (top, bottom) if (y1 < y) != (y2 < y)]
    return (min(xs), max(xs)) if xs else None


class Flowed(NamedTuple):
    """Single lines, each with its place, and the text for which there was no room."""

    lines: list[tuple[TextLines, Rect]]
    rest: Sequence[ShapedParagraph]


def flow(
    typesetter: Typesetter,
    text: list[ShapedParagraph],
    look: Look,
    plain: TextLines,
    area: FlowArea,
) -> Flowed:
    """`plain` is the text as it is set in the area's whole width.

    Text that is not aligned to the top gets the least height that holds it.
    """
    rect, setter = area.rect, _LineSetter(typesetter, look, plain, area)
    if down := ALIGN[look.valign or "top"]:
        step = plain.leading / 2
        for extra in range(math.floor((rect.height - plain.height) / step) + 1):
            height = plain.height + extra * step
            top = rect.y + (rect.height - height) * down
            if not (flowed := setter.fill(text, top, top + height)).rest:
                return flowed
    return setter.fill(text, rect.y, rect.bottom)


class _LineSetter:
    """`plain` is the same text in a rectangle, and lends its size and its leading."""

    def __init__(
        self, typesetter: Typesetter, look: Look, plain: TextLines, area: FlowArea
    ) -> None:
        self._look, self._plain, self._area = look, plain, area
        self._divisions, self._em = typesetter.divisions(look), plain.size * POINT

    def fill(self, text: list[ShapedParagraph], y: float, bottom: float) -> Flowed:
        lines: list[tuple[TextLines, Rect]] = []
        for index, paragraph in enumerate(text):
            before = text[index - 1] if index else None
            while True:
                if not (found := self._line(paragraph, before, y, bottom)):
                    rest = [paragraph, *text[index + 1 :]]
                    while rest and not (rest[0].words or rest[0].marker):
                        rest.pop(0)  # no card starts with a blank line or a divider
                    return Flowed(lines, rest)
                line, rect, words = found
                lines.append((line, rect))
                y, before = rect.bottom, None
                if not words:
                    break
                paragraph = paragraph._replace(words=words, marker=())
        return Flowed(lines, ())

    def _line(
        self, paragraph: ShapedParagraph, before: ShapedParagraph | None, y: float, bottom: float
    ) -> tuple[TextLines, Rect, list[Word]] | None:
        """The first line, at the first height from `y` where it has room, and the words left."""
        leading, em = self._plain.leading, self._em
        inset, height = max(leading - em, 0) / 2, leading  # letters leave the rest of a line bare
        while True:
            left, right = self._area.free(y + inset, min(y + height, bottom) - inset)
            rests: list[list[Word]] = []
            room = (right - left + SLACK) / em - paragraph.indent
            line = next(break_lines(paragraph, [room], self._divisions, rests))
            if self._plain.rich:
                [line] = spaced([line], paragraph, before, self._look)
            one = self._plain._replace(lines=[line], width=line.width * em)
            if y + one.height > bottom + SLACK:
                return None
            if one.height > height + SLACK:
                height = one.height
            elif one.width <= right - left + SLACK:
                return one, Rect(left, y, right - left, one.height), rests[0]
            else:
                y += leading * _NUDGE

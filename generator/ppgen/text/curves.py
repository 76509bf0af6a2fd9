"""One line of text along an arc or a path: set straight, then moved there letter by letter."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from ppgen.game.look import Look
from ppgen.model.bounds import Bounds
from ppgen.model.face import Group, Item, Path, Source, Text
from ppgen.model.font import Glyph, Word
from ppgen.model.geometry import Matrix, Point, Rect, around, bounds, polygon, shift
from ppgen.model.units import POINT
from ppgen.text.typesetter import ALIGN, SLACK, TextLines, Typesetter

_MIDDLE = 0.3  # ems above the baseline: there letters keep the spacing of a straight line
_STEPS = 64  # in each curve of a path


class _Track:
    """The line through the middle of letters that stand on a baseline."""

    def __init__(self, baseline: Sequence[Point], em: float) -> None:
        base = [point for point, _ in groupby(baseline, lambda p: (round(p[0], 6), round(p[1], 6)))]
        self.points: list[Point] = []
        for index, (x, y) in enumerate(base):
            u, v = _direction(base[max(index - 1, 0)], (x, y))
            p, q = _direction((x, y), base[min(index + 1, len(base) - 1)])
            scale = _MIDDLE * em / max(1 + u * p + v * q, 0.5)  # a corner is mitered
            self.points.append((x + (v + q) * scale, y - (u + p) * scale))
        self._marks = [0.0, *accumulate(math.dist(*pair) for pair in pairwise(self.points))]
        self.length, self._em = self._marks[-1], em

    def at(self, distance: float) -> Point:
        index = bisect_right(self._marks, distance, 1, len(self.points) - 1)
        (x, y), beyond = self.points[index - 1], distance - self._marks[index - 1]
        u, v = _direction((x, y), self.points[index])
        return x + u * beyond, y + v * beyond

    def carry(self, x: float, start: float) -> Matrix:
        """Moves what is centered at `x` on a straight baseline through the origin."""
        near = self._em / 4
        u, v = _direction(self.at(start + x - near), self.at(start + x + near))
        return shift(-x, _MIDDLE * self._em).then(Matrix(u, v, -v, u, *self.at(start + x)))


def _direction(a: Point, b: Point) -> Point:
    length = math.dist(a, b) or 1
    return (b[0] - a[0]) / length, (b[1] - a[1]) / length


class Curved(NamedTuple):
    """A line that starts so far along a track. An arc's letters are moved by `drop` to fit."""

    lines: TextLines
    track: _Track
    start: float
    length: float
    height: float = 0
    drop: float = 0

    @property
    def is_too_long(self) -> bool:
        return self.length > self.track.length + SLACK


def curved(
    typesetter: Typesetter, lines: TextLines, look: Look, room: Rect, is_round: bool
) -> Curved:
    """An arc is as wide as the room. In a round box it is that box's own circle."""
    em = lines.size * POINT
    length = lines.width - look.letter_spacing * em
    capitals = typesetter.shaper.font(look).cap_height * em
    above = (lines.leading + capitals) / 2 + lines.lines[0].above * em
    below = lines.height - above
    if look.along:
        points = look.along[0].points(_STEPS)
        points += points[:1] * look.along[0].closed
        baseline = [(room.x + x, room.y + y) for x, y in points]
    else:
        baseline = _arc(look.curve, room, is_round, above if look.curve > 0 else below)
    track = _Track(baseline, em)
    start = (track.length - length) * ALIGN[look.align or "center"]
    if look.along or is_round or length > track.length + SLACK:
        return Curved(lines, track, start, length)
    stops = [length * step / _STEPS for step in range(_STEPS + 1)]
    extent = around(track.carry(x, start).apply(x, y) for x in stops for y in (-above, below))
    down = ALIGN[look.valign or ("top" if look.curve > 0 else "bottom")]
    top = room.y + ((room.height - extent.height) * down if room.height < math.inf else 0)
    return Curved(lines, track, start, length, extent.height, top - extent.y)


def _arc(degrees: float, room: Rect, is_round: bool, depth: float) -> list[Point]:
    """From left to right, `depth` inside its circle."""
    half, side = math.radians(abs(degrees)) / 2, math.copysign(1, degrees)
    if is_round:
        outer, (x, y) = min(room[2:]) / 2, room.center
    else:
        outer, x, y = room.width / 2 / math.sin(min(half, math.pi / 2)), room.center[0], 0
    radius = max(outer - depth, 0)
    angles = (half * (step / _STEPS - 1) for step in range(2 * _STEPS + 1))
    return [(x + radius * math.sin(a), y - side * radius * math.cos(a)) for a in angles]


def draw_curved(typesetter: Typesetter, curve: Curved, look: Look, source: Source) -> Group:
    lines, track, start = curve[:3]
    em = lines.size * POINT
    above = (lines.leading + typesetter.shaper.font(look).cap_height * em) / 2
    rect = Rect(0, -above - lines.lines[0].above * em, curve.length, lines.height)
    straight = typesetter.draw(lines, look._replace(align="left", valign="top"), rect, source)
    items: list[Item] = []
    for item in straight:
        if isinstance(item, Text):
            for letter in _letters(item):
                width = (letter.words[0].width - look.letter_spacing) * letter.size * POINT
                items.append(Group((letter,), track.carry(letter.x + width / 2, start)))
        elif isinstance(item, Path) and not item.fill:  # it underlines or strikes
            x, y, width, _ = bounds(item.outline)
            stops = (x + width * step / _STEPS for step in range(_STEPS + 1))
            bent = [track.carry(at, start).apply(at, y) for at in stops]
            items.append(item._replace(outline=polygon(bent, closed=False)))
        elif area := Bounds().of(item):
            items.append(Group((item,), track.carry(area.center[0], start)))
    return Group(
        tuple(items), shift(0, curve.drop), source=source, reading=_reading(straight, curve)
    )


def _letters(text: Text) -> Iterator[Text]:
    """Each with the marks that belong to it."""
    x = text.x
    for word in text.words:
        step = -1 if word.level % 2 else 1
        letters: list[list[Glyph]] = []
        for glyph in word.glyphs[::step]:
            if not letters or (glyph.advance and glyph.text):
                letters.append([])
            letters[-1].append(glyph)
        for glyphs in letters[::step]:
            width, string = sum(g.advance for g in glyphs), "".join(g.text for g in glyphs)
            letter = Word(string, word.font, tuple(glyphs[::step]), width, level=word.level)
            yield text._replace(x=x, words=(letter,))
            x += width * text.size * POINT


def _reading(straight: list[Item], curve: Curved) -> tuple[Text, ...]:
    """The straight line, made small enough to lie among the curved letters."""
    stops = (curve.start + curve.length * step / _STEPS for step in range(_STEPS + 1))
    area = around(map(curve.track.at, stops))
    scale = min(1, max(area.width, curve.lines.leading) / max(curve.length, SLACK))
    y = area.center[1] + _MIDDLE * curve.lines.size * POINT * scale
    return tuple(
        text._replace(x=area.x + text.x * scale, y=y, size=round(text.size * scale, 4))
        for text in straight
        if isinstance(text, Text) and not text.font.has_color
    )

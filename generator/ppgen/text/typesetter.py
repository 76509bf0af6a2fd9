"""The one text engine, for cards and rules alike: breaks lines, shrinks to fit, and sets them."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from operator import attrgetter
from typing import NamedTuple

from ppgen.game.library import Library
from ppgen.game.look import Look
from ppgen.game.markup import Markup
from ppgen.model.face import Group, Item, Source, Text
from ppgen.model.font import Word
from ppgen.model.geometry import Rect
from ppgen.model.paint import Stroke
from ppgen.model.span import Span
from ppgen.model.units import POINT
from ppgen.text.shaping import ICON_DROP, ICON_HEIGHT, ICON_SPACE, ShapedParagraph, Shaper

ALIGN = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SHRINK_STEP = 0.25  # points
_TALL_LINE = 1.5
_SLACK = 0.001  # millimeters
_font_of, _width_of = attrgetter("font"), attrgetter("width")


class Line(NamedTuple):
    """`width` is in ems, without trailing space."""

    words: list[Word]
    width: float
    rtl: bool


class TextLines(NamedTuple):
    """Text broken into lines at `size` points. The other lengths are millimeters."""

    lines: list[Line]
    size: float
    leading: float
    width: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.leading

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + _SLACK and self.height <= height + _SLACK


class Typesetter:
    def __init__(self, library: Library, markup: Markup | None = None) -> None:
        self.library, self.markup = library, markup or library.markup
        self.shaper = Shaper(library)

    def fit(self, spans: Sequence[Span], look: Look, width: float, height: float) -> TextLines:
        """The text at the largest allowed size that fits, or else at the smallest."""
        paragraphs = self.shaper.paragraphs(spans, look)
        wanted, least = look.font_size
        lines = _set(paragraphs, look, wanted, width)
        if least == wanted or lines.fits(width, height):
            return lines
        steps = math.ceil((wanted - least) / _SHRINK_STEP)

        def shrunk(step: int) -> TextLines:
            return _set(paragraphs, look, max(least, wanted - step * _SHRINK_STEP), width)

        return shrunk(
            bisect_left(range(steps), True, 1, key=lambda n: shrunk(n).fits(width, height))
        )

    def flow(self, spans: Sequence[Span], look: Look, width: float) -> TextLines:
        """Running text at its wanted size. A word longer than the line is broken, not refused."""
        size = look.font_size[0]
        paragraphs = self.shaper.paragraphs(spans, look)
        lines = _set(paragraphs, look, size, width)
        if lines.fits(width, math.inf):
            return lines
        room = width / (size * POINT)
        return _set(
            [p._replace(words=_chopped(p.words, room)) for p in paragraphs], look, size, width
        )

    def draw(self, lines: TextLines, look: Look, rect: Rect, source: Source | None) -> list[Item]:
        """Each line's capitals stand in the middle of its height, so a lone figure centers."""
        size, leading = lines.size, lines.leading
        em = size * POINT
        y = rect.y + (rect.height - lines.height) * ALIGN[look.valign or "top"]
        y += (leading + self.shaper.font(look).cap_height * em) / 2
        outline = look.outline and Stroke(look.outline, 2 * look.outline_width, join=1)
        items: list[Item] = []
        color, aligns = look.color, (ALIGN[look.align or "left"], ALIGN[look.align or "right"])
        for words, width, rtl in lines.lines:
            align = aligns[rtl]
            x = rect.x + (rect.width - (width - look.letter_spacing) * em) * align
            for font, group in groupby(words, _font_of):
                run = tuple(group)
                if font:
                    if warning := self.shaper.warnings.get(font):
                        placed = replace(warning, place=source.box if source else None)
                        self.library.problems.add(placed, warning)
                    items.append(Text(x, y, font, size, run, color, outline, source))
                    x += sum(map(_width_of, run)) * em
                    continue
                for icon in run:
                    items.append(self._icon(icon, x, y, em, look, source))
                    x += icon.width * em
            y += leading
        return items

    def _icon(
        self, icon: Word, x: float, y: float, em: float, look: Look, source: Source | None
    ) -> Item:
        art = self.library.art(icon.text)
        top, width = y + (ICON_DROP - ICON_HEIGHT) * em, icon.width - 2 * ICON_SPACE
        rect = Rect(x + ICON_SPACE * em, top, width * em, ICON_HEIGHT * em)
        drawn = art.draw(rect, look.tint or (look.color if art.follows_text else None), source)
        if isinstance(drawn, Group):
            return drawn._replace(role="icon")
        return drawn


def _set(paragraphs: list[ShapedParagraph], look: Look, size: float, width: float) -> TextLines:
    em = size * POINT
    room = (width + _SLACK) / em
    lines: list[Line] = []
    line_height = look.line_height
    for paragraph in paragraphs:
        lines += _break(paragraph, room)
        if paragraph.tall:
            line_height = max(line_height, _TALL_LINE)
    return TextLines(lines, size, line_height * em, max([line.width for line in lines]) * em)


def _break(paragraph: ShapedParagraph, room: float) -> list[Line]:
    """Fills each line in turn. What cannot break and is too long makes an overlong line."""
    words, rtl, _, bidi = paragraph
    edges = [0.0, *accumulate(map(_width_of, words))]  # where each word starts
    lines: list[Line] = []
    start = 0
    while start < len(words) or not lines:
        end = stop = _line_end(words, edges, start, edges[start] + room)
        while stop > start and words[stop - 1].text == " ":
            stop -= 1
        line = words[start:stop]
        width = edges[stop] - edges[start] - (line[-1].tail if line else 0)
        if end < len(words) and line and (hyphen := line[-1].hyphen):
            line, width = [*line, hyphen], width + hyphen.width
        lines.append(Line(_visual_order(line) if bidi else line, width, rtl))
        start = end
    return lines


def _line_end(words: list[Word], edges: list[float], start: int, limit: float) -> int:
    """The index of the first word of the next line. Spaces may hang over the limit."""
    if edges[-1] <= limit:
        return len(words)
    searched = start
    for over in range(max(start, bisect_right(edges, limit, start) - 1), len(words)):
        word = words[over]
        if edges[over + 1] - word.tail > limit and word.width != word.tail:
            tight = 0  # a break whose hyphen does not fit is the last resort
            for end in range(over, searched, -1):
                last = words[end - 1]
                if last.hyphen and edges[end] + last.hyphen.width > limit:
                    tight = end
                elif last.breaks:
                    return end
            if tight:
                return tight
            searched = over
    return len(words)


def _visual_order(words: list[Word]) -> list[Word]:
    """Rule L2 of the bidi algorithm: reverse each run, from the deepest level up."""
    for level in range(max((word.level for word in words), default=0), 0, -1):
        runs = groupby(words, lambda word: word.level >= level)  # noqa: B023
        words = [word for deep, run in runs for word in list(run)[:: -1 if deep else 1]]
    return words


def _chopped(words: list[Word], room: float) -> list[Word]:
    """The words, with a break allowed after each character of a run too long for a line."""
    result: list[Word] = []
    run: list[Word] = []
    for word in words:
        run.append(word)
        if word.breaks or word is words[-1]:
            fits = sum(part.width for part in run) - word.tail <= room
            result += run if fits else (piece for part in run for piece in _characters(part))
            run = []
    return result


def _characters(word: Word) -> list[Word]:
    if word.level % 2 or not word.glyphs or not all(glyph.advance for glyph in word.glyphs):
        return [replace(word, breaks=True)]
    return [
        Word(g.text, word.font, (g,), g.advance, g.advance * (g.text == " "), True, word.level)
        for g in word.glyphs
    ]

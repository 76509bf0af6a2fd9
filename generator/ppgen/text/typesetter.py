"""The one text engine, for cards and rules alike: breaks lines, shrinks to fit, and sets them."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, repeat
from operator import attrgetter, itemgetter
from typing import NamedTuple, TypeVar

from ppgen.game.library import Library
from ppgen.game.look import Look
from ppgen.game.markup import Markup
from ppgen.model.art import Art
from ppgen.model.face import Group, Item, Path, Source, Text
from ppgen.model.font import Word
from ppgen.model.geometry import Rect
from ppgen.model.geometry import line as straight
from ppgen.model.paint import Stroke
from ppgen.model.span import Span
from ppgen.model.units import POINT
from ppgen.text.breaking import Divisions, Line, break_lines, chopped
from ppgen.text.shaping import (
    ICON_DROP,
    ICON_HEIGHT,
    ICON_SPACE,
    MARKER_GAP,
    ShapedParagraph,
    Shaper,
)
from ppgen.text.styles import SpanStyle, StyledWord, unstyled, widened

T = TypeVar("T")

ALIGN = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
ALIGN["justify"] = 0.0  # for what is not text
SHRINK_STEP = 0.25  # points
_TALL_LINE = 1.5
SLACK, _RULE = 0.001, 0.15  # millimeters
_UNDERLINE, _STRIKE, _CAPITALS = -0.14, 0.28, 0.7  # ems above the baseline
_DECORATION = 0.055  # the width of those two lines, in ems
_DIVIDER_HEIGHT = 0.7  # of a line
_END = Word("", None, (), 0)  # ends the last run of a line
_width_of = attrgetter("width")


class TextLines(NamedTuple):
    """Text broken into lines at `size` points. The other lengths are millimeters.

    Unless it is `rich`, its words have one look and its lines one height.
    """

    lines: list[Line]
    size: float
    leading: float
    width: float
    rich: bool = False

    @property
    def height(self) -> float:
        more = sum(line.above + line.below for line in self.lines) if self.rich else 0
        return len(self.lines) * self.leading + more * self.size * POINT

    def fits(self, width: float, height: float) -> bool:
        return self.width <= width + SLACK and self.height <= height + SLACK


class Typesetter:
    def __init__(
        self,
        library: Library,
        markup: Markup | None = None,
        art: Callable[[str], Art] | None = None,
    ) -> None:
        """`art` finds the icons, where layouts may be among them."""
        self.library, self.markup = library, markup or library.markup
        self.shaper = Shaper(library, art or library.art)

    def fit(self, spans: Sequence[Span], look: Look, width: float, height: float) -> TextLines:
        """The text at the largest allowed size that fits, or else at the smallest."""
        paragraphs = self.shaper.paragraphs(spans, look)
        wanted, least = look.font_size
        lines = self.set(paragraphs, look, wanted, width)
        if least == wanted or lines.fits(width, height):
            return lines
        return largest(
            wanted,
            least,
            lambda size: self.set(paragraphs, look, size, width),
            lambda lines: lines.fits(width, height),
            1,
        )

    def flow(self, spans: Sequence[Span], look: Look, width: float) -> TextLines:
        """Running text at its wanted size. A word longer than the line is broken, not refused."""
        size = look.font_size[0]
        paragraphs = self.shaper.paragraphs(spans, look)
        lines = self.set(paragraphs, look, size, width)
        if lines.fits(width, math.inf):
            return lines
        room = width / (size * POINT)
        return self.set(
            [p._replace(words=chopped(p.words, room)) for p in paragraphs], look, size, width
        )

    def set(
        self, paragraphs: list[ShapedParagraph], look: Look, size: float, width: float
    ) -> TextLines:
        em = size * POINT
        room = (width + SLACK) / em
        divisions = self.divisions(look) if look.hyphenate else None
        lines: list[Line] = []
        line_height = look.line_height
        rich = paragraphs[0].styled or look.paragraph_gap > 0 or look.align == "justify"
        for index, paragraph in enumerate(paragraphs):
            broken = break_lines(paragraph, repeat(room - paragraph.indent), divisions)
            if rich:
                broken = spaced(broken, paragraph, paragraphs[index - 1] if index else None, look)
            lines += broken
            if paragraph.tall:
                line_height = max(line_height, _TALL_LINE)
        widest = max([line.width for line in lines]) * em
        return TextLines(lines, size, line_height * em, widest, rich)

    def divisions(self, look: Look) -> Divisions | None:
        if not look.hyphenate:
            return None
        from ppgen.text.hyphenation import hyphenator

        ways = hyphenator(self.markup.language)
        return lambda word: ways(word, look.letter_spacing)

    def draw(self, lines: TextLines, look: Look, rect: Rect, source: Source | None) -> list[Item]:
        """Each line's capitals stand in the middle of its height, so a lone figure centers."""
        size, leading = lines.size, lines.leading
        em = size * POINT
        y = rect.y + (rect.height - lines.height) * ALIGN[look.valign or "top"]
        capitals = self.shaper.font(look).cap_height * em
        y += (leading + capitals) / 2
        items: list[Item] = []
        side = "" if look.align == "justify" else look.align
        aligns = ALIGN[side or "left"], ALIGN[side or "right"]
        (left, _, width, _), spacing, rich = rect, look.letter_spacing, lines.rich
        add_words = self._setter(size, look, source, items)
        for line in lines.lines:
            x = left + (width - (line.width - spacing) * em) * aligns[line.rtl]
            if not rich:
                add_words(line.words, x, y)
            elif line.divider:
                y += line.above * em
                rule = straight(left, y - capitals / 2, rect.right, y - capitals / 2)
                items.append(Path(rule, stroke=Stroke(look.color, _RULE), source=source))
            else:
                y += line.above * em
                if look.align == "justify" and not line.last:
                    line = _justified(line, width / em + spacing)
                    x = x if line.width * em < width - SLACK else left
                self._styled(line, x, y, size, look, source, items)
            y += leading + line.below * em
        return items

    def _setter(
        self, size: float, look: Look, source: Source | None, items: list[Item]
    ) -> Callable[[list[Word], float, float], None]:
        """It adds words of this look and size to `items`, from (x, y) on their baseline."""
        em, color, warnings = size * POINT, look.color, self.shaper.warnings
        outline = look.outline and Stroke(look.outline, 2 * look.outline_width, join=1)

        def add_words(words: list[Word], x: float, y: float) -> None:
            run: list[Word] = []
            font, width = None, 0.0
            for word in (*words, _END):
                if word.font is not font:
                    if font:
                        text = Text(x, y, font, size, (*run,), color, outline, source)
                        items.append(text)
                        if font.has_color or font in warnings:
                            items.extend(self._extras(text))
                    x += width * em
                    font, run, width = word.font, [], 0.0
                if font:
                    run.append(word)
                    width += word.width
                elif word is not _END:
                    items.append(self._icon(word, x, y, em, look, source))
                    x += word.width * em

        return add_words

    def _extras(self, text: Text) -> list[Item]:
        """Reports a doubt about its font, and draws those of its glyphs that are in color."""
        if warning := self.shaper.warnings.get(text.font):
            placed = replace(warning, place=text.source and text.source.box)
            self.library.problems.add(placed, warning)
        if not text.font.has_color:
            return []
        from ppgen.text.color_glyphs import color_glyphs

        return [*color_glyphs(text)]

    def _styled(
        self,
        line: Line,
        x: float,
        y: float,
        size: float,
        look: Look,
        source: Source | None,
        items: list[Item],
    ) -> None:
        """Adds a line whose words may each have a style, with its marker."""
        em = size * POINT
        start = x if line.rtl else x + line.indent * em
        end = start + (line.width - line.indent) * em
        before = (sum(map(_width_of, line.marker)) + MARKER_GAP) * em
        marker_at = end + MARKER_GAP * em if line.rtl else start - before
        for words, x in ((line.marker, marker_at), (line.words, start)):
            for style, group in groupby(map(unstyled, words), itemgetter(1)):
                run = [word for word, _ in group]
                own, share, rise, reduced = style or SpanStyle(look)
                scale, base = share * reduced, y - rise * em
                origin = source and source._replace(
                    font_size=source.font_size * share, reduced=reduced
                )
                self._setter(size * scale, own, origin, items)(run, x, base)
                left, x = x, x + sum(map(_width_of, run)) * scale * em
                for height in (_UNDERLINE,) * own.underline + (_STRIKE,) * own.strike:
                    level = (y if height == _UNDERLINE else base) - height * share * em
                    stroke = Stroke(own.color, max(_DECORATION * share * em, _RULE))
                    rule = straight(left, level, min(x, end) if left < end else x, level)
                    items.append(Path(rule, stroke=stroke, source=source))

    def _icon(
        self, icon: Word, x: float, y: float, em: float, look: Look, source: Source | None
    ) -> Item:
        art = self.shaper.art(icon.text)
        top, width = y + (ICON_DROP - ICON_HEIGHT) * em, icon.width - 2 * ICON_SPACE
        rect = Rect(x + ICON_SPACE * em, top, width * em, ICON_HEIGHT * em)
        drawn = art.draw(rect, look.tint or (look.color if art.follows_text else None), source)
        if isinstance(drawn, Group):
            return drawn._replace(role="icon")
        return drawn


def largest(
    most: float, least: float, at: Callable[[float], T], fits: Callable[[T], bool], first: int = 0
) -> T:
    """What `at` makes of the largest size that fits, in steps from `most`; or else of `least`.

    The steps before `first` are known not to fit.
    """
    made: dict[int, T] = {}

    def shrunk(step: int) -> T:
        if step not in made:
            made[step] = at(max(least, most - step * SHRINK_STEP))
        return made[step]

    steps = range(math.ceil((most - least) / SHRINK_STEP))
    if not first and fits(shrunk(0)):
        return shrunk(0)
    return shrunk(bisect_left(steps, True, min(1, len(steps)), key=lambda step: fits(shrunk(step))))


def spaced(
    lines: Iterable[Line], paragraph: ShapedParagraph, before: ShapedParagraph | None, look: Look
) -> Iterator[Line]:
    """With their indent, and the room that a new paragraph or larger words need."""
    gap = look.paragraph_gap / (look.font_size[0] * POINT) if before else 0
    if before and before.marker and paragraph.marker:
        gap /= 2
    if paragraph.divider:
        trim = (_DIVIDER_HEIGHT - 1) * look.line_height / 2
        yield Line([], 0, False, above=gap + trim, below=trim, divider=True)
        return
    marker = paragraph.marker
    for line in lines:
        sizes = (word.style.size for word in line.words if isinstance(word, StyledWord))
        more = max(max(sizes, default=1) - 1, 0)
        above, below = (more * (look.line_height + side) / 2 for side in (_CAPITALS, -_CAPITALS))
        yield line._replace(
            width=line.width + paragraph.indent,
            indent=paragraph.indent,
            above=gap + above,
            below=below,
            marker=marker,
        )
        gap, marker = 0, ()


def _justified(line: Line, room: float) -> Line:
    """Its spaces share what is left; with none, as in Chinese, its places to break do."""
    inner = [(index, word) for index, word in enumerate(line.words[:-1]) if word.glyphs]
    gaps = {index for index, word in inner if word.tail} or {
        index for index, word in inner if word.breaks and word.text >= "\u2e80"
    }
    if not gaps or not line.width < room < math.inf:
        return line
    extra = (room - line.width) / len(gaps)
    words = [widened(word, extra) if n in gaps else word for n, word in enumerate(line.words)]
    return line._replace(words=words, width=room)

"""Shaped words become lines. Lengths are ems of the box's text."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ppgen.model.font import Word
from ppgen.text.shaping import ShapedParagraph
from ppgen.text.styles import StyledWord, styled

_HYPHEN_ZONE = 1.5  # a line that ends nearer than this to the edge needs no hyphen
_HYPHENS_IN_A_ROW = 2

Divisions = Callable[[Word], Iterator[tuple[Word, Word]]]


class Line(NamedTuple):
    """`width` has the `indent` in it, and no trailing space. `last`: it ends its paragraph.

    `above` and `below` add to the leading. The `marker` of a list's item stands in the indent.
    """

    words: list[Word]
    width: float
    rtl: bool
    last: bool = True
    indent: float = 0
    above: float = 0
    below: float = 0
    marker: tuple[Word, ...] = ()
    divider: bool = False


def break_lines(
    paragraph: ShapedParagraph,
    rooms: Iterable[float],
    divisions: Divisions | None = None,
    rests: list[list[Word]] | None = None,
) -> Iterator[Line]:
    """Fills each line in turn, and asks `rooms` for its width only when the one before is taken.

    What cannot break and is too long makes an overlong line. `rests` gets the words after each.
    """
    words, rtl, bidi = paragraph.words, paragraph.rtl, paragraph.bidi
    edges = _edges(words)
    start = hyphens = 0
    for room in rooms:
        limit = edges[start] + room
        end = _line_end(words, edges, start, limit)
        if divisions:
            needed = edges[end] - (words[end - 1].tail if words else 0) > limit
            zone = _HYPHEN_ZONE * (1 if end < len(words) - 1 else 2)  # spares the last word
            wanted = end < len(words) and limit - edges[end] > zone
            if needed or (wanted and hyphens < _HYPHENS_IN_A_ROW):
                words = _divided(words, edges, limit, divisions)
                edges = _edges(words)
                end = _line_end(words, edges, start, limit)
            hyphens = hyphens + 1 if words and words[end - 1].hyphen else 0
        stop, last = end, end == len(words)
        while stop > start and words[stop - 1].text == " ":
            stop -= 1
        line = words[start:stop]
        width = edges[stop] - edges[start] - (line[-1].tail if line else 0)
        if not last and line and (hyphen := line[-1].hyphen):
            line, width = [*line, hyphen], width + hyphen.width
        if rests is not None:
            rests.append(words[end:])
        yield Line(_visual_order(line) if bidi else line, width, rtl, last)
        if last:
            return
        start = end


def _edges(words: list[Word]) -> list[float]:
    """Where each starts, and where the last ends."""
    edges = [edge := 0.0]
    for word in words:
        edges.append(edge := edge + word.width)
    return edges


def _divided(words: list[Word], edges: list[float], limit: float, ways: Divisions) -> list[Word]:
    """With the word that crosses the limit in two parts, if the first of them fits."""
    at = bisect_right(edges, limit) - 1
    for head, tail in ways(words[at]) if 0 <= at < len(words) else ():
        if head.hyphen and edges[at] + head.width + head.hyphen.width <= limit:
            return [*words[:at], head, tail, *words[at + 1 :]]
    return words


def _line_end(words: list[Word], edges: list[float], start: int, limit: float) -> int:
    """The index of the first word of the next line. Spaces may hang over the limit."""
    if edges[-1] <= limit:
        return len(words)
    searched = start
    for over in range(bisect_right(edges, limit, start + 1) - 1, len(words)):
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


def chopped(words: list[Word], room: float) -> list[Word]:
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
    if isinstance(word, StyledWord):
        return [styled(part, word.style) for part in _characters(word.plain)]
    if word.level % 2 or not word.glyphs or not all(glyph.advance for glyph in word.glyphs):
        return [replace(word, breaks=True)]
    return [
        Word(g.text, word.font, (g,), g.advance, g.advance * (g.text == " "), True, word.level)
        for g in word.glyphs
    ]

"""Reads a rulebook's set pages, so that every page number and link says what is really there."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from ppgen.model.face import PICTURED, Item, Link, Source, Text, leaves
from ppgen.model.font import Word
from ppgen.model.geometry import Rect
from ppgen.model.problems import Place
from ppgen.model.units import POINT

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts with no spaces between words
_UNSPACED_END = rf"[{_UNSPACED}]$|\w-$"


class Tag(Source):
    """The source of running text that says what the text is. Other text is a diagram's."""

    anchor: str = ""  # of the heading that it is
    page: int | None = None  # that an entry leads to; 0 if each of its words is a page's number
    cell: object = None  # tells apart texts that share a baseline

    @classmethod
    def of(cls, place: Place, anchor: str = "", page: int | None = None) -> "Tag":
        tag = cls(place)
        tag.anchor, tag.page, tag.cell = anchor, page, object()
        return tag


class _SetWord(NamedTuple):
    word: Word
    rect: Rect
    tag: Tag


class _Reading(NamedTuple):
    """A page's running text, where each word ends in it and lies, and the words of its entries."""

    text: str
    ends: list[int]
    rects: list[Rect]
    entries: list[_SetWord]


class PageText:
    """`anchors` are the page's headings, from the first to the last."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        tags = (leaf.source for leaf, _, _ in leaves(items, skip=PICTURED))
        self.anchors = [*dict.fromkeys(t.anchor for t in tags if isinstance(t, Tag) and t.anchor)]

    @cached_property
    def _read(self) -> _Reading:
        entries: list[_SetWord] = []
        rects: list[Rect] = []
        strings: list[str] = []
        for line in _lines(self._items):
            if line[0].tag.page is not None:
                entries += line
                continue
            is_broken = len(line) > 1 and line[-2].word.hyphen is not None
            is_broken = is_broken and line[-1].word.text.strip("-\u2010\xad") == ""
            line = line[:-1] if is_broken else line
            strings += (word.word.text.replace("\xad", "").replace("\xa0", " ") for word in line)
            strings[-1] += "" if is_broken or re.search(_UNSPACED_END, strings[-1]) else " "
            rects += (word.rect for word in line)
        return _Reading("".join(strings), list(accumulate(map(len, strings))), rects, entries)

    def has(self, term: str, any_case: bool) -> bool:
        """Whether it stands there as whole words."""
        words = r"\s+".join(map(re.escape, term.split()))
        edge = rf"[^\W{_UNSPACED}]"
        return bool(re.search(rf"(?<!{edge}){words}(?!{edge})", self._read.text, re.I * any_case))

    def links(self, references: dict[str, int]) -> Iterator[Link]:
        """Those of its entries, and of each of these phrases, which lead to a page."""
        for word, rect, tag in self._read.entries:
            number = re.search(r"\d+", word.text)  # of a range, the first
            if page := tag.page or (number and int(number[0])):
                yield Link(rect, page)
        for phrase, page in references.items():
            for found in re.finditer(re.escape(phrase.replace("\xa0", " ")), self._read.text):
                first, last = (
                    bisect_right(self._read.ends, n) for n in (found.start(), found.end() - 1)
                )
                yield from (Link(rect, page) for rect in self._read.rects[first : last + 1])


def _lines(items: Sequence[Item]) -> Iterator[list[_SetWord]]:
    """The words of each line in reading order."""
    words = []
    for text, matrix, _ in leaves(items, skip=PICTURED):
        if isinstance(text, Text) and isinstance(text.source, Tag):
            x, em = text.x, text.size * POINT
            for word in text.words:
                rect = matrix.bounds(Rect(x, text.y - 0.9 * em, word.width * em, 1.2 * em))
                line = text.source.cell, text.source.page, round(matrix.apply(0, text.y)[1], 1)
                words.append((line, _SetWord(word, rect, text.source)))
                x += word.width * em
    for _, run in groupby(words, lambda entry: entry[0]):
        line_words = [word for _, word in run]
        is_rtl = 2 * sum(word.word.level % 2 for word in line_words) > len(line_words)
        yield line_words[::-1] if is_rtl else line_words

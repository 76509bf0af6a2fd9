"""A model of paper: what a person sees who flips, folds and cuts the printed pages.

It works on words read back from a PDF, and shares no code with ppgen.
"""

import math
from itertools import pairwise
from typing import NamedTuple


class Mark(NamedTuple):
    text: str
    x: float
    y: float
    angle: float


class Paper(NamedTuple):
    """`back` is as seen after turning the paper over from left to right."""

    width: float
    height: float
    front: list[Mark]
    back: list[Mark]

    def turned(self):
        """A quarter turn counterclockwise, which is clockwise as seen from behind."""
        front = [Mark(t, y, self.width - x, (a - 90) % 360) for t, x, y, a in self.front]
        back = [Mark(t, self.height - y, x, (a + 90) % 360) for t, x, y, a in self.back]
        return Paper(self.height, self.width, front, back)

    def halves(self):
        """Cut across the middle: the upper half, then the lower."""
        half = self.height / 2

        def part(marks, top):
            return [m._replace(y=m.y - top) for m in marks if top <= m.y < top + half]

        return [Paper(self.width, half, part(self.front, y), part(self.back, y)) for y in (0, half)]

    def cut_apart(self, ys):
        """The strips left by cuts right across the sheet, from the top."""

        def part(marks, top, bottom):
            return [m._replace(y=m.y - top) for m in marks if top <= m.y < bottom]

        return [
            Paper(self.width, b - a, part(self.front, a, b), part(self.back, a, b))
            for a, b in pairwise([0, *sorted(ys), self.height])
        ]

    def behind(self, mark):
        """Where a pin through a mark on the back comes out on the front."""
        return self.width - mark.x, mark.y


def marks_of(page):
    return [Mark(word.text, word.x, word.y, word.angle) for word in page.words]


def duplexed(pages, flip="long"):
    """The sheets that a duplex printer makes of the pages."""
    assert len(pages) % 2 == 0
    sheets = []
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        width, height, marks = front.width, front.height, marks_of(back)
        assert width <= height, "paper is always portrait"
        if flip == "short":
            marks = [Mark(t, width - x, height - y, (a + 180) % 360) for t, x, y, a in marks]
        sheets.append(Paper(width, height, marks_of(front), marks))
    return sheets


def refed(fronts, backs, order="reverse"):
    """The sheets of a manual duplex job, whose second pass starts with the last or the first."""
    second = backs[::-1] if order == "reverse" else backs
    return duplexed([page for pair in zip(fronts, second, strict=True) for page in pair])


def folded(sheet):
    """A one-sided sheet folded down its middle, print outward: its left half is the front."""
    half = sheet.width / 2
    back = [mark._replace(x=mark.x - half) for mark in sheet.front if mark.x > half]
    return Paper(half, sheet.height, [mark for mark in sheet.front if mark.x < half], back)


def nested(leaves, right_to_left=False):
    """The marks on each page of a booklet whose leaves lie outside up, the outermost first."""
    opening, closing = [], []
    for leaf in leaves:
        half = leaf.width / 2
        sides = [
            [[m for m in marks if m.x < half], [m for m in marks if m.x > half]]
            for marks in (leaf.front, leaf.back)
        ]
        (last, first), (second, next_to_last) = (s[::-1] if right_to_left else s for s in sides)
        opening += first, second
        closing += last, next_to_last
    return opening + closing[::-1]


def distance(a, b):
    return math.dist(a[:2], b[:2])

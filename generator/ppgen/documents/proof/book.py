"""Pages that fill from the top down, and the type that goes on them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ppgen.game.look import Look
from ppgen.model.face import Group, Item, Path
from ppgen.model.geometry import Rect, line, rectangle, shift
from ppgen.model.page import Page
from ppgen.model.paint import Color, Stroke, gray, parse_color
from ppgen.model.span import Span
from ppgen.model.units import PAPERS, Size
from ppgen.text.lettering import Letterer
from ppgen.text.typesetter import TextLines

MARGIN, TOP, BOTTOM = 14.0, 19.0, 17.0
INK, QUIET, RULE, WASH = gray(0.1), gray(0.38), gray(0.8), gray(0.95)
ACCENT = parse_color("#17506b")
ERROR, WARNING, GOOD = parse_color("#c4161c"), parse_color("#b85c00"), parse_color("#1b7340")
CHANGE = parse_color("#a3128c")


def look(size: float, color: Color = INK, bold: bool = False, align: str = "left") -> Look:
    return Look(font_size=(size, size), color=color, bold=bold, align=align, line_height=1.3)


BODY, SMALL, LABEL = look(9), look(7.5, QUIET), look(7.5, QUIET, True)
Words = str | Sequence[Span]


class Block(NamedTuple):
    """Items whose top left corner is (0, 0)."""

    items: tuple[Item, ...]
    height: float

    def at(self, x: float, y: float) -> Item:
        return Group(self.items, shift(x, y))


def stacked(blocks: Sequence[Block], gap: float = 0) -> Block:
    items, y = [], 0.0
    for block in blocks:
        items.append(block.at(0, y))
        y += block.height + gap
    return Block(tuple(items), max(0, y - gap))


def rule(x: float, y: float, width: float, color: Color = RULE, weight: float = 0.2) -> Item:
    return Path(line(x, y, x + width, y), stroke=Stroke(color, weight))


class Book:
    """`y` is how far down the last page is filled. Blocks are placed from the left margin."""

    def __init__(self, paper: Size, letterer: Letterer) -> None:
        roomy = paper.width >= PAPERS["a4"].width and paper.height >= PAPERS["letter"].height
        self.paper, self._letterer = paper if roomy else PAPERS["a4"], letterer
        self.width = self.paper.width - 2 * MARGIN
        self.height = self.paper.height - TOP - BOTTOM
        self.y, self._section = 0.0, ""
        self._pages: list[tuple[list[Item], str]] = []
        self._bookmarks: dict[int, list[str]] = {}

    @property
    def page(self) -> int:
        """The number of the page being filled."""
        return len(self._pages)

    def text(self, words: Words, style: Look, width: float | None = None) -> Block:
        width = width or self.width
        return self._drawn(self._set(words, style, width), style, width)

    def line(self, text: str, style: Look, width: float, keep_end: bool = False) -> Block:
        """One line, cut short if it is too long."""
        text = " ".join(text.split())
        shown, length = text, len(text)
        while (setting := self._set(shown, style, math.inf)).width > width and length > 1:
            length = max(1, min(length - 1, int(length * width / setting.width)))
            shown = "…" + text[-length:] if keep_end else text[:length].rstrip() + "…"
        return self._drawn(setting, style, width)

    def measure(self, text: str, style: Look) -> float:
        return self._set(text, style, math.inf).width

    def _set(self, words: Words, style: Look, width: float) -> TextLines:
        spans = [Span(words)] if isinstance(words, str) else words
        shown = [span._replace(text=self._letterer.printable(span.text)) for span in spans]
        return self._letterer.typesetter.flow(shown, style, width)

    def _drawn(self, setting: TextLines, style: Look, width: float) -> Block:
        room = Rect(0, 0, width, setting.height)
        items = self._letterer.typesetter.draw(setting, style, room, None)
        return Block(tuple(items), setting.height)

    def new_page(self) -> None:
        self._pages.append(([], self._section))
        self.y = 0

    def need(self, height: float) -> None:
        if not self._pages or (self.y and self.y + height > self.height + 0.01):
            self.new_page()

    def add(self, block: Block, gap: float = 0) -> None:
        self.need(block.height)
        self._pages[-1][0].append(block.at(MARGIN, TOP + self.y))
        self.y += block.height + gap

    def heading(self, title: str, note: str = "") -> Block:
        parts = [self.line(title, look(14, ACCENT, True), self.width)]
        parts += [self.text(note, look(8.5, QUIET))] if note else []
        block = stacked(parts, 0.3)
        return block._replace(height=block.height + 3)

    def section(self, title: str, heading: Block, first: float = 20, aside: str = "") -> None:
        """Starts a section with a bookmark, where `first` millimeters of it fit as well.

        `aside` follows the title at the top of each page that the section starts.
        """
        self._section = f"{title} · {aside}" if aside else title
        self.y += 6 if self.y else 0
        self.need(heading.height + first)
        self._bookmarks.setdefault(self.page, []).append(title)
        self.add(heading)

    def row(self, blocks: Sequence[Block], pitch: float, gap: float) -> None:
        items = tuple(block.at(index * pitch, 0) for index, block in enumerate(blocks))
        self.add(Block(items, max(block.height for block in blocks)), gap)

    def table(
        self, columns: Sequence[tuple[str, float, str]], rows: Sequence[Sequence[str]]
    ) -> None:
        """Each column is a heading, a share of the width and an alignment."""
        unit = self.width / sum(share for _, share, _ in columns)

        def laid(cells: Sequence[str], style: Look, color: Color) -> Block:
            items, x = [rule(0, 5.8, self.width, color)], 0.0
            for cell, (_, share, align) in zip(cells, columns, strict=True):
                indent = 3 if x else 0
                text = self.line(cell, style._replace(align=align), share * unit - indent)
                items.append(text.at(x + indent, (5.8 - text.height) / 2))
                x += share * unit
            return Block(tuple(items), 5.8)

        head = laid([heading for heading, _, _ in columns], LABEL, QUIET)
        for index, cells in enumerate(rows):
            self.need(5.8 if index else 11.6)
            if not index or not self.y:
                self.add(head)
            self.add(laid(cells, look(8.5), RULE))
        self.y += 4

    def panel(self, content: Block, color: Color) -> Block:
        """`content`, which is 10 mm narrower than the page, on a wash with a colored edge."""
        height = content.height + 6
        wash = Path(rectangle(Rect(0, 0, self.width, height)), WASH)
        edge = Path(rectangle(Rect(0, 0, 1.4, height)), color)
        return Block((wash, edge, content.at(5, 3)), height)

    def then(self, later: "Book") -> None:
        """Takes on the pages of another book."""
        self._bookmarks |= {self.page + page: names for page, names in later._bookmarks.items()}
        self._pages += later._pages

    def finish(self, title: str, footer: str) -> list[Page]:
        pages = []
        right, half, foot = look(7.5, QUIET, align="right"), self.width / 2, self.paper.height - 12
        for number, (items, section) in enumerate(self._pages, 1):
            frame = [
                self.line(footer, SMALL, self.width - 30).at(MARGIN, foot),
                self.line(f"Page {number} of {self.page}", right, self.width).at(MARGIN, foot),
            ]
            if number > 1:
                frame += [
                    self.line(title, LABEL, half).at(MARGIN, 9.5),
                    self.line(section, right, half).at(MARGIN + half, 9.5),
                    rule(MARGIN, 14, self.width),
                ]
            bookmark = " · ".join(self._bookmarks.get(number, ()))
            pages.append(Page(self.paper, (*items, *frame), bookmark))
        return pages

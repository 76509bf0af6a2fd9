"""A proof's pages: their type, sections, tables and running heads."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ppgen.documents.pen import Pen, Words
from ppgen.game.look import Look
from ppgen.layout.blocks import Block, Paginator, joined
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Rect, line, rectangle
from ppgen.model.page import FormField, Page
from ppgen.model.page_key import KeyedArea, PageKey, key_line
from ppgen.model.paint import Color, Stroke, gray, parse_color
from ppgen.model.review import Comment, Subject
from ppgen.model.units import PAPERS
from ppgen.model.words import say
from ppgen.pipeline.job import Job
from ppgen.preflight.appearance import Appearances
from ppgen.preflight.subjects import Subjects

MARGIN, TOP, BOTTOM = 14.0, 19.0, 16.0
INK, QUIET, RULE, WASH = gray(0.1), gray(0.38), gray(0.8), gray(0.95)
ACCENT = parse_color("#17506b")
ERROR, WARNING, GOOD = parse_color("#c4161c"), parse_color("#b85c00"), parse_color("#1b7340")
CHANGE = parse_color("#a3128c")


def look(size: float, color: Color = INK, bold: bool = False, align: str = "left") -> Look:
    return Look(font_size=(size, size), color=color, bold=bold, align=align, line_height=1.3)


BODY, SMALL, LABEL = look(9), look(7.5, QUIET), look(7.5, QUIET, True)


def rule(x: float, y: float, width: float, color: Color = RULE, weight: float = 0.2) -> Item:
    return Path(line(x, y, x + width, y), stroke=Stroke(color, weight))


class Review(NamedTuple):
    """Which round a proof is, its pieces, and the comments of the rounds before."""

    round: int
    subjects: Subjects
    comments: Sequence[Comment]


class _Section(NamedTuple):
    page: int
    opens_page: bool
    title: str
    running_head: str


class Book(Paginator):
    """`starts` has the first page of each standard section so far, by its name in the catalog."""

    def __init__(self, job: Job, review: Review) -> None:
        paper, a4 = job.settings.paper, PAPERS["a4"]
        is_roomy = paper.width >= a4.width and paper.height >= PAPERS["letter"].height
        self.job, self.paper = job, paper if is_roomy else a4
        super().__init__(self.paper.height - TOP - BOTTOM)
        self.width = self.paper.width - 2 * MARGIN
        self._pen = Pen(job.composer.maker.typesetter, markup=False)
        self.line, self.measure = self._pen.line, self._pen.width
        self.lines, self.review = self._pen.lines, review
        self.looks = cache(Appearances)  # with the bleed, or without
        self._areas: dict[int, list[KeyedArea]] = {}
        self._fields: dict[int, list[FormField]] = {}
        self.starts: dict[str, int] = {}
        self._sections: list[_Section] = []

    def text(self, words: Words, style: Look, width: float | None = None) -> Block:
        return self._pen.paragraph(words, style, width or self.width)

    def locate(self, rect: Rect, subject: Subject) -> None:
        """Says which piece a part of the last block shows."""
        self._areas.setdefault(self.page, []).append(KeyedArea(self._on_page(rect), subject))

    def ask(self, field: FormField) -> None:
        """Puts a form's field on the last block."""
        self._fields.setdefault(self.page, []).append(
            field._replace(rect=self._on_page(field.rect))
        )

    def _on_page(self, rect: Rect) -> Rect:
        return rect._replace(x=MARGIN + rect.x, y=TOP + self.pages[-1][-1][0] + rect.y)

    def start(self, title: str, heading: Block, first: float = 20, aside: str = "") -> None:
        """Starts a section with a bookmark, where `first` millimeters of it fit as well.

        `aside` follows the title at the top of each page that the section starts.
        """
        self.y += 6 if self.y else 0
        self.need(heading.height + first)
        head = f"{title} · {aside}" if aside else title
        self._sections.append(_Section(self.page, not self.y, title, head))
        self.add(heading)

    def section(self, title: str, note: str, first: float, aside: str = "") -> None:
        """Starts a section under the usual heading."""
        parts = [self.line(title, look(14, ACCENT, True), self.width)]
        heading = joined(parts + ([self.text(note, look(8.5, QUIET))] if note else []), 0.3)
        self.start(title, heading._replace(height=heading.height + 3), first, aside)

    def standard_section(self, name: str, first: float = 20) -> None:
        """Starts the section that the catalog has under `name`, unless it has been started."""
        if name not in self.starts:
            self.section(say(f"section.{name}"), say(f"section.{name}-note"), first)
            self.starts[name] = self.page

    def table(self, shares: Mapping[str, float], texts: int, rows: Sequence[Sequence[str]]) -> None:
        """`shares` divide the width among headings. After so many `texts`, columns hold numbers."""
        unit = self.width / sum(shares.values())

        def laid(cells: Sequence[str], style: Look, color: Color) -> Block:
            items, x = [rule(0, 5.8, self.width, color)], 0.0
            for index, (cell, share) in enumerate(zip(cells, shares.values(), strict=True)):
                indent, align = 3 if x else 0, "left" if index < texts else "right"
                text = self.line(cell, style._replace(align=align), share * unit - indent)
                items.append(text.at(x + indent, (5.8 - text.height) / 2))
                x += share * unit
            return Block(5.8, tuple(items))

        head = laid([say(f"heading.{name}") for name in shares], LABEL, QUIET)
        for index, cells in enumerate(rows):
            row = laid(cells, look(8.5), RULE)
            self.add(*([row._replace(header=head)] if index else [head, row]))
        self.y += 4

    def panel(self, title: str, note: str, color: Color) -> Block:
        """On a wash with a colored edge."""
        parts = [self.text(title, look(12, color, True)), self.text(note, BODY, self.width - 10)]
        content = joined(parts, 0.3)
        height = content.height + 6
        wash = Path(rectangle(Rect(0, 0, self.width, height)), WASH)
        edge = Path(rectangle(Rect(0, 0, 1.4, height)), color)
        return Block(height, (wash, edge, content.at(5, 3)))

    def finish(self, summary: Callable[["Book", int], None], title: str, digest: str) -> list[Page]:
        """These pages after those that `summary` fills, which is told how many those are."""
        trial, front = Book(self.job, self.review), Book(self.job, self.review)
        summary(trial, 0)  # page numbers never change how long it is
        summary(front, trial.page)
        version, date = self.job.version_and_date
        facts = [say("proof.footer", hash=digest), say("proof.round", number=self.review.round)]
        facts += filter(None, [version and say("proof.version", version=version), date])
        footer, total = " · ".join(facts), front.page + self.page
        right, half, foot = look(7.5, QUIET, align="right"), self.width / 2, self.paper.height - 12
        pages = []
        for number, (page, head) in enumerate([*front._filled(), *self._filled()], 1):
            items = list(page.items)
            folio = say("proof.folio", number=number, total=total)
            items.append(self.line(footer, SMALL, self.width - 30).at(MARGIN, foot))
            items.append(self.line(folio, right, self.width).at(MARGIN, foot))
            if number > 1:
                items.append(self.line(title, LABEL, half).at(MARGIN, 9.5))
                items.append(self.line(head, right, half).at(MARGIN + half, 9.5))
                items.append(rule(MARGIN, 14, self.width))
            pages.append(page._replace(items=tuple(items)))
        return pages

    def _filled(self) -> Iterator[tuple[Page, str]]:
        """Each page, and the running head of the section at its top."""
        game = self.job.game
        key = PageKey(game.name, game.title, self.review.round, game.language)
        for number, page in enumerate(self.pages, 1):
            begun = [s for s in self._sections if s.page < number + s.opens_page]
            bookmark = " · ".join(s.title for s in self._sections if s.page == number)
            items: list[Item] = [key_line(key._replace(areas=self._areas.get(number, ())))]
            items += [block.at(MARGIN, TOP + y) for y, block in page]
            fields = tuple(self._fields.get(number, ()))
            yield Page(self.paper, tuple(items), bookmark, fields=fields), begun[-1].running_head

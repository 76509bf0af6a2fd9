"""The parts that a rulebook's text is made of."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ppgen.expr.expression import Scope
from ppgen.model.problems import Place
from ppgen.model.span import Span

Spans = tuple[Span, ...]

# A span whose text is one of these noncharacters stands for a heading's page: "(page 5)" after a
# link's words, or the number alone. Its look has the heading's anchor under the same character.
PAGE_OF, NUMBER_OF = "\ufdd3", "\ufdd4"


class Paragraph(NamedTuple):
    """`level` is 1 to 6 for a heading, and 0 for body text. A heading has a unique `anchor`.

    `wide` says whether it spans the columns; None leaves that to its level.
    """

    place: Place
    spans: Spans
    level: int = 0
    anchor: str = ""
    wide: bool | None = None

    @property
    def words(self) -> str:
        return " ".join("".join(span.text for span in self.spans if not span.icon).split())


class Figure(NamedTuple):
    """`source` is a file, `piece:COMPONENT/NAME` or `layout:NAME`; `values` are for a layout."""

    source: str
    caption: Spans
    width: tuple[float, bool] | None  # the amount, and whether it is a fraction of the text's width
    height: float | None
    side: str
    values: Scope
    wide: bool | None = None


class Figures(NamedTuple):
    place: Place
    figures: tuple[Figure, ...]


class Listing(NamedTuple):
    """`start` is the first number, or None for bullets."""

    place: Place
    items: tuple[tuple["RulesPart", ...], ...]
    start: int | None


class MarkdownTable(NamedTuple):
    """The first row is the header."""

    place: Place
    rows: tuple[tuple[Spans, ...], ...]
    aligns: tuple[str, ...]


class Note(NamedTuple):
    place: Place
    blocks: tuple["RulesPart", ...]


class Divider(NamedTuple):
    place: Place
    new_page: bool


class Command(NamedTuple):
    """A line such as `\\toc`. `terms` are those that follow `\\index`."""

    place: Place
    name: str
    terms: tuple[str, ...] = ()


class ListingLine(NamedTuple):
    """A line of the table of contents or of the index. `style` is a rulebook's, less `rules-`."""

    place: Place
    spans: Spans
    pages: tuple[int, ...]
    style: str


RulesPart = Paragraph | Figures | Listing | MarkdownTable | Note | Divider | Command | ListingLine


def every_part(parts: Sequence[RulesPart]) -> Iterator[RulesPart]:
    """In reading order, with those in lists and notes."""
    for part in parts:
        yield part
        if isinstance(part, Note):
            yield from every_part(part.blocks)
        elif isinstance(part, Listing):
            yield from every_part([inner for item in part.items for inner in item])


def anchor_of(words: str) -> str:
    """A heading's name in a link, as GitHub makes it, but with no doubled or outer hyphens."""
    return "-".join(re.sub(r"[^\w\s-]", "", words.casefold()).replace("-", " ").split())

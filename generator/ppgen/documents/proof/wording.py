"""All the printed text as one table, for the copy editor."""

import re
from collections.abc import Iterator

from ppgen.documents.proof.book import LABEL, QUIET, SMALL, Book, look, rule
from ppgen.documents.proof.pieces import ShownDesign, shown_of
from ppgen.game.model import Component
from ppgen.layout.blocks import Block
from ppgen.model.geometry import Rect
from ppgen.model.problems import Place
from ppgen.model.review import Subject
from ppgen.model.words import say
from ppgen.preflight.contents import Contents
from ppgen.preflight.printed import ICON, passages

_TEXT, _NAME = look(9), look(8, bold=True)
_LEFT, _RIGHT, _PAD = 38.0, 36.0, 1.3
_KEPT = 2
_HEAD = 9.0  # a component's title, with the space above it
_SHORT = 24  # letters: passages as short as this share a line
_MARKER = re.compile(r"\d+[.)]|[•◦▪–]")  # of an item in a list


def add_wording(book: Book, contents: Contents, after: float) -> None:
    """Its last rows stay on one page with the `after` millimeters that follow it.

    A short table stays there whole.
    """
    rows: list[tuple[Block, Block, Subject]] = []
    for component, designs in contents.items():
        title = book.line(component.title, LABEL, book.width)
        head = Block(5, (title.at(0, 0.5), rule(0, 5, book.width, QUIET)), above=4)
        for shown in shown_of(book, component, designs):
            rows += [(head, *b) for row in _rows(component, shown) for b in _blocks(book, *row)]
    heights = [
        block.height + (_HEAD if not n or head is not rows[n - 1][0] else 0)
        for n, (head, block, _) in enumerate(rows)
    ]
    kept = max(0, len(rows) - _KEPT) if sum(heights) > book.height / 3 else 0
    room = sum(heights[kept:]) + after
    if rows:
        book.standard_section("text", sum(heights[:_KEPT]) if kept else room)
    for index, (head, block, subject) in enumerate(rows):
        is_turned = bool(index and index == kept and book.need(room))
        if is_turned or not index or head is not rows[index - 1][0]:
            book.add(head, block)
        else:
            book.add(block._replace(header=head))
        book.locate(Rect(0, 0, book.width, block.height), subject)


def _rows(component: Component, shown: ShownDesign) -> Iterator[tuple[str, list[str], Subject]]:
    """One for each side of a piece, or for each paragraph of a page."""
    for subject, face in shown.sides:
        name = say("proof.back", name=shown.name) if subject.side == "back" else shown.name
        parts: list[tuple[Place | None, list[str]]] = []
        was_short, marker = False, ""
        for text, _, source in passages(face):
            place = source.box if component.rules and source else None
            if component.rules and not source and text == str(shown.designs[0].piece.number):
                continue  # the page's number
            if component.rules and _MARKER.fullmatch(text):
                marker += f"{text} "
                continue
            text, marker = marker + text, ""
            if not parts or (place and _starts_row(place, parts[-1][0])):
                parts.append((place, [text]))
            elif not text.strip(ICON):
                parts[-1][1][-1] += f" {text}"
            elif len(text) <= _SHORT and (was_short or not source):
                parts[-1][1][-1] += f"  |  {text}"
            else:
                parts[-1][1].append(text)
            was_short = len(text) <= _SHORT
        parts += [(None, [marker])] if marker else []
        yield from ((name, lines, subject.at(place)) for place, lines in parts)


def _starts_row(place: Place, last: Place | None) -> bool:
    """The labels of a figure share one."""
    return not last or (place != last if place.file.endswith(".md") else place.file != last.file)


def _blocks(
    book: Book, name: str, texts: list[str], subject: Subject
) -> Iterator[tuple[Block, Subject]]:
    """A row that is longer than a few lines may go on over the page."""
    lines = [
        line for text in texts for line in book.lines(text, _TEXT, book.width - _LEFT - _RIGHT)
    ]
    source = book.line(str(subject.place), SMALL._replace(align="right"), _RIGHT - 2, True)
    labels = book.line(name, _NAME, _LEFT - 3), source.moved(book.width - _RIGHT + 2)
    for start in range(0, len(lines), 12):
        items, y = [label.at(0, _PAD + 0.4) for label in labels], _PAD
        for line in lines[start : start + 12]:
            items.append(line.at(_LEFT, y))
            y += line.height
        yield Block(y + _PAD, (*items, rule(0, y + _PAD, book.width))), subject

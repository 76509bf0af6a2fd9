"""What is missing from a deck, extra in it, or says something else than its list."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.game.rows import COUNT_COLUMNS, NAME_COLUMNS
from ppgen.model.face import Piece
from ppgen.model.geometry import Point, union
from ppgen.model.problems import Place, Problem, error, placed, quoted
from ppgen.pipeline.job import Job
from ppgen.preflight.against.cells import (
    IN_PLACE,
    CellMatch,
    Mismatch,
    distance,
    find_cells,
    runs_on,
)
from ppgen.preflight.against.matching import ListedRow, match
from ppgen.preflight.against.misprinted import misprinted
from ppgen.preflight.against.terms import Term, cell_terms, page_terms
from ppgen.preflight.findings import Finding, called
from ppgen.preflight.printed import printed_words
from ppgen.read.tables import ReadOptions, Record, Table, read_table

_THERE = 0.6  # the share of a cell's words that shows that it is printed
_MOST_SLIPS = 4


class _Card(NamedTuple):
    component: Component
    piece: Piece
    terms: list[Term]


def compare(job: Job, file: Path) -> list[Finding]:
    """Raises InputError if the list cannot be read, or the deck has no words to compare."""
    with placed(Place(str(file))):
        table = read_table(file, str(file), ReadOptions(read=None), job.problems)
    cards = list(_cards(job))
    if not any(card.terms for card in cards):
        message = f"no text can be read in the deck, so it cannot be compared with {file.name}"
        hint = "export it as a PDF whose text is text, and not pixels or outlines"
        raise error("unread-text", message, cards[0].piece.place if cards else None, hint)
    comparison = _Comparison(table, cards)
    job.problems.add(comparison.columns(Place(str(file))))
    return [*comparison.differing(), *comparison.missing(), *comparison.extra()]


def _cards(job: Job) -> Iterator[_Card]:
    for component, pieces in job.pieces.items():
        for piece in () if component.rules else pieces:
            words = printed_words(piece.front)
            lines = words[-1].line + 1 if words else 0
            behind = printed_words(piece.back) if piece.back else []
            words += (word._replace(line=word.line + lines) for word in behind)
            yield _Card(component, piece, page_terms(words))


class _Comparison:
    def __init__(self, table: Table, cards: Sequence[_Card]) -> None:
        self._table, self._cards = table, cards
        self._counted = next((name for name in COUNT_COLUMNS if name in table.columns), "")
        others = [name for name in table.columns if name != self._counted]
        self._named_by = next((name for name in (*NAME_COLUMNS, *others) if name in others), "")
        self._rows = [self._listed(record) for record in table.records]
        self._matched, self._spare = match(self._rows, [card.terms for card in cards])
        self._usual: dict[str, Point] = {}
        first = self._find(others)
        self._printed = [column for column in others if _is_printed(column, first)]
        self._usual = {c: at for c in self._printed if (at := self._place_of(c, first))}
        self._found = self._find(self._printed)
        if hidden := [c for c in others if c not in self._printed and self._was_hidden(c)]:
            self._printed = [c for c in others if c in self._printed or c in hidden]
            self._found = self._find(self._printed)
        self._doubted = self._misprinted([c for c in others if c not in self._printed])
        if self._doubted:
            self._printed = [c for c in others if c in self._printed or c in self._doubted]
            self._usual |= {column: at for column, at in self._doubted.items() if at}
            self._found = self._find(self._printed)
        if self._named_by not in self._printed:  # such as an id, which tells a reader nothing
            self._named_by = max(self._printed, key=self._variety, default=self._named_by)

    def _was_hidden(self, column: str) -> bool:
        """It is printed after all: a longer cell that is not, such as a note, took its words."""
        found = {
            card: find_cells({column: cell}, list(self._unused(card).values()), {})
            for card, row in self._matched.items()
            if (cell := self._rows[row].cells.get(column))
        }
        return _is_printed(column, found)

    def _misprinted(self, columns: Sequence[str]) -> dict[str, Point | None]:
        by_row = sorted(self._matched.items(), key=lambda pair: pair[1])
        rows = [(card, self._rows[row].cells) for card, row in by_row]
        cells = {c: {card: own[c] for card, own in rows if c in own} for c in columns}
        return misprinted(cells, {card: list(self._unused(card).values()) for card in self._found})

    def _variety(self, column: str) -> int:
        return len({_text(record.cells[column]) for record in self._table.records})

    def _listed(self, record: Record) -> ListedRow:
        texts = {column: _text(cell) for column, cell in record.cells.items()}
        count = re.fullmatch(r"[xX× ]*(\d{1,9})(?:\.0)?[xX× ]*", texts.pop(self._counted, ""))
        cells = {column: terms for column, text in texts.items() if (terms := cell_terms(text))}
        if name := [term.key for term in cells.get(self._named_by, ())]:
            for column, terms in list(cells.items()):  # the name again, as a key or a file's stem
                if (
                    column != self._named_by
                    and not name[0].isdigit()
                    and [t.key for t in terms] == name
                ):
                    del cells[column]
        return ListedRow(cells, self._named_by, int(count[1]) if count else None)

    def _find(self, columns: Sequence[str]) -> dict[int, dict[str, CellMatch]]:
        return {
            card: find_cells(
                {c: terms for c, terms in self._rows[row].cells.items() if c in columns},
                self._cards[card].terms,
                self._usual,
            )
            for card, row in sorted(self._matched.items())
        }

    def _place_of(self, column: str, found: Mapping[int, Mapping[str, CellMatch]]) -> Point | None:
        """Where a column of single values stands on most pieces, if it keeps to one place."""
        spans = [(card, cells[column].span) for card, cells in found.items() if column in cells]
        terms = [self._cards[card].terms[span.start] for card, span in spans if len(span) == 1]
        if len(terms) < max(3, len(spans) / 2):
            return None
        x, y = map(median, zip(*(t.word.area.center for t in terms if t.word), strict=True))
        steady = sum(distance(term, (x, y)) < IN_PLACE for term in terms)
        return (x, y) if steady > len(terms) / 2 else None

    def columns(self, place: Place) -> Problem:
        headings = self._table.headings
        rest = [
            headings[c] for c in self._table.columns if c not in (*self._printed, self._counted)
        ]
        message = f"compared {', '.join(headings[c] for c in self._printed) or 'no column'}"
        message += f"; taken as not printed: {', '.join(rest)}" if rest else ""
        return Problem("note", "compared-columns", message, place)

    def differing(self) -> Iterator[Finding]:
        left = {card: self._left_over(card) for card in self._found}
        spread = Counter(key for terms in left.values() for key in {t.key for t in terms.values()})
        for index, cells in self._found.items():
            card = self._cards[index]
            # What is left over on many pieces is the layout's own: a label, a number, a credit.
            most = max(1, len(left) // 10) if len(left) > 1 else 0
            added = {at: term for at, term in left[index].items() if spread[term.key] <= most}
            for column, found in cells.items():
                slips = self._out_of_place(index, column, found) or found.slips
                if slips := [*slips, *_added(found, card.terms, added)]:
                    yield self._differs(index, column, slips)

    def _unused(self, card: int) -> dict[int, Term]:
        used = {at for found in self._found[card].values() for at in found.span}
        return {at: term for at, term in enumerate(self._cards[card].terms) if at not in used}

    def _left_over(self, card: int) -> dict[int, Term]:
        cells = self._rows[self._matched[card]].cells
        # It may print a cell twice, or one of a column that most pieces leave out.
        known = {t.key for c, terms in cells.items() for t in terms if t.icon or len(terms) == 1}
        return {at: term for at, term in self._unused(card).items() if term.key not in known}

    def _out_of_place(self, card: int, column: str, found: CellMatch) -> list[Mismatch]:
        """Another value stands where this one belongs, though this one may be printed elsewhere."""
        wanted, at = self._rows[self._matched[card]].cells[column], self._usual.get(column)
        if not at or len(wanted) > 1 or wanted[0].icon:
            return []
        is_number = wanted[0].key[-1].isdigit()
        there = [
            term
            for term in self._cards[card].terms
            if distance(term, at) < IN_PLACE and term.key[-1].isdigit() == is_number
        ]
        if not there or wanted[0].key in (term.key for term in there):
            return []
        return [Mismatch(wanted, there[:1])] if is_number or not found.span else []

    def _differs(self, index: int, column: str, slips: Sequence[Mismatch]) -> Finding:
        component, piece, _ = self._cards[index]
        record = self._table.records[self._matched[index]]
        told = "; ".join(map(_told, slips[:_MOST_SLIPS])) + "; …" * (len(slips) > _MOST_SLIPS)
        heading = self._table.headings[column]
        message = f"{heading} of {self._name(record)}: {called(component, piece)} {told}"
        place, hint = self._table.place(record, column), "correct the piece, or else the list"
        if column in self._doubted:
            hint = f"{heading} differs on most pieces: if it is not printed, take it off the list"
        problem = Problem("warning", "differs-from-data", message, place, hint)
        areas = [term.word.area for slip in slips for term in slip.printed if term.word]
        return Finding(problem, component, piece, area=union(areas) if areas else None)

    def missing(self) -> Iterator[Finding]:
        """A deck that has each piece once, whatever its count, leaves the copies to the printer."""
        copies: Counter[int] = Counter()
        for card, listed in self._matched.items():
            copies[listed] += self._cards[card].piece.copies
        has_copies = any(count > 1 for count in copies.values())
        for index, (row, record) in enumerate(zip(self._rows, self._table.records, strict=True)):
            wanted = 1 if row.copies is None else row.copies if has_copies else min(row.copies, 1)
            if copies[index] < wanted and row.cells:
                message, column = f"{self._name(record)} is not in the deck", self._named_by
                if copies[index]:
                    message = f"the deck has {copies[index]} of {self._name(record)}, not {wanted}"
                    column = self._counted
                hint = "add it to the deck, or correct the list"
                place = self._table.place(record, column)
                problem = Problem("warning", "missing-piece", message, place, hint)
                yield Finding(problem, self._cards[0].component)

    def extra(self) -> Iterator[Finding]:
        for index, (component, piece, terms) in enumerate(self._cards):
            if index in self._matched:
                continue
            start = quoted(" ".join(term.text for term in terms)) if terms else "no text"
            message = f"{called(component, piece)} ({start}) is not in the list"
            hint = "remove it, or add its row; if it is a back, say so with --back-pages"
            if (row := self._spare.get(index)) is not None:
                count, record = self._rows[row].copies, self._table.records[row]
                message = (
                    f"{called(component, piece)} is one {self._name(record)} too many: "
                    f"{record.place} asks for {1 if count is None else count}"
                )
                hint = "remove it, or raise the count in the list"
            problem = Problem("warning", "extra-piece", message, piece.place, hint)
            yield Finding(problem, component, piece)

    def _name(self, record: Record) -> str:
        return quoted(_text(record.cells.get(self._named_by, "")))


def _text(cell: object) -> str:
    if isinstance(cell, dict | list):
        return " ".join(map(_text, cell.values() if isinstance(cell, dict) else cell))
    return str(cell)


def _is_printed(column: str, found: Mapping[int, Mapping[str, CellMatch]]) -> bool:
    cells = [own[column] for own in found.values() if column in own]
    shares = [cell.share for cell in cells if cell.span or cell.slips]
    return bool(shares) and 2 * sum(share >= _THERE for share in shares) >= len(shares)


def _added(found: CellMatch, terms: Sequence[Term], added: dict[int, Term]) -> Iterator[Mismatch]:
    """The words that run on from either end of a cell. They are taken out of `added`."""
    for at, step in ((found.span.start, -1), (found.span.stop - 1, 1)) if found.span else ():
        run = []
        while at + step in added and runs_on(terms[at], terms[at + step]):
            at += step
            run.append(added.pop(at))
        if sum(len(term.key) for term in run) > 1:  # a lone letter may be an icon
            yield Mismatch((), run[::step])


def _told(slip: Mismatch) -> str:
    wanted, printed = (quoted(" ".join(term.text for term in side), 60) for side in slip)
    if slip.wanted and slip.printed:
        return f"has {printed} for {wanted}"
    return f"lacks {wanted}" if slip.wanted else f"adds {printed}"

"""A deck read by its list: each piece's row, the columns that print, and where each cell is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from ppgen.game.model import Component
from ppgen.game.rows import COUNT_COLUMNS, NAME_COLUMNS
from ppgen.model.face import Piece
from ppgen.model.geometry import Point
from ppgen.model.inside import PrintedWord
from ppgen.pipeline.job import Job
from ppgen.preflight.against.cells import (
    IN_PLACE,
    CellMatch,
    distance,
    find_cells,
)
from ppgen.preflight.against.matching import ListedRow, match
from ppgen.preflight.against.misprinted import is_a_banner, misprinted
from ppgen.preflight.against.terms import Term, cell_terms, page_terms, plain
from ppgen.preflight.against.unlisted import (
    reminders,
)
from ppgen.preflight.printed import printed_words
from ppgen.read.tables import Record, Table

_FIELD = re.compile(r"\{\{ *(\w+) *\}\}|\bCARDNAME\b")  # another cell of the row
_APART = re.compile(r"[\s/|:()[\]]")
_THERE = 0.6  # the share of a cell's words that shows that it is printed


class ReadPiece(NamedTuple):
    component: Component
    piece: Piece
    terms: list[Term]
    words: list[PrintedWord]

    @property
    def text(self) -> str:
        return plain(" ".join(word.text for word in self.words))


def read_pieces(job: Job) -> Iterator[ReadPiece]:
    for component, pieces in job.pieces.items():
        for piece in () if component.rules else pieces:
            words = printed_words(piece.front, icons=True)
            lines = words[-1].line + 1 if words else 0
            behind = printed_words(piece.back, icons=True) if piece.back else []
            words += (word._replace(line=word.line + lines) for word in behind)
            yield ReadPiece(component, piece, page_terms(words), words)


class Reading:
    """Pieces and rows are known by their indexes. `found` has each printed cell, by piece."""

    def __init__(self, table: Table, cards: Sequence[ReadPiece]) -> None:
        self.table, self.cards = table, list(cards)
        self.counted = next((name for name in COUNT_COLUMNS if name in table.columns), "")
        others = [name for name in table.columns if name != self.counted]
        self.named_by = next((name for name in (*NAME_COLUMNS, *others) if name in others), "")
        self.rows = [self._listed(record) for record in table.records]
        self.matched, self.spare = match(self.rows, [card.terms for card in cards])
        self.reminders = list(self._take_reminders())
        self._spared: set[tuple[int, str]] = set()
        self.usual: dict[str, Point] = {}
        first = self._find(others)
        self.printed = [column for column in others if _is_printed(column, first)]
        self.found = self._find(self.printed)
        if hidden := [c for c in others if c not in self.printed and self._was_hidden(c)]:
            self.printed = [c for c in others if c in self.printed or c in hidden]
            self.found = self._find(self.printed)
        # One may only have had the words that an unprinted cell left of another, such as a name.
        self.printed = [column for column in self.printed if _is_printed(column, self.found)]
        self.usual = {c: at for c in self.printed if (at := self._place_of(c, self.found))}
        self.found = self._find(self.printed)
        if lost := [column for column in self.printed if not _is_printed(column, self.found)]:
            # Its numbers were those of other columns, which have now claimed them by their places.
            self.printed = [column for column in self.printed if column not in lost]
            self.usual = {c: at for c, at in self.usual.items() if c not in lost}
            self.found = self._find(self.printed)
        self.doubted = self._misprinted([c for c in others if c not in self.printed])
        if self.doubted:
            self.printed = [c for c in others if c in self.printed or c in self.doubted]
            self.usual |= {column: at for column, at in self.doubted.items() if at}
            self.found = self._find(self.printed)
        self.printed = [c for c in others if c in self.printed or self._is_in_marks(c)]
        self.banners: dict[str, Sequence[Term]] = {}
        for column in self.printed:
            self._spare_bannerless(column)
        if self.named_by not in self.printed:  # such as an id, which tells a reader nothing
            self.named_by = max(self.printed, key=self._variety, default=self.named_by)
        self.left = {card: self._left_over(card) for card in self.found}

    def _take_reminders(self) -> Iterator[list[Term]]:
        """Takes them out of their pieces' terms."""
        for index, row in sorted(self.matched.items()):
            card = self.cards[index]
            if spans := reminders(card.terms, self.rows[row].cells):
                yield from (self.terms(index, span) for span in spans)
                kept = [t for at, t in enumerate(card.terms) if not any(at in s for s in spans)]
                self.cards[index] = card._replace(terms=kept)

    def terms(self, card: int, span: range) -> list[Term]:
        return self.cards[card].terms[span.start : span.stop]

    def cells(self, column: str) -> dict[int, Sequence[Term]]:
        """By piece, in the order of the list."""
        by_row = sorted(self.matched.items(), key=lambda pair: pair[1])
        rows = ((card, self.rows[row].cells) for card, row in by_row)
        cells = {card: own[column] for card, own in rows if column in own}
        return {c: cell for c, cell in cells.items() if (c, column) not in self._spared}

    def text(self, row: int, column: str) -> str:
        return text_of(self.table.records[row].cells[column])

    def bare(self, column: str) -> dict[int, tuple[str, bool]]:
        """By piece, a cell that is only marks, such as "?", and whether the piece has it."""
        found = {}
        for card, row in self.matched.items():
            text = plain(self.text(row, column)).strip()
            if text.strip("-— ") and not any(map(str.isalnum, text)):  # a dash is a blank
                shown = _APART.split(self.cards[card].text)
                found[card] = text, {*_APART.split(text)} - {""} <= {*shown}
        return found

    def _is_in_marks(self, column: str) -> bool:
        """It prints, and has no words: a rating in stars, or a suit."""
        there = [is_there for _, is_there in self.bare(column).values()]
        return 2 * sum(there) > len(there) > len(self.cells(column))

    def _was_hidden(self, column: str) -> bool:
        """It is printed after all: a longer cell that is not, such as a note, took its words."""
        found = {
            card: find_cells({column: cell}, list(self.unused(card).values()), {})
            for card, row in self.matched.items()
            if (cell := self.rows[row].cells.get(column))
        }
        return _is_printed(column, found)

    def _misprinted(self, columns: Sequence[str]) -> dict[str, Point | None]:
        cells = {column: self.cells(column) for column in columns}
        return misprinted(cells, {card: self.unused(card) for card in self.found})

    def _spare_bannerless(self, column: str) -> None:
        """If only one of a column's values prints, the others are as good as blank."""
        cells = self.cells(column)
        shown = {c: self.terms(c, span) for c in cells if (span := self.found[c][column].span)}
        if is_a_banner(cells, shown, {card: self.unused(card) for card in cells}):
            keys = [term.key for term in cells[min(shown)]]
            for card, cell in cells.items():
                if [term.key for term in cell] != keys:
                    del self.found[card][column]
                    self._spared.add((card, column))
                    self.banners[column] = cells[min(shown)]

    def _variety(self, column: str) -> int:
        return len({text_of(record.cells[column]) for record in self.table.records})

    def _listed(self, record: Record) -> ListedRow:
        texts = {column: text_of(cell) for column, cell in record.cells.items()}
        stated = texts.pop(self.counted, "").strip()
        count = re.fullmatch(r"[xX× ]*(\d{1,9})(?:\.0)?[xX× ]*", stated)

        def filled(field: re.Match[str]) -> str:
            return texts.get(field[1] or self.named_by, field[0])

        texts = {column: _FIELD.sub(filled, text) for column, text in texts.items()}
        cells = {column: terms for column, text in texts.items() if (terms := cell_terms(text))}
        if name := [term.key for term in cells.get(self.named_by, ())]:
            for column, terms in list(cells.items()):  # the name again, as a key or a file's stem
                if (
                    column != self.named_by
                    and not name[0].isdigit()
                    and [t.key for t in terms] == name
                ):
                    del cells[column]
        return ListedRow(
            cells, self.named_by, int(count[1]) if count else None, bool(stated and not count)
        )

    def _find(self, columns: Sequence[str]) -> dict[int, dict[str, CellMatch]]:
        return {
            card: find_cells(
                {c: terms for c, terms in self.rows[row].cells.items() if c in columns},
                self.cards[card].terms,
                self.usual,
            )
            for card, row in sorted(self.matched.items())
        }

    def _place_of(self, column: str, found: Mapping[int, Mapping[str, CellMatch]]) -> Point | None:
        """Where a column of single values stands on most pieces, if it keeps to one place."""
        spans = [(card, cells[column].span) for card, cells in found.items() if column in cells]
        terms = [self.cards[card].terms[span.start] for card, span in spans if len(span) == 1]
        if len(terms) < max(3, len(spans) / 2):
            return None
        x, y = map(median, zip(*(t.word.area.center for t in terms if t.word), strict=True))
        steady = sum(distance(term, (x, y)) < IN_PLACE for term in terms)
        return (x, y) if steady > len(terms) / 2 else None

    def unused(self, card: int) -> dict[int, Term]:
        used = {at for found in self.found[card].values() for at in found.span}
        return {at: term for at, term in enumerate(self.cards[card].terms) if at not in used}

    def _left_over(self, card: int) -> dict[int, Term]:
        cells = self.rows[self.matched[card]].cells
        # It may print a cell twice, or one of a column that most pieces leave out.
        known = {t.key for c, terms in cells.items() for t in terms if t.icon or len(terms) == 1}
        return {
            at: term
            for at, term in self.unused(card).items()
            if not (term.icon or term.key in known)
        }


def text_of(cell: object) -> str:
    if isinstance(cell, dict | list):
        return " ".join(map(text_of, cell.values() if isinstance(cell, dict) else cell))
    return str(cell)


def _is_printed(column: str, found: Mapping[int, Mapping[str, CellMatch]]) -> bool:
    cells = [own[column] for own in found.values() if column in own]
    shares = [cell.share for cell in cells if cell.span or cell.slips]
    return bool(shares) and 2 * sum(share >= _THERE for share in shares) >= len(shares)

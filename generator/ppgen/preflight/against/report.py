"""What is missing from a deck, extra in it, or says something else than its list."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

from ppgen.model.geometry import Point, union
from ppgen.model.problems import Place, Problem, error, placed, quoted
from ppgen.model.units import Size
from ppgen.pipeline.job import Job
from ppgen.preflight.against.cells import (
    IN_PLACE,
    CellMatch,
    Mismatch,
    distance,
    runs_on,
)
from ppgen.preflight.against.headings import is_short_line
from ppgen.preflight.against.marks import is_symbol, marks, mispunctuated
from ppgen.preflight.against.misprinted import in_its_place, unlisted_number
from ppgen.preflight.against.reading import Reading, ReadPiece, read_pieces, text_of
from ppgen.preflight.against.swapped import is_number, labels_among, swaps, untold
from ppgen.preflight.against.terms import Term, cell_terms, codes, line_of, plain
from ppgen.preflight.against.unlisted import (
    SENTENCE,
    in_one_field,
    is_labelled,
    is_meant_to_print,
    length,
    own_runs,
    runs_of,
    stands_for,
    unlisted,
)
from ppgen.preflight.findings import Finding, called
from ppgen.read.tables import ReadOptions, Record, Table, read_table

_MOST_SLIPS, _MOST_QUOTED = 4, 8


def compare(job: Job, file: Path) -> list[Finding]:
    """Raises InputError if the list cannot be read, or the deck has no words to compare."""
    with placed(Place(str(file))):
        table = read_table(file, str(file), ReadOptions(read=None), job.problems)
    cards = list(read_pieces(job))
    if not any(card.terms for card in cards):
        message = f"no text can be read in the deck, so it cannot be compared with {file.name}"
        hint = "export it as a PDF whose text is text, and not pixels or outlines"
        raise error("unread-text", message, cards[0].piece.place if cards else None, hint)
    comparison = _Comparison(table, cards)
    differences = [*comparison.unmatched(), *comparison.swapped(), *comparison.differing()]
    for note in comparison.notes(Place(str(file))):
        job.problems.add(note)
    return [*differences, *comparison.missing(), *comparison.extra()]


class _Comparison(Reading):
    def __init__(self, table: Table, cards: Sequence[ReadPiece]) -> None:
        super().__init__(table, cards)
        self._unlisted = unlisted(self.left, self.matched)
        self._values = {
            card: {c: self.terms(card, m.span) for c, m in cells.items() if m.span and m.share == 1}
            for card, cells in self.found.items()
        }
        headings = {column: table.headings[column] for column in self.printed}
        self._labels = {c: labels_among([*t.values()], headings) for c, t in self.left.items()}
        self._swaps = swaps(self._values, self._labels)
        self._unmatched = self._missed([c for c in table.columns if c not in self.printed])
        self._field = in_one_field(self._unlisted)
        self._slips = self._find_slips()
        self._drawn = self._unprinted_symbols()
        for column in self.printed:
            for card, slips in self._in_marks(column).items():
                self._slips[card][column] = self._slips[card][column] or slips
        listed = {self.cards[card].component for card in (*self.matched, *self.spare)}
        self._apart = [
            c for c in dict.fromkeys(c.component for c in cards) if listed and c not in listed
        ]

    def _missed(self, columns: Sequence[str]) -> list[str]:
        """Those named as a card's text is, or labelled; else the one that unlisted words fit."""
        texts = (self.cells(column).values() for column in self.printed if column != self.named_by)
        has_text = any(2 * sum(length(c) >= SENTENCE for c in own) > len(own) for own in texts)
        varying = unlisted(self.left, self.matched, 0.75)
        fits = {
            column: stands_for(column, self.cells(column), runs, has_text)
            for column in columns
            for runs in [varying if is_short_line(column) else self._unlisted]
        }
        named = [
            column
            for column in columns
            if is_meant_to_print(column, cells := self.cells(column))
            or is_labelled(column, cells, self.left)
        ]
        return named or [c for c in sorted(fits, key=lambda c: -fits[c])[:1] if fits[c] > 0.5]

    def notes(self, place: Place) -> Iterator[Problem]:
        """What was compared, and what could not be."""
        headings, seen = self.table.headings, (*self.printed, *self._unmatched, self.counted)
        rest = [headings[column] for column in self.table.columns if column not in seen]
        message = f"compared {', '.join(headings[c] for c in self.printed) or 'no column'}"
        message += f"; taken as not printed: {', '.join(rest)}" if rest else ""
        yield Problem("note", "compared-columns", message, place, self._places_to_see())
        yield from (Problem("note", "uncompared", message, place) for message in self._passed())
        if self.reminders:
            message = (
                f"taken as reminder text: {', '.join(dict.fromkeys(map(_quote, self.reminders)))}"
            )
            yield Problem("note", "uncompared", message, place)
        records = zip(self.rows, self.table.records, strict=True)
        if names := [self._name(record) for row, record in records if row.is_open]:
            message = f"{headings[self.counted]} is no number, so any number of copies passes"
            yield Problem("note", "uncompared", f"{message}: {', '.join(names)}", place)

    def _passed(self) -> Iterator[str]:
        """What only some pieces print, if no cell has it and no warning tells of it."""
        slips = (slip for own in self._slips.values() for each in own.values() for slip in each)
        told = {term for slip in slips for term in slip.printed}
        first: dict[str, int] = {}
        for card, runs in own_runs(self.left, self.matched).items():
            for run in runs:
                if length(run) and told.isdisjoint(run):
                    first.setdefault(_quote(run), card)
        if first and not self._unmatched:
            some = [f"{self._called(card)} has {words}" for words, card in first.items()]
            more = f"; and {len(some) - _MOST_QUOTED:,} more" * (len(some) > _MOST_QUOTED)
            yield f"some words are in no column: {'; '.join(some[:_MOST_QUOTED])}{more}"
        unused = {c: [t for t in self.unused(c).values() if t not in told] for c in self.found}
        if number := unlisted_number(unused):
            has = f"{self._called(number[0])} has {number[1]:g}"
            yield f"most pieces have a number that is in no column: {has}"
        for column, value in self.banners.items():
            yield f"of {self.table.headings[column]}, only {_quote(value)} is printed"
        if icons := sorted(self._drawn.union(*map(codes, self._texts()))):
            more = " …" * (len(icons) > _MOST_QUOTED)
            yield f"icons are not compared: {' '.join(icons[:_MOST_QUOTED])}{more}"
        if self._apart:
            yield f"the list has no piece of {', '.join(c.name for c in self._apart)}"

    def _places_to_see(self) -> str:
        if not (found := untold(self._values, self._labels)):
            return ""
        (card, columns), places = found, []
        for column in columns:
            [term] = self._values[card][column]
            assert term.word
            where = _part_of(self.cards[card].piece.front.size, term.word.area.center)
            places.append(f"{self.table.headings[column]} {term.text} ({where})")
        see = f"see that {self._called(card)} has them in their places: {', '.join(places)}"
        return f"no label tells these numbers apart, so {see}"

    def _called(self, card: int) -> str:
        return called(*self.cards[card][:2])

    def _are_most(self, cards: Iterable[int]) -> bool:
        rows = {self.matched[card] for card in cards}
        return 2 * len(rows) > len(set(self.matched.values()))

    def unmatched(self) -> Iterator[Finding]:
        """A column that should be printed, and is found on hardly any piece."""
        for column in self._unmatched:
            cells, heading = self.cells(column), self.table.headings[column]
            runs = unlisted(self.left, self.matched, 0.75) | self._unlisted
            card = next((card for card in cells if card in runs), next(iter(cells)))
            message = f"{heading} is not on the pieces: {self._called(card)} "
            message += _told(
                Mismatch(cells[card], runs.get(card, ()) if length(cells[card]) else ())
            )
            place = self.table.place(self.table.records[self.matched[card]], column)
            hint = (
                f"correct the pieces or the list; if {heading} is not printed, take it off the list"
            )
            problem = Problem("warning", "differs-from-data", message, place, hint)
            yield Finding(problem, *self.cards[card][:2])

    def swapped(self) -> Iterator[Finding]:
        for card, one, other, label in self._swaps:
            record, headings = self.table.records[self.matched[card]], self.table.headings
            where = f"at the label {quoted(label)}" if label else "in its place"
            message = f"{headings[other]} of {self._name(record)}: {self._called(card)} has "
            message += f"{_quote(self._values[card][one])}, which is its {headings[one]}, {where}"
            hint = f"{headings[one]} and {headings[other]} seem to have changed places"
            place = self.table.place(record, other)
            problem = Problem("warning", "differs-from-data", message, place, hint)
            yield Finding(problem, *self.cards[card][:2], cause=frozenset([one, other]))

    def differing(self) -> Iterator[Finding]:
        for index, slips in self._slips.items():
            yield from (self._differs(index, c, own) for c, own in slips.items() if own)

    def _find_slips(self) -> dict[int, dict[str, list[Mismatch]]]:
        held = {(self.matched[c], t.key) for c, left in self.left.items() for t in left.values()}
        spread, rows = Counter(key for _, key in held), len(set(self.matched.values()))
        # What is left over on many pieces is the layout's own: a label, a number, a credit.
        most = max(1, rows // 10) if rows > 1 else 0
        told = {(swap.piece, column) for swap in self._swaps for column in swap[1:3]}
        lettered = {column: self._lacking_in_icons(column) for column in self.printed}
        may_add = not (self._unmatched or self._are_most(self._unlisted))
        running_on, every = (
            self._running_on({k for k, n in spread.items() if 4 * n > 3 * max(rows, 2)}),
            {},
        )
        for index, cells in self.found.items():
            card, left = self.cards[index], self.left[index]
            added = {at: term for at, term in left.items() if spread[term.key] <= most}
            added |= running_on[index]
            slips = every[index] = {
                column: self._in_blank(index, column) for column in self.printed
            }
            for column, found in cells.items():
                placed = [] if (index, column) in told else self._out_of_place(index, column, found)
                slips[column] = [
                    *(placed or found.slips),
                    *_added(found, card.terms, added, running_on[index]),
                ]
                slips[column] += lettered[column].get(index, [])
            if may_add and (run := self._unlisted.get(index)):
                self._add_run(index, run, slips)
        for column in self.printed:
            for index, run in self._filling_blanks(column).items():
                shown = (t for own in every[index].values() for slip in own for t in slip.printed)
                if set(run).isdisjoint(shown):
                    every[index][column].append(Mismatch((), run))
        runs = own_runs(self.left, self.matched)
        for column in self.doubted:
            listed = self.cells(column).items()
            lacking = {c: cell for c, cell in listed if every[c][column] == [Mismatch(cell, [])]}
            for index, run in in_its_place(lacking, runs).items():
                every[index][column] = [Mismatch(lacking[index], run)]
        return every

    def _texts(self) -> Iterator[str]:
        return (self.text(row, c) for row in self.matched.values() for c in self.printed)

    def _unprinted_symbols(self) -> set[str]:
        """Those of the list that no piece has as text."""
        typed = (t.before + t.after for text in self._texts() for t in cell_terms(f"{text} x"))
        printed = {mark for card in self.cards for mark in card.text}
        return set(filter(is_symbol, set(marks("".join(typed))) - printed))

    def _in_marks(self, column: str) -> dict[int, list[Mismatch]]:
        """Punctuation and spaces that differ, a lost cell such as "?", and codes left as typed."""
        cells = self.cells(column).items()
        shown = {c: (cell, own) for c, cell in cells if (own := self._values[c].get(column))}
        found = mispunctuated(shown, self._drawn)
        for card, (text, is_there) in self.bare(column).items():
            if not is_there and set(marks(text)) - self._drawn:
                found[card] = [Mismatch([Term(text, text)], ())]
        for card, row in self.matched.items():
            if raw := [
                code for code in codes(self.text(row, column)) if code in self.cards[card].text
            ]:
                found[card] = [Mismatch((), [Term(code, code)]) for code in dict.fromkeys(raw)]
        return found

    def _running_on(self, labels: set[str]) -> dict[int, dict[int, Term]]:
        """Words that go on from a text in its own font. Those of nearly all are a label."""
        found: dict[int, dict[int, Term]] = {card: {} for card in self.found}
        for column, step in product(self.printed, (-1, 1)):
            runs = {
                card: _going_on(self.cards[card].terms, span, step, self.unused(card))
                for card, cell in self.cells(column).items()
                if length(cell) and not cell[0 if step < 0 else -1].icon
                if (span := self.found[card][column].span)
            }
            if 4 * sum(map(bool, runs.values())) <= 3 * len(runs):
                for card, run in runs.items():
                    found[card] |= {} if {t.key for t in run.values()} <= labels else run
        return found

    def _filling_blanks(self, column: str) -> dict[int, list[Term]]:
        """Words such as #N/A, where the column would begin, on pieces whose cell is blank."""
        cells = self.cells(column)
        fonts = {_font(own[column][0]) for own in self._values.values() if column in own}
        runs = [(card, run) for card, left in self.left.items() for run in runs_of(left)]
        labels = {_quote(run) for card, run in runs if card in cells}
        return {
            card: run
            for card, run in runs
            if card not in cells and _font(run[0]) in fonts and _quote(run) not in labels
            if sum(len(term.key) for term in run if term.key.isalpha()) > 1
            if self._begins_like(column, run[0])
        }

    def _add_run(self, card: int, run: list[Term], slips: dict[str, list[Mismatch]]) -> None:
        """Words apart from every cell stand for a text that is lacking, or else for a blank one."""
        if any(term in run for own in slips.values() for slip in own for term in slip.printed):
            return
        for column, found in self.found[card].items():
            if not found.span and len(slips[column]) == 1 and length(slips[column][0].wanted):
                slips[column] = [Mismatch(slips[column][0].wanted, run)]
                return
        blank = [c for c in self.printed if c not in self.found[card] and self.cells(c)]
        blank = [column for column in blank if self._begins_like(column, run[0])] or (
            (blank or self.printed) if length(run) >= SENTENCE and card not in self._field else []
        )
        if wordy := {column: sum(map(length, self.cells(column).values())) for column in blank}:
            slips[max(wordy, key=wordy.__getitem__)].append(Mismatch((), run))

    def _begins_like(self, column: str, term: Term) -> bool:
        """At the height and in the size of the column on some other piece."""
        word, firsts = (
            term.word,
            (own[column][0].word for own in self._values.values() if column in own),
        )
        return any(
            word
            and first
            and abs(word.area.y - first.area.y) < 1
            and abs(word.size - first.size) < 0.3
            for first in firsts
        )

    def _in_blank(self, card: int, column: str) -> list[Mismatch]:
        """A number or a "?" in the place of a blank cell. A layout may fill most with 0."""
        if column in self.found[card] or not (at := self.usual.get(column)):
            return []
        strayed = [
            terms[0]
            for other, terms in self._values[card].items()
            if other in self.usual and distance(terms[0], self.usual[other]) > 2 * IN_PLACE
        ]
        lone = (Term(marks(plain(w.text)), w.text, w) for w in self.cards[card].words)
        if not self.text(self.matched[card], column).strip("-–— "):
            strayed += (term for term in lone if term.key in ("?", "*", "!", "+", "\ufffd"))
        there = [t for t in (*self.unused(card).values(), *strayed) if distance(t, at) < IN_PLACE]
        if there and there[0].key == "0":
            blanks = [self.unused(c).values() for c, own in self.found.items() if column not in own]
            filled = sum(any(distance(t, at) < IN_PLACE for t in terms) for terms in blanks)
            there = [] if 2 * filled > len(blanks) else there
        return [Mismatch((), [t]) for t in there[:1] if is_number([t]) or not t.key.isalnum()]

    def _lacking_in_icons(self, column: str) -> dict[int, list[Mismatch]]:
        """The 2 of {2} must be there, if most such numbers are printed as text."""
        numbers = {
            card: [term for term in cell if term.icon and is_number([term])]
            for card, cell in self.cells(column).items()
        }
        lacking = {}
        for card in (card for card, wanted in numbers.items() if wanted):
            span = self.found[card][column].span
            free = {t.key for t in (*self.unused(card).values(), *self.terms(card, span))}
            lacking[card] = [Mismatch([t], ()) for t in numbers[card] if t.key not in free]
        return lacking if 2 * sum(map(bool, lacking.values())) < len(lacking) else {}

    def _out_of_place(self, card: int, column: str, found: CellMatch) -> list[Mismatch]:
        """Another value stands where this one belongs, though this one may be printed elsewhere."""
        wanted, at = self.rows[self.matched[card]].cells[column], self.usual.get(column)
        if not at or len(wanted) > 1 or wanted[0].icon:
            return []
        numeric = wanted[0].key[-1].isdigit()
        there = [
            term
            for term in self.cards[card].terms
            if distance(term, at) < IN_PLACE and term.key[-1].isdigit() == numeric
        ]
        if not there or wanted[0].key in (term.key for term in there):
            return []
        return [Mismatch(wanted, there[:1])] if numeric or not found.span else []

    def _differs(self, index: int, column: str, slips: Sequence[Mismatch]) -> Finding:
        component, piece = self.cards[index][:2]
        record = self.table.records[self.matched[index]]
        told = "; ".join(map(_told, slips[:_MOST_SLIPS])) + "; …" * (len(slips) > _MOST_SLIPS)
        heading = self.table.headings[column]
        message = f"{heading} of {self._name(record)}: {called(component, piece)} {told}"
        place, hint = self.table.place(record, column), "correct the piece, or else the list"
        if column in self.doubted:
            hint = f"{heading} differs on most pieces: if it is not printed, take it off the list"
        problem = Problem("warning", "differs-from-data", message, place, hint)
        areas = [term.word.area for slip in slips for term in slip.printed if term.word]
        return Finding(problem, component, piece, area=union(areas) if areas else None)

    def missing(self) -> Iterator[Finding]:
        """A deck that has each piece once, whatever its count, leaves the copies to the printer."""
        copies: Counter[int] = Counter()
        for card, listed in self.matched.items():
            copies[listed] += self.cards[card].piece.copies
        has_copies = any(count > 1 for count in copies.values())
        for index, (row, record) in enumerate(zip(self.rows, self.table.records, strict=True)):
            wanted = 1 if row.copies is None else row.copies if has_copies else min(row.copies, 1)
            if copies[index] < wanted and row.cells:
                message, column = f"{self._name(record)} is not in the deck", self.named_by
                if copies[index]:
                    message = f"the deck has {copies[index]} of {self._name(record)}, not {wanted}"
                    column = self.counted
                hint = "add it to the deck, or correct the list"
                place = self.table.place(record, column)
                problem = Problem("warning", "missing-piece", message, place, hint)
                yield Finding(problem, self.cards[0].component)

    def extra(self) -> Iterator[Finding]:
        for index, (component, piece, terms, _) in enumerate(self.cards):
            if index in self.matched or component in self._apart:
                continue
            start = quoted(" ".join(term.text for term in terms)) if terms else "no text"
            message = f"{called(component, piece)} ({start}) is not in the list"
            hint = "remove it, or add its row; if it is a back, say so with --back-pages"
            if (row := self.spare.get(index)) is not None:
                count, record = self.rows[row].copies, self.table.records[row]
                message = (
                    f"{called(component, piece)} is one {self._name(record)} too many: "
                    f"{record.place} asks for {1 if count is None else count}"
                )
                hint = "remove it, or raise the count in the list"
            problem = Problem("warning", "extra-piece", message, piece.place, hint)
            yield Finding(problem, component, piece)

    def _name(self, record: Record) -> str:
        return quoted(text_of(record.cells.get(self.named_by, "")))


def _added(
    found: CellMatch, terms: Sequence[Term], added: dict[int, Term], sure: Container[int]
) -> Iterator[Mismatch]:
    """The words that run on from either end of a cell. They are taken out of `added`."""
    for at, step in ((found.span.start, -1), (found.span.stop - 1, 1)) if found.span else ():
        run = []
        while at + step in added and runs_on(terms[at], terms[at + step]):
            at += step
            run.append(added.pop(at))
        is_figure = (
            (len(found.span) > 1 or at in sure)
            and bool(run)
            and is_number(run)
            and _font(run[0]) == _font(terms[at - step])
        )
        is_tag = any(term.word and "</" in term.word.text for term in run)
        if (
            is_figure or is_tag or sum(len(term.key) for term in run) > 1
        ):  # a lone letter may be an icon
            yield Mismatch((), run[::step])


def _going_on(
    terms: Sequence[Term], span: range, step: int, unused: Container[int]
) -> dict[int, Term]:
    """From one end of the `span`, in its font. Only a sentence goes on to another line."""
    at, run = span[0] if step < 0 else span[-1], {}
    while at + step in unused and runs_on(last := terms[at], term := terms[at + step]):
        is_joined = len(span) >= SENTENCE or line_of(term) == line_of(last)
        if term.icon or _font(term) != _font(last) or not is_joined:
            break
        at += step
        run[at] = term
    return run


def _told(slip: Mismatch) -> str:
    wanted, printed = map(_quote, slip)
    if slip.wanted and slip.printed:
        return f"has {printed} for {wanted}"
    return f"lacks {wanted}" if slip.wanted else f"adds {printed}"


def _quote(terms: Sequence[Term]) -> str:
    return quoted(" ".join(term.text for term in terms), 60)


def _part_of(size: Size, point: Point) -> str:
    across, down = (
        min(2, max(0, int(3 * at / side))) for at, side in zip(point, size, strict=True)
    )
    return f"{('top', 'middle', 'bottom')[down]} {('left', 'center', 'right')[across]}"


def _font(term: Term) -> str:
    return term.word.font if term.word else ""

"""A proof's problems: numbered, marked on their pieces, and listed."""

from collections.abc import Iterable, Mapping, Sequence

from ppgen.documents.proof.book import (
    BODY,
    ERROR,
    GOOD,
    QUIET,
    SMALL,
    WARNING,
    Block,
    Book,
    look,
    rule,
    stacked,
)
from ppgen.documents.proof.plates import Mark, badge
from ppgen.model.face import Piece
from ppgen.model.problems import Problem, plural
from ppgen.model.span import Span
from ppgen.preflight.findings import Cause, Finding, SideName, causes

_COLORS = {"error": ERROR, "warning": WARNING, "note": QUIET}
_MOST_LISTED = 500


class Notices:
    """Errors come first, then warnings, notes, and warnings that are waived."""

    def __init__(self, problems: Iterable[Problem], findings: Sequence[Finding]) -> None:
        located = {cause.problem: cause for cause in causes(f for f in findings if not f.waiver)}
        ranked = sorted(problems, key=lambda problem: list(_COLORS).index(problem.severity))
        self.errors = sum(problem.severity == "error" for problem in ranked)
        self.warnings = sum(problem.severity == "warning" for problem in ranked)
        self._waived = causes(finding for finding in findings if finding.waiver)
        self._causes = [located.get(p) or Cause(p, ()) for p in ranked] + self._waived
        self._marks: dict[tuple[Piece, SideName], list[Mark]] = {}
        for number, (problem, found) in enumerate(self._causes, 1):
            for finding in found:
                color = QUIET if finding.waiver else _COLORS[problem.severity]
                mark = Mark(finding.area, color, str(number))
                for piece in filter(None, (finding.piece, finding.twin)):
                    self._marks.setdefault((piece, finding.side), []).append(mark)

    def marks(self, pieces: Sequence[Piece], side: SideName) -> list[Mark]:
        marks = (mark for piece in pieces for mark in self._marks.get((piece, side), ()))
        return list(dict.fromkeys(marks))

    def verdict(self, book: Book) -> Block:
        counts = [(self.errors, "error"), (self.warnings, "warning")]
        found = " and ".join(plural(count, noun) for count, noun in counts if count)
        color, title, note = GOOD, "No problems found", "Every preflight check passes."
        if self.errors:
            color, title = ERROR, f"Not ready to print: {found}"
            note = "A box with an error is left empty, and the game cannot be built."
        elif self.warnings:
            color, title = WARNING, f"{found} to look at"
            note = "The game can be built, but may not print or play as it is meant to."
        if self._waived:
            note += f" The game waives {plural(len(self._waived), 'warning')}."
        parts = [book.text(title, look(12, color, True)), book.text(note, BODY, book.width - 10)]
        return book.panel(stacked(parts, 0.3), color)

    def add_list(self, book: Book, pages: Mapping[Piece, int]) -> None:
        """`pages` has the page that shows each piece."""
        if not self._causes:
            return
        note = "Each number is also on the pieces that have the problem."
        book.section("Problems", book.heading("Problems", note))
        for number, cause in enumerate(self._causes[:_MOST_LISTED], 1):
            book.add(_entry(book, number, cause, pages))
        if (more := len(self._causes) - _MOST_LISTED) > 0:
            book.add(book.text(f"… and {more:,} more; ppgen check lists them all.", BODY))


def _entry(book: Book, number: int, cause: Cause, pages: Mapping[Piece, int]) -> Block:
    problem, waiver = cause.problem, cause.findings[0].waiver if cause.findings else None
    color, width = QUIET if waiver else _COLORS[problem.severity], book.width - 34
    kind = f"{'waived' if waiver else problem.severity}: {problem.code}"
    places = [str(place) for place in dict.fromkeys([problem.place, problem.box]) if place]
    parts = [
        book.line(" · ".join([kind, *places]), look(8, color, True), width),
        book.text(problem.message, look(8.5), width),
    ]
    if advice := waiver.reason if waiver else problem.hint:
        label = Span("Reason: " if waiver else "Hint: ", bold=True)
        parts.append(book.text([label, Span(advice)], SMALL, width))
    text = stacked(parts, 0.2)
    shown = sorted({pages[f.piece] for f in cause.findings if f.piece and f.piece in pages})
    where = ", ".join(map(str, shown[:3])) + (", …" if len(shown) > 3 else "")
    where = f"page{'s' if len(shown) > 1 else ''} {where}" if shown else ""
    items = (
        rule(0, 0, book.width),
        badge(book, str(number), color).at(0, 1.6),
        text.at(7, 1.8),
        book.line(where, look(8, QUIET, align="right"), 27).at(book.width - 27, 1.8),
    )
    return Block(items, text.height + 3.8)

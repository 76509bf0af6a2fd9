"""A proof's problems: numbered, marked on their pieces, and listed."""

from collections.abc import Iterable, Mapping, Sequence

from ppgen.documents.proof.book import BODY, ERROR, GOOD, QUIET, SMALL, WARNING, Book, look, rule
from ppgen.documents.proof.plates import Mark, badge
from ppgen.layout.blocks import Block, joined
from ppgen.model.face import Piece
from ppgen.model.problems import Problem
from ppgen.model.span import Span
from ppgen.model.words import listed, say
from ppgen.preflight.findings import Cause, Finding, SideName, causes

_COLORS = {"error": ERROR, "warning": WARNING, "note": QUIET}
_MOST_LISTED = 500


class ProblemIndex:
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
        counts = {"verdict.errors": self.errors, "verdict.warnings": self.warnings}
        found = listed([say(key, count=count) for key, count in counts.items() if count])
        state, color = ("warned", WARNING) if self.warnings else ("passed", GOOD)
        if self.errors:
            state, color = "failed", ERROR
        note = say(f"verdict.{state}-note")
        if self._waived:
            note += " " + say("verdict.waived", count=len(self._waived))
        return book.panel(say(f"verdict.{state}-title", found=found), note, color)

    def add_list(self, book: Book, pages: Mapping[Piece, int]) -> None:
        """`pages` has the page that shows each piece."""
        if not self._causes:
            return
        book.standard_section("problems")
        for number, cause in enumerate(self._causes[:_MOST_LISTED], 1):
            book.add(_entry(book, number, cause, pages))
        if (more := len(self._causes) - _MOST_LISTED) > 0:
            book.add(book.text(say("problem.more", count=more), BODY))


def _entry(book: Book, number: int, cause: Cause, pages: Mapping[Piece, int]) -> Block:
    problem, waiver = cause.problem, cause.findings[0].waiver if cause.findings else None
    color, width = QUIET if waiver else _COLORS[problem.severity], book.width - 34
    kind = say(f"severity.{'waived' if waiver else problem.severity}", code=problem.code)
    places = [str(place) for place in dict.fromkeys([problem.place, problem.box]) if place]
    parts = [
        book.line(" · ".join([kind, *places]), look(8, color, True), width),
        book.text(problem.message, look(8.5), width),
    ]
    if advice := waiver.reason if waiver else problem.hint:
        label = Span(say("problem.reason" if waiver else "problem.hint"), bold=True)
        parts.append(book.text([label, Span(advice)], SMALL, width))
    text = joined(parts, 0.2)
    shown = sorted({pages[f.piece] for f in cause.findings if f.piece and f.piece in pages})
    where = ", ".join(map(str, shown[:3])) + (", …" if len(shown) > 3 else "")
    where = where and say("problem.pages", count=len(shown), pages=where)
    items = (
        rule(0, 0, book.width),
        badge(book, str(number), color).at(0, 1.6),
        text.at(7, 1.8),
        book.line(where, look(8, QUIET, align="right"), 27).at(book.width - 27, 1.8),
    )
    return Block(text.height + 3.8, items)

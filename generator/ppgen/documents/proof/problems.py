"""A proof's problems and queries: numbered, marked on their pieces, and listed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ppgen.documents.proof.book import (
    ACCENT,
    BODY,
    ERROR,
    GOOD,
    QUIET,
    SMALL,
    WARNING,
    Book,
    look,
    rule,
)
from ppgen.documents.proof.plates import Mark, badge
from ppgen.layout.blocks import Block, joined
from ppgen.model.face import Piece
from ppgen.model.geometry import Rect
from ppgen.model.paint import Color
from ppgen.model.problems import Problem, Problems
from ppgen.model.span import Span
from ppgen.model.words import listed, say
from ppgen.pipeline.job import Job
from ppgen.preflight.contents import Contents
from ppgen.preflight.editorial.queries import queries
from ppgen.preflight.findings import Cause, Finding, SideName, causes

_COLORS = {"error": ERROR, "warning": WARNING, "query": ACCENT, "note": QUIET, "waived": QUIET}
_MOST_LISTED = 500


class _Entry(NamedTuple):
    label: str
    kind: str
    color: Color
    cause: Cause


class ProblemIndex:
    """Errors come first, then warnings, notes, and warnings that are waived. Queries are apart."""

    def __init__(self, job: Job, contents: Contents, findings: Sequence[Finding]) -> None:
        problems, with_queries = list(job.problems), Problems()
        self.errors = sum(problem.severity == "error" for problem in problems)
        self.warnings = sum(problem.severity == "warning" for problem in problems)
        with_queries.merge(job.problems)
        asked, known = queries(job._replace(problems=with_queries)), set(problems)
        self._problems = _entries(problems, findings, False)
        self._queries = _entries([p for p in with_queries if p not in known], asked, True)
        self._waived = [entry for entry in self._problems if entry.kind == "waived"]
        self._designs = {p: d for designs in contents.values() for d in designs for p in d.pieces}
        self._marks: dict[tuple[Piece, SideName], list[Mark]] = {}
        for label, _, color, cause in (*self._problems, *self._queries):
            for finding in cause.findings:
                mark = Mark(finding.area, color, label)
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
        lists = ("problems", self._problems, "more"), ("queries", self._queries, "more-queries")
        for section, entries, rest in lists:
            for entry in entries[:_MOST_LISTED]:
                book.standard_section(section)
                book.add(block := _block(book, entry, pages))
                self._locate(book, entry.cause, block)
            if (more := len(entries) - _MOST_LISTED) > 0:
                book.add(book.text(say(f"problem.{rest}", count=more), BODY))

    def _locate(self, book: Book, cause: Cause, block: Block) -> None:
        """A reviewer's answer to an entry about one piece is a comment on that piece."""
        pieces = {finding.piece for finding in cause.findings}
        if len(pieces) == 1 and (found := cause.findings[0]).piece:
            subject = book.review.subjects.of(self._designs[found.piece], found.side)
            place = cause.problem.place if found.component.rules else None
            book.locate(Rect(0, 0, book.width, block.height), subject.at(place))


def _entries(
    problems: list[Problem], findings: Sequence[Finding], are_queries: bool
) -> list[_Entry]:
    located = {cause.problem: cause for cause in causes(f for f in findings if not f.waiver)}
    ranked = sorted(problems, key=lambda problem: list(_COLORS).index(problem.severity))
    every: list[tuple[str, Cause]] = [
        (
            "query" if are_queries and p.severity == "warning" else p.severity,
            located.get(p) or Cause(p, ()),
        )
        for p in ranked
    ]
    every += [("waived", cause) for cause in causes(f for f in findings if f.waiver)]
    return [
        _Entry(
            say("problem.query-number", number=n) if are_queries else str(n),
            kind,
            _COLORS[kind],
            cause,
        )
        for n, (kind, cause) in enumerate(every, 1)
    ]


def _block(book: Book, entry: _Entry, pages: Mapping[Piece, int]) -> Block:
    cause, color, width = entry.cause, entry.color, book.width - 34
    problem, waiver = cause.problem, cause.findings[0].waiver if cause.findings else None
    kind = say(f"severity.{entry.kind}", code=problem.code)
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
        badge(book, entry.label, color).at(0, 1.6),
        text.at(7, 1.8),
        book.line(where, look(8, QUIET, align="right"), 27).at(book.width - 27, 1.8),
    )
    return Block(text.height + 3.8, items)

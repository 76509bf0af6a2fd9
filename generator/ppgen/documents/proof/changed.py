"""The proof of what changed: old beside new."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from ppgen.documents.proof.book import CHANGE, ERROR, GOOD, LABEL, SMALL, Book, Review, look
from ppgen.documents.proof.cover import add_title, with_sign_off
from ppgen.documents.proof.pieces import add_cells, add_pieces, caption, name_of, source_of
from ppgen.documents.proof.plates import (
    Mark,
    PlateCell,
    PlateGrid,
    cell_of,
    grid_for,
    legend,
    plate,
)
from ppgen.documents.proof.problems import ProblemIndex
from ppgen.documents.proof.remarks import Remark, add_remarks, by_piece, remarks_of
from ppgen.game.model import Component
from ppgen.layout.blocks import Block, beside, joined
from ppgen.model.bounds import Bounds
from ppgen.model.face import Face, Piece
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.page import Page
from ppgen.model.paint import Stroke
from ppgen.model.span import Span
from ppgen.model.units import Size
from ppgen.model.words import say
from ppgen.pipeline.job import Job
from ppgen.preflight.appearance import Appearances
from ppgen.preflight.changes import Change
from ppgen.preflight.contents import Contents, Design
from ppgen.preflight.difference import Edit, Marked, difference
from ppgen.preflight.findings import Finding, SideName, sides

_COLUMNS = {"component": 26, "piece": 48, "change": 26, "copies": 20, "page": 12}
_COLORS = {"added": GOOD, "removed": ERROR}
_MOST_EDITS = 4


class _Pair(NamedTuple):
    """One side of a piece, before and after; `changes` are all that have just this pair."""

    side: SideName
    old: Face | None
    new: Face | None
    changes: list[Change]


def tally(changes: Sequence[Change]) -> str:
    kinds = Counter(change.kind for change in changes)
    kinds.update("moved" for change in changes if change.moved and change.kind != "moved")
    return ", ".join(say(f"tally.{kind}", count=count) for kind, count in sorted(kinds.items()))


def change_pages(
    job: Job,
    contents: Contents,
    changes: Sequence[Change],
    findings: Sequence[Finding],
    facts: Mapping[str, str],
    review: Review,
) -> list[Page]:
    """`facts` has the old version's name under `since`, its `old-hash`, and the `new-hash`."""
    body, problems, prints = Book(job, review), ProblemIndex(job, contents, findings), Appearances()
    comparer = _Comparer(body, problems, prints)
    pages: dict[Piece, int] = {}
    for _, group in groupby(changes, lambda change: change.component):
        pages |= comparer.add_component(list(group))
    remarks, shown = remarks_of(body), dict[Piece, int]()
    for component, designs in contents.items():
        if rest := [
            r
            for d in designs
            for is_back in (False, True)
            for r in comparer.said.get((d.piece, is_back), ())
        ]:
            title = say("changes.commented", component=component.title)
            shown |= add_pieces(body, component, designs, problems, rest, title)

    def summary(book: Book, before: int) -> None:
        placed = [(change, pages[_design(change).piece] + before) for change in changes]
        add_title(book, say("changes.name"), dict(facts))
        title = say("changes.title", tally=tally(changes))
        book.add(book.panel(title, say("changes.note"), CHANGE), gap=2)
        book.add(problems.verdict(book), gap=5)
        book.table(_COLUMNS, 3, [_entry(change, page, prints) for change, page in placed])
        book.add(legend(book, {"change": Stroke(CHANGE, 0.45)}))
        changed = {p: page for c, page in placed if c.new for p in c.new.pieces}
        problems.add_list(book, {p: page + before for p, page in shown.items()} | changed)
        add_remarks(book, remarks, [remark for remark in remarks if not remark[1].design])

    return with_sign_off(
        body, summary, say("changes.running-head", game=job.game.title), facts["new-hash"]
    )


def _design(change: Change) -> Design:
    design = change.new or change.old
    assert design
    return design


def _name(change: Change) -> str:
    names = [name_of(change.component, design) for design in (change.old, change.new) if design]
    return " → ".join(dict.fromkeys(names))


def _copies(change: Change) -> str:
    counts = [design.copies for design in (change.old, change.new) if design]
    return " → ".join(f"{count:,}" for count in dict.fromkeys(counts))


def _entry(change: Change, page: int, prints: Fingerprints) -> list[str]:
    kind: str = change.kind
    if kind == "changed" and change.old and change.new:
        was, now = change.old.piece.front, change.new.piece.front
        if was.size != now.size:
            kind = "size"
        elif prints.face(was) == prints.face(now) and not change.component.rules:
            kind = "back"
    what = say(f"change.{kind}")
    return [change.component.title, _name(change), what, _copies(change), str(page)]


class _Comparer:
    def __init__(self, book: Book, problems: ProblemIndex, prints: Fingerprints) -> None:
        self._book, self._problems = book, problems
        self._prints, self._bounds = prints, Bounds()
        self.said = by_piece(remarks_of(book))  # the comments that are yet to be shown

    def add_component(self, changes: Sequence[Change]) -> dict[Piece, int]:
        """Returns the first page of each change, by the first piece of its design."""
        book, pairs = self._book, self._pairs(changes)
        sizes = [face.size for pair in pairs for face in (pair.old, pair.new) if face]
        size = Size(*map(max, zip(*sizes, strict=True)))
        grid = grid_for(book, size, 2, 30)
        cells = [self._cell(pair, size, grid) for pair in pairs]
        title, note = changes[0].component.title, f"{tally(changes)} · {grid.note}"
        book.section(
            title, note, max(cell.block.height for cell in cells[: grid.across]), grid.note
        )
        rows = [(cell, self._take_remarks(pair)) for cell, pair in zip(cells, pairs, strict=True)]
        placed = list(zip(pairs, add_cells(book, rows, grid), strict=True))
        return {_design(c).piece: page for pair, page in placed[::-1] for c in pair.changes}

    def _take_remarks(self, pair: _Pair) -> list[Remark]:
        """Those on a shared back go with a back, and those on a piece with that piece alone."""
        pieces = [change.new.piece for change in pair.changes if change.new]
        keys = [(piece, True) for piece in pieces if pair.side == "back"]
        keys += [(piece, False) for piece in pieces if len(pair.changes) == 1]
        return [remark for key in keys for remark in self.said.pop(key, ())]

    def _pairs(self, changes: Sequence[Change]) -> list[_Pair]:
        """A back that changed alike on many pieces is shown once."""
        pairs: dict[object, _Pair] = {}
        for change in changes:
            old, new = (dict(sides(d.piece)) if d else {} for d in (change.old, change.new))
            for side in list({**old, **new})[: 2 if old and new else 1]:
                faces = old.get(side), new.get(side)
                was, now = (face and self._prints.face(face) for face in faces)
                if was != now or (change.kind in ("copies", "moved") and side == "front"):
                    key = (was, now) if side == "back" else _design(change).piece
                    pairs.setdefault(key, _Pair(side, *faces, [])).changes.append(change)
        return list(pairs.values())

    def _cell(self, pair: _Pair, size: Size, grid: PlateGrid) -> PlateCell:
        book, width = self._book, size.width * grid.scale
        shown, edits = self._shown(pair)
        style = LABEL._replace(color=_COLORS.get(pair.changes[0].kind, LABEL.color))
        plates = [
            joined([book.line(title, style, max(width, 14)), plate(book, face, grid.scale, own)], 1)
            for title, face, own in shown
        ]
        room = max(2 * width + 1.5, min(grid.width, 26))
        block = joined([beside(plates, width + 1.5), self._caption(pair, edits, room)], 1)
        if not (design := pair.changes[0].new):
            return PlateCell(block)
        side = "shared" if len(pair.changes) > 1 else pair.side
        return cell_of(block, room, book.review.subjects.of(design, side))

    def _shown(self, pair: _Pair) -> tuple[list[tuple[str, Face, list[Mark]]], list[Edit]]:
        """Old beside new; or for a piece that is added or removed, its front beside its back."""
        change = pair.changes[0]
        design = _design(change)
        if not (change.old and change.new):
            front = say("changes.added" if change.new else "changes.removed")
            titles = {"front": front, "back": say("changes.its-back")}
            return [
                (titles[side], face, self._problems.marks(design.pieces, side))
                for side, face in sides(design.piece)
            ], []
        before: list[Mark] = []
        after, edits = self._problems.marks(design.pieces, pair.side), list[Edit]()
        if pair.old and pair.new and change.kind == "changed":
            gone, come, edits = difference(pair.old, pair.new, self._prints, self._bounds)
            before, after = [*_marks(gone)], [*_marks(come), *after]
        both = (say("changes.old"), pair.old, before), (say("changes.new"), pair.new, after)
        return [(title, face, marks) for title, face, marks in both if face], edits

    def _caption(self, pair: _Pair, edits: list[Edit], width: float) -> Block:
        book, change = self._book, pair.changes[0]
        name, count = _name(change), f"× {_copies(change)}"
        source = source_of(change.component, _design(change))
        if pair.side == "back":
            name, count = say("changes.back-of", name=name), ""
        if len(pair.changes) > 1:
            name, source = say("changes.shared-back", count=len(pair.changes)), ""
        parts = [caption(book, name, "" if change.component.rules else count, source, width)]
        if pair.old and pair.new and pair.old.size != pair.new.size:
            parts.append(book.text(f"{pair.old.size} → {pair.new.size}", look(7.5), width))
        parts += [
            book.text(_spans(edit, change.component), look(7.5), width)
            for edit in edits[:_MOST_EDITS]
        ]
        if (more := len(edits) - _MOST_EDITS) > 0:
            parts.append(book.line(say("changes.more", count=more), SMALL, width))
        return joined(parts)


def _marks(marked: Marked) -> Iterator[Mark]:
    yield from (Mark(area, CHANGE, highlight=True) for area in marked.words)
    yield from (Mark(area, CHANGE) for area in marked.areas)


def _spans(edit: Edit, component: Component) -> list[Span]:
    before, old, new, after = (part if len(part) <= 40 else part[:39] + "…" for part in edit[1:])
    middle = f"[{old} → {new}]" if old and new else f"[+ {new}]" if new else f"[− {old}]"
    if heading := dict(component.headings).get(edit.field):
        before = f"{heading}: {before}".rstrip()
    return [Span(f"{before} ".lstrip()), Span(middle, bold=True), Span(f" {after}".rstrip())]

"""A row of data or a rulebook, followed from one load of the game to the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ppgen.game.model import Component, Row
from ppgen.model.face import Piece
from ppgen.model.problems import Place, Problem
from ppgen.preview.boxes import Locator, ProblemSpot


@dataclass(eq=False)
class Entry:
    """`pieces` is None until it is laid out for this load.

    `shown` are the last pieces to have no error, and then `good` is set; else the latest.
    `laid_for` has the choices that shaped them.
    """

    key: str
    component: Component
    row: Row | None
    pieces: tuple[Piece, ...] | None = None
    shown: tuple[Piece, ...] = ()
    good: bool = False
    edited: bool = True
    laid_for: object = None
    errors: tuple[ProblemSpot, ...] = ()
    warnings: tuple[ProblemSpot, ...] = ()

    @property
    def name(self) -> str:
        return self.row.name if self.row else ""

    @property
    def places(self) -> set[Place]:
        """Those of its row and its cells."""
        if not (self.row and self.component.headings):
            return set()
        return {self.row.place, *map(self.row.locate, self.row.values)}

    def take(self, pieces: Sequence[Piece], errors: Sequence[Problem], sound: bool) -> None:
        """`sound` says that the game around it has no error."""
        self.pieces = tuple(pieces)
        # A picture that is named after its row makes a renamed row another piece.
        is_renamed = bool(self.row and self.shown) and self.shown[0].name != self.name
        is_other = is_renamed and any(problem.code == "missing-image" for problem in errors)
        if is_other or not (errors and self.good):
            self.shown, self.good = self.pieces, sound and not errors
        self.errors = tuple(self._spots(errors)) if errors else ()

    def _spots(self, errors: Sequence[Problem]) -> Iterator[ProblemSpot]:
        """What a failed box would have drawn may be found only on the last good picture."""
        now, before = Locator(self.pieces or ()), Locator(self.shown if self.good else ())
        for problem in errors:
            spot = now.at_box(problem) or before.at_box(problem) or now.near_line(problem)
            spot = spot or ProblemSpot(problem)
            yield (
                spot
                if spot.tile < len(self.shown)
                else ProblemSpot(problem, max(len(self.shown) - 1, 0))
            )


def follow(component: Component, earlier: Sequence[Entry], keys: Iterator[str]) -> list[Entry]:
    """An entry for each row, taking over from the earlier one with its name, or that it renames."""
    rows: Sequence[Row | None] = [None] if component.rules else component.rows
    named = dict(zip(_numbered([entry.name for entry in earlier]), earlier, strict=True))
    matches = [named.pop(name, None) for name in _numbered([r.name if r else "" for r in rows])]
    unmatched = set(named.values())
    entries = []
    for index, (row, match) in enumerate(zip(rows, matches, strict=True)):
        if match is None and index < len(earlier) and earlier[index] in unmatched:
            match = earlier[index] if _is_renamed(earlier[index].row, row) else None
        if match is None:
            entries.append(Entry(next(keys), component, row))
            continue
        edited = _content(row) != _content(match.row) or (match.edited and match.pieces is None)
        entries.append(replace(match, component=component, row=row, pieces=None, edited=edited))
    return entries


def _is_renamed(earlier: Row | None, row: Row | None) -> bool:
    """Whether just one cell differs, which is then its name."""
    if not (earlier and row) or earlier.copies != row.copies:
        return False
    return sum(earlier.values.get(column) != value for column, value in row.values.items()) <= 1


def _content(row: Row | None) -> object:
    return row and (row.values, row.copies)


def _numbered(names: Sequence[str]) -> Iterator[tuple[str, int]]:
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name, seen[name]

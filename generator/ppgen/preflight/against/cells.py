"""Finds a row's cells among the words of its piece."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ppgen.model.geometry import Point
from ppgen.preflight.against.terms import Term

_STRAY = 3  # printed words that may come between two that agree, beyond the cell's own
_ICON_LETTERS = 2
_EMPHASIS = re.compile(r"(?i)bold|italic|oblique|-it$")  # in the name of a font for text
IN_PLACE = 3.0  # millimeters


class Mismatch(NamedTuple):
    """The cell has `wanted` where the piece has `printed`. One of them may be empty."""

    wanted: Sequence[Term]
    printed: Sequence[Term]


class CellMatch(NamedTuple):
    """`span` is among the piece's terms, and `share` is how much of the cell is there."""

    span: range
    share: float
    slips: list[Mismatch]


def find_cells(
    cells: Mapping[str, Sequence[Term]], page: Sequence[Term], usual: Mapping[str, Point]
) -> dict[str, CellMatch]:
    """A printed word serves one cell, the longest first: "Deal 3" does not print a cost of 3.

    Of several places, the one nearest to where the column `usual`ly stands is taken.
    """
    free, found = [True] * len(page), dict[str, CellMatch]()

    def turn(column: str) -> tuple[bool, int]:
        """A value that stands in its column's place has the first claim."""
        cell, at = cells[column], usual.get(column)
        there = (term.key for term in page if at and distance(term, at) < IN_PLACE)
        return len(cell) > 1 or cell[0].key not in there, -len(_joined(cell))

    for column in sorted(cells, key=turn):
        cell = cells[column]
        if spans := [*_exact(cell, page, free)] or [*_exact(_sure(cell), page, free)]:
            at = usual.get(column)
            best = min(spans, key=lambda span: distance(page[span.start], at) if at else 0)
            found[column] = CellMatch(best, 1, [])
        else:
            found[column] = _nearest(cell, page, free)
        for index in found[column].span:
            free[index] = False
    return found


def distance(term: Term, point: Point) -> float:
    assert term.word
    x, y = term.word.area.center
    return abs(complex(x - point[0], y - point[1]))


def _sure(cell: Sequence[Term]) -> list[Term]:
    return [term for term in cell if not term.icon]


def _joined(terms: Sequence[Term]) -> str:
    """Hyphenation and letter spacing move the gaps between letters, but 1 2 is not 12."""
    return "".join(f"|{t.key}|" if t.key[-1].isdigit() else t.key for t in terms)


def _exact(cell: Sequence[Term], page: Sequence[Term], free: Sequence[bool]) -> Iterator[range]:
    wanted, keys = _joined(cell), [_joined([term]) for term in page]
    for start in range(len(page)) if wanted else ():
        end, at = start, 0
        while end < len(page) and free[end] and wanted.startswith(keys[end], at):
            end, at = end + 1, at + len(keys[end])
        if at == len(wanted):
            yield range(start, end)


def _nearest(cell: Sequence[Term], page: Sequence[Term], free: Sequence[bool]) -> CellMatch:
    """The run of words that has most of the cell, and how it differs."""
    if not (sure := _sure(cell)):
        return CellMatch(range(0), 1, [])
    keys = [term.key if is_free else "" for term, is_free in zip(page, free, strict=True)]
    blocks = SequenceMatcher(None, [t.key for t in cell], keys, False).get_matching_blocks()[:-1]
    runs: list[list[tuple[int, int, int]]] = []
    for block in blocks:
        last = runs[-1][-1] if runs else None
        if last and (block.b - last[1]) - (block.a - last[0]) <= _STRAY + min(last[2], block.size):
            runs[-1].append(block)
        else:
            runs.append([block])
    if not runs:
        return _misspelled(sure, page, free)
    run = max(runs, key=lambda run: sum(size for _, _, size in run))
    (a, start, _), (last_a, last_b, size) = run[0], run[-1]
    start = _reach(page, free, start, -1, cell[:a])
    end = _reach(page, free, last_b + size - 1, 1, cell[last_a + size :]) + 1
    slips = list(_slips(cell, [page[index] for index in range(start, end) if free[index]]))
    lost = sum(len(slip.wanted) for slip in slips)
    return CellMatch(range(start, end), 1 - lost / len(sure), slips)


def _reach(
    page: Sequence[Term], free: Sequence[bool], at: int, step: int, rest: Sequence[Term]
) -> int:
    """Goes on, in the same type, over as much as the `rest` of the cell would take."""
    room = sum(len(term.key) for term in _sure(rest))
    while room > 0 and 0 <= at + step < len(page) and free[at + step]:
        if not runs_on(page[at], page[at + step]):
            break
        at += step
        room -= len(page[at].key)
    return at


def runs_on(one: Term, other: Term) -> bool:
    """Whether they could be neighbors in one paragraph."""
    assert one.word and other.word
    em = one.word.size * 0.3528
    mine, theirs = one.word.area, other.word.area
    if abs(one.word.size - other.word.size) > 0.3:
        return False
    if one.word.line == other.word.line:
        return bool(mine.grown(1.5 * em).overlap(theirs.grown(0.01)))
    return abs(one.word.line - other.word.line) == 1 and abs(mine.y - theirs.y) < 2 * em


def _misspelled(cell: Sequence[Term], page: Sequence[Term], free: Sequence[bool]) -> CellMatch:
    best, span = 0.6, range(0)
    for start in range(len(page)):
        if all(free[start : start + len(cell)]):
            near = SequenceMatcher(None, _joined(cell), _joined(page[start : start + len(cell)]))
            if not cell[0].key[-1].isdigit() and near.quick_ratio() > best < near.ratio():
                best, span = near.ratio(), range(start, min(start + len(cell), len(page)))
    return CellMatch(span, 0, [Mismatch(cell, page[span.start : span.stop])])


def _slips(cell: Sequence[Term], printed: Sequence[Term]) -> Iterator[Mismatch]:
    keys = ([term.key for term in side] for side in (cell, printed))
    matcher = SequenceMatcher(None, next(keys), next(keys), False)
    agreed = (printed[b : b + size] for _, b, size in matcher.get_matching_blocks())
    fonts = {term.word.font for terms in agreed for term in terms if term.word}
    for kind, start, end, first, last in matcher.get_opcodes():
        wanted = _sure(cell[start:end])
        has_icon = len(wanted) < end - start
        shown = [term for term in printed[first:last] if not _is_icon(term, fonts, has_icon)]
        if kind != "equal" and _joined(wanted) not in (
            _joined(shown),
            _joined(printed[first:last]),
        ):
            yield Mismatch(wanted, shown or printed[first:last] if wanted else shown)


def _is_icon(term: Term, fonts: set[str], expected: bool) -> bool:
    """An icon font prints its pictures as letters."""
    is_apart = bool(term.word and term.word.font not in fonts)
    if term.icon or expected:
        return term.icon or is_apart or len(term.key) == 1
    is_short = len(term.key) <= _ICON_LETTERS and not term.key[-1].isdigit()
    return is_apart and is_short and not (term.word and _EMPHASIS.search(term.word.font))

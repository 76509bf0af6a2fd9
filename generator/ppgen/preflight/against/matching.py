"""Which row of the list each piece prints, wherever either stands."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ppgen.preflight.against.terms import Term

Keys = frozenset[str]
_LEAST, _NAMED = 0.4, 1.0  # the least likeness; what a row gains if the piece has its name
_CANDIDATES = 8


class ListedRow(NamedTuple):
    """A row: its cells that have words, the column that names it, and its copies if it says.

    It `is_open` to any number of copies if its count is no number, such as "2 per player".
    """

    cells: Mapping[str, Sequence[Term]]
    named_by: str
    copies: int | None
    is_open: bool = False


class Matches(NamedTuple):
    """By piece. One that is `spare` is a further copy of a row that has all that it needs."""

    rows: dict[int, int]
    spare: dict[int, int]


def match(rows: Sequence[ListedRow], pieces: Sequence[Sequence[Term]]) -> Matches:
    """Rare words count for most, and the best pairs are settled first."""
    pages = [_keys(terms) for terms in pieces]
    spread = Counter(key for page in pages for key in page)
    columns = _likely_columns(rows, spread)
    listed = [_keys([t for c in columns for t in row.cells.get(c, ())]) for row in rows]
    holders: dict[str, list[int]] = {}
    for index, keys in enumerate(listed):
        for key in keys:
            holders.setdefault(key, []).append(index)

    def weight(key: str) -> float:
        """A word in no row is the layout's own if other pieces have it."""
        if key in holders:
            return math.log(1 + len(rows) / len(holders[key]))
        return math.log(1 + len(rows)) / 2 if spread[key] == 1 else 0

    totals = [sum(map(weight, keys)) for keys in listed]
    names = ["".join(t.key for t in row.cells.get(row.named_by, ())) for row in rows]
    scored = []
    for piece, page in enumerate(pages):
        shared: dict[int, float] = {}
        for key in sorted(page & holders.keys()):
            worth = weight(key)
            for row in holders[key]:
                shared[row] = shared.get(row, 0) + worth
        own, lines = sum(map(weight, sorted(page))), _lines(pieces[piece])
        shared |= {row: shared.get(row, 0) for row, name in enumerate(names) if name in lines}
        likeness = {
            row: round(2 * common / (own + totals[row] or 1) + _NAMED * (names[row] in lines), 6)
            for row, common in shared.items()
        }
        best = sorted(likeness.values(), reverse=True)[:_CANDIDATES]
        scored += [(-s, piece, row) for row, s in likeness.items() if s >= max(_LEAST, best[-1])]
    return _settled(sorted(scored), rows, pieces)


def _settled(
    scored: Sequence[tuple[float, int, int]],
    rows: Sequence[ListedRow],
    pieces: Sequence[Sequence[Term]],
) -> Matches:
    found, best = Matches({}, {}), dict[int, tuple[float, int]]()
    taken: dict[int, list[int]] = {}
    for score, piece, row in scored:
        top, favorite = best.setdefault(piece, (score, row))
        own = [term.key for term in pieces[piece]]
        twins = ([term.key for term in pieces[other]] for other in taken.get(favorite, ()))
        is_copy = score != top and own in twins
        has_room = len(taken.get(row, ())) < (
            1 if rows[row].copies is None else rows[row].copies or 0
        )
        if rows[row].is_open and row in taken:  # which takes copies, and not what is merely like it
            has_room = score == top and own == [term.key for term in pieces[taken[row][0]]]
            has_room |= score == top and -score >= _NAMED
        if piece not in found.rows and has_room and not is_copy:
            found.rows[piece] = row
            taken.setdefault(row, []).append(piece)
    found.spare.update(
        {p: row for p, (s, row) in best.items() if p not in found.rows and -s >= 0.9}
    )
    return found


def _keys(terms: Sequence[Term]) -> Keys:
    return frozenset(term.key for term in terms if not term.icon)


def _lines(terms: Sequence[Term]) -> set[str]:
    """Each line, or run of one type in it, and each two together, as a name may take two."""
    runs: dict[object, str] = {}
    for term in terms:
        key = term.word and (term.word.line, round(term.word.size), term.key[-1].isdigit())
        runs[key] = runs.get(key, "") + term.key
    whole: dict[int, str] = {}
    for term in terms:
        line = term.word.line if term.word else 0
        whole[line] = whole.get(line, "") + term.key
    lines = list(whole.values())
    return {*runs.values(), *lines, *map(str.__add__, lines, lines[1:])}


def _likely_columns(rows: Sequence[ListedRow], printed: Mapping[str, int]) -> list[str]:
    """Those whose words are mostly somewhere in the deck."""
    known: dict[str, list[bool]] = {}
    for row in rows:
        for column, terms in row.cells.items():
            known.setdefault(column, []).extend(t.key in printed for t in terms if not t.icon)
    named = {row.named_by for row in rows}
    return [
        c for c, seen in known.items() if any(seen) and (c in named or 2 * sum(seen) >= len(seen))
    ]

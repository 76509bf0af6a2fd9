"""Two columns whose cells are all printed, but each where the other belongs."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median
from typing import NamedTuple

from ppgen.model.geometry import Rect
from ppgen.model.inside import PrintedWord
from ppgen.preflight.against.cells import IN_PLACE
from ppgen.preflight.against.terms import Term, cell_terms

# By piece: the printed terms of each column, or the labels of each.
Columns = Mapping[int, Mapping[str, Sequence[Term]]]
_BESIDE = 6.0  # millimeters between a label and its value
_USUAL, _FEWEST = 0.7, 3


class Swap(NamedTuple):
    """On `piece`, `one` stands at the `label` of the `other`, or else in its usual place."""

    piece: int
    one: str
    other: str
    label: str = ""


def labels_among(terms: Sequence[Term], headings: Mapping[str, str]) -> dict[str, list[Term]]:
    """By column, the one term that names its heading and no other."""
    keys = {c: [t.key for t in cell_terms(h.replace("_", " "))] for c, h in headings.items()}
    found: dict[str, list[Term]] = {}
    for term in terms:
        named = [c for c, words in keys.items() if term.key in words]
        if not named and (len(term.key) > 2 or term.text.isupper()):  # HP, and not "at"
            named = [c for c, words in keys.items() if _names(term.key, words)]
        if len(named) == 1:
            found.setdefault(named[0], []).append(term)
    return {column: own for column, own in found.items() if len(own) == 1}


def _names(label: str, heading: Sequence[str]) -> bool:
    """As VP names Victory Points, ATK names Attack, and Defense names Def."""
    if len(heading) != 1:
        return len(heading) > 1 and label == "".join(word[0] for word in heading)
    short, full = sorted((label.replace("k", "c"), heading[0].replace("k", "c")), key=len)
    letters = iter(full)
    return 2 <= len(short) <= 4 and short[0] == full[0] and all(c in letters for c in short)


def swaps(values: Columns, labels: Columns) -> list[Swap]:
    """The first found for each piece and pair."""
    found: dict[object, Swap] = {}
    for swap in (*_by_labels(values, labels), *_by_habit(values)):
        own = values[swap.piece]
        if [t.key for t in own[swap.one]] != [t.key for t in own[swap.other]]:
            found.setdefault((swap.piece, frozenset(swap[1:3])), swap)
    return list(found.values())


def _by_labels(values: Columns, labels: Columns) -> Iterator[Swap]:
    for piece, own in values.items():
        named = {c: _word(terms) for c, terms in labels[piece].items() if c in own}
        for other, label in named.items():
            for one in (column for column in own if column != other):
                mine, theirs = _word(own[one]), _word(own[other])
                if is_number(own[one]) != is_number(own[other]):
                    continue
                gap = _gap(label, own[one])
                if one in named:  # in "ATK 3 DEF 5", DEF is as near to the one as to the other
                    is_swapped = _are_opposed((named[one], label), (mine, theirs))
                    is_swapped &= _is_for(label, own[one]) and _is_for(named[one], own[other])
                else:
                    is_swapped = gap < _BESIDE / 2 and _gap(label, own[other]) > 2 * _BESIDE
                    is_swapped &= _is_in_line(label, mine) or not _is_in_line(label, theirs)
                if is_swapped:
                    yield Swap(piece, one, other, label.text.strip(":"))


def _by_habit(values: Columns) -> Iterator[Swap]:
    """Words that have each other's type and order. A number out of its place is found as such."""
    columns = dict.fromkeys(c for own in values.values() for c in own if not is_number(own[c]))
    for one, other in combinations(columns, 2):
        pairs = {
            piece: (_word(own[one]), _word(own[other]))
            for piece, own in values.items()
            if one in own and other in own
        }
        habits = Counter(map(_habit, pairs.values())).most_common(1)
        if not habits or habits[0][1] < max(_FEWEST, _USUAL * len(pairs)):
            continue
        top = median(min(a.area.y, b.area.y) for a, b in pairs.values())
        for piece, (a, b) in pairs.items():
            if _habit((b, a)) == habits[0][0] and abs(min(a.area.y, b.area.y) - top) < IN_PLACE:
                yield Swap(piece, one, other)


def untold(values: Columns, labels: Columns) -> tuple[int, list[str]] | None:
    """The unlabelled columns of numbers, if there are several, and a piece that shows them best."""
    shown = {
        piece: [c for c in own if is_number(own[c]) and c not in labels[piece]]
        for piece, own in values.items()
    }
    best = max(shown, key=lambda p: len({values[p][c][0].key for c in shown[p]}), default=None)
    return (best, shown[best]) if best is not None and len(shown[best]) > 1 else None


def is_number(terms: Sequence[Term]) -> bool:
    return len(terms) == 1 and any(map(str.isdigit, terms[0].key))


def _word(terms: Sequence[Term]) -> PrintedWord:
    assert terms[0].word
    return terms[0].word


def _habit(pair: tuple[PrintedWord, PrintedWord]) -> object:
    one, other = pair
    is_first = one.area.x < other.area.x if _is_in_line(*pair) else one.area.y < other.area.y
    return is_first, round(one.size), round(other.size)


def _is_in_line(one: PrintedWord, other: PrintedWord) -> bool:
    return one.area.y < other.area.center[1] < one.area.bottom or (
        other.area.y < one.area.center[1] < other.area.bottom
    )


def _is_for(label: PrintedWord, terms: Sequence[Term]) -> bool:
    """Beside it, or across the line from it, as in a table."""
    return _gap(label, terms) < _BESIDE or _is_in_line(label, _word(terms))


def _are_opposed(*pairs: tuple[PrintedWord, PrintedWord]) -> bool:
    """Whether the way from one word to the other is reversed in the second pair."""
    first, second = (complex(*a.area.center) - complex(*b.area.center) for a, b in pairs)
    if not _is_in_line(*pairs[0]) and not _is_in_line(*pairs[1]):
        return first.imag * second.imag < 0
    return (first * second.conjugate()).real < 0


def _gap(label: PrintedWord, terms: Sequence[Term]) -> float:
    def between(a: Rect, b: Rect) -> float:
        across, down = max(a.x - b.right, b.x - a.right), max(a.y - b.bottom, b.y - a.bottom)
        return math.hypot(max(0, across), max(0, down))

    return min(between(label.area, term.word.area) for term in terms if term.word)

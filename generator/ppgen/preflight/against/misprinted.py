"""Columns that seem not to be printed, because they are wrong on most pieces.

Such a column leaves a trace: pieces print something that no other column accounts for.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from ppgen.model.geometry import Point
from ppgen.preflight.against.cells import IN_PLACE, distance
from ppgen.preflight.against.terms import Term

ByPiece = Mapping[int, Sequence[Term]]
_FEWEST = 3  # pieces


def misprinted(columns: Mapping[str, ByPiece], left: ByPiece) -> dict[str, Point | None]:
    """Those of the unprinted `columns` that the words `left` over stand for; a number has a place.

    Each column has its cells in the order of the list, and `left` is in the order of the deck.
    """
    numbers = {name: values for name, cells in columns.items() if (values := _numbers(cells))}
    found: dict[str, Point | None] = {
        name: None for name, cells in columns.items() if _has_its_words(cells, left)
    }
    numbers = {name: values for name, values in numbers.items() if _is_a_stat(values)}
    for place, printed in _places_of_numbers(left):
        fits = {
            name: (sum(values.get(piece) == n for piece, n in printed.items()), -abs(apart))
            for name, values in numbers.items()
            if 2 * len(values.keys() & printed.keys()) > max(len(values), len(printed))
            for apart in [median(values.values()) - median(printed.values())]
        }
        if fits:
            found[best := max(fits, key=fits.__getitem__)] = place
            del numbers[best]
    return found


def _value(term: Term) -> float | None:
    try:
        return float(term.key.rstrip("%").replace(",", ".")) if _has_digit(term) else None
    except ValueError:
        return None


def _has_digit(term: Term) -> bool:
    return any(map(str.isdigit, term.key))


def _numbers(cells: ByPiece) -> dict[int, float]:
    """Empty unless most of the cells are a number and nothing else."""
    values = {p: n for p, t in cells.items() if len(t) == 1 and (n := _value(t[0])) is not None}
    return values if 2 * len(values) > len(cells) else {}


def _is_a_stat(values: Mapping[int, float]) -> bool:
    """It varies, and is no running number."""
    is_running = all(one < other for one, other in pairwise(values.values()))
    return len(values) >= _FEWEST and len(set(values.values())) > 1 and not is_running


def _places_of_numbers(left: ByPiece) -> list[tuple[Point, dict[int, float]]]:
    places: list[tuple[Point, dict[int, float]]] = []
    for piece, terms in left.items():
        for term in terms:
            if term.word and _value_alone(term) and (value := _value(term)) is not None:
                near = next((on for at, on in places if distance(term, at) < IN_PLACE), None)
                if near is None:
                    places.append((term.word.area.center, near := {}))
                near.setdefault(piece, value)
    return [(at, values) for at, values in places if _is_a_stat(values)]


def _value_alone(term: Term) -> bool:
    """Not a part of a code, such as 012/120."""
    assert term.word
    return term.word.text.strip("()[]$€£×x:.+-−–") == term.text.lstrip("+-")


def _has_its_words(cells: ByPiece, left: ByPiece) -> bool:
    """Whether its words are left over, though on other pieces, as after a slip of one row."""
    spread = Counter(key for terms in left.values() for key in {term.key for term in terms})
    own = [t.key for terms in cells.values() for t in terms if not (t.icon or _has_digit(t))]
    varied = {key for key in own if len(key) > 1 and 0 < spread[key] < len(left)}
    showing = sum(any(term.key in varied for term in left[piece]) for piece in cells)
    is_common = 2 * sum(key in varied for key in own) >= len(own)
    return is_common and showing >= _FEWEST and 2 * showing > len(cells)

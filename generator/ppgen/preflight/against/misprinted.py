"""Columns that seem not to be printed, because they are wrong on most pieces.

Such a column leaves a trace: pieces print something that no other column accounts for.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from statistics import median

from ppgen.model.geometry import Point
from ppgen.preflight.against.cells import IN_PLACE, distance, find_cells
from ppgen.preflight.against.headings import is_aside, is_stat
from ppgen.preflight.against.terms import Term, line_of
from ppgen.preflight.against.unlisted import SENTENCE, Run, length, runs_of

ByPiece = Mapping[int, Sequence[Term]]
_FEWEST = 3  # pieces


def misprinted(
    columns: Mapping[str, ByPiece], unused: Mapping[int, Mapping[int, Term]]
) -> dict[str, Point | None]:
    """Those of the unprinted `columns` that the `unused` words stand for; a number has a place.

    Each column has its cells in the order of the list, and `unused` is in the order of the deck.
    """
    columns = {name: cells for name, cells in columns.items() if not is_aside(name)}
    left = {piece: list(terms.values()) for piece, terms in unused.items()}
    runs = {piece: runs_of(terms) for piece, terms in unused.items()}
    lines = {piece: [line for run in own for line in _lines(run)] for piece, own in runs.items()}
    apart = {
        p: [t for line in own if not _is_sentence(line) for t in line] for p, own in lines.items()
    }
    numbers = {name: values for name, cells in columns.items() if (values := _numbers(cells))}
    found: dict[str, Point | None] = {
        name: None
        for name, cells in columns.items()
        if name not in numbers
        and (
            _has_its_words(cells, left if _is_prose(cells) else apart)
            or _is_on_some(cells, runs)
            or _is_renamed(cells, lines)
            or _is_a_code(cells, lines)
        )
    }
    numbers = {name: values for name, values in numbers.items() if _is_a_stat(values)}
    for place, printed in _places_of_numbers(apart):
        fits = {
            name: (sum(values.get(piece) == n for piece, n in printed.items()), -abs(apart))
            for name, values in numbers.items()
            if _could_be(name, values, printed)
            for apart in [median(values.values()) - median(printed.values())]
        }
        if fits:
            found[best := max(fits, key=fits.__getitem__)] = place
            del numbers[best]
    return found


def in_its_place(cells: ByPiece, runs: Mapping[int, Sequence[Run]]) -> dict[int, Run]:
    """What the pieces that lack these cells have instead, if most have as much in one place."""
    settings: dict[object, dict[int, Run]] = {}
    for piece, cell in cells.items():
        for run in runs[piece]:
            if 0 < length(run) <= length(cell) + 1:
                settings.setdefault(_setting(run), {})[piece] = run
    best = max(settings.values(), key=len, default={})
    return best if len(best) >= _FEWEST and 2 * len(best) > len(cells) else {}


def unlisted_number(left: ByPiece) -> tuple[int, float] | None:
    """A piece and its number, if most pieces have a varying one in one place."""
    places = (on for _, on in _places_of_numbers(left) if 2 * len(on) > len(left))
    return next((next(iter(on.items())) for on in places if _is_a_stat(on)), None)


def _could_be(column: str, values: Mapping[int, float], printed: Mapping[int, float]) -> bool:
    """Whether the numbers that are `printed` in one place bear a mark of the column's `values`."""
    pairs = sorted((values[piece], n) for piece, n in printed.items() if piece in values)
    right = [n for value, n in pairs if value == n]
    if len(right) >= _FEWEST and len(set(right)) > 1 and 4 * len(right) > 3 * len(printed):
        return True  # and left off the other pieces
    if 2 * len(pairs) <= max(len(values), len(printed)):
        return False
    if len(set(printed.values())) == 1:  # the first card's, on all of them
        return is_stat(column) and bool(right)
    is_scaled = all(
        one == other or (one[0] < other[0] and one[1] < other[1]) for one, other in pairwise(pairs)
    )
    common = Counter(values.values()) & Counter(printed.values())
    is_shuffled = common.total() >= 0.9 * len(pairs) - (len(pairs) > 5)
    is_marked = is_stat(column) or is_scaled or is_shuffled or 3 * len(right) > len(pairs)
    return is_marked and _is_a_stat(printed)


def _lines(run: Run) -> list[Run]:
    return [list(line) for _, line in groupby(run, line_of)]


def _is_sentence(line: Run) -> bool:
    """It has more words than a label for each number."""
    return length(line) >= max(SENTENCE, sum(map(_has_digit, line)) + 2)


def _is_prose(cells: ByPiece) -> bool:
    return 2 * sum(length(cell) >= SENTENCE for cell in cells.values()) >= len(cells)


def _is_a_code(cells: ByPiece, lines: Mapping[int, Sequence[Run]]) -> bool:
    """Most pieces have a code with as many letters and digits as their cell, such as C012."""

    def form(terms: Sequence[Term]) -> list[tuple[bool, int]]:
        return [(_has_digit(term), len(term.key)) for term in terms]

    alike = sum(
        form(cell) in map(form, lines[piece])
        for piece, cell in cells.items()
        if len(set(map(_has_digit, cell))) == 2 and not any(term.icon for term in cell)
    )
    return alike >= _FEWEST and 2 * alike > len(cells)


def is_a_banner(cells: ByPiece, shown: ByPiece, unused: Mapping[int, Mapping[int, Term]]) -> bool:
    """Whether one word alone is `shown`, as "Rare" may be, and its place is empty on the others."""
    heights = {round(t.word.area.y, 1) for terms in shown.values() for t in terms if t.word}
    kinds = {_setting(list(terms))[:2] for terms in shown.values()}
    values = {_keys(cells[piece]) for piece in shown}
    others = [piece for piece, cell in cells.items() if _keys(cell) not in values]
    is_filled = any(
        t.word and _setting([t])[:2] in kinds and any(abs(t.word.area.y - y) < 1 for y in heights)
        for piece in others
        for t in unused[piece].values()
    )
    return len(values) == 1 < len(shown) and min(values).isalpha() and not is_filled


def _setting(run: Run) -> tuple[str, int, int]:
    """Its type and its height on the piece."""
    word = run[0].word
    assert word
    return word.font, round(word.size), round(word.area.center[1] / IN_PLACE)


def _keys(terms: Sequence[Term]) -> str:
    return "".join(term.key for term in terms if not term.icon)


def _is_on_some(cells: ByPiece, runs: Mapping[int, Sequence[Run]]) -> bool:
    """Some pieces print their cell by itself. One value that alone has a banner does not count."""
    shown = {
        piece: run
        for piece, cell in cells.items()
        for whole in runs[piece]
        for run in (whole, *_lines(whole))
        if (length(cell) or _keys(cell).isalpha())
        if 0 <= length(run) - length(cell) <= 1 and _keys(cell) in _keys(run)
        if find_cells({"": cell}, run, {})[""].share == 1
    }
    values = {_keys(cells[piece]) for piece in shown}
    is_prose = all(length(cells[piece]) >= SENTENCE for piece in shown)
    if len(shown) < 2 or len(values) >= (2 if is_prose else _FEWEST):
        return len(shown) >= 2
    settings, others = set(map(_setting, shown.values())), cells.keys() - shown.keys()
    filled = sum(any(_setting([t]) in settings for run in runs[p] for t in run) for p in others)
    return 2 * filled > len(others)


def _is_renamed(cells: ByPiece, runs: Mapping[int, Sequence[Run]]) -> bool:
    """In one place, each of its recurring values has a wording of its own, and no short form."""
    settings: dict[object, dict[int, str]] = {}
    for piece in (piece for piece, cell in cells.items() if length(cell)):
        for run in filter(length, runs[piece]):
            settings.setdefault(_setting(run), {})[piece] = _keys(run)
    for printed in settings.values():
        pairs = {(_keys(cells[piece]), words) for piece, words in printed.items()}
        is_paired = all(len(set(side)) == len(pairs) for side in zip(*pairs, strict=True))
        recurs = len(pairs) > 1 and len(printed) >= max(len(pairs) + _FEWEST, 0.75 * len(cells))
        if is_paired and recurs and not all(one[0] == other[0] for one, other in pairs):
            return True
    return False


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
    return places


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

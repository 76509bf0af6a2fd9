"""One column of a component's data against another, counting copies."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from ppgen.expr.values import as_number, printed
from ppgen.game.model import Component, Row
from ppgen.game.rows import COUNT_COLUMNS
from ppgen.preflight.distribution import parts_of

_MOST_VALUES, _LONGEST, _MOST_USUAL = 24, 40, 6


class CrossTable(NamedTuple):
    """`counts` has a list for each of `groups`, with the pieces that have each of `values`.

    `means` has each group's mean of the values that are numbers, if it has any.
    """

    column: str
    by: str
    values: list[str]
    groups: list[str]
    counts: list[list[int]]
    means: list[float | None]


def comparable(component: Component) -> dict[str, list[str]]:
    """The columns that have a few short values, by their keys, and those values in order."""
    found = {}
    for column, _ in component.headings:
        values = {text for row in component.rows for text in _texts(row, column)}
        is_short = 2 <= len(values) <= _MOST_VALUES and max(map(len, values)) <= _LONGEST
        if is_short and column not in COUNT_COLUMNS:
            found[column] = _in_order(values)
    return found


def usual_pairs(component: Component) -> list[tuple[str, str]]:
    """Each column of numbers, by each column of words that rows share."""
    columns = comparable(component)
    amounts = [
        column
        for column, values in columns.items()
        if 2 * sum(as_number(value) is not None for value in values) > sum(map(bool, values))
    ]
    kinds = [c for c in columns if c not in amounts and len(columns[c]) < len(component.rows)]
    return list(product(amounts, kinds))[:_MOST_USUAL]


def cross_table(component: Component, column: str, by: str) -> CrossTable:
    """Of two columns, by their keys. A list counts as each of its items."""
    pairs: Counter[tuple[str, str]] = Counter()
    for row in component.rows:
        for pair in product(_texts(row, by), _texts(row, column)):
            pairs[pair] += row.copies
    groups, values = (_in_order({pair[n] for pair in pairs}) for n in (0, 1))
    counts = [[pairs[group, value] for value in values] for group in groups]
    headings = dict(component.headings)
    means = [_mean(values, own) for own in counts]
    return CrossTable(headings[column], headings[by], values, groups, counts, means)


def _texts(row: Row, column: str) -> list[str]:
    return [" ".join(printed(part).split()) for part in parts_of(row.values.get(column, ""))]


def _in_order(texts: Iterable[str]) -> list[str]:
    """Numbers, then words, then the blank."""
    return sorted(texts, key=lambda t: (not t, as_number(t) is None, as_number(t) or 0, t))


def _mean(values: list[str], counts: list[int]) -> float | None:
    numbers = zip(map(as_number, values), counts, strict=True)
    weighted = [(number, count) for number, count in numbers if number is not None and count]
    total = sum(count for _, count in weighted)
    return sum(number * count for number, count in weighted) / total if total else None

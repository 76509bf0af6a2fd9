"""In YAML any key makes a new column, so a slip of the hand makes one too, and loses its text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest

from ppgen.model.problems import Problems, quoted
from ppgen.model.tree import Scalar, Tree, place_of

Pairs = Sequence[tuple[str, Tree]]

_MOST_COMPARED = 100  # of the keys that only one row has


def report_stray_keys(
    rows: Sequence[Pairs], columns: Mapping[str, str], problems: Problems
) -> None:
    """`columns` has the column of each key as typed."""
    uses = Counter(columns[key] for pairs in rows for key, _ in pairs)
    filled = {columns[key] for pairs in rows for key, value in pairs if value != ""}
    for pairs in rows if len(filled) < len(uses) else ():
        for (_, before), (key, _) in pairwise(pairs):
            # One blank word in every row is a column that awaits its values.
            is_awaited = uses[columns[key]] == len(rows) and key.isidentifier()
            if columns[key] not in filled and not is_awaited:
                _report_cut(before, key, problems)
    order = {column: index for index, column in enumerate(uses)}
    lone = (
        (key, value, pairs)
        for pairs in (rows if len(rows) > 1 and 1 in uses.values() else ())
        for key, value in pairs
        if uses[columns[key]] == 1 and value != ""
    )
    for _, (key, value, pairs) in zip(range(_MOST_COMPARED), lone, strict=False):
        column, own = columns[key], {columns[key] for key, _ in pairs}
        for other, count in uses.most_common():
            is_settled = count > 1 or order[other] < order[column]
            if is_settled and other not in own and _is_near(column, other):
                message = f"only this row has {quoted(key)}, and it has no {quoted(other)}"
                hint = f'did you mean "{other}"? Else add {other}: "" to the row'
                problems.warn("doubtful-row", message, value.place, hint)
                break


def _report_cut(before: Tree, key: str, problems: Problems) -> None:
    """`{text: Draw, then discard}` is a text, and a blank key on the same line."""
    are_texts = isinstance(before, Scalar) and isinstance(key, Scalar)
    if are_texts and before and before.place == place_of(key):
        message = f"{quoted(before)} ends at its comma, and {quoted(key)} was read as a column"
        whole = quoted(f"{before},{'' if key.isdigit() else ' '}{key}", 80)
        hint = f"inside {{ }}, text that holds a comma needs quotes: {whole}"
        problems.warn("doubtful-row", message, place_of(key), f"{hint}; or delete the blank key")


def _is_near(key: str, other: str) -> bool:
    """Whether one letter is added, dropped or changed, or two are swapped."""
    if max(len(key), len(other)) < 3 or re.sub(r"\d", "", key) == re.sub(r"\d", "", other):
        return False
    same = next(n for n, (x, y) in enumerate(zip_longest(key, other)) if x != y)
    a, b = key[same:], other[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])

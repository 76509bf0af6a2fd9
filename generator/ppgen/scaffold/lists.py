"""Columns that make one list on a card: forbidden words, clues, or the choices of a question."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ppgen.scaffold.columns import ColumnSample
from ppgen.scaffold.reading import Reading

_MEMBER = re.compile(r"(?:(\w+?)_?\d{1,2}|(?:(\w+)_)?[a-hа-еα-εアイウエ])")
_NOT_LISTS = ("text", "tag", "image", "emblem", "number", "color", "flavor")


def series(columns: Sequence[ColumnSample], headed: bool) -> list[str]:
    """The longest run of columns with headings such as Clue 1, Clue 2 or A, B, C."""
    if not headed:
        words = [c for c in columns[1:] if c.variety > 0.7 and not (c.is_figures or c.is_prose)]
        words = [c for c in words if c.fill >= 0.7 and 1 < c.longest <= 40]
        return [c.key for c in words] if len(words) > 2 and not columns[0].asks else []
    runs = defaultdict(list)
    for column in columns:
        if (match := _MEMBER.fullmatch(column.key)) and not column.key.startswith("column_"):
            runs[match[1] or match[2] or ""].append(column)
    for column in columns:  # of twins, the reader numbers all but the first
        if (run := runs.get(column.key)) and run[0].key == f"{column.key}_2":
            run.insert(0, column)
    has_question = any(column.asks for column in columns)
    for stem, run in sorted(runs.items(), key=lambda item: -len(item[1])):
        as_one = run[0]._replace(key=stem)
        if len(run) < 2 or any(map(as_one.named, _NOT_LISTS)) or max(c.longest for c in run) > 120:
            continue
        # Tier 1 and Tier 2 hold effects, and each must say which it is.
        is_effects = all(column.share(re.compile(r"\d").search) >= 0.4 for column in run)
        rows = [*zip(*(column.by_row for column in run), strict=True)]
        gaps = sum(any(b and not a for a, b in pairwise(row)) for row in rows)
        is_effects = is_effects or gaps * 5 > len(rows)  # a list would close them up
        is_effects = is_effects and not as_one.named("hint") and not as_one.named("list")
        if has_question or (stem and not (is_effects or any(c.is_figures for c in run))):
            return [column.key for column in run]
    return []


def is_list(column: ColumnSample, columns: Sequence[ColumnSample], reading: Reading) -> bool:
    """Whether each cell holds a whole list: three entries or more, and not a line of keywords."""
    if column.named("list"):
        least = 0 if column.named("wrong") else 0.5  # a true-or-false question has one wrong answer
        return column.share(re.compile(r"[,;|\n]").search) > least
    if column.named("tag") or column.named("text") or column.usual < 20 or column.fill < 0.7:
        return False
    if any(isinstance(record.cells[column.key], list) for record in reading.table.records):
        is_one_of_several = column.is_prose and sum(c.is_prose and not c.asks for c in columns) > 2
        return not (column.is_kinds or is_one_of_several)
    mark = separator(column.cells)
    if sum(not c.is_prose and c.share(lambda cell: mark in cell) > 0.5 for c in columns) > 1:
        return False  # each needs its label
    is_several = column.share(lambda cell: cell.count(mark) > 1 and cell[-1] not in ".!?") >= 0.7
    return is_several and column.share(lambda cell: max(map(len, cell.split(mark))) <= 32) == 1


def separator(cells: Sequence[str]) -> str:
    return next((mark for mark in "\n|;" if any(mark in cell for cell in cells)), ",")


def are_wrong(choices: Sequence[ColumnSample], answer: ColumnSample) -> bool:
    """Whether the choices lack the right one, which is a phrase like them."""
    rows = zip(answer.by_row, *(choice.by_row for choice in choices), strict=True)
    if choices[0].named("wrong"):
        return True
    if len(choices) < 2 or choices[0].named("hint") or any(cell in row for cell, *row in rows):
        return False
    return answer.longest > 1 and all(0.5 <= c.usual / answer.usual <= 2 for c in choices)


def interleaved(columns: Sequence[ColumnSample]) -> list[str]:
    """Choice A, Result A, Choice B, Result B: as two lists, each would lose its partner."""
    members = [(c, m[1] or m[2]) for c in columns if (m := _MEMBER.fullmatch(c.key))]
    stems = [stem for _, stem in members]
    alternate = len(stems) > 3 and stems[0] != stems[1] and stems == stems[:2] * (len(stems) // 2)
    is_words = not any(column.is_figures for column, _ in members)
    return [column.key for column, _ in members] if alternate and is_words else []

"""Columns that make one list on a card: forbidden words, clues, or the choices of a question."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ppgen.scaffold.columns import ColumnSample

_MEMBER = re.compile(r"(?:(\w+?)_?\d{1,2}|(?:(\w+)_)?[a-h])")
_NOT_LISTS = ("text", "tag", "image", "emblem", "number", "color", "flavor")


def series(columns: Sequence[ColumnSample], headed: bool) -> list[str]:
    """The longest run of columns with headings such as Clue 1, Clue 2 or A, B, C."""
    if not headed:
        words = [c for c in columns[1:] if c.variety > 0.7 and not (c.is_figures or c.is_prose)]
        words = [c for c in words if len(c.cells) >= 0.7 * c.rows and c.longest <= 40]
        return [c.key for c in words] if len(words) > 2 else []
    runs = defaultdict(list)
    for column in columns:
        if (match := _MEMBER.fullmatch(column.key)) and not column.key.startswith("column_"):
            runs[match[1] or match[2] or ""].append(column)
    has_question = any(column.named("question") for column in columns)
    for stem, run in sorted(runs.items(), key=lambda item: -len(item[1])):
        as_one = run[0]._replace(key=stem)
        if len(run) < 2 or any(map(as_one.named, _NOT_LISTS)) or max(c.longest for c in run) > 120:
            continue
        if has_question or (stem and not any(column.is_figures for column in run)):
            return [column.key for column in run]
    return []


def is_list(column: ColumnSample) -> bool:
    """Whether each cell holds a whole list."""
    least = 0 if column.named("wrong") else 0.5  # a true-or-false question has one wrong answer
    return bool(column.named("list")) and column.share(re.compile(r"[,;\n]").search) > least


def interleaved(columns: Sequence[ColumnSample]) -> list[str]:
    """Choice A, Result A, Choice B, Result B: as two lists, each would lose its partner."""
    members = [(c, m[1] or m[2]) for c in columns if (m := _MEMBER.fullmatch(c.key))]
    stems = [stem for _, stem in members]
    alternate = len(stems) > 3 and stems[0] != stems[1] and stems == stems[:2] * (len(stems) // 2)
    is_words = not any(column.is_figures for column, _ in members)
    return [column.key for column, _ in members] if alternate and is_words else []

"""Shorthand that a list's keeper understands, and that would mislead on a card."""

from collections.abc import Sequence

from ppgen.model.problems import Problems, quoted
from ppgen.scaffold.reading import Reading


def doubt_dittos(reading: Reading, tags: Sequence[str], problems: Problems) -> None:
    """A first column that names each group once, on the group's first row."""
    table = reading.table
    for column in set(tags) & set(table.columns[:1]):
        cells = reading.cells(column)
        filled = [cell for cell in cells if cell]
        if cells[0] and len(set(filled)) == len(filled) <= len(cells) / 2:
            blank = cells.index("")
            message = f"this cell is blank, so its card does not say {quoted(cells[blank - 1])}"
            hint = "if a blank means the same as above, fill the column down"
            problems.warn("doubtful-row", message, table.place(table.records[blank], column), hint)


def first_choice(
    reading: Reading, lists: Sequence[str], backs: Sequence[str], problems: Problems
) -> int | None:
    """What the first choice is called, if each answer is a position in its row's list."""
    if len(lists) != 1 or not backs:
        return None
    rows = []
    for record, answer in zip(reading.table.records, reading.cells(backs[0]), strict=True):
        choices = record.cells[lists[0]]
        if not isinstance(choices, list) or not (answer.isdecimal() and len(answer) == 1):
            return None
        rows.append((answer, choices))
    if all(answer in choices for answer, choices in rows):
        return None
    firsts = [n for n in (0, 1) if all(0 <= int(a) - n < len(choices) for a, choices in rows)]
    if len(firsts) > 1:
        message = "the answers were read as positions among the choices, with 0 for the first"
        hint = "if 1 is the first, change each + 0 to - 1 in the layout of the backs"
        place = reading.table.place(reading.table.records[0], backs[0])
        problems.warn("guessed-answer", message, place, hint)
    return firsts[0] if firsts else None

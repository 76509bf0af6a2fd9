"""Shorthand that a list's keeper understands, and that would mislead on a card."""

from collections.abc import Sequence

from ppgen.model.problems import Problems, quoted
from ppgen.scaffold.columns import sample
from ppgen.scaffold.names import is_usual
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


def doubt_answer(
    reading: Reading, fronts: Sequence[str], titles: Sequence[str], problems: Problems
) -> None:
    """On cards with no answer on the back, what stands by a question, claim or clue may be it."""
    columns = [column for key in fronts if (column := sample(reading, key)).fill > 0.7]
    asking = [
        c for c in columns if c.asks or (c.named("hint") and (c.is_prose or c.key[-1] == "1"))
    ]
    others = [c for c in columns if not (c in asking or c.named("hint") or c.named("peer"))]
    others = [column for column in others if not is_usual(column.key)]
    if asking:
        found = sorted(others, key=lambda c: columns.index(c) < columns.index(asking[0]))
        found += [c for c in asking[1:] if c.asks and not asking[0].asks]  # as in Jeopardy
    else:
        is_claim = not titles and sum(column.is_prose for column in columns) == 1
        found = [c for c in others if is_claim and len(set(c.cells)) == 2 and not c.is_figures]
    if found:
        table, key = reading.table, found[0].key
        message = (
            f"{quoted(table.headings[key])} was not taken for an answer, so it is on the front"
        )
        hint = "if it belongs on the back, head it Answer and run ppgen new again"
        problems.warn("guessed-answer", message, table.place(table.records[0], key), hint)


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

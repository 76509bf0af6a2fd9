"""Lists whose cards have two sides: a question and its answer, or a word and its meaning."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ppgen.scaffold.columns import ColumnSample
from ppgen.scaffold.names import likelihood

_LETTERS = "abcdefgh"


class Sides(NamedTuple):
    """The `notes` go under the answer. `choices` are found if the answer picks one of them."""

    front: ColumnSample
    back: ColumnSample
    notes: Sequence[ColumnSample] = ()
    choices: Sequence[ColumnSample] = ()


def two_sides(columns: Sequence[ColumnSample], listed: Sequence[ColumnSample]) -> Sides | None:
    """`columns` have no part of the card yet, and the `listed` are known to make a list."""
    own = [
        column
        for column in columns
        if not column.is_kinds or column.named("back") or column.is_flag
    ]
    if not own:
        return None
    for claim, verdict, reason in zip(columns, columns[1:], columns[2:], strict=False):
        is_either = len(set(verdict.cells)) == 2 and verdict.fill == 1 and not verdict.is_figures
        is_between = claim is own[0] and claim.is_prose and reason.is_prose and not reason.asks
        if is_either and is_between and not (listed or verdict.is_prose or verdict.named("tag")):
            return Sides(claim, verdict, [reason])
    if own[1:] and own[0].is_figures and (own[0].is_years or own[0].variety <= 0.7):
        # The year of an event, or the number of a lesson, may come first.
        own[:2] = own[1], own[0]
    front = next((column for column in own if column.asks and column.fill > 0.7), None)
    if found := _quiz(front or own[0], columns, listed):
        return found
    back = next((column for column in own[1:] if column.named("back")), None)
    if not back and (any(c.named("wrong") for c in listed) or not _are_peers(own)):
        back = _meaning(own) if not (front or listed) else None
        if front:
            back = _answer(front, columns) or (_meaning(own) if own[1:] and own[1].asks else None)
    if not back:
        return None
    front = front or own[0]
    words = [c for c in own if c not in (front, back) and not (c.is_figures or c.is_flag)]
    if front.named("title") > 1 or (back.is_kinds and not (front.asks or front.is_prose)):
        return Sides(front, back)  # a card with a matter of its own, and a word on its back
    # Between a word and its meaning stands its sound; anything else there belongs to the front.
    has_sound = not (front.asks or front.is_prose or back.is_years)
    notes = [
        c for c in words if columns.index(c) > columns.index(back) or (has_sound and c.is_phrases)
    ]
    return Sides(front, back, [column for column in notes if not column.named("hint")])


def _quiz(
    front: ColumnSample, columns: Sequence[ColumnSample], listed: Sequence[ColumnSample]
) -> Sides | None:
    """Whatever its heading, a column that picks one of the choices is the answer."""
    others = [column for column in columns if column is not front]
    for back in sorted(others, key=lambda column: -column.named("back")):
        choices = listed or columns[columns.index(front) + 1 : columns.index(back)]
        worded = [choice for choice in choices if not choice.is_figures]
        choices = worded if len(worded) > 2 and not listed else choices  # without a time limit
        if len(choices) >= (2 if listed else 3) and _picks(back, choices, front.asks):
            later = [c for c in others if c.is_prose and c not in (back, *choices)]
            return Sides(front, back, [c for c in later if not c.named("hint")], choices)
    return None


def _picks(column: ColumnSample, choices: Sequence[ColumnSample], by_number: bool) -> bool:
    if any(map(column.named, ("tag", "number", "reference"))):
        return False
    marks = {*_LETTERS[: len(choices)], *map(str, range(len(choices) + 1) if by_number else ())}
    marks |= {choice.key for choice in choices}
    rows = list(zip(column.by_row, *(choice.by_row for choice in choices), strict=True))
    is_words = by_number or not column.is_figures
    picks = sum(bool(c) and (c.lower() in marks or c in row) for c, *row in rows)
    return is_words and picks > 0.8 * len(rows)  # a few may be mistyped, or blank


def gives_away(column: ColumnSample, sides: Sides, choices: Sequence[ColumnSample]) -> bool:
    """Whether it is a second answer, spells the answer out, or repeats one of the choices."""
    if column is sides.front or column.named("hint") or column.named("title") > 1:
        return False
    if any(likelihood(word, "back") for word in column.key.split("_")):
        return True
    rows = zip(column.by_row, sides.back.by_row, *(c.by_row for c in choices), strict=True)
    tells = sum(
        bool(cell) and (cell in row or (len(answer) > 2 and answer.casefold() in cell.casefold()))
        for cell, answer, *row in rows
    )
    is_words = not (column.is_figures or column.asks or (column.usual > 20 and not column.is_prose))
    return sides.front.asks and is_words and tells > 0.6 * len(column.cells)


def share_values(one: ColumnSample, other: ColumnSample) -> bool:
    """As the two ends of a route do: in other rows, for a word may be its own translation."""
    pairs = [(a, b) for a, b in zip(one.by_row, other.by_row, strict=True) if a != b]
    shared = {a for a, _ in pairs} & {b for _, b in pairs} - {""}
    return not one.is_figures and len(shared) * 3 >= len(set(one.cells))


def _are_peers(columns: Sequence[ColumnSample]) -> bool:
    """Whether they are of equal rank: Side A and Side B, or two lists of different lengths."""
    if len(columns) < 2 or columns[0].key.startswith("column_"):
        return False
    first, second = (set(column.key.split("_")) for column in columns[:2])
    is_ragged = len(columns) == 2 and abs(columns[0].fill - columns[1].fill) > 0.25
    is_named = any(column.named("peer") for column in columns[:2])
    return (
        is_named
        or is_ragged
        or share_values(*columns[:2])
        or (bool(first & second) and not _scripts_differ(*columns[:2]))
    )


def _answer(question: ColumnSample, columns: Sequence[ColumnSample]) -> ColumnSample | None:
    """The first column after the question that has something of its own for each row."""
    for column in columns[columns.index(question) + 1 :]:
        if column.asks or column.fill < 0.9 or column.named("hint") or column.named("tag"):
            continue
        is_rating = column.is_figures and (column.variety < 0.7 or column.named("number") > 0)
        stem = column.key.rpartition("_")[0]  # Votes A has Votes B beside it
        is_rating |= column.is_figures and sum(c.key[:-2] == stem != "" for c in columns) > 1
        is_sum = column.is_figures and question.share(lambda cell: cell[-1].isdigit()) == 1
        if _is_verdict(column) or is_sum or not (column.is_kinds or is_rating):
            return column
    return None


def _meaning(columns: Sequence[ColumnSample]) -> ColumnSample | None:
    """What a learner must recall of the first column, if the list is of that sort."""
    front, *rest = columns
    figures = [column for column in columns if column.is_figures]
    if not rest or front.is_figures:
        return None
    is_foreign = any(
        c.is_phrases and (c.named("language") or _scripts_differ(front, c)) for c in rest
    )
    if len(figures) == 1 and figures[0].variety <= 0.7 and (front.is_lowercase or is_foreign):
        rest.remove(figures.pop())  # the lesson that a word belongs to
    if figures:
        is_timeline = len(figures) == 1 and figures[0].is_years and front.named("title") < 2
        is_named = figures[0].key == "year" or figures[0].named("language")
        is_timeline &= len(rest) <= (1 if front.key.startswith("column_") else 2)
        return figures[0] if is_timeline or (is_named and len(rest) == 1) else None
    alike = [c for c in rest if c.fill > 0.9 and (c.is_phrases or c.is_prose == front.is_prose)]
    alike = [column for column in alike if not (column.named("text") or column.is_flag)]
    if front.is_prose and (verdicts := [c for c in rest if _is_verdict(c)]):
        return verdicts[0]
    if not alike or len(alike) > 2:
        return None
    if named := [column for column in alike if column.named("language")]:
        return named[0]
    if foreign := [column for column in alike if _scripts_differ(front, column)]:
        return foreign[-1]  # a transcription comes before the meaning
    back = alike[0]
    if front.is_prose:
        is_clued = back.is_phrases and back.named("title") < 2
        return back if len(rest) == 1 and (is_clued or _end_alike(front, back)) else None
    if len(alike) > 1 or front.named("title") > 1 or back.usual > max(2 * front.usual, 16):
        return None
    return back if len(rest) == 1 or front.is_lowercase or back.is_lowercase else None


def _is_verdict(column: ColumnSample) -> bool:
    """True or false, in whatever words."""
    return column.fill == 1 and column.is_flag


def _scripts_differ(one: ColumnSample, other: ColumnSample) -> bool:
    return one.script != other.script


def _end_alike(one: ColumnSample, other: ColumnSample) -> bool:
    """A translation asks where its original asks, and exclaims where that exclaims."""
    ends = [[re.sub(r"\w", "", cell[-1:]) for cell in c.by_row] for c in (one, other)]
    return ends[0] == ends[1] and len(set(ends[0])) > 1

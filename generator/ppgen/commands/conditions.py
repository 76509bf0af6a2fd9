"""Which pieces meet a condition on their columns."""

from collections.abc import Sequence

from ppgen.expr.expression import expression, value_now
from ppgen.game.model import Component
from ppgen.model.problems import InputError, Place
from ppgen.pipeline.job import Job


def meeting(
    condition: str, flag: Place, decks: Sequence[Component], job: Job, in_all: bool = False
) -> dict[Component, set[int]]:
    """Their numbers. Raises InputError.

    A deck that lacks the columns is passed over, unless they all do, or they must be `in_all`.
    """
    formula = expression(condition, flag)
    numbers: dict[Component, set[int]] = {}
    lacking: dict[InputError, tuple[bool, int]] = {}
    for deck in decks:
        try:
            numbers[deck] = {
                number
                for row in deck.rows
                for number in range(row.number, row.number + row.copies)
                if value_now(formula, job.composer.scope(deck, row, number))
            }
        except InputError as failure:
            if in_all or failure.problems[0].code != "unknown-field":
                raise
            lacking[failure] = failure.problems[0].hint.startswith("did you mean"), len(deck.rows)
    if lacking and not numbers:
        raise max(lacking, key=lacking.__getitem__)
    return numbers

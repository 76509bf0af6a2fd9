"""Words that pieces print and no cell of their rows has, other than the layout's own."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from ppgen.game.rows import NAME_COLUMNS
from ppgen.preflight.against.cells import runs_on
from ppgen.preflight.against.terms import Term

Run = list[Term]
SENTENCE = 3  # words
_MEANT_TO_PRINT = re.compile(
    r"(card_?)?(rules?(_?text)?|text|effects?|abilit(y|ies)|flavou?r(_?text)?)"
)


def unlisted(
    left: Mapping[int, Mapping[int, Term]], rows: Mapping[int, int], share: float = 0.1
) -> dict[int, Run]:
    """By piece, its longest run of such words. `rows` says which pieces are copies of one row.

    What more than a `share` of the rows have is a label or a credit.
    """
    runs = {piece: _runs(terms) for piece, terms in left.items()}
    held = {(rows[piece], _wording(run)) for piece, own in runs.items() for run in own}
    spread, count = Counter(wording for _, wording in held), len(set(rows.values()))
    most = max(1, int(count * share)) if count > 1 else 0
    rare = {p: [r for r in own if spread[_wording(r)] <= most] for p, own in runs.items()}
    return {piece: max(own, key=length) for piece, own in rare.items() if any(map(length, own))}


def length(terms: Sequence[Term]) -> int:
    """In words. Numbers, single letters and icons are none."""
    return len(_wording(terms))


def stands_for(column: str, cells: Mapping[int, Sequence[Term]], runs: Mapping[int, Run]) -> float:
    """How far the pieces with a cell in this unmatched column are those with unlisted words."""
    words = median(map(length, cells.values())) if cells else 0
    least = SENTENCE if words >= SENTENCE else 1
    if not words or (words < SENTENCE and column not in NAME_COLUMNS):
        return 0
    showing = {piece for piece, run in runs.items() if length(run) >= least}
    return len(showing & cells.keys()) / max(len(cells), len(showing))


def is_meant_to_print(column: str, cells: Mapping[int, Sequence[Term]]) -> bool:
    """By its name, if it holds sentences."""
    is_prose = bool(cells) and median(map(length, cells.values())) >= 2
    return is_prose and bool(_MEANT_TO_PRINT.fullmatch(column))


def is_labelled(
    column: str, cells: Mapping[int, Sequence[Term]], left: Mapping[int, Mapping[int, Term]]
) -> bool:
    """Whether most of its pieces print its heading as a label, as in "Night:" or "VP"."""
    words = column.split("_")
    label = column if len(words) == 1 else "".join(word[:1] for word in words)

    def has_label(run: Run) -> bool:
        word = run[0].word
        is_apart = bool(word and word.text.endswith(":")) or (
            len(run) == 1 and run[0].text.isupper()
        )
        return is_apart and run[0].key == label

    worded = [piece for piece, cell in cells.items() if not all(term.icon for term in cell)]
    return 2 * sum(any(map(has_label, _runs(left[piece]))) for piece in worded) > len(worded)


def reminders(terms: Sequence[Term], cells: Mapping[str, Sequence[Term]]) -> list[range]:
    """Sentences in parentheses and in another font than the word before, that no cell has."""
    found, start = [], None
    for at, (term, after) in enumerate(zip(terms, [*terms[1:], None], strict=False)):
        assert term.word
        before = terms[at - 1].word if at else None
        if before and term.word.text.startswith("(") and term.word.font != before.font:
            start = at
        if start is not None and ")" in term.word.text and not (after and after.word == term.word):
            keys = {t.key for t in terms[start : at + 1]}
            shared = max((len(keys & {t.key for t in cell}) for cell in cells.values()), default=0)
            if length(terms[start : at + 1]) >= SENTENCE and shared < 0.6 * len(keys):
                found.append(range(start, at + 1))
            start = None
    return found


def _runs(terms: Mapping[int, Term]) -> list[Run]:
    runs: list[Run] = []
    for at, term in terms.items():
        if at - 1 not in terms or not runs_on(terms[at - 1], term):
            runs.append([])
        runs[-1].append(term)
    return runs


def _wording(terms: Sequence[Term]) -> tuple[str, ...]:
    words = (term.key for term in terms if not term.icon and term.key.isalpha())
    return tuple(word for word in words if len(word) > 1 or not word.isascii())

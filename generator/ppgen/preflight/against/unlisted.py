"""Words that pieces print and no cell of their rows has, other than the layout's own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from ppgen.game.rows import NAME_COLUMNS
from ppgen.preflight.against.cells import runs_on
from ppgen.preflight.against.headings import is_aside, is_quiz, is_short_line, is_stat, is_text
from ppgen.preflight.against.terms import Term, line_of

Run = list[Term]
SENTENCE = 3  # words


def unlisted(
    left: Mapping[int, Mapping[int, Term]], rows: Mapping[int, int], share: float = 0.1
) -> dict[int, Run]:
    """By piece, its longest run of such words. `rows` says which pieces are copies of one row.

    What more than a `share` of the rows have is a label or a credit.
    """
    runs = own_runs(left, rows)
    held = {(rows[piece], _wording(run)) for piece, own in runs.items() for run in own}
    spread, count = Counter(wording for _, wording in held), len(set(rows.values()))
    most = max(1, int(count * share)) if count > 1 else 0
    rare = {p: [r for r in own if spread[_wording(r)] <= most] for p, own in runs.items()}
    return {piece: max(own, key=length) for piece, own in rare.items() if any(map(length, own))}


def own_runs(
    left: Mapping[int, Mapping[int, Term]], rows: Mapping[int, int]
) -> dict[int, list[Run]]:
    """By piece, without the lines that nearly every piece has."""
    lines: dict[tuple[int, int], dict[int, Term]] = {}
    for piece, terms in left.items():
        for at, term in terms.items():
            lines.setdefault((piece, line_of(term)), {})[at] = term
    worded = {key: _wording([*line.values()]) for key, line in lines.items()}
    spread = Counter(words for _, words in {(rows[p], words) for (p, _), words in worded.items()})
    most = max(1, 0.75 * len(set(rows.values())))
    kept: dict[int, dict[int, Term]] = {piece: {} for piece in left}
    for key, line in lines.items():
        if not worded[key] or spread[worded[key]] <= most:
            kept[key[0]] |= line
    return {piece: runs_of(terms) for piece, terms in kept.items()}


def in_one_field(runs: Mapping[int, Run]) -> set[int]:
    """The pieces with a text that the list has no column for: three wordings in one type."""
    types = {
        p: (run[0].word.font, round(run[0].word.size)) for p, run in runs.items() if run[0].word
    }
    spread = Counter(kind for kind, _ in {(kind, _wording(runs[p])) for p, kind in types.items()})
    return {piece for piece, kind in types.items() if spread[kind] >= 3}


def length(terms: Sequence[Term]) -> int:
    """In words. Numbers, single letters and icons are none."""
    return len(_wording(terms))


def stands_for(
    column: str, cells: Mapping[int, Sequence[Term]], runs: Mapping[int, Run], has_text: bool
) -> float:
    """How far the pieces with a cell in this unmatched column are those with unlisted words.

    If the list `has_text` that does print, other sentences may be anything, so they must be alike.
    """
    words = median(map(length, cells.values())) if cells else 0
    least = SENTENCE if words >= SENTENCE else 1
    is_named = column in NAME_COLUMNS or is_short_line(column)
    if not words or is_aside(column) or (words < SENTENCE and not is_named):
        return 0
    showing = {piece for piece, run in runs.items() if length(run) >= least}
    if words < SENTENCE and column not in NAME_COLUMNS:
        showing = {piece for piece in showing if length(runs[piece]) <= words + 1}
    both = showing & cells.keys()
    if not is_named:
        both = {
            piece
            for piece in both
            if _are_alike(cells[piece], runs[piece]) or (not has_text and _is_prose(runs[piece]))
        }
    return len(both) / max(len(cells), len(showing))


def _is_prose(run: Run) -> bool:
    """It ends or reads as a sentence does, unlike a credit or a line of types."""
    small = sum(term.text.islower() for term in run)
    return run[-1].after.startswith((*".!?。",)) or 2 * small > len(run)


def _are_alike(*texts: Sequence[Term]) -> bool:
    """They share a word that is longer than "the"."""
    one, other = ({word for word in _wording(text) if len(word) > 3} for text in texts)
    return bool(one & other)


def is_meant_to_print(column: str, cells: Mapping[int, Sequence[Term]]) -> bool:
    """By its name, if it holds sentences or plain numbers."""
    is_prose = bool(cells) and median(map(length, cells.values())) >= 2
    numbers = sum(all(t.key[-1].isdigit() and not t.icon for t in c) for c in cells.values())
    if is_quiz(column):
        return bool(cells)
    return (is_prose and is_text(column)) or (2 * numbers > len(cells) and is_stat(column))


def is_labelled(
    column: str, cells: Mapping[int, Sequence[Term]], left: Mapping[int, Mapping[int, Term]]
) -> bool:
    """Whether most of its pieces print its heading, as in "Night:", "VP" or "<<Cost>>"."""
    words = column.split("_")
    label = column if len(words) == 1 else "".join(word[:1] for word in words)

    def has_label(run: Run) -> bool:
        word = run[0].word
        is_apart = bool(word and word.text.endswith((":", ">>", "»", "}"))) or (
            len(run) == 1 and run[0].text.isupper()
        )
        return is_apart and run[0].key == label

    worded = [piece for piece, cell in cells.items() if not all(term.icon for term in cell)]
    return 2 * sum(any(map(has_label, runs_of(left[piece]))) for piece in worded) > len(worded)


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


def runs_of(terms: Mapping[int, Term]) -> list[Run]:
    runs: list[Run] = []
    for at, term in terms.items():
        if at - 1 not in terms or not runs_on(terms[at - 1], term):
            runs.append([])
        runs[-1].append(term)
    return runs


def _wording(terms: Sequence[Term]) -> tuple[str, ...]:
    words = (term.key for term in terms if not term.icon and term.key.isalpha())
    return tuple(word for word in words if len(word) > 1 or not word.isascii())

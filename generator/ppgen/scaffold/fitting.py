"""Finds the smallest card and the largest picture that hold a deck, by laying the deck out."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ppgen.expr.values import printed
from ppgen.game.loader import load_game
from ppgen.game.model import Row
from ppgen.impose.settings import PrintSettings
from ppgen.layout.pieces import Composer
from ppgen.model.problems import InputError, Place, Problem, Problems, error, quoted
from ppgen.scaffold.deck import Deck

# Type below 7 pt is tried only to stay on a usual card, or when there is no larger one.
_CARDS = (
    ("poker", 7), ("poker", 6.5), ("tarot", 7), ("tarot", 6.5), ("jumbo", 7), ("jumbo", 6),
    ("a5", 7), ("a5", 6),
)  # fmt: skip
FULL_ART = 1.2
_ART = (FULL_ART, 0.8, 0.5, 0.3)
# Up to one row in so many may shrink further, rather than enlarge the whole deck.
_ONE_IN, _TIGHTEST = 6, 4.5
_TOLD_ALREADY = ("missing-image",)
_OVERFLOWS = ("text-overflow", "box-overflow")


class Fit(NamedTuple):
    """`art` is the picture's height as a share of the text's, and `least` the smallest type.

    A card with less than `short` characters of text has the picture at its full height instead.
    """

    size: str
    least: float
    art: float
    short: int = 0
    tightest: float = 0  # the size to which a few long texts may shrink, if less than `least`

    @property
    def scale(self) -> float:
        return {"tarot": 1.1, "jumbo": 1.25, "a5": 1.25}.get(self.size, 1.0)

    def sizes(self, most: float) -> str:
        """The font_size of text that is at most so large on a poker card."""
        return f"{self.largest(most):g}..{self.least:g}"

    def largest(self, most: float) -> float:
        return round(most * self.scale * 2) / 2


def best_fit(deck: Deck, stage: Callable[[Fit], Path], problems: Problems) -> tuple[Fit, int]:
    """With the number of cards. `stage` writes a game of this deck alone. Raises InputError."""
    if deck.whole:
        trial = _Trial(deck, stage(fit := Fit(deck.whole.size, 7, FULL_ART)))
        return fit, trial.passed(problems)
    shares = _ART if deck.in_use("image") and deck.in_use("text") else _ART[:1]
    faults: list[Problem] = []
    smaller = faults  # those on the last size that was too small
    for size, least in _CARDS:
        for art in shares:
            trial = _Trial(deck, stage(fit := Fit(size, least, art)))
            few = len(trial.component.rows) // _ONE_IN if (least, art) == (6.5, shares[-1]) else 0
            if misfits := list(islice(trial.misfits(), few + 1)):
                faults = misfits[0][1]
                smaller = faults if size == "poker" else smaller
                if len(misfits) > few:
                    continue
                trial = _Trial(deck, stage(fit := fit._replace(least=7, tightest=_TIGHTEST)))
                if next(trial.misfits(), None):
                    continue
                for row, _ in misfits:
                    message = (
                        f"{quoted(row.name)} is far longer than the rest, so its type is small"
                    )
                    hint = "shorten it, or choose a larger size in game.yaml"
                    problems.warn("long-row", message, row.place, hint)
            if size != "poker":
                message = f"the cards are {size} size, because on poker size {smaller[0].message}"
                hint = "for poker cards, shorten the longest texts and run ppgen new again"
                problems.note("larger-card", message, smaller[0].place, hint)
            if art != FULL_ART and not deck.nested:
                roomy = _Trial(deck, stage(fit._replace(art=FULL_ART, tightest=0)))
                fit = fit._replace(short=min(_length(deck, row) for row, _ in roomy.misfits()))
            return fit, trial.passed(problems)
    raise InputError(*faults)


def _length(deck: Deck, row: Row) -> int:
    """Of its plain texts, as a layout would count it."""
    return sum(len(printed(row.values[c])) for c in deck.columns("text") if c not in deck.nested)


class _Trial:
    def __init__(self, deck: Deck, folder: Path) -> None:
        self.deck, self.problems = deck, Problems()
        game = load_game(folder, self.problems)
        if errors := self.problems.errors:
            raise InputError(*errors)
        self.component = game.components[deck.name]
        if not self.component.rows:
            hint = "give a row a count of 1 or more"
            raise error("empty-data", "every count is 0", Place(deck.reading.label), hint)
        self.composer = Composer(game, PrintSettings().paper)

    def passed(self, problems: Problems) -> int:
        """Passes on the warnings about the data, and gives the number of cards."""
        for problem in self.problems:
            is_data = problem.place and problem.place.file == self.deck.reading.label
            is_told = any((problem.code, problem.place) == (p.code, p.place) for p in problems)
            is_meant = problem.code == "raw-markup" and self.deck.markup.mentions_tags
            if is_data and not (is_told or is_meant) and problem.code not in _TOLD_ALREADY:
                problems.add(problem)
        return self.component.count

    def misfits(self) -> Iterator[tuple[Row, list[Problem]]]:
        """The rows that overflow, wordiest first. Raises InputError for any other fault."""
        for row in sorted(self.component.rows, key=lambda row: -_length(self.deck, row)):
            found = self.composer.lay_out(self.component, row).problems
            if not (errors := found.errors):
                for problem in found:
                    self.problems.add(problem)
            if others := [fault for fault in errors if fault.code not in _OVERFLOWS]:
                raise InputError(*others)
            if errors:
                yield row, errors

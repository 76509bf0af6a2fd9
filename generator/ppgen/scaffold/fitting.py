"""Finds the smallest card and the largest picture that hold a deck, by laying the deck out."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ppgen.expr.values import printed
from ppgen.game.loader import load_game
from ppgen.game.model import Row
from ppgen.impose.settings import PrintSettings
from ppgen.layout.pieces import Composer
from ppgen.model.problems import InputError, Place, Problem, Problems, error
from ppgen.scaffold.deck import Deck

# Type below 7 pt is tried only to stay on a usual card, or when there is no larger one.
_CARDS = (
    ("poker", 7), ("poker", 6.5), ("tarot", 7), ("tarot", 6.5), ("jumbo", 7), ("jumbo", 6),
    ("a5", 7), ("a5", 6),
)  # fmt: skip
FULL_ART = 1.2
_ART = (FULL_ART, 0.8, 0.5, 0.3)
_OVERFLOWS = ("text-overflow", "box-overflow")


class Fit(NamedTuple):
    """`art` is the picture's height as a share of the text's, and `least` the smallest type.

    A card with less than `short` characters of text has the picture at its full height instead.
    """

    size: str
    least: float
    art: float
    short: int = 0

    @property
    def scale(self) -> float:
        return {"poker": 1.0, "tarot": 1.1}.get(self.size, 1.25)

    def sizes(self, most: float) -> str:
        """The font_size of text that is at most so large on a poker card."""
        return f"{self.largest(most):g}..{self.least:g}"

    def largest(self, most: float) -> float:
        return round(most * self.scale * 2) / 2


def best_fit(deck: Deck, stage: Callable[[Fit], Path], problems: Problems) -> tuple[Fit, int]:
    """With the number of cards. `stage` writes a game of this deck alone. Raises InputError."""
    shares = _ART if deck.in_use("image") and deck.in_use("text") else _ART[:1]
    faults: list[Problem] = []
    on_poker = faults
    for size, least in _CARDS:
        for art in shares:
            trial = _Trial(deck, stage(fit := Fit(size, least, art)))
            if misfit := next(trial.misfits(), None):
                faults = misfit[1]
                on_poker = faults if size == "poker" else on_poker
                continue
            if size != "poker":
                message = f"the cards are {size} size, because on poker size {on_poker[0].message}"
                hint = "for poker cards, shorten the longest texts and run ppgen new again"
                problems.note("larger-card", message, on_poker[0].place, hint)
            if art != FULL_ART:
                roomy = _Trial(deck, stage(fit._replace(art=FULL_ART)))
                fit = fit._replace(short=min(_length(deck, row) for row, _ in roomy.misfits()))
            return fit, trial.component.count
    raise InputError(*faults)


def _length(deck: Deck, row: Row) -> int:
    return sum(len(printed(row.values[column])) for column in deck.columns("text"))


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

    def misfits(self) -> Iterator[tuple[Row, list[Problem]]]:
        """The rows that overflow, wordiest first. Raises InputError for any other fault."""
        for row in sorted(self.component.rows, key=lambda row: -_length(self.deck, row)):
            errors = self.composer.lay_out(self.component, row).problems.errors
            if others := [fault for fault in errors if fault.code not in _OVERFLOWS]:
                raise InputError(*others)
            if errors:
                yield row, errors

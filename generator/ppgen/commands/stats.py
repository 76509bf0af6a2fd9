"""`ppgen stats`: what a game's decks hold, and what a hand of them is likely to hold."""

import math
import random
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Unpack

from ppgen.commands.conditions import meeting
from ppgen.commands.recovery import recover
from ppgen.game.facts import may_run_on
from ppgen.game.model import Component
from ppgen.model.problems import Place, error, plural
from ppgen.pipeline.job import Job, open_job
from ppgen.pipeline.options import Options, StrPath
from ppgen.preflight.cross_tables import cross_table, usual_pairs
from ppgen.preflight.distribution import distributions

MOST_IN_HAND = 1000
_FLAG = Place("--where")

Json = dict[str, Any]


def stats(
    game: StrPath, hand: int | None = None, where: str | None = None, **options: Unpack[Options]
) -> Json:
    """What `--json` prints. Raises InputError."""
    recover(game)
    job = open_job(game, options)
    job.problems.raise_if_failed()
    decks = [component for component in job.pieces if component.rows]
    result: Json = {"title": job.game.title, "components": list(map(deck_stats, decks))}
    for deck, counted in zip(decks, result["components"], strict=True):
        if may_run_on([deck], job.game.library):
            copies = sum(piece.copies for piece in job.composer.pieces(deck))
            counted |= {"continuations": copies - deck.count} if copies > deck.count else {}
    if hand is not None or where is not None:
        result |= draw(job, decks, hand, where, together=bool(options.get("only")))
    return result


def deck_stats(deck: Component) -> Json:
    return {
        "name": deck.name,
        "title": deck.title,
        "pieces": deck.count,
        "columns": [spread._asdict() for spread in distributions(deck)],
        "tables": [cross_table(deck, *pair)._asdict() for pair in usual_pairs(deck)],
    }


def draw(
    job: Job,
    decks: Sequence[Component],
    hand: int | None,
    where: str | None,
    together: bool = True,
    seed: int = 0,
) -> Json:
    """A hand from the decks shuffled `together`, or else from the only one that can be meant."""
    matches = meeting(where, _FLAG, decks, job, together) if where is not None else {}
    decks = list(matches) or [deck for deck in decks if together or deck.headings] or decks
    if not decks:
        raise error("bad-value", "there are no pieces to draw", None, "name a deck with --only")
    if len(decks) > 1 and not together:
        message = f"the deck could be any of {', '.join(deck.name for deck in decks)}"
        hint = "name it with --only; name several to shuffle them together"
        raise error("bad-value", message, None, hint)
    pile = [(deck, number) for deck in decks for number in range(1, deck.count + 1)]
    result: Json = {"deck": [deck.name for deck in decks], "deck_size": len(pile)}
    if where is not None:
        result |= {"where": where, "matches": sum(map(len, matches.values()))}
    if hand is None:
        return result
    if not 1 <= hand <= min(len(pile), MOST_IN_HAND):
        message = f"a hand of {hand:,} cannot be drawn from {plural(len(pile), 'piece')}"
        raise error("bad-value", message, None, f"use 1 to {min(len(pile), MOST_IN_HAND):,}")
    result["hand"] = hand
    result["sample_hand"] = [
        {"component": deck.name, "number": number, "name": deck.row_at(number).name}
        | ({"matches": number in matches[deck]} if matches else {})
        for deck, number in random.Random(seed).sample(pile, hand)
    ]
    if where is not None:
        result["at_least"] = at_least(len(pile), result["matches"], hand)
    return result


def at_least(size: int, matches: int, hand: int) -> list[float]:
    """The chance of at least 0, 1, … `hand` matches. Hands are counted, and divided only last."""
    ways = [math.comb(matches, k) * math.comb(size - matches, hand - k) for k in range(hand + 1)]
    total = sum(ways)
    return [count / total for count in accumulate(reversed(ways))][::-1]

"""The Numbers view: `ppgen stats` for one deck, with the pictures of its sample hand."""

from collections.abc import Mapping
from itertools import combinations

from ppgen.commands.stats import deck_stats, draw
from ppgen.model.problems import Problems
from ppgen.pipeline.job import Job
from ppgen.preflight.cross_tables import comparable, cross_table, usual_pairs
from ppgen.preview.records import problem_record
from ppgen.preview.store import Record
from ppgen.preview.update import EntriesByComponent

_USUAL_HAND = 5


def numbers(job: Job, by_component: EntriesByComponent, asked: Mapping[str, str]) -> Record:
    """A deck or a column that the game does not have gives way to the likeliest that it has."""
    decks = {deck.name: deck for deck in by_component if deck.rows}
    if not decks:
        return {"decks": []}
    deck = decks.get(asked.get("deck", "")) or max(decks.values(), key=lambda d: len(d.rows))
    columns, headings = comparable(deck), dict(deck.headings)
    pair = asked.get("column", ""), asked.get("by", "")
    if not set(pair) <= set(columns):
        pair = [*usual_pairs(deck), *combinations(columns, 2), ("", "")][0]
    result: Record = {
        **deck_stats(deck),
        "decks": [[each.name, each.title] for each in decks.values()],
        "comparable": [[column, headings[column]] for column in columns],
        "pair": pair,
        "table": cross_table(deck, *pair)._asdict() if columns and pair[0] else None,
    }
    hand, seed = (asked.get(name, "")[:9] for name in ("hand", "seed"))
    result["hand"] = int(hand) if hand.isdecimal() else min(_USUAL_HAND, deck.count)
    problems, where = Problems(), asked.get("where", "").strip() or None
    with problems.collecting():
        result |= draw(
            job, [deck], result["hand"], where, seed=int(seed) if seed.isdecimal() else 0
        )
    entries = {entry.row.number: entry for entry in by_component[deck] if entry.row}
    for card in result.get("sample_hand", ()):
        entry = entries[deck.row_at(card["number"]).number]
        card["entry"] = entry.key
        starts = [piece.number for piece in entry.shown if piece.number <= card["number"]]
        card["tile"] = starts.index(starts[-1]) if starts else 0  # its parts share a number
    return result | {"problems": [problem_record(problem) for problem in problems]}

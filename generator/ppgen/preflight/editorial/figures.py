"""Page numbers and counts that the text states, against the game itself."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from ppgen.game.model import Component
from ppgen.model.problems import plural
from ppgen.preflight.editorial.manuscript import WORD, Manuscript
from ppgen.preflight.findings import Finding

_PAGE = (
    r"(?i)\b(?:pages?|seiten?|p[aá]gin[ae]s?|pp?\.|pg\.?) ?(\d{1,3})(?:[-–](\d{1,3}))?\b"
    r"(?! (?:of|in|de|du|des|der|von|di|van) (?!th(?:is|ese) |the rule|\d))"  # of another book
)
_BOOK_PAGE = 130  # millimeters: an outside page that is taller is no card
_CARDS = ("cards", "karten", "cartes", "cartas", "carte", "kaarten")
_COUNT = rf"(?<![\w.,–/+×-])(\d{{1,4}})(?: ?[x×])? (?=({WORD}(?:[ -]{WORD}){{0,3}}))"
# What comes before a total, and what comes after a number that is only dealt or drawn.
_TOTAL = re.compile(
    r"(?i)(?:^|[•:(]|\b(?:all|the|(?:deck|game|box) (?:of|has|with|uses)|contains?|includes?"
    r"|consists of|are|shuffle|alle|enthält|les|contient|las|contiene)) ?$"
)
_SHARE = re.compile(
    r"(?i) ?(?:each|per|apiece|from|to|for|of|on|at|you|that|left|remain\w*|face|are|or|with"
    r"|in (?!all|total|the (?:game|box|deck)))\b"
)


def bad_references(script: Manuscript) -> Iterator[Finding]:
    """With several books, a page need only be in the longest."""
    job = script.job
    if any(book.rules and not job.pieces.get(book) for book in job.game.components.values()):
        return
    books = {
        component: len(pieces) * (2 if component.pages and pieces[0].back else 1)
        for component, pieces in job.pieces.items()
        if pieces
        and (component.rules or (component.pages and max(pieces[0].front.size) > _BOOK_PAGE))
    }
    if not books:
        return
    book = max(books, key=lambda component: books[component])
    for match, excerpts in script.matches(_PAGE):
        if int(match[2] or match[1]) > books[book]:
            says = f"is past the end of {book.name}, which has {plural(books[book], 'page')}"
            hint = "correct it; in a rulebook, a link to a heading can keep its page number right"
            yield from script.ask("bad-reference", match[0], says, hint, *excerpts)


def stated_counts(script: Manuscript) -> Iterator[Finding]:
    """Only a number that reads as a total, and is more than half of the real one."""
    job, count = script.job, script.job.composer.count
    decks = [c for c in job.game.components.values() if not c.rules and not c.pages]
    decks += [c for c in job.game.components.values() if c.pages and not job.game.is_deck]
    for match, excerpts in script.matches(_COUNT):
        stated, text = int(match[1]), match.string
        noun, meant = _counted(match[2], decks)
        is_share = _SHARE.match(text, match.end() + len(noun))
        if not meant or is_share or not _TOTAL.search(text[: match.start()]):
            continue
        deck = max(meant, key=count)
        if 2 * stated > count(deck) and stated not in _totals(meant, decks, count):
            says = f"differs from the {count(deck):,} that {deck.name} has"
            hint = "correct the number, or the counts in the data"
            yield from script.ask("stated-count", match[0] + noun, says, hint, *excerpts)


def _counted(phrase: str, decks: list[Component]) -> tuple[str, list[Component]]:
    """The words at the start of `phrase` that name components, and those components."""
    ends = [word.end() for word in re.finditer(WORD, phrase)]
    for noun in (phrase[:end] for end in reversed(ends)):
        named = [
            deck
            for deck in decks
            if any(_spaced(name).endswith(_spaced(noun)) for name in (deck.name, deck.title))
        ]
        if named:
            return noun, named
    noun = phrase[: ends[0]]
    return noun, [d for d in decks if noun.lower() in _CARDS and "deck" in d.name.lower()]


def _spaced(name: str) -> str:
    return " " + re.sub("[-_]", " ", name.lower())


def _totals(
    meant: list[Component], decks: list[Component], count: Callable[[Component], int]
) -> set[int]:
    """Of each deck, of all that are meant, of all of one size, and of each kind of row."""
    totals = {sum(map(count, meant))}
    for deck in meant:
        totals |= {count(deck), sum(count(other) for other in decks if other.size == deck.size)}
        for column, _ in deck.headings:
            kinds = Counter[str]()
            for row in deck.rows:
                kinds[str(row.values.get(column))] += row.copies
            totals |= set(kinds.values())
    return totals

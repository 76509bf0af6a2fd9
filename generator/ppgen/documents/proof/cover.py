"""How a proof opens, and how it ends."""

from ppgen.documents.proof.book import (
    ACCENT,
    BODY,
    ERROR,
    INK,
    LABEL,
    QUIET,
    Block,
    Book,
    look,
    rule,
    stacked,
)
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Rect, rectangle
from ppgen.model.paint import Stroke
from ppgen.model.problems import plural
from ppgen.model.units import paper_name
from ppgen.pipeline.job import Job

_CHOICES = (
    "Approved as it is",
    "Approved with the changes marked",
    "Not approved: send a new proof",
)


def add_title(book: Book, job: Job, kind: str, facts: dict[str, str]) -> None:
    """`facts` follow those of the job, in a row under the title."""
    game = job.game
    parts = [
        book.line(kind.upper(), look(9, QUIET, True)._replace(letter_spacing=0.12), book.width),
        book.line(game.title, look(28, ACCENT, True), book.width),
    ]
    parts += (
        [book.text(" ".join(game.description.split())[:400], look(10))] if game.description else []
    )
    made_for = [paper_name(job.settings.paper), *filter(None, [game.lang])]
    made_for += [plural(game.players, "player")] if len(game.player_range) > 1 else []
    facts = {"Made for": ", ".join(made_for), **facts}
    width = book.width / len(facts)
    cells = [
        stacked([book.line(name, LABEL, width), book.line(value, look(10), width - 3, True)])
        for name, value in facts.items()
    ]
    book.section("Summary", stacked(parts))
    book.y += 3
    book.add(Block((rule(0, 0, book.width, ACCENT, 0.5),), 2.5))
    book.row(cells, width, 5)


def add_sign_off(book: Book, job: Job, digest: str) -> int:
    """Returns its page."""
    width = book.width - 12
    covers = f"{job.game.title}, as this proof shows it"
    if len(job.pieces) < len(job.game.components):
        covers = f"only part of {job.game.title}: {', '.join(c.name for c in job.pieces)}"
    about = (
        f"This covers {covers}. The hash changes if any piece prints differently, or in a "
        "different number of copies. Colors on a screen or an office printer are only a guide."
    )
    parts = [
        stacked([book.line("Content hash", LABEL, width), book.text(digest, look(18, INK, True))]),
        book.text(about, BODY, width),
    ]
    if job.problems.failed:
        warning = "This proof has errors, so it is not what would print. Correct them first."
        parts.append(book.text(warning, look(9, ERROR, True), width))
    content = stacked([*parts, _boxes(book, width), _blanks(book, width)], 4)
    frame = Path(
        rectangle(Rect(0, 0, book.width, content.height + 11), 2), None, Stroke(ACCENT, 0.4)
    )
    block = Block((frame, content.at(6, 6)), content.height + 11)
    book.section("Sign-off", book.heading("Sign-off"), block.height)
    book.add(block)
    return book.page


def _boxes(book: Book, width: float) -> Block:
    items: list[Item] = []
    x = 0.0
    gap = (width - sum(book.measure(choice, BODY) + 6 for choice in _CHOICES)) / 2
    for choice in _CHOICES:
        items.append(Path(rectangle(Rect(x, 2, 4, 4)), stroke=Stroke(INK, 0.25)))
        items.append(book.line(choice, BODY, width).at(x + 6, 2))
        x += book.measure(choice, BODY) + 6 + gap
    return Block(tuple(items), 6)


def _blanks(book: Book, width: float) -> Block:
    items: list[Item] = []
    for name, start, share in (("Name", 0, 0.34), ("Signature", 0.38, 0.38), ("Date", 0.8, 0.2)):
        items.append(rule(start * width, 11, share * width, INK, 0.25))
        items.append(book.line(name, LABEL, 30).at(start * width, 12))
    return Block(tuple(items), 15.5)

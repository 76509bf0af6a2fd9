"""How a proof opens, and how it ends."""

from ppgen.documents.proof.book import ACCENT, BODY, ERROR, INK, LABEL, QUIET, Book, look, rule
from ppgen.layout.blocks import Block, beside, joined
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Rect, rectangle
from ppgen.model.paint import Stroke
from ppgen.model.units import paper_name
from ppgen.model.words import say


def add_title(book: Book, kind: str, facts: dict[str, str]) -> None:
    """`facts`, by the names of their headings, follow the job's in a row under the title."""
    game = book.job.game
    parts = [
        book.line(kind.upper(), look(9, QUIET, True)._replace(letter_spacing=0.12), book.width),
        book.line(game.title, look(28, ACCENT, True), book.width),
    ]
    if game.description:
        parts.append(book.text(" ".join(game.description.split())[:400], look(10)))
    made_for = [paper_name(book.job.settings.paper), *filter(None, [game.lang])]
    made_for += [say("proof.players", count=game.players)] if len(game.player_range) > 1 else []
    facts = {"made-for": ", ".join(made_for), **facts}
    width = book.width / len(facts)
    cells = []
    for name, value in facts.items():
        heading = book.line(say(f"heading.{name}"), LABEL, width)
        cells.append(joined([heading, book.line(value, look(10), width - 3, True)]))
    book.start(say("proof.summary"), joined(parts))
    book.y += 3
    book.add(Block(2.5, (rule(0, 0, book.width, ACCENT, 0.5),)))
    book.add(beside(cells, width), gap=5)


def add_sign_off(book: Book, digest: str) -> None:
    job, width = book.job, book.width - 12
    key = "sign-off.part" if len(job.pieces) < len(job.game.components) else "sign-off.whole"
    covers = say(key, game=job.game.title, components=", ".join(c.name for c in job.pieces))
    heading = book.line(say("heading.hash"), LABEL, width)
    parts = [
        joined([heading, book.text(digest, look(18, INK, True))]),
        book.text(f"{covers} {say('sign-off.terms')}", BODY, width),
    ]
    if job.problems.failed:
        parts.append(book.text(say("sign-off.errors"), look(9, ERROR, True), width))
    content = joined([*parts, _boxes(book, width), _blanks(book, width)], 4)
    frame = Rect(0, 0, book.width, content.height + 11)
    border = Path(rectangle(frame, 2), None, Stroke(ACCENT, 0.4))
    block = Block(frame.height, (border, content.at(6, 6)))
    book.standard_section("sign-off", block.height)
    book.add(block)


def _boxes(book: Book, width: float) -> Block:
    items: list[Item] = []
    x = 0.0
    choices = [say("sign-off.approved"), say("sign-off.amended"), say("sign-off.refused")]
    gap = (width - sum(book.measure(choice, BODY) + 6 for choice in choices)) / 2
    for choice in choices:
        items.append(Path(rectangle(Rect(x, 2, 4, 4)), stroke=Stroke(INK, 0.25)))
        items.append(book.line(choice, BODY, width).at(x + 6, 2))
        x += book.measure(choice, BODY) + 6 + gap
    return Block(6, tuple(items))


def _blanks(book: Book, width: float) -> Block:
    items: list[Item] = []
    for name, start, share in (("name", 0, 0.34), ("signature", 0.38, 0.38), ("date", 0.8, 0.2)):
        items.append(rule(start * width, 11, share * width, INK, 0.25))
        items.append(book.line(say(f"heading.{name}"), LABEL, 30).at(start * width, 12))
    return Block(15.5, tuple(items))

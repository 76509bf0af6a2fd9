"""How a proof opens, and how it ends."""

from collections.abc import Callable

from ppgen.documents.proof.book import ACCENT, BODY, ERROR, INK, LABEL, QUIET, Book, look, rule
from ppgen.layout.blocks import Block, beside, joined
from ppgen.model.face import Item, Path
from ppgen.model.geometry import Rect, rectangle
from ppgen.model.page import FormField, Page
from ppgen.model.paint import Stroke
from ppgen.model.units import paper_name
from ppgen.model.words import say

_HEADING = 16.0  # the sign-off's, with the space above it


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
    version, date = book.job.version_and_date
    issue = {"round": str(book.review.round), "version": version, "date": date}
    rows = [_facts(book, {name: value or say("proof.unstated") for name, value in issue.items()})]
    rows.append(_facts(book, {"made-for": ", ".join(made_for), **facts}))
    book.start(say("proof.summary"), joined(parts))
    book.y += 3
    book.add(Block(2.5, (rule(0, 0, book.width, ACCENT, 0.5),)))
    book.add(joined(rows, 2), gap=5)


def _facts(book: Book, facts: dict[str, str]) -> Block:
    width, cells = book.width / max(3, len(facts)), []
    for name, value in facts.items():
        heading = book.line(say(f"heading.{name}"), LABEL, width)
        cells.append(joined([heading, book.line(value, look(10), width - 3, True)]))
    return beside(cells, width)


def with_sign_off(
    body: Book, summary: Callable[[Book, int], None], title: str, digest: str
) -> list[Page]:
    """The sign-off ends the proof, or else the summary, if that saves it a page of its own."""
    block, fields = _sign_off(body, digest)
    trial = Book(body.job, body.review)
    body.starts["sign-off"] = 0  # the page before the body's first, unless it moves
    summary(trial, 0)
    fits_last, fits_first = (b.y + _HEADING + block.height <= b.height for b in (body, trial))

    def add(book: Book) -> None:
        book.standard_section("sign-off", block.height)
        book.add(block)
        for field in fields:
            book.ask(field)

    def signed_summary(book: Book, before: int) -> None:
        summary(book, before)
        add(book)

    if fits_first and not fits_last:
        return body.finish(signed_summary, title, digest)
    del body.starts["sign-off"]
    add(body)
    return body.finish(summary, title, digest)


def sign_off_height(book: Book, digest: str) -> float:
    return _HEADING + _sign_off(book, digest)[0].height


def _sign_off(book: Book, digest: str) -> tuple[Block, list[FormField]]:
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
    words = joined(parts, 3)
    top = words.height + 8
    boxes, choices = _boxes(book, width, top)
    blanks, texts = _blanks(book, width, top + 7)
    frame = Rect(0, 0, book.width, top + 23)
    border = Path(rectangle(frame, 2), None, Stroke(ACCENT, 0.4))
    return Block(frame.height, (border, words.at(6, 4), *boxes, *blanks)), choices + texts


def _boxes(book: Book, width: float, y: float) -> tuple[list[Item], list[FormField]]:
    items: list[Item] = []
    x, fields = 6.0, []
    choices = {name: say(f"sign-off.{name}") for name in ("approved", "amended", "refused")}
    gap = (width - sum(book.measure(label, BODY) + 6 for label in choices.values())) / 2
    for name, label in choices.items():
        fields.append(FormField("decision", Rect(x, y, 4, 4), name))
        items.append(Path(rectangle(fields[-1].rect), stroke=Stroke(INK, 0.25)))
        items.append(book.line(label, BODY, width).at(x + 6, y))
        x += book.measure(label, BODY) + 6 + gap
    return items, fields


def _blanks(book: Book, width: float, y: float) -> tuple[list[Item], list[FormField]]:
    items: list[Item] = []
    fields = []
    for name, start, share in (("name", 0, 0.34), ("signature", 0.38, 0.38), ("date", 0.8, 0.2)):
        fields.append(FormField(name, rect := Rect(6 + start * width, y + 1, share * width, 7)))
        items.append(rule(rect.x, rect.bottom, rect.width, INK, 0.25))
        items.append(book.line(say(f"heading.{name}"), LABEL, 30).at(rect.x, rect.bottom + 1))
    return items, fields

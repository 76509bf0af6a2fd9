"""The comments of earlier rounds, each with what has become of its piece."""

from collections import Counter
from collections.abc import Sequence

from ppgen.documents.proof.book import GOOD, QUIET, WARNING, Book, look
from ppgen.layout.blocks import Block
from ppgen.model.face import Piece
from ppgen.model.review import Comment
from ppgen.model.words import can_say, say
from ppgen.preflight.subjects import Standing

Remark = tuple[Comment, Standing]
_COLORS = {"changed": GOOD, "unchanged": WARNING}


def remarks_of(book: Book) -> list[Remark]:
    return [(c, book.review.subjects.standing(c.subject)) for c in book.review.comments]


def by_piece(remarks: Sequence[Remark]) -> dict[tuple[Piece, bool], list[Remark]]:
    """By the first piece of a design, and whether they are about the back that it shares."""
    found: dict[tuple[Piece, bool], list[Remark]] = {}
    for comment, standing in remarks:
        if standing.design and comment.subject:
            key = standing.design.piece, comment.subject.side == "shared"
            found.setdefault(key, []).append((comment, standing))
    return found


def lines_of(book: Book, remark: Remark, width: float, named: bool = False) -> list[Block]:
    """A block for each line, so that a page may end within a long comment."""
    comment, standing = remark
    facts = [comment.author, say(f"comment.{comment.kind}") if _is_known(comment) else ""]
    facts += [say("comment.round", number=comment.round)] if comment.round else []
    if named:
        subject, page = comment.subject, say("comment.page", number=comment.page)
        if subject:
            name = say("proof.shared-back") if subject.side == "shared" else subject.piece
            facts += [subject.component, name, str(standing.place)]
        else:
            facts.append(page)
    lines = book.lines(" · ".join(filter(None, facts)), look(7.5, bold=True), width)
    if comment.quote:
        lines += book.lines(say("comment.quote", words=comment.quote), look(8, QUIET), width)
    for text in filter(None, comment.text.splitlines()):
        lines += book.lines(text, look(9), width)
    color = _COLORS.get(standing.state, QUIET)
    lines += book.lines(say(f"comment.{standing.state}"), look(7.5, color, True), width)
    return [*lines[:-1], lines[-1]._replace(height=lines[-1].height + 3)]


def _is_known(comment: Comment) -> bool:
    return can_say(f"comment.{comment.kind}")


def add_remarks(book: Book, remarks: Sequence[Remark], listed: Sequence[Remark]) -> None:
    """A count of all, and in full those that are not shown beside a piece."""
    if not remarks:
        return
    book.standard_section("comments")
    states = Counter(standing.state for _, standing in remarks)
    counts = [say(f"comment.{state}-count", count=count) for state, count in sorted(states.items())]
    book.add(book.text("  ·  ".join(counts), look(9)), gap=3)
    for remark in listed:
        book.need(16)
        for line in lines_of(book, remark, book.width, named=True):
            book.add(line)

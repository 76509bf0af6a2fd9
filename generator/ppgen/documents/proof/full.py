"""The whole proof, in order."""

from collections.abc import Mapping, Sequence

from ppgen.documents.proof import plates
from ppgen.documents.proof.book import ERROR, WARNING, Book, Review, look
from ppgen.documents.proof.charts import add_charts
from ppgen.documents.proof.cover import add_title, sign_off_height, with_sign_off
from ppgen.documents.proof.pieces import add_pieces, add_shrunk
from ppgen.documents.proof.problems import ProblemIndex
from ppgen.documents.proof.remarks import add_remarks, remarks_of
from ppgen.documents.proof.views import add_views
from ppgen.documents.proof.wording import add_wording
from ppgen.game.model import Component
from ppgen.model.face import Piece
from ppgen.model.page import Page
from ppgen.model.paint import Stroke
from ppgen.model.words import say
from ppgen.pipeline.job import Job
from ppgen.preflight.contents import Contents, content_hash
from ppgen.preflight.findings import Finding

_COLUMNS = {"component": 40, "size": 44, "printed": 28, "distinct": 16, "pieces": 16, "page": 14}
_SECTIONS = "shrunk", "vision", "text", "sign-off"
_LEGEND = {
    "bleed": plates.BLEED,
    "trim": plates.TRIM,
    "safe": plates.SAFE,
    "fold": plates.FOLD,
    "error": Stroke(ERROR, 0.45),
    "warning": Stroke(WARNING, 0.45),
}


def proof_pages(
    job: Job, contents: Contents, findings: Sequence[Finding], review: Review
) -> list[Page]:
    """The pieces are laid out first, so that the summary before them can cite their pages."""
    body, problems = Book(job, review), ProblemIndex(job, contents, findings)
    digest, remarks = content_hash(contents), remarks_of(body)
    pages: dict[Piece, int] = {}
    for component, designs in contents.items():
        if designs:
            pages |= add_pieces(body, component, designs, problems, remarks)
    confused = (found for found in findings if found.problem.code == "color-only")
    urgent = {piece for found in confused for piece in (found.piece, found.twin) if piece}
    add_shrunk(body, contents)
    add_views(body, contents, urgent)
    add_wording(body, contents, sign_off_height(body, digest))

    def summary(book: Book, before: int) -> None:
        shifted = {key: page + before for key, page in pages.items()}
        total = sum(
            1 if c.rules else sum(d.copies for d in designs) for c, designs in contents.items()
        )
        add_title(book, say("proof.name"), {"pieces": f"{total:,}", "hash": digest})
        book.add(problems.verdict(book), gap=5)
        book.table(_COLUMNS, 3, [_entry(component, contents, shifted) for component in contents])
        starts = [_start(name, body.starts, before) for name in _SECTIONS]
        book.add(book.line("  ·  ".join(starts), look(8.5), book.width), gap=2.5)
        book.add(plates.legend(book, _LEGEND))
        problems.add_list(book, shifted)
        add_remarks(book, remarks, [remark for remark in remarks if not remark[1].design])
        add_charts(book, contents)

    return with_sign_off(body, summary, say("proof.running-head", game=job.game.title), digest)


def _entry(component: Component, contents: Contents, pages: Mapping[Piece, int]) -> list[str]:
    designs = contents[component]
    if not designs:
        return [component.title, "", "", "0", "0", ""]
    piece, total = designs[0].piece, sum(design.copies for design in designs)
    size = str(piece.front.size)
    if component.shape != "rectangle":
        size += ", " + say(f"shape.{component.shape}")
    if component.rules:
        return [component.title, size, say("proof.rules", count=total), "1", "1", str(pages[piece])]
    backs = "proof.hidden-backs" if component.hidden else "proof.both-sides"
    printed = say(backs if piece.back else "proof.one-side")
    return [component.title, size, printed, f"{len(designs):,}", f"{total:,}", str(pages[piece])]


def _start(name: str, starts: Mapping[str, int], before: int) -> str:
    if name not in starts:
        return say(f"proof.no-{name}")
    return say("proof.section-at", section=say(f"section.{name}"), number=starts[name] + before)

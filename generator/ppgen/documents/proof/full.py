"""The whole proof, in order."""

from collections.abc import Mapping, Sequence

from ppgen.documents.proof import plates
from ppgen.documents.proof.book import ERROR, WARNING, Book, look
from ppgen.documents.proof.catalog import add_pieces, add_shrunk
from ppgen.documents.proof.charts import add_charts
from ppgen.documents.proof.cover import add_sign_off, add_title
from ppgen.documents.proof.notices import Notices
from ppgen.documents.proof.views import add_views
from ppgen.game.model import Component
from ppgen.model.face import Piece
from ppgen.model.page import Page
from ppgen.model.paint import Stroke
from ppgen.pipeline.job import Job
from ppgen.preflight.contents import Contents, content_hash
from ppgen.preflight.findings import Finding
from ppgen.text.lettering import Letterer

_COLUMNS = (
    ("Component", 40, "left"),
    ("Size", 44, "left"),
    ("Printed", 28, "left"),
    ("Distinct", 16, "right"),
    ("Pieces", 16, "right"),
    ("Page", 14, "right"),
)


def proof_pages(job: Job, contents: Contents, findings: Sequence[Finding]) -> list[Page]:
    """The pieces are laid out first, so that the summary before them can cite their pages."""
    letterer, notices = Letterer(job.composer.maker.typesetter), Notices(job.problems, findings)
    digest, body = content_hash(contents), Book(job.settings.paper, letterer)
    pages: dict[Piece, int] = {}
    for component, designs in contents.items():
        if designs:
            pages |= add_pieces(body, component, designs, job.composer.blank(component), notices)
    confused = (found for found in findings if found.problem.code == "color-only")
    urgent = {piece for found in confused for piece in (found.piece, found.twin) if piece}
    starts = {
        "Shrunk text": add_shrunk(body, contents),
        "Color vision": add_views(body, contents, urgent),
        "Sign-off": add_sign_off(body, job, digest),
    }

    def front(before: int) -> Book:
        book = Book(job.settings.paper, letterer)
        shifted = {key: page + before for key, page in pages.items()}
        total = sum(
            1 if c.rules else sum(d.copies for d in designs) for c, designs in contents.items()
        )
        add_title(book, job, "Proof", {"Pieces": f"{total:,}", "Content hash": digest})
        book.add(notices.verdict(book), 5)
        book.table(_COLUMNS, [_entry(component, contents, shifted) for component in contents])
        _add_key(book, {name: page and page + before for name, page in starts.items()})
        notices.add_list(book, shifted)
        add_charts(book, contents)
        return book

    book = front(front(0).page)  # page numbers never change how long it is
    book.then(body)
    return book.finish(f"{job.game.title} · proof", f"Content hash {digest}")


def _entry(component: Component, contents: Contents, pages: Mapping[Piece, int]) -> list[str]:
    designs = contents[component]
    if not designs:
        return [component.title, "", "", "0", "0", ""]
    piece, total = designs[0].piece, sum(design.copies for design in designs)
    size = str(piece.front.size)
    if component.shape != "rectangle":
        size += f", {component.shape.replace('-', ' ')}"
    printed = "both sides" if piece.back else "one side"
    printed = "hidden backs" if piece.back and component.hidden else printed
    if component.rules:
        return [component.title, size, f"{total:,}-page rules", "1", "1", str(pages[piece])]
    return [
        component.title,
        size,
        printed,
        f"{len(designs):,}",
        f"{total:,}",
        str(pages[piece]),
    ]


def _add_key(book: Book, starts: Mapping[str, int]) -> None:
    absent = {"Shrunk text": "No text was shrunk", "Color vision": "Nothing is in color"}
    parts = [f"{name}: page {page}" if page else absent[name] for name, page in starts.items()]
    book.add(book.line("  ·  ".join(parts), look(8.5), book.width), 2.5)
    lines = [
        ("Bleed", plates.BLEED),
        ("Trim", plates.TRIM),
        ("Safe area", plates.SAFE),
        ("Fold", plates.FOLD),
        ("Error", Stroke(ERROR, 0.45)),
        ("Warning", Stroke(WARNING, 0.45)),
    ]
    book.add(plates.legend(book, lines))

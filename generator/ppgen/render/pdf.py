"""Pages to PDF."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache

from ppgen.model.face import Heading
from ppgen.model.geometry import Rect
from ppgen.model.page import Flip, Page
from ppgen.model.units import POINT
from ppgen.render.content import Painter
from ppgen.render.document import Document, Object
from ppgen.render.forms import Form
from ppgen.render.resources import Resources

_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge", "simplex": "/Simplex"}


def pdf_bytes(
    pages: Sequence[Page],
    title: str = "",
    flip: Flip | None = None,
    on_page: Callable[[], None] | None = None,
) -> bytes:
    return pdf_document(pages, title, flip, on_page).finish()


def pdf_document(
    pages: Sequence[Page],
    title: str,
    flip: Flip | None,
    on_page: Callable[[], None] | None,
    painter: Painter | None = None,
) -> Document:
    """A PDF that asks to be printed at actual size, and with `flip` if there is one.

    Files that share a `painter` share the work of painting their faces.
    """
    document = Document(title)
    document.catalog["ViewerPreferences"] = {
        "PrintScaling": "/None",
        "Duplex": _DUPLEX[flip] if flip else None,
    }
    add_pages(document, pages, on_page, painter=painter)
    return document


def add_pages(
    document: Document,
    pages: Sequence[Page],
    on_page: Callable[[], None] | None = None,
    overprint: bool = False,
    painter: Painter | None = None,
) -> None:
    resources, form = Resources(document), Form(document)
    painter, is_shared = painter or Painter(overprint), bool(painter)
    recent: deque[tuple[Page, str, str]] = deque(maxlen=2)  # every other page may be the same backs
    for page in pages:
        height = page.size.height
        contents, used = next((r[1:] for r in recent if r[0][:2] == page[:2]), ("", ""))
        if not contents:
            start = _to_millimeters(height) if page.items else ""
            data, used = resources.take(painter.paint(page.items, start))
            contents = document.add("<</Filter /FlateDecode>>", data)
        recent.append((page, contents, used))
        entries: dict[str, Object] = {
            "MediaBox": _box(Rect(0, 0, *page.size), height),
            "TrimBox": page.trim and _box(page.trim, height),
            "BleedBox": page.bleed and _box(page.bleed, height),
            "Contents": contents,
            "Resources": used,
        }
        if page.fields:
            entries["Annots"] = form.widgets([(f, _box(f.rect, height)) for f in page.fields])
        marks = [Heading(page.bookmark)] if page.bookmark else []
        links = [(_box(link.rect, height), link.page) for link in page.links]
        document.add_page(entries, [*marks, *page.headings], links)
        if on_page:
            on_page()
    form.finish()
    resources.finish()
    if not is_shared:  # its caches refer to it, and would hold every picture until a collection
        painter.forget()


def _to_millimeters(height: float) -> str:
    return f"{1 / POINT:.8f} 0 0 {-1 / POINT:.8f} 0 {height / POINT:.4f} cm"


@lru_cache(maxsize=64)
def _box(rect: Rect, height: float) -> str:
    edges = rect.x, height - rect.bottom, rect.right, height - rect.y
    return f"[{' '.join(str(round(edge / POINT, 3)).removesuffix('.0') for edge in edges)}]"

"""Annotations and form fields become part of the page, or their loss is reported."""

import io
from collections import Counter

from pypdf import PdfReader
from pypdf.generic import StreamObject

from ppgen.model.geometry import IDENTITY, Matrix, onto, turn
from ppgen.model.problems import Place, Problem, Problems, plural
from ppgen.read.long_bytes import AnyBytes, for_pdfium
from ppgen.read.pdf.appearances import drawn
from ppgen.read.pdf.model import PdfObject, Stamp
from ppgen.read.pdf.objects import entry, members, numbers, rect_of, resolved

_HIDDEN, _PRINT, _NO_ROTATE, _NO_VIEW = 2, 4, 16, 32
_NAMES = {
    "/Text": "sticky note",
    "/Widget": "form field",
    "/FreeText": "text comment",
    "/FileAttachment": "attached file",
}


def needs_appearances(reader: PdfReader) -> bool:
    """Whether the file leaves the drawing of its form fields to the viewer."""
    form = entry(reader.root_object, "/AcroForm")
    if not members(entry(form, "/Fields")):
        return False
    return getattr(entry(form, "/NeedAppearances"), "value", False) or any(
        entry(annotation, "/Subtype") == "/Widget" and entry(annotation, "/AP") is None
        for page in reader.pages
        for annotation in members(entry(page, "/Annots"))
    )


def with_appearances(data: AnyBytes) -> bytes:
    """The PDF with its fields drawn, which PDFium does to each page that it opens."""
    import pypdfium2

    document, saved = pypdfium2.PdfDocument(for_pdfium(data)), io.BytesIO()
    try:
        document.init_forms()
        for page in document:
            page.close()
        document.save(saved)
    finally:
        document.close()
    return saved.getvalue()


def flatten(page: PdfObject, rotation: int, place: Place, problems: Problems) -> tuple[Stamp, ...]:
    """What a viewer would print over the page."""
    stamps = []
    lost: Counter[tuple[str, str]] = Counter()
    for annotation in map(resolved, members(entry(page, "/Annots"))):
        kind, flags = entry(annotation, "/Subtype"), int(entry(annotation, "/F") or 0)
        if kind in (None, "/Popup") or flags & _HIDDEN or flags & (_NO_VIEW | _PRINT) == _NO_VIEW:
            continue
        stamp = _appearance(annotation, rotation if flags & _NO_ROTATE else 0)
        if not stamp and (form := drawn(annotation)) is not None:
            stamp = Stamp(form, IDENTITY)
        if stamp and flags & _PRINT:
            stamps.append(stamp._replace(layer=annotation.get("/OC")))
        name = _NAMES.get(kind, f"{str(kind)[1:30].lower()} annotation")
        if kind == "/Link":
            problems.add(Problem("note", "lost-link", "links are left out", place), "lost-link")
        elif kind == "/Widget" and not stamp and _is_blank(annotation):
            continue
        elif not flags & _PRINT:
            lost[name, "marked as not for printing"] += 1
        elif kind == "/Text":
            lost[name, "whose text shows only in a pop-up"] += 1
        elif not stamp:
            lost[name, "with no appearance stored"] += 1
        elif kind not in ("/Widget", "/FreeText") and entry(annotation, "/Contents"):
            lost["comment", "shown only in a pop-up"] += 1
    if lost:
        what = "; ".join(f"{plural(n, name)}, {why}" for (name, why), n in lost.items())
        hint = "if you need that on paper, flatten it into the page with a PDF editor"
        problems.warn("lost-annotation", f"left out: {what}", place, hint)
    return tuple(stamps)


def _appearance(annotation: PdfObject, rotation: int) -> Stamp | None:
    """The stored appearance, stretched over the annotation's rectangle."""
    form = entry(annotation, "/AP", "/N")
    if not isinstance(form, StreamObject):
        form = entry(form, entry(annotation, "/AS") or _inherited(annotation, "/V") or "/Off")
    rect, box = rect_of(entry(annotation, "/Rect")), rect_of(entry(form, "/BBox"))
    if not (isinstance(form, StreamObject) and rect and box):
        return None
    own = numbers(entry(form, "/Matrix"))
    box = Matrix(*own).bounds(box) if len(own) == 6 else box
    if not (box.width and box.height):
        return None
    # With y upward, `turn` runs counterclockwise, and so undoes the page's rotation.
    return Stamp(form, onto(box, rect).then(turn(rotation, (rect.x, rect.bottom))))


def _is_blank(field: PdfObject) -> bool:
    """An empty field or an unchecked box, for which no appearance is the right one."""
    return (entry(field, "/AS") or _inherited(field, "/V")) in (None, "", "/Off")


def _inherited(field: PdfObject, key: str) -> PdfObject:
    values = (entry(field, *["/Parent"] * depth, key) for depth in range(8))
    return next((value for value in values if value is not None), None)

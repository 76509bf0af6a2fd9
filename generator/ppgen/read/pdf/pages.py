"""The pages of a PDF, as a viewer shows them."""

from dataclasses import replace
from pathlib import Path

from pypdf import PasswordType, PdfReader
from pypdf.generic import NullObject, StreamObject

from ppgen.model.geometry import Matrix, Rect, shift, turn
from ppgen.model.problems import Problem, Problems, error
from ppgen.model.units import POINT, Size
from ppgen.read.long_bytes import AnyBytes
from ppgen.read.pdf import objects
from ppgen.read.pdf.annotations import flatten, needs_appearances, with_appearances
from ppgen.read.pdf.model import Original, PdfObject, PdfPage, place_of
from ppgen.read.pdf.objects import DamagedPdf
from ppgen.read.pdf.streams import LazyReader

_LETTER = Rect(0, 0, 612, 792)  # what viewers assume of a page with no MediaBox
_PADDING = 1 << 22  # the most that may follow the end
_FLIPS = {"/DuplexFlipLongEdge": "long", "/DuplexFlipShortEdge": "short"}


def read_pdf(data: AnyBytes, path: Path, problems: Problems) -> list[Original]:
    """Raises InputError if the file is damaged, locked or without pages."""
    with objects.reading(place_of(path)):
        reader = open_pdf(data, path)
        if getattr(objects.entry(reader.root_object, "/NeedsRendering"), "value", False):
            message = "this is an XFA form, whose pages only Adobe Reader can draw"
            raise error("unsupported-pdf", message, place_of(path), "print it there to a new PDF")
        if needs_appearances(reader):
            reader = open_pdf(with_appearances(data), path)
        pages, layers = list(reader.pages), objects.entry(reader.root_object, "/OCProperties")
        stated = objects.entry(reader.root_object, "/Pages", "/Count")
        if isinstance(stated, int) and stated > len(pages):
            raise DamagedPdf(f"only {len(pages)} of its {stated} pages can be found")
        duplex = objects.entry(reader.root_object, "/ViewerPreferences", "/Duplex")
        flip = _FLIPS.get(str(duplex), "")
    if not pages:
        raise error("empty-input", "the PDF has no pages", place_of(path), "export it again")
    seen: set[int] = set()
    originals = []
    for number, page in enumerate(pages, 1):
        with objects.reading(place := place_of(path, number)):
            if not objects.is_whole([page.get("/Contents"), page.get("/Resources")], seen):
                message = "a font or picture that this page refers to is missing from the file"
                problem = Problem("warning", "damaged-pdf", message, place, objects.REPAIR)
                problems.add(problem, path)
            original = _original(page, path, number, layers, len(data) // len(pages), problems)
            originals.append(replace(original, duplex=flip))
    return originals


def open_pdf(data: AnyBytes, path: Path) -> PdfReader:
    if b"%%EOF" not in data[-_PADDING:].rstrip(b"\0 \r\n")[-4096:]:
        raise DamagedPdf("its end is missing")
    hint = "open it in a viewer with its password, and save or print a copy that has none"
    locked = error("locked-pdf", "the PDF needs a password", place_of(path), hint)
    try:
        reader = LazyReader(data, data[:1024].index(b"%PDF-"))
    except NotImplementedError:  # locked by a certificate
        raise locked from None
    if reader.is_encrypted and reader.decrypt("") == PasswordType.NOT_DECRYPTED:
        raise locked
    return reader


def _original(
    page: PdfObject, path: Path, number: int, layers: PdfObject, length: int, problems: Problems
) -> Original:
    if not (media := objects.rect_of(objects.entry(page, "/MediaBox"))):
        media, hint = _LETTER, "leave it out with --pages, or export the file again"
        message = "the page has no size, so it is taken for Letter, as viewers take it"
        problems.warn("unknown-size", message, place_of(path, number), hint)
    box = _box(page, "/CropBox", media) or media
    rotation = int(objects.entry(page, "/Rotate") or 0) // 90 % 4 * 90
    unit = POINT * abs(float(objects.entry(page, "/UserUnit") or 1))
    upright = Matrix(unit, 0, 0, -unit).then(turn(rotation))
    shown = upright.bounds(box)
    matrix = upright.then(shift(-shown.x, -shown.y))
    stamps = flatten(page, rotation, place_of(path, number), problems)
    resources, group = page.get("/Resources"), page.get("/Group")
    content = PdfPage(_contents(page), resources, group, box, matrix, stamps, layers, length)
    size, trim = Size(shown.width, shown.height), _box(page, "/TrimBox", box)
    if not trim or trim.contains(box, slack=0.5):
        return Original(path, content, size, number=number)
    bleed = matrix.bounds(_box(page, "/BleedBox", box) or box)
    return Original(path, content, size, number=number, trim=matrix.bounds(trim), bleed=bleed)


def _box(page: PdfObject, name: str, within: Rect) -> Rect | None:
    rect = objects.rect_of(objects.entry(page, name))
    return rect.overlap(within) if rect else None


def _contents(page: PdfObject) -> tuple[PdfObject, ...]:
    stated = page.get("/Contents")
    if stated is None or isinstance(stated.get_object(), NullObject):
        return ()
    parts = objects.members(stated) if isinstance(objects.resolved(stated), list) else [stated]
    streams = tuple(map(objects.resolved, parts))
    if not all(isinstance(stream, StreamObject) for stream in streams):
        raise DamagedPdf("this page's content is missing")
    return streams


def moved(page: PdfPage, matrix: Matrix) -> PdfPage:
    """The same page, with what it shows under a matrix that is in millimeters."""
    own, start = page.matrix.then(matrix).then(page.matrix.inverse()), StreamObject()
    start.set_data((" ".join(f"{value:.6f}" for value in own) + " cm").encode())
    stamps = tuple(stamp._replace(matrix=stamp.matrix.then(own)) for stamp in page.stamps)
    return replace(page, contents=(start, *page.contents), stamps=stamps)

"""What a reviewer wrote and drew on a PDF's pages. Places are in each page's own PDF space."""

from collections.abc import Iterator
from ctypes import c_float, c_uint
from html.parser import HTMLParser
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdf.generic import ByteStringObject, DictionaryObject, StreamObject, create_string_object

from ppgen.model.geometry import IDENTITY, Matrix, Point, Rect, around
from ppgen.model.identity import by_identity
from ppgen.model.page_key import PageKey, read_key
from ppgen.read.pdf import objects
from ppgen.read.pdf.model import PdfObject, place_of
from ppgen.read.pdf.objects import entry
from ppgen.read.pdf.pages import open_pdf

_OVER_TEXT = {
    "/Highlight": "highlight",
    "/StrikeOut": "strike-out",
    "/Underline": "underline",
    "/Squiggly": "underline",
    "/Redact": "strike-out",
}
_KINDS = {"/Text": "note", "/FreeText": "note", "/Caret": "insertion", "/Stamp": "stamp"}
_KINDS |= {"/FileAttachment": "attachment", "/Sound": "attachment", **_OVER_TEXT}
_NO_COMMENT = ("/Link", "/Widget", "/Popup", "/PrinterMark", "/TrapNet", "/Watermark")


class ReviewMark(NamedTuple):
    """`spots` are what it points at. A reply has the page and the spots of what it answers."""

    kind: str
    author: str
    text: str
    quote: str
    reply_to: str | None
    page: int
    spots: list[Rect]
    keys: list[PageKey]  # of the proof's pages that its page shows


def read_markup(data: bytes, path: Path) -> list[ReviewMark]:
    """Raises InputError if the file is damaged or locked."""
    with objects.reading(place_of(path)):
        if b"%PDF-" not in data[:1024]:
            raise objects.DamagedPdf("it does not start as a PDF does")
        pages = [objects.members(entry(page, "/Annots")) for page in open_pdf(data, path).pages]
        with pdfium.PdfDocument(data) as document:
            return [
                markup
                for index, annotations in enumerate(pages)
                for markup in _on_page(document, index, list(map(objects.resolved, annotations)))
            ]


def _on_page(document: Any, index: int, annotations: list[PdfObject]) -> Iterator[ReviewMark]:
    marks = [a for a in annotations if isinstance(a, DictionaryObject)]
    if not (marks := [mark for mark in marks if entry(mark, "/Subtype") not in _NO_COMMENT]):
        return
    page = document[index]
    keys, letters = list(_keys(page)), page.get_textpage()
    # Some viewers name a comment's parent by its /NM.
    named = {_text(entry(mark, "/NM")): mark for mark in marks}

    def parent_of(mark: PdfObject) -> PdfObject:
        parent = entry(mark, "/IRT")
        return named.get(parent) if isinstance(parent, str) else parent

    quote_of = by_identity(lambda mark: _words(letters, _spots(mark)))
    for mark in marks:
        thread = [mark]
        while (above := parent_of(thread[-1])) and not any(above is seen for seen in thread):
            thread.append(above)
        is_reply = entry(mark, "/IRT") is not None and entry(mark, "/RT") != "/Group"
        first = thread[-1] if is_reply else mark
        is_orphan = is_reply and len(thread) == 1
        yield ReviewMark(
            "reply" if is_reply else _KINDS.get(entry(mark, "/Subtype"), "drawing"),
            " ".join(_text(entry(mark, "/T")).split()),
            _said(mark),
            quote_of(first) if entry(first, "/Subtype") in _OVER_TEXT else "",
            ("" if is_orphan else _said(thread[1])) if is_reply else None,
            index + 1,
            [] if is_orphan else _spots(first),
            keys,
        )


def _spots(mark: PdfObject) -> list[Rect]:
    """The lines of text that it covers, the tip of its arrow, or else its box."""
    if len(quads := _points(mark, "/QuadPoints")) >= 4:
        return [around(quads[start : start + 4]) for start in range(0, len(quads) - 3, 4)]
    tips = _points(mark, "/CL")[:1]
    if entry(mark, "/Subtype") == "/Line":
        ends = zip(_points(mark, "/L"), objects.members(entry(mark, "/LE")), strict=False)
        tips = [point for point, style in ends if "Arrow" in str(style)]
    corners = tips or _points(mark, "/Rect")
    return [around(corners).grown(0.01)] if corners else []


def _points(mark: PdfObject, key: str) -> list[Point]:
    try:
        numbers = objects.numbers(entry(mark, key))
    except (ValueError, TypeError):
        return []
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def _words(letters: Any, spots: list[Rect]) -> str:
    """The letters whose middles are covered, in the order of the page's text."""
    found = []
    for index in range(letters.count_chars()):
        letter = chr(pdfium.raw.FPDFText_GetUnicode(letters, index))
        left, bottom, right, top = letters.get_charbox(index, loose=True)
        middle = Rect((left + right) / 2, (bottom + top) / 2, 0, 0)
        is_covered = any(spot.contains(middle) for spot in spots)
        found.append(letter.replace("\x02", "-") if is_covered else " ")  # a hyphen at a line's end
    return _whole(" ".join("".join(found).split()))


def _whole(text: str) -> str:
    """With surrogates paired, and lone ones replaced."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _said(mark: PdfObject) -> str:
    for owner in (mark, entry(mark, "/Popup")):
        if text := _text(entry(owner, "/Contents")) or _plain(_text(entry(owner, "/RC"))):
            return text
    return _text(entry(mark, "/State"))


def _text(value: PdfObject) -> str:
    if isinstance(value, StreamObject):
        raw = value.get_data()
    elif isinstance(value, str | ByteStringObject):
        raw = getattr(value, "original_bytes", None) or str(value).encode()
    else:
        return ""
    try:  # UTF-8, with its mark or without, as some viewers write it
        text = raw.decode("utf-16" if raw[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8-sig")
    except UnicodeDecodeError:
        decoded = create_string_object(raw)
        text = str(decoded) if isinstance(decoded, str) else raw.decode("latin-1")
    return "\n".join(text.strip("\0").splitlines()).strip()


class _RichText(HTMLParser):
    text = ""

    def handle_data(self, data: str) -> None:
        self.text += data

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.text += "\n" if tag in ("p", "br", "div", "li") else ""


def _plain(rich: str) -> str:
    parser = _RichText()
    parser.feed(rich)
    parser.close()
    return "\n".join(filter(None, map(str.strip, parser.text.splitlines())))


def _keys(page: Any) -> Iterator[PageKey]:
    """A page that was printed to a new PDF may lie within forms."""
    raw, outer = pdfium.raw, {0: IDENTITY}
    for item in page.get_objects([raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_PATH], max_depth=4):
        is_form = item.type == raw.FPDF_PAGEOBJ_FORM
        if not (is_form or _is_white_line(item)):
            continue
        matrix = Matrix(*item.get_matrix().get()).then(outer[item.level])
        if is_form:
            outer[item.level + 1] = matrix
        elif key := read_key([matrix.apply(*point) for point in _corners(item)]):
            yield key


def _is_white_line(path: Any) -> bool:
    color = [c_uint() for _ in "rgba"]
    pdfium.raw.FPDFPageObj_GetStrokeColor(path, *color)
    return min(c.value for c in color[:3]) > 250 and pdfium.raw.FPDFPath_CountSegments(path) > 8


def _corners(path: Any) -> Iterator[Point]:
    x, y = c_float(), c_float()
    for index in range(pdfium.raw.FPDFPath_CountSegments(path)):
        pdfium.raw.FPDFPathSegment_GetPoint(pdfium.raw.FPDFPath_GetPathSegment(path, index), x, y)
        yield x.value, y.value

"""What a reviewer wrote and drew on a PDF's pages. Places are in each page's own PDF space."""

import re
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
        pages = [_marks_on(page) for page in open_pdf(data, path).pages]
        with pdfium.PdfDocument(data) as document:
            return [
                markup
                for index, threads in sorted(_threads(pages).items())
                for markup in _on_page(document[index], index, threads)
            ]


def _marks_on(page: PdfObject) -> list[PdfObject]:
    every = map(objects.resolved, objects.members(entry(page, "/Annots")))
    marks = (mark for mark in every if isinstance(mark, DictionaryObject))
    return [mark for mark in marks if entry(mark, "/Subtype") not in _NO_COMMENT]


def _threads(pages: list[list[PdfObject]]) -> dict[int, list[list[PdfObject]]]:
    """Each mark, followed by those above it, by the page of the topmost."""
    pages_of = by_identity(lambda mark: list[int]())
    for index, marks in enumerate(pages):
        for mark in marks:
            pages_of(mark).append(index)
    found: dict[int, list[list[PdfObject]]] = {}
    for index, marks in enumerate(pages):
        # Some viewers name a comment's parent by its /NM.
        named = {_text(entry(mark, "/NM")): mark for mark in marks}
        for mark in marks:
            thread = [mark]
            while above := entry(thread[-1], "/IRT"):
                above = named.get(above) if isinstance(above, str) else above
                if not above or any(above is seen for seen in thread):
                    break
                thread.append(above)
            home = pages_of(thread[-1]) if len(thread) > 1 else []
            found.setdefault(home[0] if home else index, []).append(thread)
    return found


def _on_page(page: Any, index: int, threads: list[list[PdfObject]]) -> Iterator[ReviewMark]:
    keys, letters = list(_keys(page)), page.get_textpage()
    quote_of = by_identity(lambda mark: _quote(letters, mark))
    # Replaced text is a caret and a strike-out, of which one is grouped under the other.
    halves = by_identity(lambda mark: {entry(mark, "/Subtype"): mark})
    for mark, *above in threads:
        kinds = {entry(each, "/Subtype") for each in (mark, *above[:1])}
        if entry(mark, "/RT") == "/Group" and kinds == {"/Caret", "/StrikeOut"}:
            halves(above[0]).setdefault(entry(mark, "/Subtype"), mark)

    def said(mark: PdfObject) -> str:
        return "\n".join(dict.fromkeys(filter(None, map(_said, halves(mark).values()))))

    for mark, *above in threads:
        if above and any(mark is half for half in halves(above[0]).values()):
            continue
        is_reply = entry(mark, "/IRT") is not None and entry(mark, "/RT") != "/Group"
        first = above[-1] if is_reply and above else mark
        first = halves(first).get("/StrikeOut", first)
        kind = "replacement" if len(halves(mark)) > 1 else _KINDS.get(entry(mark, "/Subtype"))
        yield ReviewMark(
            "reply" if is_reply else kind or "drawing",
            " ".join(_text(entry(mark, "/T")).split()),
            said(mark),
            quote_of(first),
            (said(above[0]) if above else "") if is_reply else None,
            index + 1,
            [] if is_reply and not above else _spots(first),
            keys,
        )


def _quote(letters: Any, mark: PdfObject) -> str:
    if entry(mark, "/Subtype") in _OVER_TEXT:
        return _words(letters, _spots(mark))
    spots = _spots(mark) if entry(mark, "/Subtype") == "/Caret" else []
    return _around(letters, spots[0]) if spots else ""


def _around(letters: Any, caret: Rect) -> str:
    """Two words of its line on each side of a caret, with its sign between them."""
    x, y = caret.center
    text, gaps = [], []
    for index in range(letters.count_chars()):
        text.append(chr(pdfium.raw.FPDFText_GetUnicode(letters, index)).replace("\x02", "-"))
        left, bottom, right, top = letters.get_charbox(index, loose=True)
        if not text[-1].isspace() and caret.grown(3).overlap(
            around([(left, bottom), (right, top)])
        ):
            ends = enumerate((left, right), index)  # a caret stands on the baseline
            gaps += [(abs(complex(end - x, 0.7 * bottom + 0.3 * top - y)), at) for at, end in ends]
    if not gaps:
        return ""
    at = min(gaps)[1]
    before = "".join(text[:at]).rpartition("\n")[2].split()
    after = "".join(text[at:]).partition("\n")[0].split()
    return _whole(" ".join([*before[-2:], "^", *after[:2]]))


def _spots(mark: PdfObject) -> list[Rect]:
    """The lines of text that it covers, the tip of its arrow, its strokes, or else its box."""
    if len(quads := _points(mark, "/QuadPoints")) >= 4:
        return [around(quads[start : start + 4]) for start in range(0, len(quads) - 3, 4)]
    tips = _points(mark, "/CL")[:1]
    if entry(mark, "/Subtype") == "/Line":
        ends = zip(_points(mark, "/L"), objects.members(entry(mark, "/LE")), strict=False)
        tips = [point for point, style in ends if "Arrow" in str(style)]
    strokes = [p for each in objects.members(entry(mark, "/InkList")) for p in _points(each)]
    corners = tips or strokes or _points(mark, "/Rect")
    return [around(corners).grown(0.01)] if corners else []


def _points(mark: PdfObject, *keys: str) -> list[Point]:
    try:
        numbers = objects.numbers(entry(objects.resolved(mark), *keys))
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
    if entry(mark, "/Subtype") == "/Stamp":  # Acrobat's names begin with the stamp's family
        name = re.sub(r"^/(?:S[BH](?=[A-Z]))?", "", str(entry(mark, "/Name") or ""))
        return _text(entry(mark, "/Subj")) or (name if name.isalpha() else "")
    others = ["/State"], ["/OverlayText"], ["/FS", "/UF"], ["/FS", "/F"]
    return next(filter(None, (_text(entry(mark, *keys)) for keys in others)), "")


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

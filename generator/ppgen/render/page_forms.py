"""Pages of other PDFs as forms in ppgen's own, where they stand in for pictures."""

import io
from collections.abc import Callable

from pypdf import PdfWriter
from pypdf.generic import IndirectObject, NameObject, StreamObject

from ppgen.model.geometry import Matrix, Rect, onto
from ppgen.model.identity import distinct
from ppgen.model.picture import PagePart
from ppgen.read.pdf.model import PdfObject
from ppgen.read.pdf.streams import LazyStream
from ppgen.render.document import Document, Object
from ppgen.render.outside import _Forms, _layers

# A form inherits its caller's state, and a page counts on this one.
_FRESH_STATE = "0 g 0 G 1 w 0 J 0 j 10 M [] 0 d"


class PageForms:
    """What pages have in common, such as a font, is stored once."""

    def __init__(self, document: Document) -> None:
        self._document, self._forms = document, _Forms(PdfWriter())
        self._references: dict[int, bytes] = {}
        self._waiting: list[Callable[[], None]] = []  # each fills in an object
        self._layers: list[PdfObject] = []

    def form(self, part: PagePart) -> Object:
        """It fills the unit square, as an image does."""
        page, area = part
        place = page.matrix.then(onto(area, Rect(0, 0, 1, 1))).then(Matrix(1, 0, 0, -1, 0, 1))
        code = f"{_FRESH_STATE} {' '.join(f'{n:.9f}' for n in place)} cm /Page Do"
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": [0, 0, 1, 1],
            "Resources": {"XObject": {"Page": self._copied(self._forms.page(page))}},
        }
        if page.layers:
            self._layers = distinct([*self._layers, page.layers])
            self._document.catalog["OCProperties"] = self._copied(
                _layers(self._layers, self._forms)
            )
        return self._document.add_stream(code.encode(), entries)

    def _copied(self, value: PdfObject) -> bytes:
        """Its source, once all that it refers to is in the document."""
        source = self._source(value)
        while self._waiting:
            self._waiting.pop()()
        return source

    def _added(self, target: PdfObject) -> bytes:
        """Its reference. A picture's data is read only as the file is written."""
        if isinstance(target, LazyStream) and target.get("/Subtype") == "/Image":
            head: dict[str, Object] = {}
            self._waiting.append(lambda: head.update(self._head(target)))
            return self._document.add(head, target.read).encode()
        reference, parts = self._document.reserve_source()
        self._waiting.append(lambda: parts.append(self._source(target)))
        return reference

    def _head(self, picture: PdfObject) -> dict[str, bytes]:
        """Keys that would need escaping are some program's private ones."""
        keys = (key for key in picture if key.isascii() and key[1:].isalnum() and key != "/Length")
        return {key[1:]: self._source(picture.raw_get(key)) for key in keys}

    def _source(self, value: PdfObject) -> bytes:
        if isinstance(value, IndirectObject):
            if value.idnum not in self._references:
                self._references[value.idnum] = self._added(value.get_object())
            return self._references[value.idnum]
        if isinstance(value, list):
            return b"[%s]" % b" ".join(map(self._source, value))
        if not isinstance(value, dict):
            value.write_to_stream(written := io.BytesIO())
            return written.getvalue()
        is_stream = isinstance(value, StreamObject)
        entries = b" ".join(
            self._source(NameObject(key)) + b" " + self._source(item)
            for key, item in value.items()
            if not (is_stream and key == "/Length")
        )
        if not isinstance(value, StreamObject):
            return b"<<%s>>" % entries
        data = StreamObject.get_data(value)
        return b"<<%s /Length %d>>\nstream\n%s\nendstream" % (entries, len(data), data)

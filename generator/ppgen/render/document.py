"""The only module that touches ReportLab's object model.

ReportLab's canvas cannot draw glyphs by id, and drops the resources of forms. So ppgen writes
content streams itself, and ReportLab numbers, links and serializes the objects.
"""

import hashlib
import zlib
from collections.abc import Mapping
from typing import Any

from reportlab.pdfbase import pdfdoc

from ppgen.model.version import __version__

# An indirect object's reference, or anything that `Document` turns into a PDF object. Strings are
# PDF source ("/Name", "true"); use `string` for text.
Object = Any

_EFFORT = 2  # zlib's default packs a sheet of text a fifth smaller, but takes seven times as long


def string(text: str) -> str:
    """A PDF text string."""
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def _convert(value: Object) -> Object:
    if isinstance(value, dict):
        entries = {key: _convert(item) for key, item in value.items() if item is not None}
        return pdfdoc.PDFDictionary(entries)
    if isinstance(value, str):  # as bytes it skips ReportLab's slow text codec
        return value.encode("ascii")
    if isinstance(value, list | tuple):
        return pdfdoc.PDFArray([_convert(item) for item in value])
    return value


class _Entries(pdfdoc.PDFObject):  # type: ignore[misc]
    """A dictionary that stands where ReportLab expects its own catalog or info object."""

    def __init__(self) -> None:
        self.entries: dict[str, Object] = {}

    def format(self, document: Object) -> Object:
        return _convert(self.entries).format(document)


class Document:
    """A PDF under construction. The same calls give the same bytes."""

    def __init__(self, title: str, version: tuple[int, int] = (1, 7)) -> None:
        self._pdf = pdfdoc.PDFDocument(invariant=1, pdfVersion=version)
        self._pdf.Catalog, self._pdf.info, self._tree = _Entries(), _Entries(), _Entries()
        self.catalog: dict[str, Object] = self._pdf.Catalog.entries
        self.info: dict[str, Object] = self._pdf.info.entries
        self.catalog |= {"Type": "/Catalog", "Pages": self._pdf.Reference(self._tree)}
        self.info |= {"Title": string(title), "Producer": string(f"ppgen {__version__}")}
        self._pages: list[Object] = []
        self._bookmarks: list[tuple[str, Object]] = []

    def reserve(self) -> tuple[Object, dict[str, Object]]:
        """A reference to a dictionary that can be filled later, and that dictionary."""
        later = _Entries()
        return self._pdf.Reference(later), later.entries

    def add(self, value: Object) -> Object:
        return self._pdf.Reference(_convert(value))

    def add_stream(self, data: bytes, entries: Mapping[str, Object] | None = None) -> Object:
        """Compresses the data, unless the entries already name a Filter."""
        entries = dict(entries or {})
        if "Filter" not in entries:
            entries["Filter"], data = "/FlateDecode", zlib.compress(data, _EFFORT)
        self._pdf.updateSignature(hashlib.sha256(data[:4096]).digest())  # the file's ID
        return self._pdf.Reference(pdfdoc.PDFStream(_convert(entries), data))

    def add_page(self, entries: Mapping[str, Object], bookmark: str = "") -> None:
        page = self.add({"Type": "/Page", "Parent": self.catalog["Pages"], **entries})
        self._pages.append(page)
        if bookmark:
            self._bookmarks.append((bookmark, page))

    def finish(self) -> bytes:
        self._tree.entries |= {"Type": "/Pages", "Kids": self._pages, "Count": len(self._pages)}
        if self._bookmarks:
            self.catalog |= {"Outlines": self._outline(), "PageMode": "/UseOutlines"}
        return bytes(self._pdf.format())

    def _outline(self) -> Object:
        root, entries = self.reserve()
        items = [self.reserve() for _ in self._bookmarks]
        links = [None, *(reference for reference, _ in items), None]
        for index, (title, page) in enumerate(self._bookmarks):
            item = items[index][1]
            item |= {"Title": string(title), "Dest": [page, "/Fit"], "Parent": root}
            item |= {"Prev": links[index], "Next": links[index + 2]}
        entries |= {"Type": "/Outlines", "First": links[1], "Last": links[-2], "Count": len(items)}
        return root

"""The only module that touches ReportLab's object model.

ReportLab's canvas cannot draw glyphs by id, and drops the resources of forms. So ppgen writes
content streams itself, and ReportLab numbers, links and formats the objects.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ppgen.model.face import Heading
from ppgen.model.lazy import postponing
from ppgen.model.version import __version__

with postponing("PIL", "Image"):  # 15 ms, for a part of ReportLab that ppgen never calls
    from reportlab.pdfbase import pdfdoc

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
        return _Dictionary(entries)
    if isinstance(value, str):  # as bytes it skips ReportLab's slow text codec
        return value.encode("ascii")
    if isinstance(value, list | tuple):
        return pdfdoc.PDFArray([_convert(item) for item in value])
    return value


@lru_cache(maxsize=512)
def _key(name: str) -> bytes:
    return bytes(pdfdoc.pdfdocEnc(pdfdoc.PDFName(name) + " "))


class _Dictionary(pdfdoc.PDFDictionary):  # type: ignore[misc]
    """Gives ReportLab's bytes, but escapes each name once: that was 2% of a deck's time."""

    def format(self, document: Object) -> bytes:
        pairs = [_key(k) + pdfdoc.format(self.dict[k], document) for k in sorted(self.dict)]
        lines = [b" ".join(pairs[start : start + 6]) for start in range(0, len(pairs), 6)]
        return b"<<\n%b\n>>" % b" \n  ".join(lines)


class _Entries(pdfdoc.PDFObject):  # type: ignore[misc]
    """A dictionary that stands where ReportLab expects its own catalog or info object."""

    def __init__(self) -> None:
        self.entries: dict[str, Object] = {}

    def format(self, document: Object) -> Object:
        return _convert(self.entries).format(document)


class _Source(pdfdoc.PDFObject):  # type: ignore[misc]
    """An object that is written out already."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def format(self, document: Object) -> bytes:
        return b"".join(self.parts)


class _Stream(pdfdoc.PDFObject):  # type: ignore[misc]
    """A stream whose data is fetched when its turn comes to be written."""

    def __init__(self, entries: Mapping[str, Object], read: Callable[[], bytes]) -> None:
        self._entries, self._read = _convert(entries), read

    def parts(self, document: Object) -> list[bytes]:
        """Not joined, because copying large pictures would be much of a build's time."""
        data = self._read()
        document.updateSignature(hashlib.sha256(data[:4096]).digest())  # the file's ID
        self._entries["Length"] = len(data)
        return [self._entries.format(document), b"\nstream\n", data, b"endstream\nendobj\n"]


class Document:
    """A PDF under construction. The same calls give the same bytes."""

    def __init__(self, title: str, version: tuple[int, int] = (1, 7)) -> None:
        self._pdf, self._version = pdfdoc.PDFDocument(invariant=1, pdfVersion=version), version
        self._pdf.Catalog, self._pdf.info, self._tree = _Entries(), _Entries(), _Entries()
        self.catalog: dict[str, Object] = self._pdf.Catalog.entries
        self.info: dict[str, Object] = self._pdf.info.entries
        self.catalog |= {"Type": "/Catalog", "Pages": self._pdf.Reference(self._tree)}
        self.info |= {"Title": string(title), "Producer": string(f"ppgen {__version__}")}
        self._pages: list[Object] = []
        self._bookmarks: list[tuple[Heading, Object]] = []
        self._links: list[tuple[dict[str, Object], int]] = []

    def reserve(self) -> tuple[Object, dict[str, Object]]:
        """A reference to a dictionary that can be filled later, and that dictionary."""
        later = _Entries()
        return self._pdf.Reference(later), later.entries

    def reserve_source(self) -> tuple[bytes, list[bytes]]:
        """The PDF source of a reference, and a list to fill with that of its object."""
        later = _Source()
        return self._pdf.Reference(later).format(self._pdf), later.parts

    def add(self, value: Object) -> Object:
        return self._pdf.Reference(_convert(value))

    def add_stream(self, data: bytes, entries: Mapping[str, Object] | None = None) -> Object:
        """Compresses the data, unless the entries already name a Filter."""
        entries = dict(entries or {})
        if "Filter" not in entries:
            entries["Filter"], data = "/FlateDecode", zlib.compress(data, _EFFORT)
        return self.add_deferred(lambda: data, entries)

    def add_deferred(self, read: Callable[[], bytes], entries: Mapping[str, Object]) -> Object:
        """A stream that is already compressed, and is read only as the file is written."""
        return self._pdf.Reference(_Stream(entries, read))

    def add_page(
        self,
        entries: Mapping[str, Object],
        bookmarks: Sequence[Heading] = (),
        links: Sequence[tuple[str, int]] = (),
    ) -> None:
        """Each link is a PDF rectangle, and the number of the page that it leads to."""
        annotations = []
        for rect, number in links:
            reference, link = self.reserve()
            link |= {"Type": "/Annot", "Subtype": "/Link", "Rect": rect, "Border": "[0 0 0]"}
            annotations.append(reference)
            self._links.append((link, number))
        entries = {"Annots": annotations or None, **entries}
        page = self.add({"Type": "/Page", "Parent": self.catalog["Pages"], **entries})
        self._pages.append(page)
        self._bookmarks += ((heading, page) for heading in bookmarks)

    def finish(self) -> bytes:
        return b"".join(self.parts())

    def parts(self) -> Iterator[bytes]:
        """Finishes it, and gives the file bit by bit, with one picture in memory at a time."""
        self._tree.entries |= {"Type": "/Pages", "Kids": self._pages, "Count": len(self._pages)}
        for link, number in self._links:
            link["Dest"] = [self._pages[number - 1], "/Fit"]
        if self._bookmarks:
            outline, entries = self.reserve()
            entries |= {"Type": "/Outlines", **self._outline(outline, self._bookmarks)}
            self.catalog |= {"Outlines": outline, "PageMode": "/UseOutlines"}
        pdf = self._pdf
        root, info = pdf.Reference(pdf.Catalog), pdf.Reference(pdf.info)
        yield (header := pdfdoc.PDFFile(self._version).format(pdf))
        offset = len(header)
        for number, name in list(pdf.numberToId.items()):
            pdf.idToOffset[name], value = offset, pdf.idToObject[name]
            if isinstance(value, _Stream):
                parts = [b"%d 0 obj\n" % number, *value.parts(pdf)]
            else:
                parts = [pdfdoc.PDFIndirectObject(name, value).format(pdf)]
            offset += sum(map(len, parts))
            yield from parts
        table = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, list(pdf.idToOffset))
        trailer = pdfdoc.PDFTrailer(
            offset, pdf.objectcounter + 1, Root=root, Info=info, ID=pdf.ID()
        )
        yield from (table.format(pdf), trailer.format(pdf))

    def _outline(
        self, parent: Object, bookmarks: Sequence[tuple[Heading, Object]]
    ) -> dict[str, Object]:
        """The parent's entries for these, each of which holds the deeper ones that follow it."""
        starts = [0]
        for index, (heading, _) in enumerate(bookmarks):
            if index and heading.depth <= bookmarks[starts[-1]][0].depth:
                starts.append(index)
        items = [self.reserve() for _ in starts]
        links = [None, *(reference for reference, _ in items), None]
        for index, (start, end) in enumerate(pairwise([*starts, len(bookmarks)])):
            (heading, page), (reference, item) = bookmarks[start], items[index]
            item |= {"Title": string(heading.title), "Dest": [page, "/Fit"], "Parent": parent}
            item |= {"Prev": links[index], "Next": links[index + 2]}
            if end > start + 1:
                item |= self._outline(reference, bookmarks[start + 1 : end])
        return {"First": links[1], "Last": links[-2], "Count": len(bookmarks)}

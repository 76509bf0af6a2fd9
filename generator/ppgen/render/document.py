"""The only module that touches ReportLab's object model.

ReportLab's canvas cannot draw glyphs by id, and drops the resources of forms. So ppgen spells each
object itself, and ReportLab numbers them and frames the file: its header, table and trailer.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ppgen.model.face import Heading
from ppgen.model.lazy import postponing
from ppgen.model.packing import packed
from ppgen.model.picture import Reader
from ppgen.model.version import __version__

with postponing("PIL", "Image"):  # 15 ms, for a part of ReportLab that ppgen never calls
    from reportlab.pdfbase import pdfdoc

# Anything that `source` takes. Strings are PDF source ("/Name", "true", "12 0 R"); use `string`
# for text.
Object = Any

_CHUNK = 1 << 16


def string(text: str) -> str:
    """A PDF text string."""
    if text.isascii() and text.isprintable():
        return "(" + text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)") + ")"
    return f"<feff{text.encode('utf-16-be', 'replace').hex()}>"


def source(value: Object) -> str:
    """A dictionary leaves out its entries that are None. Bytes stand for themselves."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        pairs = [f"{_name(key)} {source(item)}" for key, item in value.items() if item is not None]
        return f"<<{' '.join(pairs)}>>"
    if isinstance(value, list | tuple):
        return f"[{' '.join(map(source, value))}]"
    return value.decode("latin-1") if isinstance(value, bytes) else str(pdfdoc.fp_str(value))


@lru_cache(maxsize=512)
def _name(name: str) -> str:
    return str(pdfdoc.PDFName(name))


class _Object(pdfdoc.PDFObject):  # type: ignore[misc]
    """It is spelled, and a stream's data is fetched, when its turn comes to be written."""

    def __init__(self, value: Object, data: bytes | Reader | None = None) -> None:
        self.value, self.data = value, data


class Document:
    """A PDF under construction. The same calls give the same bytes."""

    def __init__(self, title: str, version: tuple[int, int] = (1, 7)) -> None:
        self._pdf, self._version = pdfdoc.PDFDocument(invariant=1, pdfVersion=version), version
        self._first = self._pdf.objectcounter + 1
        (self._root, self.catalog), (self._about, self.info) = self.reserve(), self.reserve()
        tree, self._tree = self.reserve()
        self.catalog |= {"Type": "/Catalog", "Pages": tree}
        self.info |= {"Title": string(title), "Producer": string(f"ppgen {__version__}")}
        self._pages: list[Object] = []
        self._bookmarks: list[tuple[Heading, Object]] = []
        self._links: list[tuple[dict[str, Object], int]] = []

    def add(self, value: Object, data: bytes | Reader | None = None) -> str:
        """Its reference. With `data`, which is compressed already, the value is a stream's head.

        A Reader is called only as the file is written.
        """
        self._pdf.Reference(_Object(value, data))
        return f"{self._pdf.objectcounter} 0 R"

    def reserve(self) -> tuple[str, dict[str, Object]]:
        """A reference to a dictionary that can be filled later, and that dictionary."""
        entries: dict[str, Object] = {}
        return self.add(entries), entries

    def reserve_source(self) -> tuple[bytes, list[bytes]]:
        """The PDF source of a reference, and a list to fill with that of its object."""
        parts: list[bytes] = []
        return self.add(lambda: b"".join(parts)).encode(), parts

    def add_stream(self, data: bytes, entries: Mapping[str, Object] | None = None) -> str:
        """Compresses the data, unless the entries already name a Filter."""
        if entries and "Filter" in entries:
            return self.add(dict(entries), data)
        return self.add({**(entries or {}), "Filter": "/FlateDecode"}, packed(data))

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
        self._tree |= {"Type": "/Pages", "Kids": self._pages, "Count": len(self._pages)}
        for link, number in self._links:
            link["Dest"] = [self._pages[number - 1], "/Fit"]
        if self._bookmarks:
            outline, entries = self.reserve()
            entries |= {"Type": "/Outlines", **self._outline(outline, self._bookmarks)}
            self.catalog |= {"Outlines": outline, "PageMode": "/UseOutlines"}
        pdf, signature = self._pdf, hashlib.sha256()
        waiting = [pdfdoc.PDFFile(self._version).format(pdf)]
        offset, given = len(waiting[0]), 0
        for number, name in pdf.numberToId.items():
            pdf.idToOffset[name], own = offset, pdf.idToObject[name]
            if number < self._first:  # ReportLab's own
                part = pdfdoc.PDFIndirectObject(name, own).format(pdf)
            elif own.data is None:
                body = own.value() if callable(own.value) else source(own.value).encode("latin-1")
                part = b"%d 0 obj\n%b\nendobj\n" % (number, body)
            else:
                data = own.data() if callable(own.data) else own.data
                signature.update(data[:4096])
                head = f"{number} 0 obj\n{source(own.value)[:-2]} /Length {len(data)}>>\nstream\n"
                waiting += head.encode("latin-1"), data
                offset += len(head) + len(data)
                part = b"\nendstream\nendobj\n"
                if len(data) > _CHUNK:  # copying large pictures would be much of a build's time
                    yield from (b"".join(waiting[:-1]), data)
                    waiting, given = [], offset
            waiting.append(part)
            offset += len(part)
            if offset - given > _CHUNK:
                yield b"".join(waiting)
                waiting, given = [], offset
        pdf.updateSignature(signature.digest())  # the file's ID
        table = pdfdoc.PDFCrossReferenceTable()
        table.addsection(0, list(pdf.idToOffset))
        trailer = pdfdoc.PDFTrailer(
            offset, pdf.objectcounter + 1, Root=self._root, Info=self._about, ID=pdf.ID()
        )
        yield b"".join([*waiting, table.format(pdf), trailer.format(pdf)])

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

"""Draws pages of other PDFs under ppgen's own marks. Each is stored once, as a form."""

import hashlib
import io
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    StreamObject,
)

from ppgen.model.geometry import Matrix, Rect
from ppgen.model.identity import by_identity, distinct
from ppgen.model.units import POINT
from ppgen.read.long_bytes import set_aside
from ppgen.read.pdf.model import PdfObject, PdfPage
from ppgen.read.pdf.objects import entry, left_behind, members, resolved
from ppgen.read.pdf.streams import LazyReader, LazyStream
from ppgen.render.document import Document

_FORM = {"/Type": NameObject("/XObject"), "/Subtype": NameObject("/Form")}


class PlacedPage(NamedTuple):
    """`clip` is a part of the page as a viewer shows it, and `matrix` takes that to the sheet."""

    page: PdfPage
    matrix: Matrix
    clip: Rect


def with_outside_pages(own: Document, placed: Sequence[Sequence[PlacedPage]]) -> PdfWriter:
    """ppgen's `own` pages, with what is to be shown on each beneath what is there.

    Large pictures stay on disk until it is written.
    """
    writer = PdfWriter(clone_from=LazyReader(set_aside(own.parts())))
    writer.pdf_header = "%PDF-1.7"
    forms = _Forms(writer)
    for sheet, shown in zip(writer.pages, placed, strict=True):
        if shown:
            _underlay(sheet, shown, forms)
    pages = [each.page for shown in placed for each in shown]
    if layers := distinct(page.layers for page in pages if page.layers):
        writer.root_object[NameObject("/OCProperties")] = _layers(layers, forms)
    return writer


def _underlay(sheet: PdfObject, shown: Sequence[PlacedPage], forms: "_Forms") -> None:
    to_points = Matrix(1 / POINT, 0, 0, -1 / POINT, 0, float(sheet.mediabox.height))
    names: dict[PdfPage, str] = {}
    code = []
    for page, matrix, clip in shown:
        name = names.setdefault(page, f"/Outside{len(names)}")
        area = _numbers(page.matrix.inverse().bounds(clip))
        place = _numbers(page.matrix.then(matrix).then(to_points))
        code.append(f"q {place} cm {area} re W n {name} Do Q\n")
    used = sheet["/Resources"].setdefault(NameObject("/XObject"), DictionaryObject()).get_object()
    used.update({NameObject(name): forms.page(page) for page, name in names.items()})
    own = sheet.raw_get("/Contents")
    sheet[NameObject("/Contents")] = ArrayObject([forms.stream("".join(code).encode()), own])


@dataclass(slots=True)
class _Copy:
    begun: bool = False
    stored: PdfObject = None


class _Forms:
    """Copies pages into a writer. Objects that are equal are stored once, even across files."""

    def __init__(self, writer: PdfWriter) -> None:
        self._writer = writer
        self._pages: dict[PdfPage, PdfObject] = {}
        self._copy_of = by_identity(lambda original: _Copy())
        self._stored: dict[bytes, PdfObject] = {}

    def page(self, page: PdfPage) -> PdfObject:
        if page not in self._pages:
            self._pages[page] = self._stamped(page) if page.stamps else self._bare(page)
        return self._pages[page]

    def stream(self, data: bytes, entries: dict[str, PdfObject] | None = None) -> PdfObject:
        packed = {**(entries or {}), "/Filter": NameObject("/FlateDecode")}
        return self._store(_stream(zlib.compress(data, 4), packed))

    def copy(self, value: PdfObject) -> PdfObject:
        if not isinstance(value, IndirectObject):
            return self._store(self._filled(value)) if _is_stream(value) else self._filled(value)
        if (target := resolved(value)) is None:
            return NullObject()
        copy = self._copy_of(target)
        if not copy.begun:
            copy.begun = True
            filled = self._filled(target)
            if copy.stored is not None:
                self._writer._replace_object(copy.stored.idnum, filled)
            else:  # two layers may look alike, and not be one
                is_layer = entry(target, "/Type") == "/OCG"
                copy.stored = self._add(filled) if is_layer else self._store(filled)
        elif copy.stored is None:  # it refers to itself, and needs a number before it is whole
            copy.stored = self._add(NullObject())
        return copy.stored

    def _filled(self, value: PdfObject) -> PdfObject:
        if isinstance(value, list):
            return ArrayObject(map(self.copy, value))
        if not isinstance(value, dict):
            return value
        entries = self._entries(value)
        return _restated(value, entries) if _is_stream(value) else _dict(entries)

    def _entries(self, value: PdfObject) -> dict[str, PdfObject]:
        skipped = left_behind(value)
        return {key: self.copy(item) for key, item in value.items() if key not in skipped}

    def _add(self, value: PdfObject) -> PdfObject:
        return self._writer._add_object(value)

    def _store(self, value: PdfObject) -> PdfObject:
        written = io.BytesIO()
        value.write_to_stream(written)
        digest = hashlib.sha256(written.getbuffer()).digest()
        if digest not in self._stored:
            is_container = isinstance(value, dict | list)
            self._stored[digest] = self._add(value) if is_container else value
        return self._stored[digest]

    def _bare(self, page: PdfPage) -> PdfObject:
        entries = _form(page.box) | {"/Resources": self.copy(page.resources or _dict({}))}
        if page.group:
            entries["/Group"] = self.copy(page.group)
        if len(page.contents) != 1:
            return self.stream(b"\n".join(part.get_data() for part in page.contents), entries)
        (content,) = page.contents
        return self._store(_restated(content, self._entries(content) | entries))

    def _stamped(self, page: PdfPage) -> PdfObject:
        """The page is a form of its own, so that nothing it leaves set can move the stamps."""
        forms, layers, code = {"/Page": self._bare(page)}, {}, ["/Page Do"]
        for number, (form, matrix, layer) in enumerate(page.stamps):
            name, entries = f"/A{number}", self._entries(form) | _FORM
            forms[name] = self._store(_restated(form, entries))
            draw = f"q {_numbers(matrix)} cm {name} Do Q"
            if resolved(layer):
                layers[name], draw = self.copy(layer), f"/OC {name} BDC {draw} EMC"
            code.append(draw)
        resources = _dict({"/XObject": _dict(forms), "/Properties": _dict(layers)})
        return self.stream("\n".join(code).encode(), _form(page.box) | {"/Resources": resources})


def _layers(files: Iterable[PdfObject], forms: _Forms) -> PdfObject:
    """The layers of all the files, each on or off as its own file has it."""
    groups, off, rules = ArrayObject(), ArrayObject(), ArrayObject()
    for file in files:
        own, on, hidden, usage = (
            [forms.copy(member) for member in members(entry(file, *keys))]
            for keys in (["/OCGs"], ["/D", "/ON"], ["/D", "/OFF"], ["/D", "/AS"])
        )
        if entry(file, "/D", "/BaseState") == "/OFF":
            hidden = [group for group in own if group not in on]
        groups += own
        off += hidden
        rules += usage
    return _dict({"/OCGs": groups, "/D": _dict({"/Order": groups, "/OFF": off, "/AS": rules})})


def _form(box: Rect) -> dict[str, PdfObject]:
    edges = box.x, box.y, box.right, box.bottom
    return _FORM | {"/BBox": ArrayObject(map(FloatObject, edges))}


def _dict(entries: dict[str, PdfObject]) -> DictionaryObject:
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def _is_stream(value: PdfObject) -> bool:
    return isinstance(value, StreamObject)


def _restated(stream: PdfObject, entries: dict[str, PdfObject]) -> StreamObject:
    """The data of a stream, still packed as it was, under other entries."""
    if not isinstance(stream, LazyStream):
        return _stream(StreamObject.get_data(stream), entries)
    copy = _stream(b"", entries)
    copy.read = stream.read
    return copy


def _stream(stored: bytes, entries: dict[str, PdfObject]) -> LazyStream:
    stream = LazyStream()
    stream.update(_dict(entries))
    stream.set_data(stored)
    return stream


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.6f}".rstrip("0").rstrip(".") for value in values)

"""Keeps the pictures of a PDF out of memory, where pypdf would hold each one that it has met."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pypdf import PdfReader
from pypdf.filters import decode_stream_data
from pypdf.generic import DictionaryObject, IndirectObject, NameObject, NumberObject, StreamObject

from ppgen.model.spool import spooled
from ppgen.read.long_bytes import AnyBytes, check_unchanged, stream_of
from ppgen.read.pdf.model import PdfObject

_HELD = 1 << 15  # the most bytes of a picture that stays in memory


class LazyStream(StreamObject):
    """`read` gets its data as stored, each time that it is wanted. What is given it is spooled."""

    read: Callable[[], bytes]

    @property
    def _data(self) -> bytes:
        return self.read()

    @_data.setter
    def _data(self, data: bytes) -> None:
        self.read = spooled(data) if len(data) > _HELD else partial(bytes, data)

    def get_data(self) -> bytes:
        return decode_stream_data(self) if "/Filter" in self else self.read()

    def write_to_stream(self, stream: Any) -> None:
        data = self.read()
        entries = {**self, NameObject("/Length"): NumberObject(len(data))}
        DictionaryObject(entries).write_to_stream(stream)
        for part in (b"\nstream\n", data, b"\nendstream"):
            stream.write(part)


class LazyReader(PdfReader):
    """Its large pictures are `LazyStream`s. The PDF begins at `start`."""

    def __init__(self, data: AnyBytes, start: int = 0) -> None:
        self._source = data
        self._lazy: dict[tuple[int, int], PdfObject] = {}
        super().__init__(stream_of(data, start))

    def get_object(self, indirect_reference: int | IndirectObject) -> PdfObject:
        reference = indirect_reference
        if isinstance(reference, int):
            reference = IndirectObject(reference, 0, self)
        if (key := (reference.generation, reference.idnum)) in self._lazy:
            return self._lazy[key]
        is_new = key not in self.resolved_objects
        try:
            value: PdfObject = super().get_object(reference)
        finally:
            if is_new:
                check_unchanged(self._source)
        if is_new and _is_large_picture(value):
            lazy = self._lazy[key] = LazyStream()
            lazy.update(value)
            del self.resolved_objects[key]
            lazy.indirect_reference, lazy.read = reference, partial(self._stored, reference)
            return lazy
        return value

    def _stored(self, reference: IndirectObject) -> bytes:
        try:
            stream: PdfObject = super().get_object(reference)
        finally:
            self.resolved_objects.pop((reference.generation, reference.idnum), None)
            check_unchanged(self._source)
        return StreamObject.get_data(stream)


def _is_large_picture(value: PdfObject) -> bool:
    is_picture = isinstance(value, StreamObject) and value.get("/Subtype") == "/Image"
    return is_picture and len(StreamObject.get_data(value)) > _HELD

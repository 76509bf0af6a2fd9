"""Reading pypdf's objects, which may be indirect, missing or broken."""

import errno
import logging
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pypdf.generic import IndirectObject, NullObject, StreamObject

from ppgen.model.geometry import Rect, around
from ppgen.model.problems import BadValue, InputError, Place, error
from ppgen.read.pdf.model import PdfObject

REPAIR = "export or download it again; or, if a viewer shows it, print it from there to a new PDF"
_UNDRAWN = ("/Length", "/Metadata", "/PieceInfo", "/StructParent", "/StructParents")
_OF_WRITING = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_CHUNK = 1 << 16


class DamagedPdf(Exception):
    """Says how, in words for the user."""


@contextmanager
def reading(place: Place | None) -> Iterator[None]:
    """Keeps pypdf's log off the terminal, and turns its failures into an InputError."""
    log, silence = logging.getLogger("pypdf"), logging.NullHandler()
    log.addHandler(silence)
    try:
        yield
    except (InputError, BadValue, MemoryError):
        raise
    except Exception as failure:  # a broken file can trip pypdf in any way at all
        if isinstance(failure, OSError) and failure.errno in _OF_WRITING:
            raise
        how = failure if isinstance(failure, DamagedPdf) else "its structure cannot be read"
        raise error("damaged-pdf", f"the PDF is damaged: {how}", place, REPAIR) from failure
    finally:
        log.removeHandler(silence)


def resolved(value: PdfObject) -> PdfObject:
    """The object itself; None for null, and for a reference to nothing."""
    value = value.get_object() if isinstance(value, IndirectObject) else value
    return None if isinstance(value, NullObject) else value


def entry(owner: PdfObject, *keys: str) -> PdfObject:
    """What lies down a path of keys, or None."""
    for key in keys:
        owner = resolved(owner)
        owner = dict.get(owner, key) if isinstance(owner, dict) else None
    return resolved(owner)


def members(array: PdfObject) -> list[PdfObject]:
    array = resolved(array)
    return list(array) if isinstance(array, list) else []


def numbers(array: PdfObject) -> list[float]:
    values = map(resolved, members(array))
    return [float(value) for value in values if isinstance(value, int | float)]


def rect_of(array: PdfObject) -> Rect | None:
    """A PDF rectangle, whichever two corners it names. None unless it has an area."""
    if len(edges := numbers(array)) < 4:
        return None
    rect = around([(edges[0], edges[1]), (edges[2], edges[3])])
    return rect if rect.width and rect.height else None


def left_behind(owner: PdfObject) -> tuple[str, ...]:
    """The keys that play no part in drawing. In a plain dictionary, any key may name a resource."""
    if isinstance(owner, StreamObject):
        return _UNDRAWN
    return tuple(owner) if owner.get("/Type") in ("/Page", "/Pages", "/Catalog") else ()


def is_whole(root: PdfObject, seen: set[int]) -> bool:
    """Whether everything that `root` refers to exists. Raises DamagedPdf for a corrupt stream.

    pypdf passes over both, and the page would print with parts missing.
    """
    whole, waiting = True, [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, IndirectObject):
            if value.idnum in seen:
                continue
            seen.add(value.idnum)
            value = value.get_object()
            whole = whole and value is not None
        if isinstance(value, dict):
            skipped = left_behind(value)
            waiting += (item for key, item in value.items() if key not in skipped)
            if isinstance(value, StreamObject):
                _check_stream(value)
        elif isinstance(value, list):
            waiting += value
    return whole


def _check_stream(stream: StreamObject) -> None:
    filters = entry(stream, "/Filter")
    if resolved(next(iter(members(filters)), filters)) != "/FlateDecode":
        return
    packed = StreamObject.get_data(stream)  # as stored: the subclass's method would unpack it
    # Some programs leave out the checksum or the last block, and lose nothing by it.
    if packed.strip() and not (
        _inflates(packed, zlib.MAX_WBITS)
        or _inflates(packed[2:], -zlib.MAX_WBITS)
        or packed.rstrip(b"\r\n").endswith(b"\0\0\xff\xff")
    ):
        raise DamagedPdf("some of its content is cut short")


def _inflates(packed: bytes, window: int) -> bool:
    inflater = zlib.decompressobj(window)
    try:
        for start in range(0, len(packed), _CHUNK):
            inflater.decompress(packed[start : start + _CHUNK])
    except zlib.error:
        raise DamagedPdf("some of its content is garbled") from None
    return inflater.eof

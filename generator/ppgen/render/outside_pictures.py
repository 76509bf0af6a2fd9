"""Pictures in other people's pages lose the pixels that they have beyond a resolution."""

import io
import math
import zlib
from collections.abc import Iterator

from PIL import Image
from pypdf import PdfWriter
from pypdf.errors import PyPdfError
from pypdf.generic import ContentStream, DecodedStreamObject, NameObject, NumberObject

from ppgen.model.geometry import Matrix
from ppgen.model.identity import by_identity
from ppgen.read.pdf.model import PdfObject
from ppgen.read.pdf.objects import entry, members, numbers, resolved

_WORTHWHILE = 0.95
_DEEPEST = 30  # of forms within forms
_MODES = {1: "L", 3: "RGB", 4: "CMYK"}
_LOSSLESS = {"/FlateDecode", "/LZWDecode", "/RunLengthDecode", "/ASCII85Decode", "/ASCIIHexDecode"}


def reduce_pictures(writer: PdfWriter, dpi: float) -> int:
    """Gives the number of those that are too fine, but of a kind that is left as it is."""
    left = 0
    for picture, points in _largest_uses(writer):
        width, height = int(picture["/Width"]), int(picture["/Height"])
        share = max(points[0] / width, points[1] / height) * dpi / 72
        if share <= _WORTHWHILE:
            size = max(1, math.ceil(width * share - 1e-3)), max(1, math.ceil(height * share - 1e-3))
            left += not _reduce(picture, (width, height), size)
    return left


def _largest_uses(writer: PdfWriter) -> Iterator[tuple[PdfObject, list[float]]]:
    """Each picture and soft mask, with the most points that its width and its height cover."""
    pictures: list[PdfObject] = []
    largest = by_identity(lambda picture: [0.0, 0.0])
    drawn_by = by_identity(lambda form: _drawn(form.get_data(), writer))

    def follow(
        drawn: list[tuple[str, Matrix]], resources: PdfObject, outer: Matrix, depth: int
    ) -> None:
        for name, inner in drawn:
            each, matrix = entry(resources, "/XObject", name), inner.then(outer)
            if entry(each, "/Subtype") == "/Form" and depth < _DEEPEST:
                own = numbers(entry(each, "/Matrix"))
                matrix = Matrix(*own).then(matrix) if len(own) == 6 else matrix
                follow(drawn_by(each), entry(each, "/Resources") or resources, matrix, depth + 1)
            elif entry(each, "/Subtype") == "/Image":
                sides = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
                for picture in filter(None, (each, entry(each, "/SMask"))):
                    points = largest(picture)
                    if any(sides) and not any(points):
                        pictures.append(picture)
                    points[:] = map(max, points, sides)

    for page in writer.pages:
        if (contents := page.get_contents()) is not None:
            follow(_drawn(contents.get_data(), writer), entry(page, "/Resources"), Matrix(), 0)
    return ((picture, largest(picture)) for picture in pictures)


def _drawn(code: bytes, writer: PdfWriter) -> list[tuple[str, Matrix]]:
    """The name of each form or picture that the code draws, and its place."""
    if b"Do" not in code:
        return []
    stream = DecodedStreamObject()
    stream.set_data(code)
    drawn, stack = [], [Matrix()]
    for operands, operator in ContentStream(stream, writer).operations:
        if operator == b"q":
            stack.append(stack[-1])
        elif operator == b"Q" and stack[1:]:
            stack.pop()
        elif operator == b"cm" and len(values := numbers(operands)) == 6:
            stack[-1] = Matrix(*values).then(stack[-1])
        elif operator == b"Do" and operands:
            drawn.append((operands[0], stack[-1]))
    return drawn


def _reduce(picture: PdfObject, old: tuple[int, int], size: tuple[int, int]) -> bool:
    """Its samples are blended as they are stored, so it keeps its color space."""
    try:
        bitmap = _samples(picture, old)
        smaller = bitmap and bitmap.resize(size, Image.Resampling.LANCZOS)
    except (OSError, PyPdfError, Image.DecompressionBombError):
        return False
    if not bitmap or not smaller:
        return False
    if bitmap.format == "JPEG":
        smaller.save(saved := io.BytesIO(), "JPEG", quality=90, subsampling=0)
        data, packing = saved.getvalue(), "/DCTDecode"
    else:
        data, packing = zlib.compress(smaller.tobytes()), "/FlateDecode"
    picture.pop("/DecodeParms", None)
    picture[NameObject("/Filter")] = NameObject(packing)
    picture[NameObject("/Width")], picture[NameObject("/Height")] = map(NumberObject, size)
    picture._data = data
    return True


def _samples(picture: PdfObject, size: tuple[int, int]) -> Image.Image | None:
    """None where blending would change colors: palettes, color keys and matted masks."""
    space, packing = entry(picture, "/ColorSpace"), entry(picture, "/Filter")
    filters = [resolved(each) for each in members(packing) or filter(None, [packing])]
    if (
        entry(picture, "/BitsPerComponent") != 8
        or "/Indexed" in map(resolved, members(space)[:1])
        or members(entry(picture, "/Mask"))
        or entry(picture, "/Matte")
        or entry(picture, "/SMask", "/Matte")
    ):
        return None
    if filters[-1:] == ["/DCTDecode"] and entry(picture, "/DecodeParms", "/ColorTransform") is None:
        bitmap = Image.open(io.BytesIO(picture.get_data()))
        return bitmap if bitmap.mode != "CMYK" or "adobe" in bitmap.info else None
    if not _LOSSLESS.issuperset(filters):
        return None
    data = picture.get_data()
    mode = _MODES.get(len(data) // math.prod(size))
    return Image.frombytes(mode, size, data) if mode else None

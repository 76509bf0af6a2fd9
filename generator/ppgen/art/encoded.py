"""PNG and JPEG files whose compressed data a PDF can take as it is.

Nothing here decodes pixels, so a file's soundness is judged by its structure.
"""

import struct
import zlib
from typing import NamedTuple

from ppgen.model.lazy import lazy_pattern
from ppgen.model.picture import Encoding, Mode

PNG = b"\x89PNG\r\n\x1a\n"
JPEG = b"\xff\xd8\xff"

_MOST_CHUNKS = 500_000


class DamagedImage(Exception):
    """The file is cut short or corrupt; the argument says how."""


class Encoded(NamedTuple):
    """`spans` are the parts of the file that a PDF takes.

    `mode` is None if the pixels must be decoded instead. `exif` and `profile` may be empty.
    """

    size: tuple[int, int]
    mode: Mode | None
    encoding: Encoding
    spans: list[slice]
    exif: bytes
    profile: bytes


def joined(data: bytes, spans: list[slice]) -> bytes:
    return b"".join(map(memoryview(data).__getitem__, spans))


def read_png(data: bytes) -> Encoded:
    chunks = _chunks(data)
    header, exif, profile = (joined(data, chunks.get(k, [])) for k in (b"IHDR", b"eXIf", b"iCCP"))
    if len(header) != 13 or b"IDAT" not in chunks:
        raise DamagedImage("it holds no pixels")
    width, height, depth, kind, *methods = struct.unpack(">IIBBBBB", header)
    modes: dict[int, Mode] = {0: "L", 2: "RGB"}
    mode = modes.get(kind) if depth == 8 and not any(methods) and b"tRNS" not in chunks else None
    try:
        profile = zlib.decompressobj().decompress(profile.partition(b"\0")[2][1:], 1 << 24)
    except zlib.error:
        raise DamagedImage("its color profile is corrupt") from None
    return Encoded((width, height), mode, "png", chunks[b"IDAT"], exif, profile)


def _chunks(data: bytes) -> dict[bytes, list[slice]]:
    """Where each kind of chunk lies, once its checksum has been found right."""
    view = memoryview(data)
    found: dict[bytes, list[slice]] = {}
    start = len(PNG)
    for _ in range(_MOST_CHUNKS):
        end = start + 8 + int.from_bytes(view[start : start + 4])
        if end + 4 > len(data):
            raise DamagedImage("it is cut short")
        kind = data[start + 4 : start + 8]
        if zlib.crc32(view[start + 4 : end]) != int.from_bytes(view[end : end + 4]):
            raise DamagedImage("a checksum is wrong")
        found.setdefault(kind, []).append(slice(start + 8, end))
        if kind == b"IEND":
            return found
        start = end + 4
    raise DamagedImage(f"it has no end within {_MOST_CHUNKS:,} chunks")


_MARKER = lazy_pattern(rb"\xff[^\x00\xff\xd0-\xd7]")
_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
_PDF_FRAMES = {0xC0, 0xC1, 0xC2}  # Huffman coding: baseline, extended and progressive
_TABLES, _SCAN, _END, _APP1, _APP2 = 0xDB, 0xDA, 0xD9, 0xE1, 0xE2


def read_jpeg(data: bytes) -> Encoded:
    segments, end = _segments(data)
    markers = {marker for marker, _ in segments}
    frames = [(marker, body) for marker, body in segments if marker in _FRAMES and len(body) > 8]
    if not frames or _SCAN not in markers:
        raise DamagedImage("it holds no pixels")
    frame, header = frames[0]
    depth, height, width, channels = struct.unpack_from(">BHHB", header)
    modes: dict[int, Mode] = {1: "L", 3: "RGB"}
    # Channels named R, G and B are not luma and chroma, and PDF viewers disagree about them.
    usual = channels in modes and header[6::3] != b"RGB" and {_TABLES, 0xC4} <= markers
    mode = modes[channels] if usual and depth == 8 and frame in _PDF_FRAMES else None
    spans = _without_metadata(data, end) if mode else []
    exif = [body for marker, body in segments if marker == _APP1 and body[:6] == b"Exif\0\0"]
    parts = [body[12:] for marker, body in segments if marker == _APP2 and body[:4] == b"ICC_"]
    profile = b"".join(part[2:] for part in sorted(parts))
    return Encoded((width, height), mode, "jpeg", spans, exif[0] if exif else b"", profile)


def with_height(jpeg: bytes, rows: int) -> bytes:
    """The same file, but for a header that states so many rows."""
    at, view = 2, memoryview(jpeg)
    while found := _MARKER.search(jpeg, at):
        at = found.end()
        if jpeg[at - 1] in _FRAMES:
            return b"".join([view[: at + 3], rows.to_bytes(2), view[at + 5 :]])
        at += int.from_bytes(jpeg[at : at + 2])
    raise DamagedImage("it holds no pixels")


def _segments(data: bytes) -> tuple[list[tuple[int, bytes]], int]:
    """The marked segments, and where the image ends: phones append more after it."""
    segments: list[tuple[int, bytes]] = []
    at = 2
    while (found := _MARKER.search(data, at)) and len(segments) < 10_000:
        marker, at = data[found.end() - 1], found.end()
        if marker == _END:
            return segments, at
        if marker < 0xC0 or marker == 0xD8:
            raise DamagedImage("its data is corrupt")
        length = int.from_bytes(data[at : at + 2])
        segments.append((marker, data[at + 2 : at + length]))
        at += length
    raise DamagedImage("it is cut short")


def _without_metadata(data: bytes, end: int) -> list[slice]:
    """A PDF has no use for it, and EXIF may say where a photo was taken."""
    kept, at = [slice(2)], 2
    while data[at] == 0xFF and (0xE0 <= data[at + 1] <= 0xEF or data[at + 1] == 0xFE):
        after = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if data[at + 1] in (0xE0, 0xEE):  # JFIF and Adobe segments say how color is coded
            kept.append(slice(at, after))
        at = after
    return [*kept, slice(at, end)]

"""A PNG file made from one band of its rows at a time. Pillow can save only a whole picture."""

import io
import struct
import zlib
from collections.abc import Iterable

from ppgen.art.encoded import PNG, joined, read_png
from ppgen.model.picture import Bitmap
from ppgen.model.units import INCH

_ROWS = 64  # that are filtered together


def png_of_bands(bands: Iterable[Bitmap], size: tuple[int, int], dpi: float, level: int) -> bytes:
    """The bands are RGB, and fill `size` from the top down. Each is closed once it is packed."""
    file, packer = io.BytesIO(), zlib.compressobj(level)

    def write(kind: bytes, data: bytes) -> None:
        file.writelines([len(data).to_bytes(4), kind, data, zlib.crc32(kind + data).to_bytes(4)])

    file.write(PNG)
    write(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    per_meter = round(dpi * 1000 / INCH)
    write(b"pHYs", struct.pack(">IIB", per_meter, per_meter, 1))
    for band in bands:
        for top in range(0, band.height, _ROWS):
            rows = band.crop((0, top, band.width, min(top + _ROWS, band.height)))
            if packed := packer.compress(_filtered(rows)):
                write(b"IDAT", packed)
        band.close()
    write(b"IDAT", packer.flush())
    write(b"IEND", b"")
    return file.getvalue()


def _filtered(rows: Bitmap) -> bytes:
    """As Pillow filters them. The first is left plain, as Pillow does not see the row above it."""
    rows.save(file := io.BytesIO(), "PNG", compress_level=0)
    data = file.getvalue()
    first = b"\0" + rows.crop((0, 0, rows.width, 1)).tobytes()
    return first + zlib.decompress(joined(data, read_png(data).spans))[len(first) :]

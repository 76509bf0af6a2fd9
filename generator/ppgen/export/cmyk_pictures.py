"""Pictures in four inks. They are stored without loss, so that they stay within the ink limit."""

import zlib
from collections.abc import Generator, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ppgen.export.inks import Separator
from ppgen.export.request import Decks
from ppgen.ink.conversions import Conversion, convert_ahead, converted
from ppgen.ink.resolution import Pixels, needed_shares, resized, scaled
from ppgen.model.picture import Bitmap, Encoding, Picture, encoded_picture
from ppgen.model.problems import plural
from ppgen.pipeline.job import Job

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    _Table = NDArray[np.uint32]

_WORTHWHILE = 2 / 3
_STRIP = 100_000  # pixels that are worked on at once
_REPAYS_A_TABLE = 60_000_000  # pixels
_UP = 2  # PNG's name for a row that is stored as its difference from the one above


class CmykPictures:
    """Those of the decks. A JPEG that is much finer than `dpi` is reduced to that.

    A photograph grows tenfold as it is separated, and no press shows so much of it. Any other
    picture may be line art, and keeps its pixels.
    """

    def __init__(self, job: Job, decks: Decks, separator: Separator, dpi: float) -> None:
        pieces = (piece for deck in decks.values() for piece in deck)
        faces = (face.items for piece in pieces for face in (piece.front, piece.back) if face)
        self._wanted: dict[str, Conversion] = {}
        reduced = 0
        for picture, share in needed_shares(faces, dpi).items():
            is_reduced = picture.encoding == "jpeg" and share < _WORTHWHILE
            size = scaled(picture, share if is_reduced else 1)
            self._wanted[picture.digest] = Conversion(picture, (size,))
            reduced += is_reduced
        if reduced:
            message = f"{plural(reduced, 'JPEG')} of over {dpi / _WORTHWHILE:g} dpi "
            message += f"{'is' if reduced == 1 else 'are'} reduced to {dpi:g} dpi"
            job.problems.note("reduced-picture", message, None, "a higher --dpi keeps more pixels")
        pixels = sum(picture.width * picture.height for picture, _ in self._wanted.values())
        table = _every_color(separator) if pixels > _REPAYS_A_TABLE else None
        self._change = partial(_separated, separator, table)
        if self._wanted:
            step = job.progress("Separating pictures", len(self._wanted))
            convert_ahead(
                self._change, self._wanted.values(), step, 0 if table is None else table.nbytes
            )

    def of(self, picture: Picture) -> Picture:
        first, arguments = self._wanted[picture.digest]
        return converted(self._change, first, *arguments)


def _every_color(separator: Separator) -> "_Table":
    """The four inks of each of 16 million colors. Looking up is eight times as fast as blending."""
    import numpy as np
    from PIL import Image

    table = np.arange(1 << 24, dtype="<u4").reshape(256, -1)
    for plane in table:
        colors = Image.frombytes("RGB", (256, 256), plane.tobytes(), "raw", "RGBX")
        plane[:] = np.frombuffer(separator.pixels(colors).tobytes(), "<u4")
    return table.ravel()


def _separated(
    separator: Separator, table: "_Table | None", picture: Picture, size: Pixels
) -> Picture:
    strips = (_inks(strip, separator, table) for strip in _strips(resized(picture, size)))
    encoding: Encoding = "png" if picture.encoding == "jpeg" else "zlib"
    if encoding == "png":
        # Grain never repeats, so seeking only runs takes half the time, and saves a third.
        packer, strips = zlib.compressobj(1, strategy=zlib.Z_RLE), _differences(strips, size[0])
    else:
        packer = zlib.compressobj(3)
    data = b"".join([*map(packer.compress, strips), packer.flush()])
    return encoded_picture(size, "CMYK", encoding, data, picture.alpha)


def _strips(bitmap: Bitmap) -> Iterator[Bitmap]:
    (width, height), rows = bitmap.size, 1 + _STRIP // bitmap.width
    for top in range(0, height, rows):
        yield bitmap.crop((0, top, width, min(top + rows, height)))


def _inks(strip: Bitmap, separator: Separator, table: "_Table | None") -> bytes:
    if table is None:
        return separator.pixels(strip).tobytes()
    import numpy as np

    colors = np.frombuffer(strip.convert("RGB").tobytes("raw", "RGBX"), "<u4")
    inks: _Table = table.take(colors & 0xFFFFFF)
    return inks.tobytes()


def _differences(strips: Iterable[bytes], width: int) -> Generator[bytes, None, None]:
    import numpy as np

    above = np.zeros(4 * width, np.uint8)
    for strip in strips:
        rows = np.frombuffer(strip, np.uint8).reshape(-1, 4 * width)
        stored = np.full((len(rows), 1 + 4 * width), _UP, np.uint8)
        stored[0, 1:], stored[1:, 1:], above = rows[0] - above, rows[1:] - rows[:-1], rows[-1]
        yield stored.tobytes()

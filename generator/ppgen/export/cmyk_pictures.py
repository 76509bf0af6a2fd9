"""Pictures in four inks. They are stored without loss, so that they stay within the ink limit."""

import zlib
from collections.abc import Iterator
from functools import partial

from ppgen.export.inks import Separator
from ppgen.export.request import Decks
from ppgen.ink.conversions import Conversion, convert_ahead, converted
from ppgen.ink.resolution import Pixels, needed_shares, resized, scaled
from ppgen.model.picture import Bitmap, Encoding, Picture, encoded_picture
from ppgen.model.problems import plural
from ppgen.pipeline.job import Job

_WORTHWHILE = 2 / 3
_STRIP = 1_000_000  # pixels that are worked on at once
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
        self._change, reduced = partial(_separated, separator), 0
        for picture, share in needed_shares(faces, dpi).items():
            is_reduced = picture.encoding == "jpeg" and share < _WORTHWHILE
            size = scaled(picture, share if is_reduced else 1)
            self._wanted[picture.digest] = Conversion(picture, (size,))
            reduced += is_reduced
        if reduced:
            message = f"{plural(reduced, 'JPEG')} of over {dpi / _WORTHWHILE:g} dpi "
            message += f"{'is' if reduced == 1 else 'are'} reduced to {dpi:g} dpi"
            job.problems.note("reduced-picture", message, None, "a higher --dpi keeps more pixels")
        if self._wanted:
            step = job.progress("Separating pictures", len(self._wanted))
            convert_ahead(self._change, self._wanted.values(), step)

    def of(self, picture: Picture) -> Picture:
        first, arguments = self._wanted[picture.digest]
        return converted(self._change, first, *arguments)


def _separated(separator: Separator, picture: Picture, size: Pixels) -> Picture:
    bitmap, (width, height) = resized(picture, size), size
    step = 1 + _STRIP // width
    boxes = ((0, top, width, min(top + step, height)) for top in range(0, height, step))
    strips = (separator.pixels(bitmap.crop(box)) for box in boxes)
    if picture.encoding == "jpeg":
        # Grain never repeats, so seeking only runs takes half the time, and saves a third.
        packer, rows = zlib.compressobj(1, strategy=zlib.Z_RLE), _differences(strips)
    else:
        packer, rows = zlib.compressobj(3), (strip.tobytes() for strip in strips)
    data = b"".join([*map(packer.compress, rows), packer.flush()])
    encoding: Encoding = "png" if picture.encoding == "jpeg" else "zlib"
    return encoded_picture(size, "CMYK", encoding, data, picture.alpha)


def _differences(strips: Iterator[Bitmap]) -> Iterator[bytes]:
    import numpy as np

    above = None
    for strip in strips:
        rows = np.frombuffer(strip.tobytes(), np.uint8).reshape(strip.height, -1)
        stored = np.full((strip.height, 1 + rows.shape[1]), _UP, np.uint8)
        stored[0, 1:] = rows[0] if above is None else rows[0] - above
        np.subtract(rows[1:], rows[:-1], out=stored[1:, 1:])
        above = rows[-1]
        yield stored.tobytes()

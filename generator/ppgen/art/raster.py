"""Art made of pixels."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from ppgen.art.bitmap import UnknownFormat, check_size, decode, is_srgb, orientation_in, tinted
from ppgen.art.encoded import JPEG, PNG, DamagedImage, Encoded, joined, read_jpeg, read_png
from ppgen.model import limits
from ppgen.model.face import Group, Image, Item, Source
from ppgen.model.geometry import Matrix, Rect
from ppgen.model.paint import Color
from ppgen.model.picture import Bitmap, Picture, digest_of, encoded_picture, picture_of
from ppgen.model.problems import BadValue, Place, error
from ppgen.read.folder import FileState, read_bytes, state_of

# What each EXIF orientation asks for, as a turn or flip about the picture's center.
_UPRIGHT = {
    2: Matrix(-1, 0, 0, 1),
    3: Matrix(-1, 0, 0, -1),
    4: Matrix(1, 0, 0, -1),
    5: Matrix(0, 1, 1, 0),
    6: Matrix(0, 1, -1, 0),
    7: Matrix(0, -1, -1, 0),
    8: Matrix(0, -1, 1, 0),
}

_OTHER_FORMATS = {
    b"%PDF": "a PDF or Illustrator file",
    b"%!PS": "a PostScript file",
    b"\xc5\xd0\xd3\xc6": "a PostScript file",
    b"8BPS": "a Photoshop file",
    b"gimp xcf": "a GIMP file",
    b"ftyphei": "a HEIC photo",
    b"ftypavif": "an AVIF image",
}


# A file, and its state from before it was first read.
ArtFile = tuple[Path, FileState | None]


class Raster:
    follows_text = False

    def __init__(self, picture: Picture, orientation: int, label: str) -> None:
        self.picture = picture
        self.upright = _UPRIGHT.get(orientation)
        self._label = label
        self._sideways = orientation in (5, 6, 7, 8)
        self._tinted: dict[tuple[float, ...], Picture] = {}

    @property
    def aspect(self) -> float:
        width, height = self.picture.width, self.picture.height
        return height / width if self._sideways else width / height

    def draw(self, rect: Rect, tint: Color | None, source: Source | None) -> Item:
        picture = self.picture if tint is None else self._in_tint(tint)
        item: Item = Image(picture, rect, source)
        if self.upright:
            stored = rect.centered(rect.height, rect.width) if self._sideways else rect
            x, y = rect.center
            matrix = Matrix(e=-x, f=-y).then(self.upright).then(Matrix(e=x, f=y))
            item = Group((Image(picture, stored, source),), matrix)
        return item if tint is None or tint.alpha == 1 else Group((item,), opacity=tint.alpha)

    def _in_tint(self, tint: Color) -> Picture:
        if tint[:3] not in self._tinted:
            change = partial(tinted, tint=tint, silhouette=bool(self.picture.alpha))
            with _decoding(self._label):
                self._tinted[tint[:3]] = self.picture.derived(change)
        return self._tinted[tint[:3]]

    def upright_bitmap(self) -> Bitmap:
        from PIL.Image import Transpose

        with _decoding(self._label):
            bitmap = self.picture.bitmap()
            bitmap.load()
        if self.upright is None:
            return bitmap
        a, b, c, d, _, _ = self.upright
        if self._sideways:
            bitmap = bitmap.transpose(Transpose.TRANSPOSE)
        if a + c < 0:
            bitmap = bitmap.transpose(Transpose.FLIP_LEFT_RIGHT)
        return bitmap.transpose(Transpose.FLIP_TOP_BOTTOM) if b + d < 0 else bitmap


@contextmanager
def _decoding(label: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError):
        raise _damaged(label, "its pixels cannot be decoded") from None


def has_more_frames(data: bytes) -> bool:
    """Of a picture that has loaded: whether it is an animation, or a TIFF of several pages."""
    if data.startswith((PNG, JPEG)):
        return data.startswith(PNG) and b"\0\0\0\x08acTL" in data[:4096]
    from PIL import Image

    with suppress(OSError, ValueError, EOFError), Image.open(io.BytesIO(data)) as bitmap:
        return bool(getattr(bitmap, "is_animated", False))
    return False


def load_raster(data: bytes, label: str, file: ArtFile | None = None) -> Raster:
    """Raises BadValue unless the data is a sound picture within the limits.

    Given its `file`, what needs no decoding is left there until it is wanted.
    """
    try:
        if data.startswith((PNG, JPEG)):
            found = read_png(data) if data.startswith(PNG) else read_jpeg(data)
            check_size(*found.size, label)
            if found.mode and is_srgb(found.profile, found.mode):
                return Raster(
                    _as_it_is(found, data, label, file), orientation_in(found.exif), label
                )
        bitmap, orientation = decode(data, label)
    except DamagedImage as fault:
        raise _damaged(label, str(fault)) from None
    except UnknownFormat:
        raise _unknown(data, label) from None
    return Raster(picture_of(bitmap), orientation, label)


def _as_it_is(found: Encoded, data: bytes, label: str, file: ArtFile | None) -> Picture:
    assert found.mode
    kept = joined(data, found.spans)
    if file is None:
        return encoded_picture(found.size, found.mode, found.encoding, kept)
    digest = digest_of(found.size, found.mode, kept)
    reread = partial(_reread, found._replace(exif=b"", profile=b""), label, *file, digest)
    return Picture(*found.size, found.mode, found.encoding, digest, len(kept), reread, None)


def _reread(found: Encoded, label: str, path: Path, state: FileState | None, digest: str) -> bytes:
    assert found.mode
    what = "could not be read again"
    with suppress(BadValue):
        kept, what = joined(read_bytes(path, limits.ASSET_BYTES), found.spans), "was changed"
        if state_of(path) == state or digest_of(found.size, found.mode, kept) == digest:
            return kept
    message = f"the picture {what} while ppgen was at work"
    hint = "wait until it is saved and in its place, and run again"
    raise error("changed-file", message, Place(label), hint)


def _damaged(label: str, how: str) -> BadValue:
    return BadValue(f"{label} is damaged: {how}", "export or download it again", "bad-image")


def _unknown(data: bytes, label: str) -> BadValue:
    if data.startswith((PNG, JPEG, b"GIF8", b"II*\0", b"MM\0*")) or data[8:12] == b"WEBP":
        return _damaged(label, "its header cannot be read")
    if not data:
        return _damaged(label, "it is empty")
    if data.startswith(b"version https://git-lfs"):
        message = f"{label} is a Git LFS pointer, not the picture itself"
        return BadValue(message, "fetch it with: git lfs pull", "bad-image")
    kinds = (kind for mark, kind in _OTHER_FORMATS.items() if mark in data[:16])
    message = f"{label} is {next(kinds, 'in a format')} that ppgen cannot use as a picture"
    return BadValue(message, "export it as SVG, PNG, JPEG, WebP, GIF, TIFF or BMP", "bad-image")

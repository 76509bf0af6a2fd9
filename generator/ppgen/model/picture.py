"""A reference to pixels, in a form that a PDF can embed as it is."""

import hashlib
import io
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ppgen.model.geometry import Rect
from ppgen.model.inside import Inside
from ppgen.model.spool import spooled

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap
else:
    Bitmap = object  # so that annotations can name it without importing Pillow

__all__ = [
    "Bitmap",
    "Encoding",
    "Mode",
    "PagePart",
    "Picture",
    "Reader",
    "digest_of",
    "encoded_picture",
    "picture_of",
]

Mode = Literal["L", "RGB", "CMYK"]
Encoding = Literal["jpeg", "png", "zlib"]
Reader = Callable[[], bytes]


class PagePart(NamedTuple):
    """An area of a `read.pdf.model.PdfPage`, in millimeters as a viewer shows it."""

    page: Any
    area: Rect


@dataclass(frozen=True, eq=False, repr=False)
class Picture:
    """Eight bits a channel, rows from the top. The bytes are read each time that they are wanted.

    `data` reads `length` bytes: a whole JPEG file (gray or RGB), the joined IDAT chunks of a PNG,
    or zlib-compressed samples. It raises InputError if they were left in a file that has changed
    since. `alpha` reads zlib-compressed samples.

    With an `original`, a PDF shows that in its place, as vectors. The pixels are then drawn only
    if they are asked for, `length` is 0, and what is derived from them has no original.
    """

    width: int
    height: int
    mode: Mode
    encoding: Encoding
    digest: str
    length: int
    data: Reader
    alpha: Reader | None
    original: PagePart | None = None
    inside: Inside | None = None  # the words of a PDF's page or an SVG

    def bitmap(self) -> Bitmap:
        """The decoded pixels: in `mode`, or RGBA if there is an alpha channel."""
        from PIL import Image

        bitmap = self._colors()
        if self.alpha:
            bitmap = bitmap.convert("RGB")
            bitmap.putalpha(Image.frombytes("L", bitmap.size, zlib.decompress(self.alpha())))
        return bitmap

    def derived(self, change: Callable[[Bitmap], Bitmap]) -> "Picture":
        """The picture in other colors. `change` gets them in `mode`; the alpha channel stays."""
        return picture_of(change(self._colors()), self.alpha)

    def _colors(self) -> Bitmap:
        from PIL import Image

        size = self.width, self.height
        if self.encoding == "jpeg":
            return Image.open(io.BytesIO(self.data()))
        if self.encoding == "png":
            return Image.frombytes(self.mode, size, self.data(), "zip", self.mode)
        return Image.frombytes(self.mode, size, zlib.decompress(self.data()))


def encoded_picture(
    size: tuple[int, int],
    mode: Mode,
    encoding: Encoding,
    data: bytes,
    alpha: Reader | None = None,
) -> Picture:
    """The data is spooled."""
    digest = digest_of(size, mode, data, alpha() if alpha else b"")
    return Picture(*size, mode, encoding, digest, len(data), spooled(data), alpha)


def digest_of(size: tuple[int, int], mode: Mode, data: bytes, alpha: bytes = b"") -> str:
    content = hashlib.sha256(f"{size[0]} {mode}".encode())
    content.update(data)
    content.update(alpha)
    return content.hexdigest()


def picture_of(bitmap: Bitmap, alpha: Reader | None = None) -> Picture:
    """A Picture of an L, LA, RGB, RGBA or CMYK bitmap, without loss."""
    channel = None
    if bitmap.mode in ("LA", "RGBA"):
        channel = bitmap.getchannel("A")
        if channel.getextrema() != (255, 255):
            alpha = spooled(zlib.compress(channel.tobytes(), 3))
        bitmap = bitmap.convert(bitmap.mode[:-1])
    modes: dict[str, Mode] = {"L": "L", "RGB": "RGB", "CMYK": "CMYK"}
    data = zlib.compress(bitmap.tobytes(), 3)
    picture = encoded_picture(bitmap.size, modes[bitmap.mode], "zlib", data, alpha)
    if channel and alpha and (spread := _spread(bitmap, channel)):
        # Nothing that shows is changed, so the digest stays.
        data = zlib.compress(spread.tobytes(), 3)
        return replace(picture, data=spooled(data), length=len(data))
    return picture


def _spread(colors: Bitmap, alpha: Bitmap) -> Bitmap | None:
    """Clear pixels take the colors that show near them. None if they have no need to.

    Viewers scale colors and alpha apart, so a hidden black would leave a dark fringe.
    """
    from PIL import Image, ImageFilter

    if alpha.reduce(2).getextrema()[0] or colors.getcolors(1):  # a lone clear pixel leaves none
        return None
    shown = alpha.point(lambda level: 255 * bool(level))
    weighted = colors.convert("RGB")
    weighted.putalpha(shown)
    near = weighted.convert("RGBa").reduce(4).filter(ImageFilter.BoxBlur(1))
    far = near.reduce(8).filter(ImageFilter.BoxBlur(1)).convert("RGBA").convert(colors.mode)
    near, nearest = near.convert("RGBA"), Image.Resampling.NEAREST
    ground = far.resize(near.size, nearest)
    ground.paste(
        near.convert(colors.mode), mask=near.getchannel("A").point(lambda a: 255 * (a > 8))
    )
    return Image.composite(colors, ground.resize(colors.size, nearest), shown)

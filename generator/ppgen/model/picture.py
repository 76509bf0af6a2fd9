"""Pixels, held in a form that a PDF can embed as it is."""

import hashlib
import io
import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

Mode = Literal["L", "RGB", "CMYK"]


@dataclass(frozen=True, eq=False)
class Picture:
    """Eight bits a channel, rows from the top, already upright.

    `data` is a whole JPEG file (gray or RGB), the joined IDAT chunks of a PNG, or zlib-compressed
    samples. `alpha` is zlib-compressed samples.
    """

    width: int
    height: int
    mode: Mode
    encoding: Literal["jpeg", "png", "zlib"]
    data: bytes
    alpha: bytes | None = None

    @cached_property
    def digest(self) -> str:
        content = hashlib.sha256(f"{self.width} {self.mode}".encode())
        content.update(self.data)
        content.update(self.alpha or b"")
        return content.hexdigest()

    def bitmap(self) -> "Bitmap":
        """The decoded pixels: in `mode`, or RGBA if there is an alpha channel."""
        from PIL import Image

        size = self.width, self.height
        bitmap: Bitmap
        if self.encoding == "jpeg":
            bitmap = Image.open(io.BytesIO(self.data))
        elif self.encoding == "png":
            bitmap = Image.frombytes(self.mode, size, self.data, "zip", self.mode)
        else:
            bitmap = Image.frombytes(self.mode, size, zlib.decompress(self.data))
        if self.alpha is not None:
            bitmap = bitmap.convert("RGB")
            bitmap.putalpha(Image.frombytes("L", size, zlib.decompress(self.alpha)))
        return bitmap


def picture_of(bitmap: "Bitmap") -> Picture:
    """A Picture of an L, LA, RGB, RGBA or CMYK bitmap, without loss."""
    alpha = None
    if bitmap.mode in ("LA", "RGBA"):
        channel = bitmap.getchannel("A")
        if channel.getextrema() != (255, 255):
            alpha = zlib.compress(channel.tobytes(), 3)
        bitmap = bitmap.convert(bitmap.mode[:-1])
    modes: dict[str, Mode] = {"L": "L", "RGB": "RGB", "CMYK": "CMYK"}
    data = zlib.compress(bitmap.tobytes(), 3)
    return Picture(bitmap.width, bitmap.height, modes[bitmap.mode], "zlib", data, alpha)

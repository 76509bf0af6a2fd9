"""Decoding with Pillow: any accepted file becomes 8-bit sRGB pixels."""

import io
import struct
import warnings
from functools import lru_cache

from ppgen.art.encoded import DamagedImage
from ppgen.model import limits
from ppgen.model.paint import Color
from ppgen.model.picture import Bitmap
from ppgen.model.problems import BadValue

# Pillow knows more formats, but some of their readers start other programs.
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP")
_ORIENTATION = 0x0112


class UnknownFormat(Exception):
    """The data is in none of FORMATS."""


def check_size(width: int, height: int, label: str) -> None:
    if width * height > limits.IMAGE_PIXELS:
        raise _too_large(f"{label} ({width:,} × {height:,} pixels)")
    if width < 1 or height < 1:
        raise DamagedImage("it holds no pixels")


def _too_large(what: str) -> BadValue:
    return limits.exceeded(what, limits.IMAGE_PIXELS // 1_000_000, "megapixels")


def decode(data: bytes, label: str) -> tuple[Bitmap, int]:
    """The first frame as L, LA, RGB or RGBA, and the EXIF orientation that it still needs."""
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            bitmap = Image.open(io.BytesIO(data), formats=FORMATS)
            check_size(bitmap.width, bitmap.height, label)
            bitmap.load()
            if bitmap.format == "PNG":
                _rescale_clear_color(bitmap, depth=data[24])
            orientation = bitmap.getexif().get(_ORIENTATION, 1)
            return _in_srgb(_eight_bit(bitmap), bitmap.info.get("icc_profile")), orientation
    except Image.DecompressionBombError:
        raise _too_large(label) from None
    except UnidentifiedImageError:
        raise UnknownFormat from None
    except (BadValue, DamagedImage, MemoryError):
        raise
    except Exception as failure:  # each of Pillow's readers fails in its own way
        raise DamagedImage("its pixels cannot be decoded") from failure


def orientation_in(exif: bytes) -> int:
    """The orientation tag of an EXIF block; 1, which is upright, if it has none."""
    tiff = exif.removeprefix(b"Exif\0\0")
    order = "<" if tiff[:2] == b"II" else ">"
    try:
        (start,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, start)
        for at in range(start + 2, start + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(order + "HH", tiff, at)
            if tag == _ORIENTATION:
                return int(struct.unpack_from(order + "HI"[kind == 4], tiff, at + 8)[0])
    except struct.error:
        pass
    return 1


def _rescale_clear_color(bitmap: Bitmap, depth: int) -> None:
    """Pillow brings a PNG's pixels to eight bits, but not the color that tRNS makes clear."""
    clear = bitmap.info.get("transparency")
    if bitmap.mode == "L" and isinstance(clear, int) and clear < 1 << depth:
        bitmap.info["transparency"] = clear * 255 // ((1 << depth) - 1)
    elif bitmap.mode == "RGB" and isinstance(clear, tuple) and depth == 16:
        bitmap.info["transparency"] = tuple(level >> 8 for level in clear)


def _eight_bit(bitmap: Bitmap) -> Bitmap:
    if bitmap.mode.startswith("I") or bitmap.mode == "F":
        return _deep_gray(bitmap)
    if bitmap.has_transparency_data:
        return bitmap.convert("LA" if bitmap.mode in ("1", "L", "LA") else "RGBA")
    if bitmap.mode in ("L", "RGB", "CMYK"):
        return bitmap
    return bitmap.convert("L" if bitmap.mode == "1" else "RGB")


def _deep_gray(bitmap: Bitmap) -> Bitmap:
    """Pillow's own conversion clips at 255, which turns nearly everything white."""
    if bitmap.mode == "F":
        return bitmap.point(lambda level: level * 255 + 0.5).convert("L")
    levels = bitmap.convert("I")
    gray = levels.point(lambda level: level / 257 + 0.5).convert("L")
    if (clear := bitmap.info.get("transparency")) is not None:
        gray.putalpha(levels.point([255 * (level != clear) for level in range(1 << 16)], "L"))
    return gray


def _in_srgb(bitmap: Bitmap, profile: bytes | None) -> Bitmap:
    colors = {"LA": "L", "RGBA": "RGB"}.get(bitmap.mode, bitmap.mode)
    if not profile or is_srgb(profile, colors):
        return bitmap.convert("RGB") if colors == "CMYK" else bitmap
    converted = _converted(bitmap.convert(colors), profile) or bitmap.convert("RGB")
    if colors == "L":
        converted = converted.convert("L")
    if colors != bitmap.mode:
        converted.putalpha(bitmap.getchannel("A"))
    return converted


def _converted(bitmap: Bitmap, profile: bytes) -> "Bitmap | None":
    """None if the profile is unreadable or for other channels; viewers ignore it then, too."""
    from PIL import ImageCms

    try:
        return ImageCms.profileToProfile(
            bitmap,
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            "RGB",
            flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
        )
    except (OSError, ImageCms.PyCMSError):
        return None


@lru_cache(maxsize=8)
def is_srgb(profile: bytes, mode: str) -> bool:
    """Whether converting from the profile would change nothing. Its name is no guide to that."""
    if not profile or mode == "CMYK":
        return not profile
    from PIL import Image

    steps = range(0, 256, 51)
    cube = bytes(level for r in steps for g in steps for b in steps for level in (r, g, b))
    probe = Image.frombytes(mode, (len(cube) // len(mode), 1), cube)
    converted = _converted(probe, profile)
    if converted is None:
        return True
    pairs = zip(cube, converted.convert(mode).tobytes(), strict=True)
    return all(abs(before - after) <= 2 for before, after in pairs)


def tinted(bitmap: Bitmap, tint: Color, silhouette: bool) -> Bitmap:
    """The pixels times the tint; or the tint alone, for a silhouette that alpha is to shape."""
    from PIL import Image, ImageChops

    flat = Image.new("RGB", bitmap.size, tuple(round(channel * 255) for channel in tint[:3]))
    return flat if silhouette else ImageChops.multiply(bitmap.convert("RGB"), flat)

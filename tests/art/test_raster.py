import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms, ImageOps

from ppgen.model.geometry import Rect
from ppgen.model.paint import Color
from ppgen.model.problems import BadValue

RECT = Rect(0, 0, 20, 20)
CORNERS = [(20, 20), (-20, 20), (20, -20), (-20, -20)]
COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)]


def quarters():
    bitmap = Image.new("RGB", (2, 2))
    bitmap.putdata(COLORS)
    return bitmap.resize((64, 32), Image.Resampling.NEAREST)


def corners(bitmap):
    return [level for at in CORNERS for level in bitmap.getpixel(at)]


def like(colors):
    return pytest.approx([level for color in colors for level in color], abs=6)


def png(width, height, depth, kind, rows, interlace=0, **extra):
    header = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlace)
    chunks = {"IHDR": header, **extra, "IDAT": zlib.compress(rows), "IEND": b""}
    parts = [name.encode() + body for name, body in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(part) - 4).to_bytes(4) + part + zlib.crc32(part).to_bytes(4) for part in parts
    )


def profile(swapped=False):
    """sRGB; or sRGB with its red and blue primaries changing places."""
    data = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    if swapped:
        data = data.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    return data


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        *(("PNG", mode, {}) for mode in ("RGB", "RGBA", "P")),
        ("JPEG", "RGB", {"quality": 95}),
        ("JPEG", "RGB", {"quality": 95, "progressive": True, "restart_marker_blocks": 1}),
        ("JPEG", "RGB", {"quality": 95, "keep_rgb": True}),
        ("JPEG", "CMYK", {"quality": 95}),
        ("WEBP", "RGB", {"lossless": True}),
        ("GIF", "P", {}),
        ("TIFF", "CMYK", {"compression": "tiff_lzw"}),
        ("BMP", "RGB", {}),
    ],
)
def test_formats_by_content(studio, kind, mode, options):
    art = studio.load(studio.encoded(quarters().convert(mode), kind, **options), "art/wrong.svg")
    assert art.aspect == 2
    assert corners(studio.printed(art)) == like(COLORS)


@pytest.mark.parametrize(
    ("data", "pixel"),
    [
        (png(1, 1, 16, 0, b"\0\x40\x40"), (64, 64, 64)),
        (png(1, 1, 16, 2, b"\0\x40\x40\x80\x80\0\0"), (64, 128, 0)),
        (png(1, 1, 16, 4, b"\0\0\0\x80\x80"), (127, 127, 127)),
        (png(1, 1, 16, 0, b"\0\x40\x40", tRNS=b"\x40\x40"), (255, 255, 255)),
        (png(1, 1, 16, 2, b"\0" + b"\x40\1" * 3, tRNS=b"\x40\1" * 3), (255, 255, 255)),
        (png(1, 1, 8, 6, b"\0\xff\0\0\x80"), (255, 127, 127)),
        (png(1, 1, 8, 2, b"\0\1\2\3", tRNS=b"\0\1\0\2\0\3"), (255, 255, 255)),
        (png(1, 1, 8, 0, b"\0\7", tRNS=b"\0\7"), (255, 255, 255)),
        (png(1, 1, 8, 3, b"\0\0", PLTE=b"\0\0\xff", tRNS=b"\x80"), (127, 127, 255)),
        (png(1, 1, 1, 0, b"\0\0"), (0, 0, 0)),
        (png(1, 1, 1, 0, b"\0\0", tRNS=b"\0\0"), (255, 255, 255)),
        (png(1, 1, 4, 0, b"\0\x50"), (85, 85, 85)),
        (png(1, 1, 4, 0, b"\0\x50", tRNS=b"\0\5"), (255, 255, 255)),
        (png(1, 1, 8, 0, b"\0\x50"), (80, 80, 80)),
        (png(2, 2, 8, 0, b"\0\x50\0\x50\0\x50\x50", interlace=1), (80, 80, 80)),
    ],
)
def test_kinds_of_png(studio, data, pixel):
    assert studio.printed(studio.load(data)).getpixel((150, 150)) == pytest.approx(pixel, abs=1)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(studio, kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    options = {} if kind == "TIFF" else {"quality": 100}
    data = studio.encoded(quarters(), kind, exif=exif, **options)
    art = studio.load(data)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    expected = like(upright.getpixel((x // 5, y // 5)) for x, y in CORNERS)
    assert art.aspect == (2 if orientation < 5 else 0.5)
    assert corners(studio.printed(art)) == expected
    assert corners(art.upright_bitmap().resize((200, 200))) == expected


@pytest.mark.parametrize(("kind", "encoding"), [("PNG", "png"), ("JPEG", "jpeg")])
class TestEmbedding:
    def test_plain_data_is_not_decoded(self, studio, kind, encoding):
        data = studio.encoded(quarters(), kind, icc_profile=profile()) + b"appended by a phone"
        picture = studio.load(data).draw(RECT, None, None).picture
        assert picture.encoding == encoding
        assert picture.data()[-40:] in data
        assert b"phone" not in picture.data()

    def test_another_profile_is_converted(self, studio, kind, encoding):
        art = studio.load(studio.encoded(quarters(), kind, icc_profile=profile(True), quality=95))
        assert corners(studio.printed(art)) == like(color[::-1] for color in COLORS)

    def test_every_truncation_is_refused(self, studio, kind, encoding):
        data = studio.encoded(quarters(), kind)
        for size in range(len(data)):
            assert studio.refusal(data[:size]).code == "bad-image"


def test_a_profile_keeps_alpha(studio):
    bitmap = Image.new("RGBA", (2, 2), (255, 0, 0, 128))
    art = studio.load(studio.encoded(bitmap, "PNG", icc_profile=profile(True)))
    assert studio.printed(art).getpixel((9, 9)) == pytest.approx((127, 127, 255), abs=2)


def test_any_changed_byte_of_a_png_is_refused(studio):
    data = studio.encoded(quarters(), "PNG")
    for at in range(len(data)):
        studio.refusal(data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :])


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "GIF", "TIFF", "BMP"])
def test_corruption_never_crashes(studio, kind):
    dice, refused = random.Random(2), 0
    sound = studio.encoded(quarters(), kind)
    for _ in range(60):
        data = bytearray(sound)
        for _ in range(3):
            data[dice.randrange(min(len(data), 200))] = dice.randrange(256)
        try:
            studio.load(bytes(data))
        except BadValue:
            refused += 1
    assert refused
    assert studio.refusal(sound[: len(sound) // 2]).code == "bad-image"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"8BPS\0\1", "Photoshop"),
        (b"version https://git-lfs", "Git LFS"),
        (b"name,cost", "format"),
    ],
)
def test_other_files_are_named(studio, data, words):
    assert words in studio.refusal(data).message


@pytest.mark.parametrize(
    "data",
    [
        png(10_001, 10_000, 8, 2, b""),
        png(10_001, 10_000, 8, 6, b""),
        *(
            b"BM" + struct.pack("<I4xIIiiHH24x", 54, 54, 40, side, side, 1, 24)
            for side in (10_001, 90_000)
        ),
    ],
)
def test_too_many_pixels(studio, data):
    fault = studio.refusal(data)
    assert fault.code == "limit-exceeded"
    assert "100 megapixels" in fault.message


def test_tint_multiplies_an_opaque_picture(studio):
    art = studio.load(studio.encoded(quarters(), "PNG"))
    tint = Color(1, 0.5, 0)
    assert corners(studio.printed(art, tint)) == like([(255, 0, 0), (0, 128, 0), *[(0, 0, 0)] * 2])
    assert art.draw(RECT, tint, None).picture is art.draw(RECT, tint, None).picture


def test_tint_makes_a_silhouette_of_alpha(studio):
    bitmap = quarters().convert("RGBA")
    bitmap.paste((0, 0, 0, 0), (0, 0, 32, 16))
    printed = studio.printed(studio.load(studio.encoded(bitmap, "PNG")), Color(1, 0, 1))
    assert corners(printed) == like([(255, 255, 255), *[(255, 0, 255)] * 3])

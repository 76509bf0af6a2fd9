"""Reads PDFs back with PDFium and outside tools, sharing no code with ppgen.

Positions are millimeters from the top left of the page.
"""

import ctypes
import math
import os
import shutil
import subprocess
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import pypdfium2
import pytest
from PIL import Image
from pypdfium2 import raw

MM = 25.4 / 72
FRONTS = slice(None, None, 2)
_READ = {}  # the latest pages, by their file's hash and their number


class Word(NamedTuple):
    """(x, y) is the middle of its letters; `angle` is its direction, in degrees clockwise."""

    text: str
    x: float
    y: float
    angle: float
    size: float
    box: tuple[float, float, float, float]


class ReadPage(NamedTuple):
    width: float
    height: float
    words: list[Word]

    @property
    def text(self):
        return " ".join(word.text for word in self.words)

    def find(self, text):
        return [word for word in self.words if word.text == text]


def _bytes(pdf):
    return pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()


def _open(pdf):
    return pypdfium2.PdfDocument(_bytes(pdf))


def read(pdf, pages=slice(None)):
    """The pages of a PDF, given as a path or as bytes, or a slice of them."""
    document = _open(data := _bytes(pdf))
    digest, numbers = sha256(data).digest(), range(len(document))[pages]
    for number in numbers:
        if (digest, number) not in _READ:
            _READ[digest, number] = _page(document[number])
    found = [_READ[digest, number] for number in numbers]
    while len(_READ) > 300:
        del _READ[next(iter(_READ))]
    return [page._replace(words=list(page.words)) for page in found]


def read_page(pdf, number=0):
    """Quicker than `read` where other pages are costly, as sheets of patterned backs are."""
    return read(pdf, slice(number, number + 1))[0]


def _page(page):
    width, height = page.get_size()
    owner = page.get_textpage()
    text, words, letters, before, box = owner.raw, [], [], None, raw.FS_RECTF()
    for index in range(owner.count_chars()):
        char = chr(raw.FPDFText_GetUnicode(text, index))
        if not char.isspace():
            assert raw.FPDFText_GetLooseCharBox(text, index, box)
        if letters and (char.isspace() or _jumps(before, box)):
            words.append(_word(text, letters, height))
            letters = []
        if not char.isspace():
            letters.append(("-" if char == "\x02" else char, index))
            before = box.left, box.bottom, box.right, box.top
    if letters:
        words.append(_word(text, letters, height))
    return ReadPage(width * MM, height * MM, words)


def _jumps(before, box):
    left, bottom, right, top = before
    return max(left - box.right, box.left - right, bottom - box.top, box.bottom - top) > 4


def _word(text, letters, height):
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    boxes = []
    for _, index in letters:
        assert raw.FPDFText_GetCharBox(text, index, left, right, bottom, top)
        boxes.append((left.value, bottom.value, right.value, top.value))
    left, right = min(b[0] for b in boxes) * MM, max(b[2] for b in boxes) * MM
    top, bottom = ((height - y) * MM for y in (max(b[3] for b in boxes), min(b[1] for b in boxes)))
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, letters[0][1], ctypes.byref(matrix))
    angle = round(-math.degrees(math.atan2(matrix.b, matrix.a)), 3) % 360
    size = raw.FPDFText_GetFontSize(text, letters[0][1]) * math.hypot(matrix.a, matrix.b)
    string = "".join(char for char, _ in letters)
    string = string.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    x, y = (left + right) / 2, (top + bottom) / 2
    return Word(string, x, y, angle, round(size, 2), (left, top, right, bottom))


def picture(pdf, page=0, dpi=100):
    """One page as an RGB image."""
    image = _open(pdf)[page].render(scale=dpi / 72).to_pil()
    return image if image.mode == "RGB" else image.convert("RGB")


def color_at(image, x, y, dpi=100):
    return image.getpixel((int(x * dpi / 25.4), int(y * dpi / 25.4)))


def region(image, spot):
    """The mask of what a flood from `spot` would fill, in an image that is all 0 and 255.

    It goes a run at a time, where Pillow's `floodfill` goes a pixel at a time.
    """
    width, pixels = image.width, bytearray(image.tobytes())
    mask, seeds = bytearray(len(pixels)), [spot[1] * width + spot[0]]
    wall = 255 - (inside := pixels[seeds[0]])
    while seeds:
        if pixels[at := seeds.pop()] == wall:
            continue
        row = at - at % width
        start = max(pixels.rfind(wall, row, at) + 1, row)
        end = found if (found := pixels.find(wall, at, row + width)) >= 0 else row + width
        pixels[start:end], mask[start:end] = bytes([wall]) * (end - start), b"\xff" * (end - start)
        for step in (-width, width):
            at, stop = start + step, end + step
            while at >= 0 and (at := pixels.find(inside, at, stop)) >= 0:
                seeds.append(at)
                at = pixels.find(wall, at, stop)
    return Image.frombytes("L", image.size, bytes(mask))


def tool(name):
    """The path of a program. Without it a test is skipped, except in CI, where it fails."""
    path = shutil.which(name)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def assert_sound(pdf):
    """Neither qpdf nor poppler has anything to say about the file."""
    check = subprocess.run([tool("qpdf"), "--check", pdf], capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr
    drawn = subprocess.run([tool("pdftoppm"), "-r", "5", pdf], capture_output=True)
    assert (drawn.returncode, drawn.stderr) == (0, b"")

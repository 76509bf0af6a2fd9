"""A strip has the pixels that the whole face has in those rows."""

import gc
import io
import random
import tracemalloc

import pytest
from PIL import Image as Pillow
from PIL import ImageChops

from ppgen.art.raster import load_raster
from ppgen.model.face import Face, Group
from ppgen.model.geometry import IDENTITY, Matrix, Rect, turn
from ppgen.model.units import Size
from ppgen.render import strips
from ppgen.render.png import face_bitmap

SIZE = Size(20.3, 40.1)
KINDS = {
    "jpeg": ("RGB", "JPEG", {}),
    "progressive": ("RGB", "JPEG", {"progressive": True}),
    "restarts": ("RGB", "JPEG", {"restart_marker_rows": 1}),
    "gray": ("L", "JPEG", {}),
    "png": ("RGB", "PNG", {}),
    "alpha": ("RGBA", "PNG", {}),
    "decoded": ("RGB", "BMP", {}),
}


def noise(kind, size=(240, 473)):
    mode, format, options = KINDS[kind]
    samples, data = random.Random(1).randbytes(size[0] * size[1] * len(mode)), io.BytesIO()
    Pillow.frombytes(mode, size, samples).save(data, format, **options)
    return load_raster(data.getvalue(), kind)


def most_apart(face, rows):
    whole = face_bitmap(face, 127)
    expected = whole.crop((0, rows.start, whole.width, rows.stop))
    strip = strips.face_strip(face, 127, rows)
    assert strip.size == expected.size
    return max(most for _, most in ImageChops.difference(strip, expected).getextrema())


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_picture_is_cut_short_and_stays_in_place(kind, monkeypatch):
    cuts, top_of = [], strips._top_of
    monkeypatch.setattr(strips, "_top_of", lambda *it: cuts.append(top_of(*it)) or cuts[-1])
    face = Face(SIZE, (noise(kind).draw(Rect(-3.175, -3.175, 27, 46), None, None),))
    # In noise, a slip of half a pixel would make a difference of 80 levels.
    assert most_apart(face, range(30)) <= 30
    assert [cut.height < 130 for cut in cuts] == [True]
    assert most_apart(face, range(90, 200)) == 0


@pytest.mark.parametrize(
    "matrix",
    [IDENTITY, Matrix(0.7, 0, 0, 0.9, 1, 2), Matrix(d=-1, f=40), turn(180, (10, 20)), turn(9)],
)
@pytest.mark.parametrize("pixels", [(24, 47), (240, 473)])
def test_a_picture_may_lie_any_way(matrix, pixels):
    picture = noise("png", pixels)
    for rect in Rect(-1.1, -1.1, 23, 43), Rect(1.13, 2.57, 17, 33), Rect(2, 20, 15, 15):
        face = Face(SIZE, (Group((picture.draw(rect, None, None),), matrix),))
        assert most_apart(face, range(10, 50)) <= 30


def test_a_poker_card_which_ends_on_half_a_pixel():
    picture = noise("jpeg", (500, 681)).draw(Rect(-3.175, -3.175, 69.85, 95.25), None, None)
    face = Face(Size(63.5, 88.9), (picture,))
    assert strips.pixel_size(face, 127) == face_bitmap(face, 127).size
    assert most_apart(face, range(55)) <= 5


def test_no_copy_of_a_picture_waits_for_the_garbage_collector():
    picture = noise("jpeg", (900, 1400))
    face = Face(SIZE, (picture.draw(Rect(-3, -3, 27, 46), None, None),))
    strips.face_strip(face, 127, range(30))
    gc.disable()
    tracemalloc.start()
    try:
        strips.face_strip(face, 127, range(30))
        assert tracemalloc.get_traced_memory()[0] < picture.picture.length / 4
    finally:
        tracemalloc.stop()
        gc.enable()

"""The one bounds and the one map hold for every kind of item."""

import pytest
from PIL import ImageChops

from examples import ROOT
from ppgen.model.bounds import Bounds
from ppgen.model.face import Face, Group, colors_of, leaves
from ppgen.model.geometry import Rect
from ppgen.model.item_map import Recoloring
from ppgen.model.paint import BLACK
from ppgen.pipeline.job import prepare
from ppgen.render.png import face_bitmap


@pytest.fixture(scope="module")
def faces():
    job = prepare(
        ROOT / "tests/stored/format-1/every-item", {"only": ["paths", "texts", "pictures"]}
    )
    return [piece.front for [piece] in job.pieces.values()]


def test_no_ink_lies_outside_an_items_bounds(faces):
    checked = 0
    for face in faces:
        for item in face.items:
            bitmap = face_bitmap(Face(face.size, (item,)), 254)
            if inked := ImageChops.invert(bitmap).getbbox():
                left, top, right, bottom = (pixels / 10 for pixels in inked)
                assert Bounds().of(item).contains(Rect(left, top, right - left, bottom - top), 0.15)
                checked += 1
    assert checked > 25


def test_recoloring_reaches_every_color_and_keeps_what_is_shared(faces):
    items = tuple(Group(face.items) for face in (*faces, faces[0]))
    black = Recoloring(lambda color: BLACK).items(items)
    assert {color for leaf, _, _ in leaves(black) for color in colors_of(leaf)} == {BLACK}
    assert black[0].items is black[-1].items

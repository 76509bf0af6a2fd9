import random

import pytest

from ppgen.layout.shapes import outline_of
from ppgen.model.geometry import Rect, polygon
from ppgen.preflight.edges import Shape, shape_of

BOX = Rect(2, 2, 16, 16)
OUTLINES = [
    (),
    outline_of("", BOX, 0),
    outline_of("", BOX, 3),
    outline_of("circle", BOX, 0),
    polygon([(2, 2), (18, 2), (2, 18), (18, 18), (10, 3)]),
]


@pytest.mark.parametrize("outline", OUTLINES)
def test_the_band_gives_the_answers_that_all_the_edges_do(outline):
    shape, chance = shape_of(outline), random.Random(1)
    whole = Shape(shape.edges)
    for _ in range(500):
        x, y = chance.randrange(20), chance.randrange(20)
        rect = Rect(x, y, chance.randint(-1, 5), chance.randint(-1, 5))
        assert shape.crosses(rect) == whole.crosses(rect)
        assert shape.holds((x, y)) == whole.holds((x, y))

"""What geometry says of the ground agrees with what PDFium draws."""

import random

from PIL import ImageFilter

from ppgen.model.face import Face, Group, Path
from ppgen.model.fingerprint import Fingerprints
from ppgen.model.geometry import Rect, ellipse, hexagon, rectangle, turn
from ppgen.model.paint import Color, Stroke
from ppgen.model.units import Size
from ppgen.preflight.edges import ShapeCache
from ppgen.preflight.ground import BackgroundSampler
from ppgen.render.png import face_bitmap


def scene(chance, depth=0):
    def outline():
        rect = Rect(*(chance.uniform(*span) for span in [(-10, 25)] * 2 + [(10, 45)] * 2))
        return chance.choice([rectangle, ellipse, hexagon])(rect)

    def color():
        return Color(*(chance.random() for _ in range(3)), chance.choice([1, 1, 0.5]))

    def item():
        if depth < 2 and chance.random() < 0.3:
            clip, opacity = chance.choice([None, outline()]), chance.choice([1, 0.4])
            return Group(
                scene(chance, depth + 1), turn(chance.uniform(0, 90), (20, 20)), clip, opacity
            )
        stroke = chance.choice([None, Stroke(color(), 2, join=1)])
        return Path(
            outline() + chance.choice([(), outline()]), color(), stroke, chance.random() < 0.5
        )

    return tuple(item() for _ in range(3))


def test_the_range_holds_every_pixel():
    chance, exact = random.Random(6), 0
    for _ in range(60):
        face = Face(Size(40, 40), scene(chance))
        # Along a clip's soft edge, a line of pixels shows what is covered up.
        bitmap = face_bitmap(face, 127).filter(ImageFilter.MedianFilter(3))
        sampler = BackgroundSampler(ShapeCache(), Fingerprints())
        for _ in range(10):
            x, y = chance.randrange(36), chance.randrange(37)
            low, high = sampler.range(face.items, Rect(x, y, 4, 3))
            drawn = bitmap.crop((5 * x + 2, 5 * y + 2, 5 * x + 18, 5 * y + 13)).getextrema()
            exact += low == high
            for least, most, (darkest, lightest) in zip(low, high, drawn, strict=True):
                assert least * 255 - 5 <= darkest and lightest <= most * 255 + 5
    assert 150 < exact < 550

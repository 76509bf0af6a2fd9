import random

from ppgen.model.geometry import Rect
from ppgen.preflight.scan import Extents


def test_a_search_that_skips_runs_misses_nothing():
    dice, extents = random.Random(1), Extents()
    rects = [Rect(n % 15 * 9, n // 15 * 9, dice.uniform(1, 20), 10) for n in range(200)]
    for n, rect in enumerate(rects):
        extents.add(rect, n)
    for _ in range(100):
        area = Rect(dice.uniform(0, 130), dice.uniform(0, 130), 12, 5)
        start, stop = sorted(dice.sample(range(201), 2))
        hits = [n for n, rect in enumerate(rects) if rect.overlap(area)]
        assert extents.within(area) == hits
        assert extents.within(area, start, stop) == [n for n in hits if start <= n < stop]

import random

import pytest
from fontTools.svgLib.path import parse_path

from ppgen.art.svg.path_data import read_path
from ppgen.art.svg.values import NotVector
from ppgen.model.geometry import OutlinePen

COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}


def test_it_gives_the_very_numbers_that_stored_hashes_were_made_from():
    rng = random.Random(1)
    for _ in range(300):
        words = []
        for kind in ["M", *rng.choices(list(COUNTS), k=8)]:
            words.append(rng.choice((kind, kind.lower())))
            for _ in range(rng.choice((1, 1, 2))):
                numbers = [round(rng.uniform(-50, 50), 3) for _ in range(COUNTS[kind])]
                if kind == "A":
                    numbers[3:5] = rng.choices((0, 1), k=2)
                words += map(str, numbers)
        parse_path(data := " ".join(words), pen := OutlinePen())
        assert read_path(data) == pen.outline, data


@pytest.mark.parametrize(
    "data", ["L1 1", "1 1", "M1", "M1 1Z2 2", "M1 1L", "M1 1X2 2", "M1 1,", "M0 0A1 1 0 2 0 1 1"]
)
def test_a_mistake_is_left_to_resvg(data):
    with pytest.raises(NotVector, match="mistake"):
        read_path(data)

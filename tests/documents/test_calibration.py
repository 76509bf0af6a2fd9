"""A simulated printer, and a simulated person who reads its sheet against the light."""

import ctypes
import math
import random
import re

import pypdfium2
import pytest
from pypdfium2 import raw

from reading import MM, assert_sound, read

DECK = """
components:
  cards: {size: poker, safe: 0, front: {stroke: red}, back: {stroke: red}, data: [{count: 9}]}
"""


@pytest.fixture(autouse=True)
def settings_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PPGEN_CONFIG_DIR", str(tmp_path / "settings"))


def strokes(pdf, page):
    """Each stroke of the pen, as its path's stroke color and its points, which are complex."""
    page = pypdfium2.PdfDocument(pdf.read_bytes())[page]
    found, forms = [], []
    for item in page.get_objects():
        forms[item.level :] = [item.get_matrix()]
        if item.type != raw.FPDF_PAGEOBJ_PATH:
            continue
        color = [ctypes.c_uint() for _ in range(4)]
        raw.FPDFPageObj_GetStrokeColor(item, *color)
        for index in range(raw.FPDFPath_CountSegments(item)):
            segment, x, y = (
                raw.FPDFPath_GetPathSegment(item, index),
                *(ctypes.c_float() for _ in "xy"),
            )
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            point = x.value, y.value
            for matrix in reversed(forms):
                point = matrix.on_point(*point)
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
                found.append((tuple(part.value for part in color[:3]), []))
            found[-1][1].append(complex(point[0], page.get_height() - point[1]) * MM)
    return found


class Printer:
    """Its backs land `drift` away and `skew` degrees turned, as seen through the front."""

    def __init__(self, flip, drift, skew):
        self.flip, self.drift, self.skew = flip, drift, skew

    def sheet(self, folder, stem):
        """The front's words and strokes, and the back's strokes where they show through."""
        if self.flip == "manual":
            front, back = (folder / f"{stem}-fronts.pdf", 0), (folder / f"{stem}-backs.pdf", 0)
        else:
            front, back = (folder / f"{stem}.pdf", 0), (folder / f"{stem}.pdf", 1)
        page = read(front[0])[0]
        center, angle = complex(page.width, page.height) / 2, math.radians(self.skew)
        turn = complex(math.cos(angle), math.sin(angle)) * (1 if self.flip == "short" else -1)
        behind = [
            (color, [center + (p - center).conjugate() * turn + self.drift for p in points])
            for color, points in strokes(*back)
        ]
        return page, strokes(*front), behind


def nearest(words, point):
    return min(words, key=lambda word: abs(complex(word.x, word.y) - point))


def readings(page, front, behind):
    """At each letter, the number by the dash most nearly on a line; and the ring's word."""
    lines = [points for _, points in behind if len(points) == 2]
    dashes = [sum(p) / 2 for _, p in front if len(p) == 2 and abs(abs(p[0] - p[1]) - 1.8) < 0.01]
    letters = [word for word in page.words if word.size == 16]
    numbers = [word for word in page.words if word.text.isdigit()]

    def miss(dash):
        places = [((dash - a) / (b - a), abs(b - a)) for a, b in lines]
        return min((abs(z.imag) * size for z, size in places if 0 < z.real < 1), default=99)

    def gauge(dash):
        """A person tells the gauges apart by the edge that each stands on."""
        toward = dash - complex(page.width, page.height) / 2
        return nearest(letters, complex(page.width, page.height) / 2 + toward / abs(toward) * 40)

    found = {}
    for dash in sorted((dash for dash in dashes if miss(dash) < 0.13), key=miss, reverse=True):
        found[gauge(dash).text] = nearest(numbers, dash).text
    dot = next(sum(points) / len(points) for _, points in behind if len(points) > 2)
    rings = [w for w in page.words if w.text in ("long", "short", "right", "wrong")]
    return [found.get(letter) for letter in "ABCD"], nearest(rings, dot).text


def type_the_command(cli, page, numbers, flip):
    command = re.search(r"ppgen (calibrate --save.*?EDGE( --\w+ \S+)*)", page.text)[1]
    blanks = {"A,B,C,D": ",".join(numbers), "FLIP": flip, "EDGE": "5", "ORDER": "same"}
    result = cli(*(blanks.get(word, word) for word in command.split()))
    assert result.exit_code == 0, result.output


def misregister(cli, printer, game, tmp_path, *flags):
    """The worst distance between a corner of a card's front and that of its back."""
    assert cli("build", game, "--only", "cards", *flags).exit_code == 0
    _, *sides = printer.sheet(tmp_path / "output" / "game", "cards")
    fronts, backs = ([p for color, p in side if color == (255, 0, 0)] for side in sides)
    assert len(fronts) == len(backs) == 9
    pairs = zip(fronts, backs, strict=True)
    return max(min(abs(p - q) for q in back) for front, back in pairs for p in front)


@pytest.mark.parametrize("paper", ["letter", "a4"])
@pytest.mark.parametrize("flip", ["long", "short", "manual"])
def test_readings_register_a_card_sheet(cli, make_game, tmp_path, flip, paper):
    rng, game = random.Random(f"{flip} {paper}"), make_game(DECK)
    # The sheet does not need to know which way an automatic printer flips.
    cli("calibrate", "--paper", paper, "--duplex", "manual" if flip == "manual" else "long")
    for _ in range(4):
        drift = complex(rng.uniform(-3.5, 3.5), rng.uniform(-3.5, 3.5))
        printer = Printer(flip, drift, rng.uniform(-0.5, 0.5))
        page, *sides = printer.sheet(tmp_path / "output", "calibration")
        numbers, ring = readings(page, *sides)
        assert ring == flip.replace("manual", "right")
        type_the_command(cli, page, numbers, ring)
        assert misregister(cli, printer, game, tmp_path, "--printer", "home") < 0.2
    uncorrected = ("--paper", paper, "--duplex", flip)
    assert misregister(cli, printer, game, tmp_path, *uncorrected) >= abs(drift)
    cli("calibrate", "--printer", "home")
    page, *sides = printer.sheet(tmp_path / "output", "calibration")
    assert set(readings(page, *sides)[0]) <= {"31", "32", "33"} and "is corrected" in page.text


def test_a_second_sheet_reaches_drift_beyond_the_gauges(cli, make_game, tmp_path):
    printer, folder = Printer("long", complex(7, -1), 0.3), tmp_path / "output"
    cli("calibrate")
    assert readings(*printer.sheet(folder, "calibration"))[0][0] is None
    cli("calibrate", "--offset", "5,0", "--skew", "0.1")
    page, *sides = printer.sheet(folder, "calibration")
    for _ in range(2):
        type_the_command(cli, page, *readings(page, *sides))
    assert misregister(cli, printer, make_game(DECK), tmp_path, "--printer", "home") < 0.2


def test_a_correction_carries_over_to_the_other_flip(cli, make_game, tmp_path):
    cli("calibrate")
    page, *sides = Printer("long", 3 + 1j, 0.4).sheet(tmp_path / "output", "calibration")
    type_the_command(cli, page, *readings(page, *sides))
    flags = "--printer", "home", "--duplex", "short"
    assert misregister(cli, Printer("short", 3 + 1j, 0.4), make_game(DECK), tmp_path, *flags) < 0.2


def test_each_edge_bar_lies_as_deep_as_its_number(cli, tmp_path):
    cli("calibrate", "--paper", "a4")
    pdf = tmp_path / "output" / "calibration.pdf"
    page, depths = read(pdf)[0], []
    for _, points in strokes(pdf, 0):
        depth = min(min(p.real, p.imag, 210 - p.real, 297 - p.imag) for p in points)
        if depth < 14:
            assert float(nearest(page.words, sum(points[:4]) / 4).text) == pytest.approx(
                depth, abs=0.01
            )
            depths.append(round(depth))
    assert sorted(depths) == sorted([*range(3, 14)] * 4)
    assert min(word.size for word in page.words) >= 7
    assert_sound(pdf)


@pytest.mark.parametrize("paper", ["letter", "a4", "12x18in"])
def test_no_words_collide_on_the_fullest_sheet(cli, tmp_path, paper):
    flags = "--paper", paper, "--duplex", "manual", "--offset", "-10.25,-10.25", "--skew", "-0.125"
    cli("calibrate", "--save", "w" * 40, *flags)
    cli("calibrate", "--printer", "w" * 40)
    boxes = [word.box for word in read(tmp_path / "output" / "calibration-fronts.pdf")[0].words]
    for n, a in enumerate(boxes):
        assert all(max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) > 0 for b in boxes[:n])

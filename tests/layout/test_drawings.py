"""Lines, shapes and QR codes."""

import math

import pytest
import zxingcpp

from building import laid_out, one_card, the_error
from ppgen import check
from ppgen.ink.low_ink import low_ink_face
from ppgen.model.face import leaves
from ppgen.model.geometry import bounds, encloses
from ppgen.render.png import face_bitmap


@pytest.fixture
def game(tmp_path):
    def write(front, size=100):
        text = "format: 1\n" + one_card(front, "safe: 0, bleed: 0", size)
        (tmp_path / "game.yaml").write_text(text, encoding="utf-8")
        return tmp_path

    return write


def paths(game):
    return [leaf for leaf, _, _ in leaves(laid_out(game)[0].front.items)]


@pytest.mark.parametrize(
    ("front", "area"),
    [
        ("line: [[10, 1cm], [50%, 90%]]", (10, 10, 40, 80)),
        ("line: '10 10, 50% 90%'", (10, 10, 40, 80)),
        ("polygon: [[0, 0], [20, 0], [0, 30]], pad: 5", (5, 5, 20, 30)),
        ("polygon: 4", (0, 0, 100, 100)),
        ("path: M 0 0 h 20 v 10 z, pad: 5", (5, 5, 20, 10)),
        ("wedge: [0, 25%]", (50, 0, 50, 50)),
        ("wedge: [270, 90]", (0, 0, 100, 50)),
        ("arc: [90, 180]", (50, 50, 50, 50)),
    ],
)
def test_a_drawing_lies_where_it_is_told_and_takes_the_paint(game, front, area):
    [path] = paths(game(f"{{{front}, stroke: red}}"))
    assert bounds(path.outline) == pytest.approx(area, abs=0.01)
    assert path.stroke.color[:3] == (1, 0, 0)


def test_inner_shapes_a_star_and_hollows_a_wedge(game):
    [star] = paths(game("{star: 5, inner: 20%, fill: red}"))
    radii = [math.dist(point, (50, 50)) for point in star.outline[0].points()]
    assert radii == pytest.approx([50, 10] * 5)
    [ring] = paths(game("{wedge: [0, 360], inner: 30, fill: red}"))
    assert encloses(ring.outline, (50, 15))
    assert not encloses(ring.outline, (50, 25))


def test_arrowheads_end_where_the_line_would(game):
    shaft, *heads = paths(game("{line: [[10, 50], [90, 50]], arrow: both, stroke_width: 2}"))
    assert [head.outline[0].start[0] for head in heads] == pytest.approx([10, 90])
    assert 12 < bounds(shaft.outline).x < bounds(heads[0].outline).right


@pytest.mark.parametrize(
    ("front", "words"),
    [
        ("line: [[0, 0]]", "2 or more points"),
        ("line: [[0, 0, 1], [2, 3, 4]]", "two numbers"),
        ("star: 4.5", "whole number"),
        ("star: 5, inner: 120%", "less than the radius"),
        ("path: M 0 0 L 5", "not a path"),
        ("wedge: 90", "two angles"),
        ("qr: hello, pad: 48", "7.25 mm"),
        ("qr: " + "x" * 3000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_drawing_is_an_error(game, front, words):
    assert words in the_error(game(f"{{{front}}}")).message


@pytest.mark.parametrize("text", ["https://example.org/a?b=1", "0042", "Größe 日本"])
def test_a_qr_code_reads_back_on_a_dark_card_and_in_low_ink(game, text):
    face = laid_out(game(f"{{background: black, qr: '{text}', pad: 3, color: navy}}"))[0].front
    for printed in (face, low_ink_face(face)):
        assert [code.text for code in zxingcpp.read_barcodes(face_bitmap(printed, 60))] == [text]


def test_a_pale_qr_code_warns(game):
    assert "faint-code" in [problem.code for problem in check(game("{qr: a, color: yellow}"))]


def test_a_path_pasted_in_pixels_is_an_error(game):
    assert "millimeters" in the_error(game("{path: M 0 0 H 512 V 512 Z}")).hint
    assert paths(game("{path: M -20 -20 H 120 V 120 Z}"))

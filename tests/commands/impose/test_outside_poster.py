from pathlib import Path

import pytest
from pypdf import PdfWriter

from outside_files import add_page, image, labeled, saved
from reading import assert_sound, picture, read


def red_area(side):
    """In square millimeters."""
    sheet = picture("o.pdf", side, 50)
    return sum(n for n, (r, g, _) in sheet.getcolors(1 << 20) if r - g > 127) * 0.508**2


@pytest.mark.parametrize("overlap", [0, 10, 25])
def test_tiles_hold_the_whole_board_and_the_overlap(cli, overlap):
    writer = PdfWriter()
    add_page(writer, (300, 220), "1 0 0 rg -99 -99 2000 2000 re f")
    result = cli("impose", "poster", saved(writer, "in.pdf"), "-o", "o.pdf", "--overlap", overlap)
    assert "300 × 220 mm on 3 sheets" in result.stdout and "one-sided" in result.stdout
    assert red_area(1) + red_area(2) == pytest.approx((300 + overlap) * 220, rel=0.025)
    assert_sound("o.pdf")


@pytest.mark.parametrize(
    ("size", "made", "said", "type_size"),
    [
        ("400x200", "400 × 200 mm", "scaled to 200%", 20),
        ("200x400", "400 × 200 mm", "scaled to 200%", 20),
        ("300", "300 × 150 mm", "warning[wrong-shape]", 15),
    ],
)
def test_size_scales_without_stretching(cli, size, made, said, type_size):
    saved(labeled(["Word"], (200, 100)), "in.pdf")
    result = cli("impose", "poster", "in.pdf", "-o", "o.pdf", "--size", size)
    assert made in result.stdout and said in result.stderr
    assert {word.size for tile in read("o.pdf")[1:] for word in tile.find("Word")} == {type_size}


def test_an_image_prints_at_its_own_resolution_or_needs_a_size(cli):
    result = cli("impose", "poster", image("a.png", pixels=(1000, 500), dpi=50))
    assert "508 × 254 mm" in result.stdout and "50 dpi" in result.stderr
    Path("b.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">'
        '<rect width="2" height="1" fill="red"/></svg>'
    )
    assert "unknown-size" in cli("impose", "poster", "b.svg").stderr
    assert "on 1 sheet" in cli("impose", "poster", "b.svg", "--size", 100, "-o", "o.pdf").stdout
    assert red_area(0) == pytest.approx(5000, rel=0.04)


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("--overlap 150", 1),
        ("--overlap -1", 2),
        ("--size huge", 2),
        ("--size 5000", 1),
        ("-o a.png", 1),
        ("-o a.pdf --out b", 2),
    ],
)
def test_bad_flags(cli, tmp_path, flags, status):
    path = saved(labeled(["Word"], (200, 200)), tmp_path / "in.pdf")
    assert cli("impose", "poster", path, *flags.split()).exit_code == status
    assert list(tmp_path.iterdir()) == [path]

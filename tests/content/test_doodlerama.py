"""Doodlerama against its rules, read back from the built PDFs."""

from functools import lru_cache
from itertools import product

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from pypdfium2 import raw

import ppgen
from building import edited
from reading import MM, picture, read, read_page, region

EDGE = 27
A2 = (594, 420)
OVERLAP = 10
PER_MM = 4  # pixels
HEADINGS = [
    "Once upon a time…",
    "Make your dice",
    "Get ready",
    "Roll your dice",
    "Some rolls to try",
    "Draw and tell",
    "Stumped?",
]


@pytest.fixture(scope="module", params=["letter", "a4"])
def built(request, tmp_path_factory):
    return ppgen.build("doodlerama", out=tmp_path_factory.mktemp("out"), paper=request.param)


def pips(pdf, page):
    """The middles of the large dark dots on a page, in millimeters."""
    dark = picture(pdf, page, 2 * 25.4).convert("L").point(lambda v: 255 * (v < 70))
    dots = dark.filter(ImageFilter.MinFilter(5))  # lines and letters are too thin to remain
    found = []
    while (at := dots.tobytes().find(255)) >= 0:
        x, y = at % dots.width, at // dots.width
        found.append((x / 2 + 0.5, y / 2 + 1))
        ImageDraw.Draw(dots).rectangle((x - 5, y, x + 6, y + 6), fill=0)
    return found


def grouped(points, near):
    groups = []
    for point in points:
        touching = [group for group in groups if any(near(point, other) for other in group)]
        groups = [group for group in groups if group not in touching]
        groups.append([point, *(other for group in touching for other in group)])
    return groups


def nets(pdf, page):
    """Each net on a page, as the number of pips on each square of its grid."""
    dots = pips(pdf, page)
    frames = squares(pdf, page)
    faces = {
        (x, y): sum(abs(a - x) < EDGE / 2 and abs(b - y) < EDGE / 2 for a, b in dots)
        for x, y in frames
    }
    joined = grouped(faces, lambda a, b: abs(abs(a[0] - b[0]) + abs(a[1] - b[1]) - EDGE) < 1.5)
    return [
        {
            (round((x - net[0][0]) / EDGE), round((y - net[0][1]) / EDGE)): faces[x, y]
            for x, y in net
        }
        for net in joined
    ]


def squares(pdf, page):
    """The middles of the colored squares on a page, in millimeters."""
    color = picture(pdf, page, 25.4).convert("HSV").getchannel("S").point(lambda v: 255 * (v > 12))
    found = []
    while (at := color.tobytes().find(255)) >= 0:
        square = region(color, (at % color.width, at // color.width))
        color.paste(0, mask=square)
        left, top, right, bottom = square.getbbox()
        found.append(((left + right) / 2, (top + bottom) / 2))
    return found


def folded(net):
    """The pips that face each way once the net is a cube, found by rolling a cube over it."""
    start = next(iter(net))
    axes = {start: ((1, 0, 0), (0, 1, 0), (0, 0, 1))}  # its right, its down, and the way it faces
    reached = [start]
    for x, y in reached:
        right, down, facing = axes[x, y]
        for (dx, dy), turned in {
            (1, 0): (opposite(facing), down, right),
            (-1, 0): (facing, down, opposite(right)),
            (0, 1): (right, opposite(facing), down),
            (0, -1): (right, facing, opposite(down)),
        }.items():
            if (square := (x + dx, y + dy)) in net and square not in axes:
                axes[square] = turned
                reached.append(square)
    return {facing: net[square] for square, (_, _, facing) in axes.items()}


def opposite(way):
    return tuple(-part for part in way)


def poster_origin(pdf, index):
    """Where the poster's top left corner would lie on a tile, in millimeters."""
    page = pypdfium2.PdfDocument(pdf.read_bytes())[index]
    (form,) = page.get_objects([raw.FPDF_PAGEOBJ_FORM], max_depth=1)
    matrix = form.get_matrix()
    assert (matrix.a * MM, matrix.b, matrix.d * MM) == pytest.approx((1, 0, -1), abs=1e-4)
    return matrix.e * MM, (page.get_height() - matrix.f) * MM


def test_every_die_folds_up_with_opposite_faces_adding_to_seven(built):
    pdf = built.folder / "dice.pdf"
    pages = read(pdf)
    dice = [folded(net) for page in range(len(pages)) for net in nets(pdf, page)]
    assert len(dice) == 18
    for die in dice:
        assert sorted(die.values()) == [1, 2, 3, 4, 5, 6]
        assert all(count + die[opposite(way)] == 7 for way, count in die.items())


@pytest.fixture(scope="module")
def whole_poster(tmp_path_factory):
    """The poster as it prints on one sheet that is large enough, where it lies in the middle."""
    out = tmp_path_factory.mktemp("whole")
    pdf = ppgen.build("doodlerama", out=out, paper="640x640", only=["poster"]).folder / "poster.pdf"
    return cut_out(pdf, 0, (23, 110, 23 + A2[0], 110 + A2[1]))


@lru_cache(maxsize=1)
def in_gray(pdf, index):
    return picture(pdf, index, PER_MM * 25.4).convert("L")


def cut_out(pdf, index, box):
    """A part of a page, in gray."""
    image, page = in_gray(pdf, index), read_page(pdf, index)
    size = round(PER_MM * (box[2] - box[0])), round(PER_MM * (box[3] - box[1]))
    scales = [image.width / page.width, image.height / page.height] * 2
    return image.resize(size, box=[n * scale for n, scale in zip(box, scales, strict=True)])


def ink_lost(copy, original):
    """How much lighter the copy is at its worst, when it may be out of place by one pixel."""
    spread = copy
    for step in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        spread = ImageChops.darker(spread, ImageChops.offset(copy, *step))
    return ImageChops.subtract(spread, original).getextrema()[1]


def test_the_tiles_of_the_poster_rejoin_with_no_gap(built, whole_poster):
    pdf = built.folder / "poster.pdf"
    overview, *tiles = read(pdf)
    assert len(tiles) == 8 and "594 × 420 mm" in overview.text
    width, height = A2[0] / 4, A2[1] / 2
    joined = Image.new("L", whole_poster.size, "white")
    for index, (row, column) in enumerate(product(range(2), range(4)), 1):
        left, top = column * width, row * height
        right, bottom = min(left + width + OVERLAP, A2[0]), min(top + height + OVERLAP, A2[1])
        x, y = poster_origin(pdf, index)
        box = x + left, y + top, x + right, y + bottom
        assert min(*box[:2], overview.width - box[2], overview.height - box[3]) > 6.35
        tile, corner = cut_out(pdf, index, box), (int(PER_MM * left), int(PER_MM * top))
        # The printed outline, along which it is cut, lies just outside the part.
        around = cut_out(pdf, index, (box[0] - 0.5, box[1] - 0.5, *box[2:]))
        for edge in ((0, 20, 2, 21), (20, 0, 21, 2)):
            assert around.crop(edge).getextrema()[0] < 240
        joined.paste(tile, corner)
    assert ink_lost(joined, whole_poster) < 60

    joint = int(PER_MM * width)
    joined.paste(255, (joint, 0, joint + PER_MM, joined.height))
    assert ink_lost(joined, whole_poster) > 60, "a gap of 1 mm must be noticed"


@pytest.mark.parametrize("players", range(2, 7))
def test_counts_follow_the_players(tmp_path, players):
    only = ["dice", "references", "rulebook"]
    paper = "letter" if players % 2 else "a4"
    result = ppgen.build("doodlerama", out=tmp_path, players=players, paper=paper, only=only)
    book = read(result.folder / "rulebook.pdf")[1:]
    assert all(page.text.startswith(title) for page, title in zip(book, HEADINGS, strict=True))
    tabs = sum(len(page.find("glue")) for page in read(result.folder / "dice.pdf"))
    assert tabs == 7 * 3 * players
    assert read_page(result.folder / "references.pdf").text.count("Read your roll") == players
    assert f"{3 * players} dice" in book[0].text


def test_sheets_and_bars_number_both_sets_of_boxes(built):
    sheets, (bars,) = (read(built.folder / f"{name}.pdf") for name in ("play-sheet", "shape-bars"))
    assert len(sheets) == 3
    for page in (*sheets, bars):
        numbers = [w.text for w in page.words if w.text.isdigit() and w.size > 10]
        assert sorted(numbers) == sorted("123456" * 2)
        assert page.find("Simple") and page.find("Special")


def test_the_worked_rolls_give_the_shapes_of_the_rules(built):
    page = read_page(built.folder / "rulebook.pdf", 5).text.replace("\xa0", " ")
    assert "3-5-6 is a right angle, a triangle and a square." in page
    assert "2-2-4 is two curved lines and a circle, or Special 2 and a circle." in page
    assert "1-1-1 is three straight lines, or Special 1 twice." in page


def test_type_is_at_least_seven_points(built):
    for name in ("play-sheet", "shape-bars", "dice", "references"):
        for page in read(built.folder / f"{name}.pdf"):
            labels = page.find("·")  # the sheet's own label is cut away
            own = [w for w in page.words if all(w.size != label.size for label in labels)]
            assert all(word.size >= 7 for word in own), name


def test_one_change_reaches_pieces_references_and_rulebook(tmp_path):
    changes = {
        "players: 2-6": "players: 2-7",
        "scenes: 3": "scenes: 1",
        "dice_each: 3": "dice_each: 4",
        "name: Triangle": "name: Roof",
    }
    game = edited("doodlerama", tmp_path, changes)
    result = ppgen.build(game, out=tmp_path / "out")
    pieces = {component.name: component.pieces for component in result.components}
    assert (pieces["play-sheet"], pieces["dice"], pieces["references"]) == (1, 28, 7)
    assert len(read_page(result.folder / "references.pdf").find("Roof")) == 6
    book = " ".join(page.text for page in read(result.folder / "rulebook.pdf"))
    for phrase in ("2–7 players", "for 1 scene ", "28 dice", "take 4 dice", "a roof and a square"):
        assert phrase in book


@pytest.mark.parametrize("options", [{}, {"paper": "a4"}])
def test_the_game_passes_its_checks(options):
    assert [p for p in ppgen.check("doodlerama", **options) if p.severity != "note"] == []


def test_the_rulebook_holds_with_wide_margins(tmp_path):
    result = ppgen.build("doodlerama", out=tmp_path, paper="a4", margin=12.7, only=["rulebook"])
    assert len(read(result.folder / "rulebook.pdf")) == 8

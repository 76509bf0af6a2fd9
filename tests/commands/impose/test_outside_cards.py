from pathlib import Path

import pytest
from PIL import Image, ImageOps
from pypdf import PdfWriter

from outside_files import POKER, PT, add_page, image, labeled, saved
from reading import assert_sound, color_at, picture, read

RED, BLUE, GREEN, WHITE = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255)
LEFT, TOP = 12.7, 6.35  # of nine poker cards on Letter


def cards(cli, *args, status=0):
    result = cli("impose", "cards", *args, "-o", "o.pdf")
    assert result.exit_code == status, result.stderr
    return result


def colors(side, count):
    """The middles of a sheet's cards, in the order of their fronts."""
    sheet = picture("o.pdf", side, 20)
    columns = (2, 1, 0) if side else (0, 1, 2)
    middles = [(LEFT + (c + 0.5) * 63.5, TOP + (r + 0.5) * 88.9) for r in range(3) for c in columns]
    return [color_at(sheet, x, y, 20) for x, y in middles[:count]]


def inked():
    """The ink on the first side, as left, top, width and height."""
    sheet = picture("o.pdf")
    mask = ImageOps.invert(sheet.getchannel("G")).point(lambda level: level > 230)
    left, top, right, bottom = (edge * 0.254 for edge in mask.getbbox())
    return sheet, (left, top, right - left, bottom - top)


def pairs(duplex):
    """Each front, and the back that is behind it with its top at the same edge."""
    if duplex == "manual":
        sheets = zip(read("o-fronts.pdf"), read("o-backs.pdf")[::-1], strict=True)
    elif duplex == "fold":
        sheets = [(side, side) for side in read("o.pdf")]
    else:
        sheets = zip(read("o.pdf")[::2], read("o.pdf")[1::2], strict=True)
    found = {}
    for front, back in sheets:
        for f in (word for word in front.words if word.text[0] == "F"):
            sideways = back.width - f.x, f.y, -f.angle % 360
            tumbled = f.x, back.height - f.y, (180 - f.angle) % 360
            flips = {"short": [tumbled], "fold": [sideways, tumbled]}.get(duplex, [sideways])
            (found[f.text],) = (
                b.text
                for b in back.words
                for x, y, angle in flips
                if b.text[0] == "B" and abs(b.x - x) + abs(b.y - y) < 2 and b.angle == angle
            )
    return found


@pytest.mark.parametrize("duplex", ["long", "short", "manual", "fold"])
@pytest.mark.parametrize("size", [POKER, (88.9, 63.5)])
@pytest.mark.parametrize("bleed", [0, 2])
def test_each_back_is_behind_its_front(cli, duplex, size, bleed):
    for side, name in (("F", "in.pdf"), ("B", "backs.pdf")):
        saved(labeled([f"{side}{n}" for n in range(11)], (size[0] + 6, size[1] + 6)), name)
    cards(cli, "in.pdf", "--back", "backs.pdf", "--trim", 3, "--duplex", duplex, "--bleed", bleed)
    assert pairs(duplex) == {f"F{n}": f"B{n}" for n in range(11)}


@pytest.mark.parametrize(
    ("where", "pages", "backs"),
    [
        ("even", "F1 B1 F2 B2", "B1 B2"),
        ("odd", "B1 F1 B2 F2", "B1 B2"),
        ("first", "B0 F1 F2", "B0 B0"),
        ("last", "F1 F2 B0", "B0 B0"),
    ],
)
def test_backs_among_the_pages(cli, where, pages, backs):
    cards(cli, saved(labeled(pages.split(), POKER), "in.pdf"), "--back-pages", where)
    assert pairs("long") == dict(zip(["F1", "F2"], backs.split(), strict=True))


def test_a_card_that_lies_across_turns_with_its_back(cli):
    saved(labeled(["F2", "B2"], POKER[::-1], labeled(["F1", "B1"], POKER)), "in.pdf")
    assert "note[turned]" in cards(cli, "in.pdf", "--back-pages", "even").stderr
    assert pairs("long") == {"F1": "B1", "F2": "B2"}


def test_each_size_gets_its_own_sheets(cli):
    saved(labeled(["F2", "B2"], (44, 68), labeled(["F1", "B1"], POKER)), "in.pdf")
    assert "warning[mixed-sizes]" in cards(cli, "in.pdf", "--back-pages", "even").stderr
    assert (len(read("o.pdf")), pairs("long")) == (4, {"F1": "B1", "F2": "B2"})


def test_chosen_cards_keep_their_own_backs(cli):
    saved(labeled(["F1", "F2", "F3"], POKER), "in.pdf")
    saved(labeled(["B1", "B2", "B3"], POKER), "backs.pdf")
    for pages in ("3,1", "3,1,3"):
        cards(cli, "in.pdf", "--back", "backs.pdf", "--pages", pages)
        assert pairs("long") == {"F1": "B1", "F3": "B3"}


def test_backs_that_do_not_add_up(cli):
    saved(labeled("abc", POKER), "in.pdf")
    saved(labeled("ab", POKER), "backs.pdf")
    assert "2 backs for 3 fronts" in cards(cli, "in.pdf", "--back", "backs.pdf", status=1).stderr
    assert "cannot alternate" in cards(cli, "in.pdf", "--back-pages", "even", status=1).stderr
    assert "no fronts" in cards(cli, "in.pdf", "--back", "in.pdf", status=1).stderr


def test_a_folder_is_in_natural_order_and_has_no_blank_backs(cli):
    for name, color in (("c10", BLUE), ("C2", GREEN), ("c1", RED)):
        image(f"art/{name}.png", color)
    Path("art/notes.txt").write_text("to do")
    Path("art/._c1.png").write_text("litter")
    assert "passed over notes.txt\n" in cards(cli, "art").stderr
    assert (colors(0, 4), len(read("o.pdf"))) == ([RED, GREEN, BLUE, WHITE], 1)
    assert_sound("o.pdf")


@pytest.mark.parametrize(
    ("front", "back"),
    [("a", "a-back"), ("a_front", "a_BACK"), ("a[face]", "a[back]"), ("1", "back1")],
)
def test_files_named_as_backs(cli, front, back):
    for name, color in ((front, RED), (back, GREEN), ("z", RED), ("back", BLUE)):
        image(f"art/{name}.png", color)
    cards(cli, "art")
    assert (colors(0, 3), colors(1, 3)) == ([RED, RED, WHITE], [GREEN, BLUE, WHITE])
    assert "4 cards" in cards(cli, "art", "--back-pages", "none").stdout


def test_a_card_may_have_back_in_its_name(cli):
    for name in ("Strike", "Strike Back", "Alley", "Back Alley", "Fallback"):
        image(f"art/{name}.png")
    result = cards(cli, "art")
    assert "5 cards" in result.stdout and not result.stderr


def test_a_folder_of_backs_and_a_back_among_the_fronts(cli):
    for name, color in (("f/1", RED), ("f/2", RED), ("b/x", GREEN), ("b/y", BLUE)):
        image(f"{name}.png", color)
    cards(cli, "f", "--back", "b")
    assert colors(1, 2) == [GREEN, BLUE]
    cards(cli, "f", "b", "--back", "b/y.png")
    assert (colors(0, 4), colors(1, 4)) == ([RED, RED, GREEN, WHITE], [BLUE] * 3 + [WHITE])
    assert "no-backs" in cards(cli, "f", "--back", "b", "--duplex", "none").stderr


@pytest.mark.parametrize(
    ("pixels", "dpi", "flags", "status", "said"),
    [
        ((750, 1050), None, "", 1, ["unknown-size", "--size"]),
        ((750, 1050), 72, "", 1, ["too-large", "--size"]),
        ((750, 1050), 72, "--size poker", 0, ["warning[scaled]", "72 dpi", "24%"]),
        ((825, 1125), 300, "--size poker", 1, ["wrong-shape", "--trim 3.175"]),
        ((825, 1125), None, "--size poker", 1, ["wrong-shape", "--trim 3.175"]),
        ((825, 825), 300, "--size square", 0, ["warning[scaled]", "--trim 3.175"]),
        ((825, 1125), 300, "", 0, ["untrimmed-bleed", "--trim 3.175"]),
        ((600, 1200), None, "--size poker", 1, ["--size 63.5x127", "--crop"]),
        ((600, 1200), None, "--size poker --crop", 0, ["note[cropped]"]),
        ((250, 350), None, "--size poker", 0, ["low-resolution", "100 dpi", "750 pixels"]),
        ((750, 1050), 300, "--trim 40", 1, ["nothing is left"]),
    ],
)
def test_nothing_is_scaled_or_cut_silently(cli, pixels, dpi, flags, status, said):
    report = cards(cli, image("a.png", RED, pixels, dpi), *flags.split(), status=status).stderr
    assert all(words in report for words in said), report


@pytest.mark.parametrize(("dpi", "flags"), [(300, ()), (None, ("--size", "poker"))])
def test_trim_cuts_the_bleed_away_unless_it_is_wanted(cli, dpi, flags):
    image("a.png", BLUE, (825, 1125), dpi, inner=(35, RED))
    flags = "a.png", "--trim", "1/8in", "--marks", "none", *flags
    assert cards(cli, *flags).stderr == ""
    sheet, (left, top, *size) = inked()
    assert size == pytest.approx(POKER, abs=0.5) and color_at(sheet, left + 0.6, top + 40) == RED
    assert cards(cli, *flags, "--bleed", 2).stderr == ""
    sheet, (left, top, *size) = inked()
    assert size == pytest.approx((67.5, 92.9), abs=0.5)
    assert color_at(sheet, left + 0.6, top + 40) == BLUE


def test_a_trim_box_is_the_card(cli):
    writer = PdfWriter()
    code = "0 0 1 rg 0 0 999 999 re f 1 0 0 rg 20 30 180 252 re f"
    add_page(writer, (80, 110), code, "/TrimBox [20 30 200 282] /Rotate 180")
    assert "63.5 × 88.9 mm" in cards(cli, saved(writer, "in.pdf"), "--marks", "none").stdout
    sheet, (left, top, width, height) = inked()
    assert color_at(sheet, left + 0.6, top + 0.6) == RED
    assert color_at(sheet, left + width - 0.6, top + height - 0.6) == RED
    assert "80 × 110 mm" in cards(cli, "in.pdf", "--trim", 0).stdout


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_bleed_is_made_from_the_edges(cli, kind):
    if kind == "png":
        halves = Image.new("RGB", (750, 1050), RED)
        halves.paste(BLUE, (375, 0, 750, 1050))
        halves.save("a.png", dpi=(300, 300))
    else:
        writer = PdfWriter()
        add_page(writer, POKER, f"1 0 0 rg 0 0 999 999 re f 0 0 1 rg {31.75 * PT} 0 999 999 re f")
        saved(writer, "a.pdf")
    assert "made-bleed" in cards(cli, f"a.{kind}", "--bleed", 3, "--marks", "none").stderr
    sheet, (left, top, width, height) = inked()
    assert (width, height) == pytest.approx((69.5, 94.9), abs=0.5)
    for y in (top + 1, top + 40, top + height - 1):
        assert [color_at(sheet, left + x, y) for x in (1, 20, 50, 68.5)] == [RED, RED, BLUE, BLUE]
    within = [edge / 0.254 for edge in (left + 1, top + 1, left + width - 1, top + height - 1)]
    assert sheet.crop(within).getchannel("G").getextrema()[1] < 10, "a white seam shows"


def test_a_photo_is_turned_as_its_camera_says(cli):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (1050, 750), RED).save("a.jpg", dpi=(300, 300), exif=exif)
    assert "63.5 × 88.9 mm" in cards(cli, "a.jpg").stdout


def test_every_bad_file_is_named(cli):
    Path("a.png").write_bytes(Path(image("b.png")).read_bytes()[:99])
    Path("empty").mkdir()
    report = cards(cli, "a.png", "b.pgn", "empty", status=1).stderr
    assert all(words in report for words in ("bad-image", 'mean "b.png"', "holds no images"))

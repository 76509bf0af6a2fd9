import math

import pytest
from PIL import ImageOps
from pypdf import PdfReader, PdfWriter

from outside_files import A4, A6, PT, add_page, labeled, saved
from reading import assert_sound, picture, read

HALF = (139.7, 215.9)


def numbered(count):
    return [f"P{n}" for n in range(1, count + 1)]


def sheets_of(folder, duplex):
    """Each sheet's front and back, as they leave the printer."""
    if duplex == "manual":
        backs = read(folder / "o-backs.pdf")[::-1]
        return list(zip(read(folder / "o-fronts.pdf"), backs, strict=True))
    sides = read(folder / "o.pdf")
    return list(zip(sides[::2], sides[1::2], strict=True))


def folded(sheets, duplex, rtl, halves):
    """Cuts, nests and folds the sheets, then leafs through them. None is a blank page."""
    up, leaves = sheets[0][0].words[0].angle, []
    along = math.cos(math.radians(up)), math.sin(math.radians(up))
    for front, back in sheets:
        ink = [("out", w.text, w.x, w.y, w.angle) for w in front.words]
        for w in back.words:  # where it lies, and which way its top points, seen from the front
            if duplex == "short":
                ink.append(("in", w.text, w.x, back.height - w.y, (180 - w.angle) % 360))
            else:
                ink.append(("in", w.text, back.width - w.x, w.y, -w.angle % 360))
        for half in range(halves):
            leaf = {}
            for side, word, x, y, angle in ink:
                assert angle == up, f"{word} is not upright"
                if int(y / front.height * halves) == half:
                    right = (x - front.width / 2) * along[0] + (y - front.height / 2) * along[1] > 0
                    leaf[side, right != rtl] = word
            leaves.append(leaf)
    inward = [leaf.get((side, True)) for leaf in leaves for side in ("out", "in")]
    return inward + [leaf.get((side, False)) for leaf in leaves[::-1] for side in ("in", "out")]


@pytest.mark.parametrize("duplex", ["long", "short", "manual"])
@pytest.mark.parametrize("binding", ["left", "right"])
@pytest.mark.parametrize(
    ("size", "halves", "count"), [(A4, 1, 5), (HALF, 1, 8), ((90, 120), 2, 13)]
)
def test_folded_it_reads_in_order_and_upright(cli, tmp_path, duplex, binding, size, halves, count):
    saved(labeled(numbered(count), size), "in.pdf")
    cli("impose", "booklet", "in.pdf", "-o", "o.pdf", "--duplex", duplex, "--binding", binding)
    pages = folded(sheets_of(tmp_path, duplex), duplex, binding == "right", halves)
    assert pages == numbered(count) + [None] * (-count % (4 * halves))


@pytest.mark.parametrize(
    ("duplex", "asked", "said"),
    [
        ("long", "/DuplexFlipLongEdge", "flipping on the long edge"),
        ("short", "/DuplexFlipShortEdge", "flipping on the short edge"),
        ("none", "/Simplex", "staple through the open edges"),
        ("fold", "/Simplex", "one-sided"),
    ],
)
def test_the_file_and_the_advice_follow_the_mode(cli, duplex, asked, said):
    saved(labeled(numbered(6), A4), "in.pdf")
    assert said in cli("impose", "booklet", "in.pdf", "--duplex", duplex).stdout
    wishes = PdfReader("output/in-booklet.pdf").root_object["/ViewerPreferences"]
    assert (wishes["/PrintScaling"], wishes["/Duplex"]) == ("/None", asked)
    assert sorted(w.text for page in read("output/in-booklet.pdf") for w in page.words) == numbered(
        6
    )
    assert_sound("output/in-booklet.pdf")


@pytest.mark.parametrize(("flags", "edge"), [((), 6.35), (("--margin", 12), 12)])
def test_scaled_pages_keep_clear_of_the_edge_and_say_so(cli, flags, edge):
    writer = PdfWriter()
    for _ in range(4):
        add_page(writer, A4, "-50 -50 2000 2000 re f")
    saved(writer, "in.pdf")
    result = cli("impose", "booklet", "in.pdf", "-o", "o.pdf", "--marks", "none", *flags)
    assert result.stderr.count("note[scaled]") == 1
    _, top, _, bottom = ImageOps.invert(picture("o.pdf")).getbbox()
    assert (top * 0.254, 279.4 - bottom * 0.254) == pytest.approx((edge, edge), abs=0.3)


@pytest.mark.parametrize(("size", "sides"), [((148.2, 210.1), 4), ((105.04, 148.6), 2), (A6, 2)])
def test_a_rounding_is_no_reason_to_scale(cli, size, sides):
    saved(labeled(numbered(8), size), "in.pdf")
    assert cli("impose", "booklet", "in.pdf", "-o", "o.pdf", "--paper", "a4").stderr == ""
    assert len(read("o.pdf")) == sides
    assert {word.size for page in read("o.pdf") for word in page.words} == {10}


def test_mixed_sizes_are_centered_and_only_the_large_are_scaled(cli):
    saved(labeled(["P1"], (60, 60)), "a.pdf")
    saved(labeled(["P4"], A4, labeled(["P2", "P3"], (100, 150))), "b.pdf")
    cli("impose", "booklet", "a.pdf", "b.pdf", "-o", "o.pdf")
    words = {word.text: word for page in read("o.pdf") for word in page.words}
    assert [words[name].size for name in numbered(4)] == [10, 10, 10, 6.05]
    for word in words.values():
        assert (word.x, word.y % 139.7) == pytest.approx((107.95, 69.85), abs=0.4)


def test_offset_moves_only_backs_and_creep_only_inner_pages(cli):
    saved(labeled(numbered(8), HALF), "in.pdf")

    def places(*flags):
        cli("impose", "booklet", "in.pdf", "-o", "o.pdf", *flags)
        return {w.text: complex(w.x, w.y) for page in read("o.pdf") for w in page.words}

    plain, offset, crept = places(), places("--offset", "2,1"), places("--creep", 0.5)
    assert offset["P1"] == plain["P1"]
    assert offset["P2"] - plain["P2"] == pytest.approx(2 - 1j, abs=0.01)
    assert crept["P1"] == plain["P1"]
    assert crept["P3"] - plain["P3"] == pytest.approx(-0.5j, abs=0.01)


@pytest.mark.parametrize(("order", "first"), [("reverse", "P4"), ("same", "P2")])
def test_manual_backs_come_in_the_order_asked_for(cli, order, first):
    saved(labeled(numbered(8), HALF), "in.pdf")
    result = cli("impose", "booklet", "in.pdf", "--duplex", "manual", "--backs-order", order)
    assert read("output/in-booklet-backs.pdf")[0].find(first)
    assert ("is not turned over" in result.stdout) == (order == "reverse")


def test_pages_picks_and_refuses(cli, tmp_path):
    saved(labeled(numbered(6), HALF), "in.pdf")
    cli("impose", "booklet", "in.pdf", "-o", "o.pdf", "--pages", "2,4-")
    assert folded(sheets_of(tmp_path, "long"), "long", False, 1) == ["P2", "P4", "P5", "P6"]
    for pages in ("0", "7", "3-2", "x", ""):
        result = cli("impose", "booklet", "in.pdf", "--pages", pages)
        assert result.exit_code == 1 and "hint:" in result.stderr


def test_a_trim_box_is_pointed_out_and_used_on_request(cli):
    box = f"/TrimBox [{10 * PT} {10 * PT} {110 * PT} {140 * PT}]"
    saved(labeled(numbered(8), (120, 150), entries=box), "in.pdf")
    assert "--trim box" in cli("impose", "booklet", "in.pdf").stderr
    assert "8 pages on 1 sheet" in cli("impose", "booklet", "in.pdf", "--trim", "box").stdout


def test_an_input_is_never_overwritten(cli, tmp_path):
    before = saved(labeled(["P1"], A4), "in-fronts.pdf").read_bytes()
    for flags in (("-o", "./in-fronts.pdf"), ("-o", "in.pdf", "--duplex", "manual")):
        result = cli("impose", "booklet", "in-fronts.pdf", *flags)
        assert result.exit_code == 1 and "overwrites-input" in result.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize(("offset", "warns"), [("1,0", False), ("30,0", True)])
def test_an_offset_that_runs_backs_off_the_page_warns(cli, tmp_path, offset, warns):
    writer = PdfWriter()
    for _ in range(4):
        writer.add_blank_page(*(side * PT for side in HALF))
    writer.write(tmp_path / "in.pdf")
    result = cli("impose", "booklet", "in.pdf", "--offset", offset)
    assert result.exit_code == 0 and ("off-page" in result.output) == warns

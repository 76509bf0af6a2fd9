from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from outside_files import POKER, PT, add_page, image, labeled, saved, text
from ppgen.model.problems import Problems
from ppgen.outside.cards import read_cards
from ppgen.outside.flags import CardFlags
from ppgen.outside.sources import Sources
from reading import picture, read


def deck(names, **flags):
    for name in names:
        image(f"{name}.png", pixels=(50, 70), dpi=20)
    job = Sources(["f"], None, Problems())
    cards = read_cards(job, CardFlags(**flags))
    found = [
        (c.front.original.path.stem, c.back and c.back.original.path.stem, c.copies) for c in cards
    ]
    return found, "\n".join(map(str, job.problems))


def test_one_odd_name_does_not_shift_the_other_backs(cli):
    cards, said = deck(["f/ant", "f/bee", "b/bee", "b/red ant"], back="b")
    assert cards == [("ant", "red ant", 1), ("bee", "bee", 1)]
    assert "red ant.png behind ant.png" in said


def test_a_lone_named_back_is_one_cards(cli):
    cards, said = deck(["f/ant", "f/bee", "b/bee"], back="b")
    assert cards == [("ant", None, 1), ("bee", "bee", 1)] and "none for ant.png" in said


def test_copies_from_names_and_from_a_list(cli):
    names = ["f/elk x2", "f/wolf[back]", "f/wolf[face,3]"]
    assert deck(names)[0] == [("elk x2", None, 2), ("wolf[face,3]", "wolf[back]", 3)]
    assert "5 cards" in cli("impose", "cards", "f").stdout
    assert "2 cards" in cli("impose", "cards", "f", "--copies", "none").stdout
    Path("list.csv").write_text("name,count\nelk,0\n4 wolf\n")
    assert deck([], copies="list.csv")[0] == [("wolf[face,3]", "wolf[back]", 4)]
    Path("list.csv").write_text("wolff,2\n")
    assert "list.csv:1" in cli("impose", "cards", "f", "--copies", "list.csv").stderr


@pytest.mark.parametrize("name", ["a.png", "a.pdf"])
def test_round_corners_leave_no_star_in_the_bleed(cli, name):
    card = Image.new("RGB", (500, 700), "white")
    ImageDraw.Draw(card).rounded_rectangle((0, 0, 499, 699), 26, "navy")
    card.save(name, dpi=(200, 200))
    cli("impose", "cards", name, "--bleed", 2, "--marks", "none", "-o", "o.pdf")
    green = picture("o.pdf").getchannel("G")
    left, top, right, bottom = green.point(lambda level: 255 * (level < 50)).getbbox()
    assert green.crop((left + 2, top + 2, right - 2, bottom - 2)).getextrema()[1] < 110


def test_a_hint_does_not_repeat_the_trim(cli):
    image("a.png", pixels=(822, 1122), dpi=200)
    said = cli("impose", "cards", "a.png", "--size", "poker", "--trim", 3.048).stderr
    assert "scaled" in said and "--trim" not in said


def test_a_page_with_no_size(cli):
    saved(labeled("a", POKER, entries="/MediaBox [0 0 0 0]"), "in.pdf")
    assert "the page has no size" in cli("impose", "booklet", "in.pdf").stderr


def sides():
    return [[w.text for w in sorted(p.words, key=lambda w: w.y)] for p in read("o.pdf")]


def test_spreads_are_split_and_a_back_cover_stays_last(cli):
    def book(path, *flags):
        result = cli("impose", "booklet", path, "-o", "o.pdf", "--paper", "a4", *flags)
        # Each half of a spread holds the other's word too, out of sight.
        return result, [set(side) for side in sides()]

    writer = labeled(["P1"], (148, 210))
    add_page(writer, (296, 210), text("P2", 70 * PT, 300) + text("P3", 220 * PT, 300))
    saved(labeled(["P4"], (148, 210), writer), "in.pdf")
    assert "warning[spread]" in book("in.pdf")[0].stderr
    result, found = book("in.pdf", "--split-spreads")
    assert "4 pages" in result.stdout and found == [{"P1", "P4"}, {"P2", "P3"}]
    saved(labeled(["P1", "P2", "P3"], (148, 210)), "three.pdf")
    assert book("three.pdf", "--back-cover")[1] == [{"P1", "P3"}, {"P2"}]


def test_a_top_bound_book_opens_upward(cli):
    saved(labeled(["P1", "P2", "P3", "P4"], (210, 148)), "in.pdf")
    result = cli("impose", "booklet", "in.pdf", "-o", "o.pdf", "--paper", "a4", "--binding", "top")
    assert "spine at the top" in result.stdout and "scaled" not in result.stderr
    for page, order in zip(read("o.pdf"), (["P4", "P1"], ["P2", "P3"]), strict=True):
        (angle,) = {word.angle for word in page.words}
        assert [w.text for w in sorted(page.words, key=lambda w: w.y)][
            :: {0: 1, 180: -1}[angle]
        ] == order


def test_max_dpi_in_impose_and_in_build(cli, make_game):
    def widths(path):
        return {each.image.width for page in PdfReader(path).pages for each in page.images}

    cli("impose", "cards", image("a.jpg"), "--max-dpi", 100, "-o", "o.pdf")
    assert widths("o.pdf") == {250}
    yaml = "title: T\ncomponents:\n  cards: {size: poker, data: [{a: 1}], front: {image: a.jpg}}"
    game = make_game(yaml, {"a.jpg": Path("a.jpg").read_bytes()})
    result = cli("build", game, "--max-dpi", 100)
    assert result.exit_code == 0, result.stderr
    (width,) = widths(next(Path("output").rglob("cards.pdf")))
    assert width == 227  # the 57.5 mm within the safe margins


@pytest.mark.parametrize(("mode", "width"), [("RGB", 100), ("L", 100), ("P", 300)])
def test_max_dpi_inside_a_pdf(cli, mode, width):
    Image.new("RGB", (300, 600), (102, 102, 102)).convert(mode).save("a.pdf", resolution=300)
    result = cli("impose", "cards", "a.pdf", "--max-dpi", 100, "-o", "o.pdf")
    (each,) = PdfReader("o.pdf").pages[0].images
    assert each.image.size == (width, 2 * width)
    assert picture("o.pdf", dpi=100).convert("L").histogram()[102] > 19_000  # of 100 × 200
    assert ("warning[max-dpi]" in result.stderr) == (mode == "P")

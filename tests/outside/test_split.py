import random
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter

from outside_files import PT, add_page, labeled, saved, text
from ppgen.model.problems import InputError, Problems
from ppgen.model.units import Size
from ppgen.outside.cards import read_cards
from ppgen.outside.flags import CardFlags
from ppgen.outside.sources import Sources
from reading import assert_sound, color_at, picture, read, read_page

MINI, PAPER = Size(44, 68), (160, 170)


def fill(n, side):
    return f"{0.3 + n % 3 * 0.25} {0.3 + n % 4 * 0.18} {0.2 if side == 'F' else 0.9} rg "


def split(*files, **flags):
    job = Sources(files, None, Problems())
    cards = read_cards(job, CardFlags(**{"grid": "auto", **flags}))
    job.problems.raise_if_failed()
    return cards, {problem.code for problem in job.problems}


def word_on(side):
    page, area = read_page(side.original.path, side.original.number - 1), side.area
    (word,) = (w for w in page.words if area.x < w.x < area.right and area.y < w.y < area.bottom)
    return word


def names(cards):
    return [word_on(c.front).text + (f"/{word_on(c.back).text}" if c.back else "") for c in cards]


# Every pair of two settings occurs, in half of all the cases.
@pytest.mark.parametrize(
    ("duplex", "bleed", "marks"),
    [
        (duplex, (d + m) % 2 * 2, marks)
        for d, duplex in enumerate(["long", "short", "manual", "fold", "none"])
        for m, marks in enumerate(["ticks", "lines", "crosses", "none"])
    ],
)
def test_our_own_sheets_come_apart_again(cli, duplex, bleed, marks):
    writer, count = PdfWriter(), 3
    for n in range(count):
        for side in "FB":
            add_page(
                writer,
                (48, 72),
                f"{fill(n, side)} 0 0 999 999 re f 0 g {text(f'{side}{n}', 30, 140)}",
            )
    words = {page.words[0].text: page.words[0] for page in read(saved(writer, "in.pdf"))}
    flags = (
        "--duplex",
        duplex,
        "--bleed",
        bleed,
        "--marks",
        marks,
        "--paper",
        "125x170",
        "--trim",
        2,
    )
    cli("impose", "cards", "in.pdf", "--back-pages", "even", "-o", "o.pdf", *flags)
    files = ["o-fronts.pdf", "o-backs.pdf"] if duplex == "manual" else ["o.pdf"]
    # With no marks, nothing on the sheet tells bleed from card.
    size = MINI if bleed and marks == "none" else None
    cards, _ = split(*files, size=size, back_pages="reversed" if duplex == "manual" else None)
    assert names(cards) == [f"F{n}" + f"/B{n}" * (duplex != "none") for n in range(count)]
    for card in cards:
        assert sorted(card.size) == pytest.approx(MINI, abs=0.2)
        turns = set()
        for side in filter(None, (card.front, card.back)):
            word, matrix = word_on(side), side.parts[-1].matrix
            x, y = matrix.apply(word.x, word.y)
            angle = (word.angle + 180 * side.original.upside_down) % 360
            upright = {0: (x, y), 90: (y, card.size.width - x), 270: (card.size.height - y, x)}
            assert upright[angle] == pytest.approx(
                (words[word.text].x - 2, words[word.text].y - 2), abs=0.2
            )
            turns.add(angle if side is card.front else -angle % 360)
            assert (side.parts[-1].clip.width - side.area.width) / 2 == pytest.approx(
                bleed, abs=0.45
            ) or not bleed
        assert len(turns) == 1


def rounded(x, y, radius=3):
    corners, code = [(x, y), (x + 44, y), (x + 44, y + 68), (x, y + 68)], "0.5 w "
    for n, (u, v) in enumerate(corners):
        ways = [(0, radius), (radius, 0), (0, radius), (-radius, 0), (0, -radius)]
        before = [ways[0], ways[3], ways[4], ways[1]][n]
        after = [ways[1], ways[0], ways[3], ways[4]][n]
        start, end = (f"{(u + a) * PT} {(v + b) * PT}" for a, b in (before, after))
        code += f"{start} {'l' if n else 'm'} {u * PT} {v * PT} {end} v "
    return code + "s "


def sheets(*pages, style="fill", gap=0, start=None, name="in.pdf"):
    """A page is six words, three to a row, with - for an empty slot; or None for instructions."""
    writer = PdfWriter()
    left, top = start or ((PAPER[0] - 132 - 2 * gap) / 2, (PAPER[1] - 136 - gap) / 2)
    for page in pages:
        code = (
            ""
            if page
            else "".join(
                text("Print this and cut it out. " * 3, 45, 420 - 14 * n) for n in range(20)
            )
        )
        for n, word in enumerate((page or "").split()):
            x, y = left + n % 3 * (44 + gap), PAPER[1] - top - 68 - n // 3 * (68 + gap)
            box = f"{x * PT} {y * PT} {44 * PT} {68 * PT} re"
            if word == "-":
                continue
            color = fill(int(word[1:]), word[0])
            inner = f"{(x + 3) * PT} {(y + 3) * PT} {38 * PT} {62 * PT} re"
            code += {
                "fill": f"{color} {box} f ",
                "frame": f"0.5 w {box} S ",
                "bare": "",
                "dotted": f"q 0.5 w [1 3] 0 d {box} S Q ",
                "dashed": f"q 0.5 w [3 2] 0 d {box} S Q ",
                "round": rounded(x, y),
                "picture": f"{color} {(x + 14) * PT} {(y + 26) * PT} 45 45 re f ",
                "border": f"0 g {box} f {color} {inner} f ",
            }[style]
            code += "0 g " + text(word, (x + 18) * PT, (y + 33) * PT)
        add_page(writer, PAPER, code + text("A game by someone", 150, 12))
    return saved(writer, name)


SIX = "F1 F2 F3 F4 F5 F6"


@pytest.mark.parametrize("style", ["fill", "frame", "border", "round", "dotted", "dashed"])
@pytest.mark.parametrize("gap", [0, 3])
def test_frames_and_gaps_show_the_cards(cli, style, gap):
    cards, said = split(sheets(None, SIX, "F7 F8 F9 F10 - -", style=style, gap=gap))
    assert names(cards) == [f"F{n}" for n in range(1, 11)]
    assert {card.size for card in cards} == {MINI} and {"skipped-page", "empty-slot"} <= said
    assert cards[0].front.area[:2] == pytest.approx((14 - gap, 17 - gap / 2), abs=0.2)


@pytest.mark.parametrize(
    ("pages", "flags", "first"),
    [
        ([SIX, "B3 B2 B1 B6 B5 B4"], {"back_pages": "even"}, ["F1/B1", "F2/B2"]),
        (
            [SIX, "B4 B5 B6 B1 B2 B3"],
            {"back_pages": "even", "grid_flip": "top"},
            ["F1/B1", "F2/B2"],
        ),
        ([SIX, SIX, "B0 " * 6], {"back_pages": "last"}, ["F1/B0", "F2/B0"]),
        ([SIX, "B0 " * 6] * 2, {}, ["F1/B0", "F2/B0"]),
        (["F1 F2 F3 B1 B2 B3"], {"back_pages": "below"}, ["F1/B1", "F2/B2"]),
        (["F1 B1 - F2 B2 -"], {"back_pages": "beside"}, ["F1/B1", "F2/B2"]),
    ],
)
def test_where_the_backs_are(cli, pages, flags, first):
    assert names(split(sheets(*pages, gap=3), **flags)[0][:2]) == first


@pytest.mark.parametrize(
    ("pages", "style", "flags", "said"),
    [
        ([SIX, "B0 " * 6], "fill", {}, "may be backs"),
        (["F1 F2 F3 B0 B0 B0"], "fill", {}, "may be a back"),
        (
            ["F1 F2 F3 F4 - -", "B1 B2 B3 B4 - -"],
            "fill",
            {"back_pages": "even"},
            "do not lie behind",
        ),
        ([SIX, "F7 - - - - -", "B3 B2 B1 B6 B5 B4", "- - B7 - - -"], "fill", {}, "second half"),
        ([SIX], "picture", {}, "pictures on the cards"),
        ([SIX], "bare", {}, "no cards were found"),
        ([SIX], "fill", {"grid": "2x1", "size": MINI}, "outside this grid"),
        ([SIX], "fill", {"grid": "9x9", "size": MINI}, "do not fit"),
    ],
)
def test_it_stops_when_unsure(cli, pages, style, flags, said):
    with pytest.raises(InputError, match=said):
        split(sheets(*pages, style=style, gap=3), **flags)


def test_sheets_that_could_be_backs_get_a_warning(cli):
    path = sheets(SIX, "B3 B2 B1 B6 B5 B4", gap=3)
    cards, said = split(path)
    assert len(cards) == 12 and "maybe-backs" in said
    assert "maybe-backs" not in split(path, back_pages="none")[1]


def test_backs_on_sheets_in_another_file(cli):
    backs = sheets("B3 B2 B1 - - B4", gap=3, name="other.pdf")
    cards, _ = split(sheets("F1 F2 F3 F4 - -", gap=3), back=backs)
    assert names(cards) == [f"F{n}/B{n}" for n in range(1, 5)]


def test_a_page_passed_over_among_the_cards_gets_a_warning(cli):
    path = sheets(SIX, None, "F7 - - - - -", gap=3)
    assert "warning[skipped-page]" in cli("impose", "cards", path, "--grid", "auto").stderr


@pytest.mark.parametrize("duplex", ["long", "fold"])
def test_pale_fronts_with_patterned_backs(cli, duplex):
    writer = PdfWriter()
    specks = "".join(f"{x} {y} 4 4 re f " for x in range(0, 125, 12) for y in range(0, 193, 12))
    for n in range(3):
        add_page(writer, MINI, text(f"F{n}", 30, 140))
        add_page(writer, MINI, f"0.5 g {specks} 0 g {text(f'B{n}', 30, 140)}")
    flags = "--back-pages", "even", "--duplex", duplex, "--paper", "125x170"
    cli("impose", "cards", saved(writer, "in.pdf"), *flags, "-o", "o.pdf")
    assert names(split("o.pdf")[0]) == [f"F{n}/B{n}" for n in range(3)]


def test_a_stated_grid(cli):
    path = sheets(None, SIX, style="bare", gap=2, start=(9, 11))
    cards, _ = split(
        path, grid="3x2", size=MINI, grid_start=(9, 11), grid_gap=(2, 2), back_pages="none"
    )
    assert names(cards) == SIX.split() and cards[4].front.area == pytest.approx((55, 81, 44, 68))


@pytest.mark.parametrize("name", ["scan.jpg", "scan.pdf"])
def test_a_scan_is_straightened(cli, name):
    page = picture(sheets(SIX, style="border", gap=3), dpi=150)
    page = page.rotate(1.2, Image.Resampling.BICUBIC, fillcolor="white")
    grain = Image.frombytes("RGB", page.size, random.Random(1).randbytes(len(page.tobytes())))
    Image.blend(page, grain, 0.06).save(name, dpi=(150, 150))
    result = cli("impose", "cards", name, "--grid", "auto", "-o", "o.pdf", "--marks", "none")
    assert "6 cards of 44 × 68 mm" in result.stdout and "1.2° askew" in result.stderr
    out = picture("o.pdf")
    left, top, *_ = (edge * 0.254 for edge in out.point(lambda v: 255 * (v < 99)).getbbox())
    assert all(max(color_at(out, left + x, top + y)) < 70 for x in (0.6, 43.4) for y in (0.6, 67.4))


def test_the_command_keeps_text_and_shows_what_it_found(cli):
    result = cli("impose", "cards", sheets(SIX), "--grid", "auto", "--paper", "a4", "-o", "o.pdf")
    assert "6 cards of 44 × 68 mm" in result.stdout and "o-found.png" in result.stderr
    assert read("o.pdf")[0].find("F6") and Image.open("o-found.png").width > 400
    assert_sound("o.pdf")
    failed = cli("impose", "cards", sheets(SIX, "B0 " * 6), "--grid", "auto", "-o", "p.pdf")
    assert failed.exit_code == 1 and Path("p-found.png").exists() and not Path("p.pdf").exists()


def test_a_sheet_is_not_offered_a_crop(cli):
    report = cli(
        "impose", "cards", saved(labeled("a", (215.9, 279.4)), "in.pdf"), "--size", "poker"
    ).stderr
    assert "--grid auto" in report and "--crop" not in report


def imposed(cli, size, fronts, back, *flags):
    writer = PdfWriter()
    for front in fronts:
        add_page(writer, size, front)
        add_page(writer, size, back)
    cli("impose", "cards", saved(writer, "in.pdf"), "--back-pages", "even", "-o", "o.pdf", *flags)
    return "o.pdf"


@pytest.mark.parametrize("arm", ["", "-5 4 l"], ids=["free", "hooked"])
def test_strokes_on_the_backs_are_not_marks(cli, arm):
    def stroke(x, y):
        return f"q 1 0 0 1 {x} {y} cm 0 -8 m 0 0 l {arm} S Q "

    dots = "".join(f"{x} {y} 3 3 re f " for x in range(-1, 126, 7) for y in range(20, 180, 19))
    back = f"{stroke(60, 190)} q 0 1 -1 0 0 0 cm {stroke(90, -9)} Q {dots}"
    fronts = [text(f"F{n}", 30, 140) for n in range(9)]
    path = imposed(cli, MINI, fronts, back, "--paper", "160x230", "--bleed", 0)
    cards, _ = split(path)
    assert len(cards) == 9
    for card in cards:
        front = card.front.area
        assert card.back.area == pytest.approx((160 - front.right, front.y, *MINI), abs=0.2)


def test_an_empty_slot_between_dark_backs(cli):
    dark = "0 0 999 999 re f"
    flags = "--paper", "100x120", "--bleed", 2
    cards, _ = split(imposed(cli, (32, 32), [dark] * 3, dark, *flags))
    assert [card.back.area[2:] for card in cards] == [(32, 32)] * 3


def test_a_fold_has_more_ink_than_its_cards(cli):
    path = imposed(cli, MINI, [text("F", 30, 140)], text("B", 30, 140), "--duplex", "fold")
    assert names(split(path)[0]) == ["F/B"]


def test_a_frame_inside_the_backs_is_not_their_edge(cli):
    back = f"2 w {3 * PT} {3 * PT} {38 * PT} {62 * PT} re S"
    path = imposed(cli, MINI, [text("F", 30, 140)] * 4, back, "--paper", "125x170", "--bleed", 0)
    assert [card.back.area[2:] for card in split(path)[0]] == [MINI] * 4

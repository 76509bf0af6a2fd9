"""Doodle Guess against its rules, read back from the built PDFs."""

import csv
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from PIL import ImageChops, ImageFilter
from pypdf import PdfReader

import ppgen
from building import edited
from reading import FRONTS, picture, read, read_page

ROOT = Path(__file__).parents[2]
DIGITS = list("123456789")
CARD = (63.5, 88.9)
TOKENS = {"number-tokens": 32, "guessing-tokens": 27}
PER_MM = 4  # pixels
HEADINGS = [
    "Doodle Guess",
    "What’s that meant to be?",
    "Set up",
    "Play a round",
    "Make your guesses",
    "Count the points",
    "A round of hats",
    "The next round",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return ppgen.build("doodle-guess", out=tmp_path_factory.mktemp("letter"))


def text(words):
    return " ".join(word.text for word in words).replace("\xa0", " ")


def prose(page):
    """A page without the lettering on its pictures of pieces."""
    return text(word for word in page.words if word.size >= 7)


def cards(page):
    """The words on each of a sheet's nine cards."""
    left, top = (page.width - 3 * CARD[0]) / 2, (page.height - 3 * CARD[1]) / 2
    corners = [(left + n % 3 * CARD[0], top + n // 3 * CARD[1]) for n in range(9)]
    return [
        [w for w in page.words if 0 < w.x - x < CARD[0] and 0 < w.y - y < CARD[1]]
        for x, y in corners
    ]


def tokens(pdf):
    """The number on each token of a sheet, and the middle of that token, seen from the front."""
    page, size = read_page(pdf), TOKENS[pdf.stem]
    left, top = ((side - (side - 10) // size * size) / 2 for side in (page.width, page.height))
    return [
        (
            w.text,
            left + ((w.x - left) // size + 0.5) * size,
            top + ((w.y - top) // size + 0.5) * size,
        )
        for w in page.words
        if w.size > 20
    ]


def crop(image, x, y, width, height):
    left, top = (round(n * PER_MM + 0.01) for n in (x - width / 2, y - height / 2))
    return image.crop((left, top, left + int(width * PER_MM), top + int(height * PER_MM)))


def difference(a, b, blur=1.5):
    """The most that two pictures differ, once the raster's own noise is smoothed away."""
    soft = [image.filter(ImageFilter.GaussianBlur(blur)) for image in (a, b)]
    return max(high for _, high in ImageChops.difference(*soft).getextrema())


@cache
def sheet_of_backs(pdf):
    return picture(pdf, 1, PER_MM * 25.4)


def backs(pdf, drift=(0, 0)):
    """Each token's back as it is cut out, when the printer has moved the backs by `drift`."""
    image, size = sheet_of_backs(pdf), TOKENS[pdf.stem]
    width = read_page(pdf).width
    return [crop(image, width - x + drift[0], y + drift[1], size, size) for _, x, y in tokens(pdf)]


def scoring_lines(right, wrong, guessed, unguessed):
    return (
        f"When you guess {right} if you are right {wrong} if you are wrong "
        f"When it’s your doodle {guessed} for each right guess {unguessed} if nobody is right"
    )


def test_every_topic_card_prints_nine_words_that_no_other_has(built):
    with (ROOT / "content/doodle-guess/topics.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    words = [word.lower() for row in rows for word in row[1:]]
    assert len(rows) == len({row[0] for row in rows}) == 108
    assert all(words) and len(words) == len(set(words)) == 108 * 9
    fronts = read(built.folder / "topic-cards.pdf", FRONTS)
    assert [text(card) for page in fronts for card in cards(page)] == [
        " ".join([row[0], *(f"{n} {word}" for n, word in enumerate(row[1:], 1))]) for row in rows
    ]


@pytest.mark.parametrize("players", range(3, 8))
def test_counts_follow_the_players(tmp_path, players):
    only = ["number-tokens", "guessing-tokens", "doodle-sheets", "scoring-references", "rulebook"]
    paper = "letter" if players in (4, 6) else "a4"
    folder = ppgen.build(
        "doodle-guess", out=tmp_path, players=players, paper=paper, only=only
    ).folder
    assert [number for number, *_ in tokens(folder / "number-tokens.pdf")] == DIGITS
    guesses = Counter(number for number, *_ in tokens(folder / "guessing-tokens.pdf"))
    assert guesses == dict.fromkeys(DIGITS, players)
    assert len(PdfReader(folder / "doodle-sheets.pdf").pages) == 2 * players
    assert len(read_page(folder / "scoring-references.pdf").find("nobody")) == players
    book = read(folder / "rulebook.pdf")
    assert len(book) == 8
    assert all(page.text.startswith(title) for page, title in zip(book, HEADINGS, strict=True))
    assert f"{9 * players} Guessing Tokens" in book[1].text


def test_a_sheet_has_nine_rounds_and_a_grand_total(built):
    front, back = read(built.folder / "doodle-sheets.pdf")[:2]
    both = f"{front.text} {back.text}"
    assert all(both.count(f"Round {n} ") == 1 for n in DIGITS)
    assert (both.count("Round "), front.text.count("TOTAL")) == (9, 5)
    assert "Name" in front.text and "GRAND TOTAL" in back.text


def test_the_four_scoring_lines_have_their_signs(built):
    lines = scoring_lines("+1", "−1", "+1", "−2")
    assert lines in read_page(built.folder / "scoring-references.pdf").text
    book = read(built.folder / "rulebook.pdf")
    assert lines in book[5].text
    assert "TOTAL +2 −2 +2" in book[6].text


def test_topic_backs_are_alike(built):
    pdf = built.folder / "topic-cards.pdf"
    assert len({picture(pdf, page, 20).tobytes() for page in (1, 11, 23)}) == 1
    image, page = picture(pdf, 1, PER_MM * 25.4), read_page(pdf, 1)
    first, *others = (
        crop(image, page.width / 2 + x * CARD[0] + 2, page.height / 2 + y * CARD[1] - 2, *CARD)
        for x, y in product((-1, 0, 1), repeat=2)
    )
    assert max(difference(first, other, 3) for other in others) < 30


@pytest.mark.parametrize("drift", [(2, 2), (-2, -2)])
def test_a_face_down_token_hides_its_number_when_the_backs_drift(built, drift):
    numbers = backs(built.folder / "number-tokens.pdf", drift)
    guesses = backs(built.folder / "guessing-tokens.pdf", drift)
    for first, *others in [numbers, *(guesses[seat::7] for seat in range(7))]:
        assert len(others) == 8
        # A pattern that is 1 mm out of step with the cuts differs by 70 or more.
        assert max(difference(first, other) for other in others) < 50


def test_players_differ_by_symbol_as_well_as_by_color(built):
    ones = backs(built.folder / "guessing-tokens.pdf")[:7]
    symbols = [one.convert("L").point(lambda v: 255 * (v > 60)).convert("RGB") for one in ones]
    assert all(difference(a, b) > 150 for n, a in enumerate(symbols) for b in symbols[:n])


@pytest.mark.parametrize("name", TOKENS)
def test_only_six_and_nine_stand_on_a_bar(built, name):
    pdf = built.folder / f"{name}.pdf"
    image = picture(pdf, 0, PER_MM * 25.4).convert("L")
    marked = set()
    for word in (word for word in read_page(pdf).words if word.size > 20):
        darkest, lightest = crop(image, word.x, word.box[3] + 2, 2, 2.5).getextrema()
        marked.add((word.text, lightest - darkest > 50))
    assert marked == {(number, number in "69") for number in DIGITS}


def test_type_is_at_least_seven_points(built):
    for name in ("topic-cards", *TOKENS, "doodle-sheets", "scoring-references", "box"):
        for page in read(built.folder / f"{name}.pdf"):
            labels = page.find("·")  # the sheet's own label is cut away
            own = [w for w in page.words if all(w.size != label.size for label in labels)]
            assert all(word.size >= 7 for word in own), name


def test_one_change_reaches_sheets_references_and_rulebook(tmp_path):
    changes = {
        "rounds: 9": "rounds: 7",
        "seconds: 30": "seconds: 45",
        "right: 1": "right: 3",
        "unguessed: -2": "unguessed: -5",
        "Tied players share the win.": "Ties play again.",
    }
    game = edited("doodle-guess", tmp_path, changes)
    topics = (game / "topics.csv").read_text(encoding="utf-8").splitlines()[:19]
    (game / "topics.csv").write_text("\n".join(topics), encoding="utf-8")
    folder = ppgen.build(game, out=tmp_path / "out", players=3).folder

    sheet, reference, book = (
        " ".join(map(prose, read(folder / f"{name}.pdf")))
        for name in ("doodle-sheets", "scoring-references", "rulebook")
    )
    assert sum(len(page.find("9")) for page in read(folder / "topic-cards.pdf")) == 18
    assert "deck of 18 Topic Cards" in book
    assert "Round 7" in sheet and "Round 8" not in sheet and "After round 7" in book
    assert "+3 You guess right" in sheet and "−5 Nobody" in sheet
    for printed in (reference, book):
        assert scoring_lines("+3", "−1", "+1", "−5") in printed
        assert "45 seconds" in printed and "30" not in printed
    assert "Ties play again." in sheet and "Ties play again." in book
    assert "TOTAL +4 −3 +4" in book


@pytest.mark.parametrize("options", [{}, {"paper": "a4"}])
def test_the_game_passes_its_checks(options):
    assert [p for p in ppgen.check("doodle-guess", **options) if p.severity != "note"] == []


def test_the_rulebook_holds_with_wide_margins(tmp_path):
    result = ppgen.build("doodle-guess", out=tmp_path, paper="a4", margin=12.7, only=["rulebook"])
    assert len(read(result.folder / "rulebook.pdf")) == 8

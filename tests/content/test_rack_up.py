"""Rack Up against its rules, read back from the PDFs."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import ImageChops

from ppgen.cli import main
from reading import FRONTS, assert_sound, picture, read

ROOT = Path(__file__).parents[2]
DECK = {  # Copies and points.
    "Rabbit": (10, 5),
    "Raccoon": (10, 5),
    "Duck": (10, 10),
    "Coyote": (10, 10),
    "Turkey": (10, 15),
    "Boar": (10, 20),
    "Bear": (8, 30),
    "Moose": (8, 40),
    "Doe": (8, 10),
    "Spike Buck": (7, 15),
    "Six-Point Buck": (6, 25),
    "Trophy Buck": (3, 50),
    "Hunt-Tag": (8, 50),
}
DEER = {"Doe", "Spike Buck", "Six-Point Buck", "Trophy Buck"}
WIDTH, HEIGHT = 63.5, 88.9


def build(out, *flags, game="rack-up"):
    arguments = ["build", game, "--out", out, *flags]
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert "warning" not in result.output
    return out / Path(game).name


def pieces(folder):
    components = json.loads((folder / "manifest.json").read_text("utf-8"))["components"]
    return {component["name"]: component["pieces"] for component in components}


def corners(page):
    """The top left corner of each of the nine cards on a sheet."""
    left, top = (page.width - 3 * WIDTH) / 2, (page.height - 3 * HEIGHT) / 2
    return [(left + column * WIDTH, top + row * HEIGHT) for row in range(3) for column in range(3)]


def within(page, corner, left, top, right, bottom):
    """The text that lies wholly in a part of a card."""
    x, y = corner
    return " ".join(
        word.text
        for word in page.words
        if x + left <= word.box[0] <= word.box[2] <= x + right
        and y + top <= word.box[1] <= word.box[3] <= y + bottom
    )


def cards(folder):
    """Each card's index, from the strip that shows in a fan, and its bottom right corner."""
    return [
        (within(page, corner, 3, 3, 12, 50), int(within(page, corner, 44, 73, 60.5, 85.9)))
        for page in read(folder / "cards.pdf", FRONTS)
        for corner in corners(page)
    ]


def text(folder, component):
    return " ".join(page.text for page in read(folder / f"{component}.pdf"))


def crops(folder, number):
    """The nine cards on a page, at 100 dpi, where each is a whole number of pixels."""
    image = picture(folder / "cards.pdf", number, dpi=100)
    left, top = (image.width - 750) // 2, (image.height - 1050) // 2
    return [
        image.crop((x, y, x + 250, y + 350))
        for y in range(top, top + 1050, 350)
        for x in range(left, left + 750, 250)
    ]


def alike(a, b):
    return ImageChops.difference(a, b).convert("L").getextrema()[1] < 48


@pytest.fixture(scope="module")
def letter(tmp_path_factory):
    return build(tmp_path_factory.mktemp("letter"))


@pytest.fixture(scope="module")
def a4(tmp_path_factory):
    return build(tmp_path_factory.mktemp("a4"), "--paper", "a4", "--players", 2)


@pytest.fixture(params=["letter", "a4"])
def built(request):
    return request.getfixturevalue(request.param)


def test_the_deck_is_named_top_left_and_scored_bottom_right(built):
    printed = cards(built)
    assert Counter(printed) == {(name, points): n for name, (n, points) in DECK.items()}
    assert (len(printed), sum(points for _, points in printed)) == (108, 2095)


def test_the_deer_and_only_they_share_a_mark_in_the_index(letter):
    fronts = [card for number in range(0, 24, 2) for card in crops(letter, number)]
    names = [name for name, _ in cards(letter)]
    marks = [card.crop((0, 0, 48, 48)) for card in fronts]
    doe = marks[names.index("Doe")]
    marked = [name for name, mark in zip(names, marks, strict=True) if alike(mark, doe)]
    assert Counter(marked) == {name: DECK[name][0] for name in DEER}


def test_backs_are_identical(letter):
    backs = [card for number in range(1, 24, 2) for card in crops(letter, number)]
    assert len(backs) == 108
    assert all(alike(back, backs[0]) for back in backs)
    assert not alike(backs[0], crops(letter, 0)[0])


@pytest.mark.parametrize("players", range(2, 7))
def test_each_player_has_a_reference_and_a_score_column(tmp_path, players):
    folder = build(tmp_path, "--players", players, "--only", "references", "--only", "score-pad")
    assert text(folder, "references").count("Your turn") == players
    assert text(folder, "references").count("Points") == players

    # The sheet lies on its side. Walk along the row of names, counting the rules that it meets.
    (page,) = read(folder / "score-pad.pdf")
    label = min(page.find("HUNTER"), key=lambda word: word.y)
    image = picture(folder / "score-pad.pdf", dpi=127).convert("L")
    steps = range(int(label.box[3] * 5) + 3, int((page.height / 2 - 3) * 5))
    walk = "".join("|" if image.getpixel((int(label.x * 5), y)) < 215 else " " for y in steps)
    columns = re.findall(r"\|( +)(?=\|)", walk)
    assert len(columns) == players
    assert min(map(len, columns)) / 5 > 15


def test_counts(letter, a4):
    fixed = {"cards": 108, "score-pad": 2, "rulebook": 8, "box": 1}
    assert pieces(letter) == {**fixed, "references": 6}
    assert pieces(a4) == {**fixed, "references": 2}


def test_the_score_pad_has_the_goal_and_three_lines_a_round(letter):
    pad = text(letter, "score-pad")
    assert pad.count("First to 1000 wins") == 2
    assert [pad.count(line) for line in ("Laid down", "In hand", "Total")] == [2 * 8] * 3


def test_the_reference_and_the_docs_list_the_deck(letter):
    reference = text(letter, "references")
    docs = (ROOT / "docs/games/rack-up.md").read_text("utf-8")
    for name, (copies, points) in DECK.items():
        assert f"{name} ×{copies} {points} " in reference
        assert f"| {name} | {copies} | {points} |" in docs


def test_the_rulebook_gives_the_credit_and_works_its_example(built):
    rules = text(built, "rulebook")
    for words in ("Nadine Chestnut", "Tin Robot Games", "2021", "unofficial", "house values"):
        assert words in rules
    for words in ("11 to each player", "3 × 10 + 2 × 30 + 50 = 140", "140 − 80 = +60"):
        assert words in rules


def test_type_is_at_least_7_pt(built):
    for component in ("cards", "references", "score-pad"):
        sizes = [word.size for page in read(built / f"{component}.pdf") for word in page.words]
        assert min(sizes) >= 7, component
    # In the rulebook, only the words on pictures of cards may be smaller.
    on_cards = set(text(built, "cards").split())
    words = [word for page in read(built / "rulebook.pdf") for word in page.words]
    assert {word.text for word in words if word.size < 7} <= on_cards


@pytest.mark.parametrize("flags", [("--margin", 12.7), ("--paper", "legal"), ("--paper", "a3")])
def test_the_rulebook_keeps_to_8_pages_on_other_paper(tmp_path, flags):
    assert pieces(build(tmp_path, "--only", "rulebook", *flags))["rulebook"] == 8


def test_the_whole_game_is_a_sound_pdf(a4):
    assert_sound(a4 / "print-and-play.pdf")


def test_one_edit_changes_cards_reference_and_rulebook(tmp_path):
    game = shutil.copytree(ROOT / "content/rack-up", tmp_path / "mine")
    shutil.copytree(ROOT / "layouts/rack-up", game / "layouts")
    source = (game / "game.yaml").read_text("utf-8")
    source = re.sub(r"(name: Moose, .*points: )40", r"\g<1>175", source)
    source = source.replace("goal: 1000", "goal: 1500")
    (game / "game.yaml").write_text(source + "    sleeved: true\n", "utf-8")
    folder = build(tmp_path / "out", game=game)

    assert [points for name, points in cards(folder) if name == "Moose"] == [175] * 8
    assert "Moose ×8 175" in text(folder, "references")
    rules = text(folder, "rulebook")
    for words in ("175 pts", "175 + 2 × 15 + 2 × 5 = 215", "140 − 215 = −75", "Total −410"):
        assert words in rules
    for component in ("references", "score-pad", "rulebook"):
        assert "1500" in text(folder, component)
        assert "1000" not in text(folder, component)
    assert pieces(folder)["box"] == 2

"""Scooped against its rules, read back from the built PDFs."""

from collections import Counter

import pytest
from PIL import ImageChops

import ppgen
from building import edited
from reading import FRONTS, picture, read, read_page

FLAVORS = ("Vanilla", "Chocolate", "Strawberry")
HEADINGS = (
    "Scooped",
    "Setting up",
    "How to play",
    "Ice Cream",
    "Action cards",
    "Selling a Cone",
    "The next round",
    "Variants",
)
WIDTH, HEIGHT = 63.5, 88.9


def build(out, game="scooped", **options):
    return ppgen.build(game, out=out, **options)


def cells(page):
    """The top left corners of a sheet's nine cards."""
    left, top = (page.width - 3 * WIDTH) / 2, (page.height - 3 * HEIGHT) / 2
    return [(left + n % 3 * WIDTH, top + n // 3 * HEIGHT) for n in range(9)]


def faces(pages):
    """The words of each card on these pages, with `y` measured from the card's top."""
    found = [
        [w._replace(y=w.y - y) for w in page.words if 0 < w.x - x < WIDTH and 0 < w.y - y < HEIGHT]
        for page in pages
        for x, y in cells(page)
    ]
    # A sheet's own label may stand in an empty place.
    return [words for words in found if words and "·" not in text(words)]


def text(words):
    return " ".join(word.text for word in words)


def deck(folder):
    fronts = faces(read(folder / "cards.pdf", FRONTS))
    return Counter(text(w for w in words if w.y < 15) for words in fronts)


def prose(page):
    """A rulebook page without the lettering on its pictures of cards."""
    return text(word for word in page.words if word.size >= 7)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    parts = ["cards", "cones", "scorecards", "references", "rulebook", "box"]
    return build(tmp_path_factory.mktemp("scooped"), booklet=True, only=parts).folder


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_pieces_follow_the_players(tmp_path, built, players):
    parts = ["cards", "cones", "references", "scorecards"]
    folder = built if players == 5 else build(tmp_path, players=players, only=parts).folder
    actions = dict.fromkeys(["Melt", "Cherry Bomb", "Freeze"], players)
    assert deck(folder) == dict.fromkeys(FLAVORS, 5 * players) | actions
    cones = read(folder / "cones.pdf")
    assert [text(words) for words in faces(cones[::2])] == ["Cone"] * 3 * players
    assert [text(words) for words in faces(cones[1::2])] == ["Sold"] * 3 * players
    assert len(faces(read(folder / "references.pdf", FRONTS))) == players
    assert score_columns(folder / "scorecards.pdf") == players


def score_columns(pdf):
    """Counts the stretches of white along the first Points row. The card lies on its side."""
    page, image = read_page(pdf), picture(pdf, dpi=150).convert("L")
    label, scale = min(page.find("Points"), key=lambda w: w.x + w.y), 150 / 25.4
    line = range(int(7 * scale), int((page.height / 2 - 7) * scale))
    white = "".join(" w"[image.getpixel((int(label.x * scale), y)) == 255] for y in line)
    return sum(len(run) > 12 * scale for run in white.split())


def test_a_flavor_shows_in_a_hand_and_in_a_stack(built):
    scoops = [
        words for words in faces(read(built / "cards.pdf", FRONTS)) if words[0].text in FLAVORS
    ]
    assert len(scoops) == 75
    for top, bottom in scoops:
        assert top.text == bottom.text
        assert top.y < 15
        assert bottom.y > HEIGHT - 15


def test_every_sheet_of_backs_is_the_same(built):
    first, *others = (picture(built / "cards.pdf", page, dpi=25) for page in range(1, 20, 2))
    assert len(first.getcolors(1 << 24)) > 100
    assert not any(ImageChops.difference(first, other).getbbox() for other in others)


@pytest.mark.parametrize("part", ["cards", "cones", "scorecards", "references", "box"])
def test_type_is_at_least_7_pt(built, part):
    pages = read(built / f"{part}.pdf")
    inside = [w for p in pages for w in p.words if 13 < w.x < p.width - 13 and 9 < w.y < 255]
    assert min(word.size for word in inside) >= 7


@pytest.mark.parametrize("options", [{}, {"paper": "a4", "players": 2}, {"margin": 12.7}], ids=str)
def test_the_rulebook_keeps_its_page_plan(tmp_path, options):
    pages = read(build(tmp_path, only=["rulebook"], **options).folder / "rulebook.pdf")
    assert len(pages) == 8
    for page, heading in zip(pages, HEADINGS, strict=True):
        assert prose(page).startswith(heading)


def test_the_booklet_is_one_sheet(built):
    def folios(page):
        feet = [w for w in page.words if w.y % (page.height / 2) > page.height / 2 - 10]
        numbers = [w for w in feet if w.text.isdigit() and w.size >= 8]
        return [w.text for w in sorted(numbers, key=lambda w: (round(w.y), w.x))]

    front, back = read(built / "rulebook-booklet.pdf")
    assert (folios(front), folios(back)) == (["8", "6", "3"], ["2", "7", "4", "5"])


def test_scoring_is_triangular_and_the_examples_add_up(built):
    prices = [n * (n + 1) // 2 for n in range(11)]
    table = " ".join(f"{n} {price}" for n, price in enumerate(prices))
    assert table in text(faces(read(built / "references.pdf")[1:])[0])
    selling, winning = map(prose, read(built / "rulebook.pdf")[5:7])
    assert "Points " + " ".join(map(str, prices)) in selling
    assert "Scoop 11 adds 11, scoop 12 adds 12" in selling
    assert "4 scoops. She writes down 10 points" in selling
    assert "Total 28 27 23" in winning
    assert "unofficial" in winning


def test_house_values_reach_cards_references_and_rulebook(tmp_path):
    changes = {
        "Vanilla: 5": "Vanilla: 7",
        "[0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55]": str(list(range(0, 22, 2))),
        "[Ice Cream, Freeze, Melt, Cherry Bomb]": "[Freeze, Melt, Ice Cream, Cherry Bomb]",
    }
    parts = ["cards", "references", "rulebook"]
    folder = build(
        tmp_path / "out", edited("scooped", tmp_path, changes), players=2, only=parts
    ).folder
    assert deck(folder)["Vanilla"] == 14
    melt = next(t for t in map(text, faces(read(folder / "cards.pdf"))) if t.startswith("Melt"))
    turn, selling = (text(faces([page])[0]) for page in read(folder / "references.pdf"))
    book = [prose(page) for page in read(folder / "rulebook.pdf")]
    assert "7 Vanilla" in book[1]
    assert "1 Freeze 2 Melt 3 Ice Cream 4 Cherry Bomb" in book[2]
    assert turn.index("Melt:") < turn.index("Ice Cream:")
    assert "from one opponent’s Cone." in melt
    assert "from one opponent’s Cone." in turn
    assert "Discard all the Ice Cream there." in book[4]
    assert "9 18 10 20 Taller still? Scoop 11 adds 2, scoop 12 adds 2" in selling
    assert "4 scoops. She writes down 8 points" in book[5]
    assert "Total 22 22 20" in book[6]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_box_is_one_part_or_two_when_sleeved(tmp_path, paper):
    sleeved = edited("scooped", tmp_path, {"shape: tuck-box": "shape: tuck-box\n    sleeved: true"})
    for game, parts in ("scooped", 1), (sleeved, 2):
        [box] = build(tmp_path / "out", game, paper=paper, only=["box"]).components
        assert box.pieces == parts

import pytest

import ppgen
from ppgen.model.face import Text, leaves
from ppgen.pipeline.job import prepare
from ppgen.read.bundled import COMMON
from reading import read

STAR = "common/art/star.svg"
WORDS = "name: Ferry, cost: 2, type: Ship, text: Move two spaces., flavor: Never late."
# For each layout: the least that it needs, all that it reads, and words that must then print.
CARDS = {
    "art-card": ("title: Ferry, art: ''", f"{WORDS}, image: {STAR}", "Ferry 2 SHIP spaces. late."),
    "text-card": (
        "rules: Move.",
        f"{WORDS}, color: gold, ink: black",
        "Ferry 2 SHIP spaces. late.",
    ),
    "playing-card": ("rank: 7", "rank: Queen, suit: Moons, color: navy", "Q Moons"),
    "reference-card": (
        "text: Draw.",
        r"name: Turn, steps: 'Draw.\nSail, then pay.', text: Pass.",
        "Turn 1 Draw. 2 pay. Pass.",
    ),
    "score-sheet": (
        "rounds: 3",
        "name: Tally, categories: 'Ore, Tea', total: Sum",
        "Tally Tea Sum",
    ),
    "token": ("value: 0", f"value: +5, name: Gold, image: {STAR}, tint: white", "+5 Gold"),
    "tile": (f"image: {STAR}", "name: Reef, value: 3, color: teal", "Reef 3"),
}
BACKS = sorted(path.stem for path in COMMON.glob("back-*.yaml"))


def laid_out(make_game, component, top=""):
    game = make_game(f"title: Harbor Lights\n{top}\ncomponents:\n  it: {{{component}}}")
    assert [str(p) for p in ppgen.check(game) if p.severity != "note"] == []
    return next(iter(prepare(game, {}).pieces.values()))


def words(face):
    runs = (item.string for item, _, _ in leaves(face.items) if isinstance(item, Text))
    return " ".join(runs).split()


@pytest.mark.parametrize("size", ["mini-us", "poker", "square", "tarot", "poker, landscape: true"])
@pytest.mark.parametrize("layout", CARDS)
def test_a_layout_prints_its_columns_at_any_size(make_game, layout, size):
    least, most, expected = CARDS[layout]
    laid_out(make_game, f"size: {size}, front: {layout}, data: [{{{least}}}]")
    (piece,) = laid_out(make_game, f"size: {size}, front: {layout}, data: [{{{most}}}]")
    assert set(expected.split()) <= set(words(piece.front))


@pytest.mark.parametrize("blank", ["15, shape: circle", "20", "25, shape: hexagon"])
def test_a_small_token(make_game, blank):
    (piece,) = laid_out(make_game, f"size: {blank}, front: token, data: [{{value: 10}}]")
    assert words(piece.front) == ["10"]


@pytest.mark.parametrize("layout", sorted(set(CARDS) - {"score-sheet"}))
def test_a_layout_never_prints_blank_for_want_of_its_columns(make_game, layout):
    game = make_game(f"components: {{it: {{size: poker, front: {layout}, data: [{{x: 1}}]}}}}")
    assert "unknown-field" in {problem.code for problem in ppgen.check(game)}


def test_a_joker_needs_no_suit(make_game):
    (piece,) = laid_out(make_game, "size: poker, front: playing-card, data: [{rank: Joker}]")
    assert words(piece.front) == ["Joker"]


def test_with_maps_a_column(make_game):
    front = "{use: text-card, with: {text: '{{ question }}'}}"
    (piece,) = laid_out(make_game, f"size: poker, front: {front}, data: [{{question: Why}}]")
    assert words(piece.front) == ["Why"]


def test_a_playing_card_has_as_many_pips_as_its_rank(make_game):
    deck = "combine: {suit: [♥, Spades], rank: 'range(1, 11)'}"
    for piece in laid_out(make_game, f"size: poker, front: playing-card, {deck}"):
        paths = [item for item, _, _ in leaves(piece.front.items) if not isinstance(item, Text)]
        assert len(paths) == int(piece.name.split()[1]) + 2  # and one in each corner


@pytest.mark.parametrize("size", ["mini-us", "poker", "square", "tarot"])
@pytest.mark.parametrize("back", BACKS)
def test_a_back_gives_nothing_away(make_game, back, size):
    rows = "[{name: A, text: a, color: navy, image: x}, {name: B, text: b, color: teal}]"
    component = f"size: {size}, front: text-card, back: {back}, hidden: true, data: {rows}"
    first, second = laid_out(make_game, component)
    assert first.back == second.back
    assert words(first.back) == ["Harbor", "Lights"]


@pytest.mark.parametrize("deck", ["poker, count: 5", "poker, count: 54", "mini-us, count: 40"])
def test_the_tuck_box_suits_thin_and_thick_decks(make_game, tmp_path, deck):
    game = make_game(f"""
        title: The Lights of the Harbor
        description: Bring your ships home before the storm.
        players: 2-4
        components:
          cards: {{size: {deck}, front: {{text: A}}}}
          box: {{shape: tuck-box, holds: cards, front: tuck-box, data: [{{image: {STAR}}}]}}
    """)
    assert [str(p) for p in ppgen.check(game) if p.severity != "note"] == []
    ppgen.build(game, out=tmp_path, only=["box"])
    printed = [word.text for page in read(tmp_path / "game/box.pdf") for word in page.words]
    assert printed.count("Harbor") >= 2
    assert "storm." in printed

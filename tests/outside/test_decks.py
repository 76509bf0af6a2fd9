"""An outside deck is checked, proofed, compared, exported and built like any other."""

import subprocess

import pypdfium2
import pytest
from PIL import Image, ImageDraw

import ppgen
from outside_files import image
from ppgen.commands.proof import proof
from ppgen.model.bounds import Bounds
from ppgen.model.units import CARDS
from ppgen.preflight.appearance import Appearances
from ppgen.preflight.difference import difference
from reading import tool

WOLF = {"name": "Wolf", "lines": ["Deal 2 damage to a rival."]}
BEAR = {"name": "Bear", "lines": ["Block every attack this turn."]}
CROW = {"name": "Crow", "lines": ["Look at the top card."]}
BACK = {"name": "Beasts"}


def faults(game, **flags):
    found = ppgen.check(game, deck=flags)
    return [(p.code, p.place.cell or p.place.file) for p in found if p.severity != "note"]


def texts(pdf):
    return [
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf.read_bytes())
    ]


@pytest.mark.parametrize(
    ("code", "defect", "near_miss"),
    [
        ("small-text", {"size": 5.5}, {"size": 6}),
        ("outside-safe-area", {"x": 5}, {"x": 8.6}),
        ("low-resolution", {"pixels": 190}, {"pixels": 200}),
        ("bare-bleed", {"bleed": 0}, {"bleed": 8.5}),
        ("unembedded-font", {"font": "Times-Roman"}, {"font": "Times-Roman", "lines": []}),
        ("duplicate-piece", WOLF, WOLF | {"dot": True}),
    ],
)
def test_a_defect_is_found_on_its_page(deck, code, defect, near_miss):
    assert faults(deck([WOLF, BEAR | defect, CROW])) == [(code, "page 2")]
    assert faults(deck([WOLF, BEAR | near_miss, CROW])) == []


def test_every_page_of_one_cause_is_named(deck):
    cards = [card | {"size": 5} for card in (WOLF, BEAR, CROW)]
    [found] = [p for p in ppgen.check(deck(cards)) if p.code == "small-text"]
    assert "on page 1 of cards is 5 pt" in found.message and "page 2; page 3" in found.message


def test_a_marked_back_is_found_and_two_sided_cards_pass(deck):
    def backed(*backs):
        pairs = zip((WOLF, BEAR, CROW), backs, strict=True)
        return faults(deck([side for pair in pairs for side in pair]), back_pages="even")

    assert backed(BACK, BACK | {"dot": True}, BACK) == [("marked-back", "page 4")]
    assert backed(BACK, BACK, BACK) == backed(CROW, WOLF, BEAR) == []


def test_pictures_are_checked_as_far_as_they_can_be(tmp_path):
    for name, color, scale in (("a", "red", 2), ("b", "blue", 1), ("c", "red", 2)):
        path = image(tmp_path / "art" / f"{name}.png", color, (275 * scale, 375 * scale), None)
    Image.open(path).convert("RGBA").save(path, compress_level=1)
    found = ppgen.check(tmp_path / "art", deck={"size": CARDS["poker"], "trim": 3.175})
    assert {(p.code, p.place.file[-5:]) for p in found} == {
        ("unread-text", "a.png"),
        ("low-resolution", "b.png"),
        ("duplicate-piece", "c.png"),
    }


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ('x="100" font-size="18"', ["small-text"]),
        ('x="100" font-size="22"', []),
        ('x="630" font-size="30" text-anchor="end"', ["outside-safe-area"]),
        ('x="600" font-size="30" text-anchor="end"', []),
        ('x="100" font-size="9" visibility="hidden"', []),
    ],
)
def test_text_in_an_svg_is_checked(make_game, text, codes):
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 635 889">
        <circle r="9" cx="300" cy="90"/><text y="400" {text}>Draw a card</text></svg>"""
    yaml = "components: {cards: {size: poker, bleed: 0, front: {background: art.svg}}}"
    assert [code for code, _ in faults(make_game(yaml, {"art.svg": svg}))] == codes


def test_reordered_and_saved_again_changes_no_piece(deck, tmp_path):
    old = deck([WOLF, BEAR | {"pixels": 200}, CROW], "old.pdf")
    new = deck([CROW, WOLF, BEAR | {"pixels": 200}], pageCompression=0)
    [change] = proof(new, old, out=tmp_path).changes
    assert change.kind == "moved"
    assert (change.old.piece.name, change.new.piece.name) == ("page 3", "page 1")
    again = deck([WOLF, BEAR | {"pixels": 200}, CROW], "again.pdf", pageCompression=0)
    assert proof(again, old, out=tmp_path).changes == []


def test_an_added_line_is_outlined_on_a_page_that_moved(deck, tmp_path):
    longer = BEAR | {"lines": [*BEAR["lines"], "Then rest."]}
    old, new = deck([WOLF, BEAR, CROW], "old.pdf"), deck([longer, CROW, WOLF])
    change, move = sorted(proof(new, old, out=tmp_path).changes, key=lambda change: change.kind)
    assert (change.kind, move.kind) == ("changed", "moved")
    assert (move.old.piece.name, move.new.piece.name) == ("page 1", "page 3")
    assert (change.old.piece.name, change.new.piece.name) == ("page 2", "page 1")
    found = difference(change.old.piece.front, change.new.piece.front, Appearances(), Bounds())
    [area] = found.new.areas
    assert area == pytest.approx((6, 52, 15, 3), abs=1.5)
    assert [(edit.old, edit.new) for edit in found.edits] == [("", "Then rest.")]


def test_a_picture_counts_by_its_pixels_and_its_hash_by_its_bytes(make_game, tmp_path):
    yaml = "components: {cards: {size: 40x40, front: {background: art.png}}}"
    games = [make_game(yaml, name=name) for name in ("old", "new")]
    art = Image.linear_gradient("L").resize((400, 400)).convert("RGB")
    for game, level in zip(games, (1, 9), strict=True):
        art.save(game / "art.png", compress_level=level)
    assert proof(games[1], games[0], out=tmp_path / "out").changes == []
    ImageDraw.Draw(art).line((100, 100, 300, 100), "red", 4)
    art.save(games[1] / "art.png")
    [change] = proof(games[1], games[0], out=tmp_path / "out").changes
    found = difference(change.old.piece.front, change.new.piece.front, Appearances(), Bounds())
    assert [(area.width > 20, area.height <= 2) for area in found.new.areas] == [(True, True)]


def test_a_pdf_is_compared_with_its_git_revision(deck, tmp_path):
    path = deck([WOLF, BEAR])
    git = [tool("git"), "-C", tmp_path, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "First"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    deck([WOLF, BEAR, CROW])
    assert [change.kind for change in proof(path, "HEAD", out=tmp_path / "o").changes] == ["added"]


def test_proof_and_export_take_the_flags(deck, cli, tmp_path):
    deck([WOLF, BEAR, BACK])
    assert cli("proof", "deck.pdf", "--back-pages", "last").exit_code == 0
    assert "Block every attack" in "".join(texts(tmp_path / "output/deck/proof.pdf"))
    done = cli("export", "deck.pdf", "--to", "png", "--dpi", "40", "--back-pages", "last")
    pictures = [Image.open(path) for path in (tmp_path / "output/deck/png").rglob("*.png")]
    assert done.exit_code == 0 and [picture.size for picture in pictures] == [(100, 140)] * 3
    assert "for a PDF or a folder" in cli("check", "scooped", "--size", "poker").output


def test_pages_are_a_component_that_is_built_and_counted(deck, make_game, tmp_path):
    game = make_game("""
        players: 2-4
        components:
          beasts: {pages: {file: deck.pdf, back_pages: last, copies: 2}, hidden: true}
          label: {size: poker, front: {text: "{{ game.counts.beasts }} beasts"}}
    """)
    deck([WOLF, BEAR, BACK], "game/deck.pdf")
    assert faults(game) == []
    ppgen.build(game, out=tmp_path / "out")
    fronts, backs = texts(tmp_path / "out/game/beasts.pdf")
    assert "Wolf" in fronts and "Bear" in fronts and "Beasts" in backs
    assert "4 beasts" in texts(tmp_path / "out/game/label.pdf")[0]


@pytest.mark.parametrize(
    ("component", "code"),
    [
        ("{pages: ../deck.pdf}", "outside-game"),
        ("{pages: dek.pdf}", "missing-file"),
        ("{pages: deck.pdf, front: {text: a}}", "bad-value"),
        ("{pages: {file: deck.pdf, grid: auto, trim: 3}}", "bad-value"),
        ("{pages: {file: deck.pdf, bak: deck.pdf}}", "unknown-key"),
    ],
)
def test_bad_pages_are_errors(deck, make_game, component, code):
    game = make_game(f"components: {{cards: {component}}}")
    deck([WOLF]), deck([WOLF], "game/deck.pdf")
    assert [found for found, _ in faults(game)] == [code]


def test_messages_about_pages_name_a_games_keys_and_files(deck, make_game):
    game = make_game("components: {a: {pages: {file: deck.pdf, range: 9}}, b: {pages: big.pdf}}")
    deck([WOLF], "game/deck.pdf")
    Image.new("RGB", (85, 110), "gray").save(game / "big.pdf", resolution=10)
    found = {problem.code: problem for problem in ppgen.check(game)}
    assert str(found["bad-value"]).startswith("game.yaml:2: error[bad-value]: range asks for 9")
    assert found["whole-page"].place.file == "big.pdf"
    assert found["whole-page"].hint.endswith("with grid: auto")


def test_a_hint_names_a_back_from_the_games_folder(make_game):
    game = make_game("components: {a: {size: poker, pages: {file: art, back: backs}}}")
    for name in ("art/wolf.png", "art/bear.png", "backs/wolf.png"):
        (game / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (50, 70), "gray").save(game / name)
    hints = [problem.hint for problem in ppgen.check(game) if problem.code == "unpaired-back"]
    assert hints == ["to put it on every card, use back: backs/wolf.png"]


@pytest.mark.parametrize(
    ("stated", "said"),
    [
        ("grid_flip: top", "game.yaml:2: error[bad-value]: grid_flip needs grid"),
        ("grid_flip: top", "add grid: auto, or remove it"),
        ("grid: auto, trim: 1", "remove one of them"),
        ("grid: 9x9", "as in grid: 3x3 and size: poker;"),
        ("crop: false", "use crop: true to fill"),
    ],
)
def test_a_hint_about_pages_can_be_typed_into_the_game(make_game, stated, said):
    file = "big.pdf" if "grid" in stated else "big.png"
    game = make_game(f"components: {{a: {{size: poker, pages: {{file: {file}, {stated}}}}}}}")
    Image.new("RGB", (85, 85), "gray").save(game / file, resolution=10)
    assert said in " ".join(f"{problem} {problem.hint}" for problem in ppgen.check(game))

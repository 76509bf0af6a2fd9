"""An outside deck from its first proof to its export."""

import json
import shutil
import subprocess
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from pypdf.annotations import Text
from reportlab.pdfgen.canvas import Canvas

from outside_files import image
from ppgen.commands.proof import proof
from ppgen.documents.proof.book import Book, Review
from ppgen.documents.proof.views import _strips
from ppgen.model.series import series_of
from ppgen.model.units import CARDS
from ppgen.pipeline.job import prepare
from ppgen.preflight.contents import content_hash, contents_of
from ppgen.preflight.subjects import Subjects
from reading import tool

WOLF = {"name": "Wolf", "lines": ["Deal 2 damage to a rival."]}
BEAR = {"name": "Bear", "lines": ["Block every attack this turn."]}
CROW = {"name": "Crow", "lines": ["Look at the top card."]}
QUIZ = {"name": "Bear", "lines": ["Block évery attack next turn."]}  # the font gains a letter
BACK, FLAGS = {"name": "Beasts"}, ("--back-pages", "last")


@pytest.fixture(autouse=True)
def _in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pages_with(path, words):
    with pypdfium2.PdfDocument(path) as document:
        texts = [page.get_textpage() for page in document]
        hits = [(n, text, text.search(words).get_next()) for n, text in enumerate(texts)]
        return [(n, text.get_charbox(hit[0])) for n, text, hit in hits if hit]


def test_comments_follow_their_cards_to_other_pages(deck, cli):
    cli("proof", deck([WOLF, BEAR, CROW, BACK]), *FLAGS)
    writer = pypdf.PdfWriter(clone_from=(file := "output/deck/proof.pdf"))
    for words in ("Deal 2", "Block every", "Look at", "Beasts"):
        page, box = pages_with(file, words)[0]
        writer.add_annotation(page, Text(rect=box, text=words))
    writer.write("marked.pdf")
    result = cli("comments", deck([QUIZ, WOLF, BACK]), "marked.pdf", "--json", *FLAGS)
    found = {c["text"]: (c["piece"], c["state"]) for c in json.loads(result.stdout)["comments"]}
    assert found == {
        "Deal 2": ("page 2", "unchanged"),
        "Block every": ("page 1", "changed"),
        "Look at": ("page 3", "gone"),
        "Beasts": ("shared back", "unchanged"),
    }


def test_an_approval_names_only_the_card_that_changed(deck, cli):
    export = "export", "deck.pdf", "--to", "png", "--dpi", "20", "--approved", *FLAGS
    assert cli("approve", deck([WOLF, BEAR, CROW, BACK]), "--by", "Ada", *FLAGS).exit_code == 0
    assert cli(*export).exit_code == 0
    deck([WOLF, QUIZ, CROW, BACK])
    assert 'since Ada approved it: "page 2" (changed)\n' in cli(*export).output


@pytest.mark.parametrize("old", ["v1/deck.pdf", "HEAD"])
def test_the_earlier_deck_has_its_own_back(deck, old):
    for folder in ("v1", "v2"):
        Path(folder).mkdir()
        deck([WOLF], f"{folder}/deck.pdf")
        deck([BACK], f"{folder}/back.pdf")
    git = [tool("git"), "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for command in (["init"], ["add", "v2"], ["commit", "-m", "First"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    deck([{"name": "Brutes"}], "v2/back.pdf")
    result = proof("v2/deck.pdf", old, deck={"back": "v2/back.pdf"})
    assert [change.kind for change in result.changes] == ["changed"]
    assert "not-compared" not in [problem.code for problem in result.problems]


def test_a_back_that_serves_both_versions_is_said(deck):
    result = proof(deck([WOLF]), deck([WOLF], "old.pdf"), deck={"back": deck([BACK], "back.pdf")})
    assert [p.code for p in result.problems if p.severity == "warning"] == ["not-compared"]


def write_sheet_with_backs():
    pen = Canvas("sheet.pdf", (612, 792))
    for words in (["Wolf", "Bear", "Crow"], ["Beasts"] * 3):
        for column, word in enumerate(words):
            pen.drawString(60 + 180 * column, 400, word)
        pen.showPage()
    pen.save()


def test_backs_from_a_sheet_are_shown_once():
    write_sheet_with_backs()
    flags = {"grid": "3x1", "size": CARDS["poker"], "back_pages": "even"}
    text = "".join(
        page.extract_text() for page in pypdf.PdfReader(proof("sheet.pdf", deck=flags).file).pages
    )
    assert text.count("Shared back") == 2  # among the pieces, and in the table of text
    assert text.count("Crow") == 1  # in the table, and not unseen beside each card of its sheet


def test_one_back_of_its_own_leaves_the_others_two_to_a_row(deck):
    cards = [WOLF, BACK, BEAR, BACK, CROW, BACK, QUIZ, BACK, {"name": "Hare"}, {"name": "Odd"}]
    file = proof(deck(cards), deck={"back_pages": "even"}).file
    (page, left), (other, right) = (pages_with(file, words)[0] for words in ("Deal 2", "Block ev"))
    assert page == other and right[0] > left[0] + 180


def test_mirrored_bleed_hides_no_words_on_the_page(deck):
    file = proof(deck([WOLF]), deck={"trim": 3.175}, bleed=6).file
    with pypdfium2.PdfDocument(file) as document:
        counts = [page.get_textpage().get_text_range().count("Wolf") for page in document]
    assert sum(counts) == 2  # on the card, and in the table of text


def test_an_outside_deck_is_not_said_to_overprint(deck, cli):
    said = cli("export", deck([WOLF]), "--to", "press", "--overprint", "--dpi", "30").output
    assert "warning[no-overprint]" in said and "note[overprint]" not in said


def test_the_color_views_show_a_sheets_back_once():
    write_sheet_with_backs()
    job = prepare(
        "sheet.pdf", {"deck": {"grid": "3x1", "size": CARDS["poker"], "back_pages": "even"}}
    )
    contents = contents_of(job)
    [[run]] = _strips(Book(job, Review(1, Subjects(contents), [])), contents, ())
    assert len(run.faces) == 4


HARE, BRUTES = {"name": "Hare", "lines": ["Move twice."]}, {"name": "Brutes"}
EVEN, EXPORT = ("--back-pages", "even"), ("--to", "png", "--dpi", "10", "--approved")


def note_on(words, source):
    writer = pypdf.PdfWriter(clone_from=source)
    page, box = pages_with(source, words)[0]
    writer.add_annotation(page, Text(rect=box, text="Too strong"))
    writer.write("marked.pdf")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([WOLF, BEAR, CROW, HARE], [HARE, WOLF, BEAR, CROW], [("moved", "page 4", "page 1")]),
        ([WOLF, BEAR, CROW], [HARE, WOLF, BEAR, CROW], [("added", None, "page 1")]),
        (
            [BACK, WOLF, BEAR, CROW, BACK],
            [BACK, BACK, WOLF, BEAR, CROW],
            [("moved", "page 5", "page 2")],
        ),
    ],
)
def test_only_the_pages_that_left_their_place_are_reordered(deck, old, new, expected):
    changes = proof(deck(new), deck(old, "old.pdf")).changes
    assert [(c.kind, c.old and c.old.piece.name, c.new.piece.name) for c in changes] == expected


def test_a_page_may_be_both_changed_and_reordered(deck, cli):
    old = deck([WOLF, CROW, BEAR], "old.pdf")
    said = cli("proof", deck([QUIZ, WOLF, CROW]), "--since", old).output
    assert "1 changed, 1 reordered." in said


@pytest.mark.parametrize(
    ("flags", "pages", "status", "said"),
    [
        (EVEN, [BEAR, BRUTES, WOLF, BACK], 0, "note[reordered]"),
        (EVEN, [BEAR, BACK, WOLF, BRUTES], 1, '"page 1" (changed), "page 3" (changed)'),
        (
            (),
            [BEAR, BACK, WOLF, BRUTES],
            1,
            "approved it: page 3 is now page 1, page 1 is now page 3",
        ),
        ((), [WOLF, BACK, BEAR, BRUTES, WOLF], 1, '"page 1" (× 1 → 2)'),
    ],
)
def test_an_approval_holds_while_fronts_keep_backs_and_copies(
    deck, cli, flags, pages, status, said
):
    cli("approve", deck([WOLF, BACK, BEAR, BRUTES], "deck-v1.pdf"), "--by", "Ada", *flags)
    result = cli("export", deck(pages, "deck-v2.pdf"), *EXPORT, *flags)
    assert result.exit_code == status and said in result.output


@pytest.mark.parametrize(
    ("name", "series"),
    [
        *(
            (f"deck{end}", "deck")
            for end in ("-v2", " V1.3", "_rev B", "_r2_final (1)", "-20310503")
        ),
        *((name, name) for name in ("age-2", "deck2", "v2", "the-final-frontier", "lever")),
    ],
)
def test_a_version_is_no_part_of_a_decks_name(name, series):
    assert series_of(name) == series


def test_comments_reach_the_next_version(deck, cli):
    note_on("Block every", proof(deck([WOLF, BEAR], "deck-v1.pdf")).file)
    assert cli("comments", deck([WOLF, QUIZ], "deck-v2.pdf"), "marked.pdf").exit_code == 0
    assert pages_with(proof(deck([QUIZ, WOLF], "deck-v3.pdf")).file, "Too strong")
    renamed = proof(deck([QUIZ, WOLF], "beasts.pdf"))
    assert "renamed-deck" in [problem.code for problem in renamed.problems]
    assert pages_with(proof("beasts.pdf", "deck-v1.pdf").file, "Too strong")
    assert "note[renamed-deck]" in cli("comments", "beasts.pdf", "marked.pdf").output
    assert "error[wrong-game]" in cli("comments", deck([CROW, HARE], "b.pdf"), "marked.pdf").output


def test_an_approval_follows_its_deck_to_any_name(deck, cli):
    cli("approve", deck([WOLF, BEAR]), "--by", "Ada")
    result = cli("export", deck([WOLF, BEAR], "to the printer.pdf"), *EXPORT)
    assert result.exit_code == 0 and "note[renamed-deck]" in result.output
    assert "nobody has approved" in cli("export", deck([WOLF, QUIZ], "b.pdf"), *EXPORT).output


def test_the_stored_records_of_an_outside_deck_open(cli):
    shutil.copytree(
        Path(__file__).parents[1] / "stored/format-1/signed-deck", ".", dirs_exist_ok=True
    )
    assert cli("export", "deck-v2.pdf", *EXPORT, *FLAGS).exit_code == 0
    file = proof("deck-v2.pdf", deck={"back_pages": "last"}).file
    assert pages_with(file, "Changed since this comment") and pages_with(file, "Too strong")
    result = cli("comments", "deck-v2.pdf", "marked.pdf", "--json", *FLAGS)
    [comment] = json.loads(result.stdout)["comments"]
    assert (comment["piece"], comment["state"]) == ("page 1", "changed")


@pytest.mark.parametrize(
    ("order", "holds"), [("012345", True), ("210345", False), ("012354", False), ("01234", False)]
)
def test_a_stored_approval_whose_hash_leaves_out_the_order(cli, order, holds):
    stored = Path(__file__).parents[1] / "stored/format-1/signed-unordered"
    shutil.copytree(stored, ".", dirs_exist_ok=True)
    if not holds:
        writer = pypdf.PdfWriter()
        writer.append(stored / "deck.pdf", list(map(int, order)))
        writer.write("deck.pdf")
    result = cli("export", "deck.pdf", *EXPORT)
    assert (result.exit_code == 0, "not-approved" not in result.output) == (holds, holds)


def test_such_an_approval_cannot_show_the_order_of_two_pages_that_repeat(deck, cli):
    cli("approve", path := deck([WOLF, BEAR, WOLF, BEAR]), "--by", "Ada")
    record = json.loads((file := Path("deck.ppgen-approvals.json")).read_text())
    record["approvals"][0]["hash"] = content_hash(contents_of(prepare(path, {})), ordered=False)
    file.write_text(json.dumps(record))
    result = cli("export", deck([WOLF, BEAR, BEAR, WOLF]), *EXPORT)
    assert result.exit_code == 1 and "does not record the order" in result.output


def test_the_approval_of_a_folder_of_pictures(cli):
    Path("art").mkdir()
    for name, color in (("wolf", "gray"), ("bear", "brown")):
        image(Path(f"art/{name}.png"), color)
    flags = "art", "--size", "poker"
    export = "export", *flags, "--to", "png", "--dpi", "20", "--approved"
    assert "approved, in art.ppgen-approvals.json\n" in cli("approve", *flags, "--by", "Ada").output
    assert cli(*export).exit_code == 0
    image(Path("art/bear.png"), "black")
    image(Path("art/crow.png"), "blue")
    refused = cli(*export)
    assert refused.exit_code == 1 and '"wolf"' not in refused.output
    assert '"bear" (changed)' in refused.output and '"crow" (added)' in refused.output

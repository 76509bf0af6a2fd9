"""An outside deck from its first proof to its export."""

import json
import subprocess
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from pypdf.annotations import Text
from reportlab.pdfgen.canvas import Canvas

from ppgen.commands.proof import proof
from ppgen.documents.proof.book import Book, Review
from ppgen.documents.proof.views import _strips
from ppgen.model.units import CARDS
from ppgen.pipeline.job import prepare
from ppgen.preflight.contents import contents_of
from ppgen.preflight.subjects import Subjects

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
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for command in (["init"], ["add", "v2"], ["commit", "-m", "First"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    deck([{"name": "Brutes"}], "v2/back.pdf")
    result = proof("v2/deck.pdf", old, deck={"back": "v2/back.pdf"})
    assert [change.kind for change in result.changes] == ["changed"]
    assert "not-compared" not in [problem.code for problem in result.problems]


def test_a_back_that_serves_both_versions_is_said(deck):
    result = proof(deck([WOLF]), deck([WOLF], "old.pdf"), deck={"back": deck([BACK], "back.pdf")})
    assert [p.code for p in result.problems if p.severity == "warning"] == ["not-compared"]


def test_backs_from_a_sheet_are_shown_once():
    pen = Canvas("sheet.pdf", (612, 792))
    for words in (["Wolf", "Bear", "Crow"], ["Beasts"] * 3):
        for column, word in enumerate(words):
            pen.drawString(60 + 180 * column, 400, word)
        pen.showPage()
    pen.save()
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
    pen = Canvas("sheet.pdf", (612, 792))
    for words in (["Wolf", "Bear", "Crow"], ["Beasts"] * 3):
        for column, word in enumerate(words):
            pen.drawString(60 + 180 * column, 400, word)
        pen.showPage()
    pen.save()
    job = prepare(
        "sheet.pdf", {"deck": {"grid": "3x1", "size": CARDS["poker"], "back_pages": "even"}}
    )
    contents = contents_of(job)
    [[run]] = _strips(Book(job, Review(1, Subjects(contents), [])), contents, ())
    assert len(run.faces) == 4

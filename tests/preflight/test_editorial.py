"""Each editorial check finds a planted defect, and passes a near miss."""

import json
import subprocess
import sys

import pytest
from reportlab.pdfgen.canvas import Canvas

import ppgen
from building import DOT
from examples import ROOT
from ppgen.commands.proof import proof
from ppgen.pipeline.job import prepare
from ppgen.preflight.editorial.queries import queries
from reading import read

GAME = """
components:
  cards:
    size: poker
    data: cards.csv
    front:
      column:
      - {text: "{{ name }}", height: 10}
      - {text: "{{ says }}"}
"""
BOOK = "  rules: {rules: rules.md, size: half-page}\n"
NAMES = ["Crab", "Gull", "Seal", "Whale", "Shark", "Squid", "Otter"]


@pytest.fixture
def deck(make_game):
    def make(*texts, yaml=GAME, names=NAMES, copies=1, **files):
        rows = [f'{name},"{text}",{copies}' for name, text in zip(names, texts, strict=False)]
        files = {name.replace("_", "."): text for name, text in files.items()}
        return make_game(yaml, {"cards.csv": "\n".join(["name,says,count", *rows]), **files})

    return make


def asked(game, **options):
    usual = ppgen.check(game, **options)
    assert not [problem for problem in usual if problem.severity == "error"]
    return [p for p in ppgen.check(game, editorial=True, **options) if p not in usual]


def brief(game):
    return [(problem.code, str(problem.place)) for problem in asked(game)]


@pytest.mark.parametrize(
    ("code", "defect", "near_miss"),
    [
        ("spelling", "Colect two shells.", "Zorblax and Drakon collect two shells."),
        ("spelling", "Matchs score double.", "Reroll, then untap your meeples."),
        ("spelling", "You recieve a shell.", "Organise your favourite colours in the centre."),
        ("spelling", "Give teh shell away.", "See www.shels.com/colect now."),
        ("doubled-word", "Take the the shell.", "Sail to Bora Bora, if you had had enough."),
        ("leftover", "TODO balance this", "There is much to do."),
        ("leftover", "Lorem ipsum dolor sit amet, magna porta.", "Who is it???"),
        ("term", "Spend two Hunting Tags.", "Spend one hunt-tag when hunting tags."),
        ("term", "Spend a hunt tag.", "Set up the setup."),
        ("term", "Gain Haste now.", "Make haste. **Haste** is lost with Haste."),
    ],
)
def test_a_slip_is_found_in_its_cell(deck, code, defect, near_miss):
    others = "Gain **Haste** and a Hunt-Tag.", "Lose **Haste** and all Hunt-Tags."
    assert brief(deck(*others, defect)) == [(code, "cards.csv:4")]
    assert brief(deck(*others, near_miss)) == []


def test_the_right_word_is_offered_unless_the_game_has_its_own(deck):
    [query] = asked(deck("Colect two shells."))
    assert query.message == '"Colect" on "Crab" in cards may be a slip for "Collect"'
    assert asked(deck("Colect two shells.", yaml=GAME + "words: [colect]")) == []


def test_words_say_which_way_of_writing_is_right(deck):
    game = deck("A Hunt Tag.", "No Hunt Tags.", "My Hunt-Tag.", yaml=GAME + "words: Hunt-Tag")
    assert brief(game) == [("term", "cards.csv:2"), ("term", "cards.csv:3")]


def test_a_slip_in_a_layout_or_the_rules_is_reported_once_on_its_line(deck):
    yaml = GAME + "      - {text: Colect a shell.}\n" + BOOK
    rules = "# Rules\n\nThe oldest begins,\nand takes the\nthe first turn.\n"
    found = asked(deck("One.", "Two.", yaml=yaml, rules_md=rules))
    assert [str(problem.place) for problem in found] == ["game.yaml:11", "rules.md:4"]
    assert found[0].message.endswith("(and 1 more piece)")


def test_a_word_divided_by_a_line_is_read_whole(deck):
    yaml = GAME.replace('says }}"', 'says }}", width: 16, hyphenate: true')
    assert asked(deck("Extraordinary opportunities", yaml=yaml)) == []
    [query] = asked(deck("Extraordinary oportunities", yaml=yaml))
    assert '"oportunities"' in query.message


def test_spelling_follows_the_language(deck):
    [query] = asked(deck("Nous nous donnons l'autre coquilage.", yaml=GAME + "language: fr"))
    assert query.message.endswith('"coquillage"')
    [note] = asked(deck("Colect", yaml=GAME + "language: fi"))
    assert (note.severity, note.code) == ("note", "no-dictionary")


@pytest.mark.parametrize(
    ("language", "right", "slip"),
    [
        ("es", "Colócalas en casillas adyacentes, y quien pierda volverá con acciones.", "casilas"),
        ("it", "Gli attaccanti sono equipaggiati, e i combattenti eccezionali.", "giocatre"),
        ("pt", "A acção ou a ação foi seleccionada.", "gerreiros"),
        ("fr", "Réarrangez les cartes.", "arrivee"),
        ("en", "Untap it, or vice versa.", "untill"),
    ],
)
def test_the_forms_of_a_word_are_no_slips(deck, language, right, slip):
    game = deck(right, slip, yaml=GAME + f"language: {language}")
    assert brief(game) == [("spelling", "cards.csv:3")]


def test_a_slip_in_a_layout_is_found_though_each_card_completes_it(deck):
    yaml = GAME.replace('"{{ says }}"', '"Strenght {{ says }}"')
    assert brief(deck(1, 2, 3, 4, yaml=yaml)) == [("spelling", "game.yaml:10")]


def test_a_plain_slip_is_found_in_rows_that_were_copied(deck):
    found = brief(deck("Colect 1.", "Colect 2.", "Colect 3."))
    assert found == [("spelling", f"cards.csv:{line}") for line in (2, 3, 4)]
    assert brief(deck("Ask Colect 1.", "Ask Colect 2.", "Ask Colect 3.")) == []


@pytest.mark.parametrize(
    ("code", "defect", "near_miss"),
    [
        ("bad-reference", "See page 12.", "See page 1, or page 12 of the atlas."),
        ("stated-count", "Shuffle all 104 cards.", "Shuffle all 120 cards. Deal 70 cards."),
        ("stated-count", "- 104 cards", "- 3 cards\n- 61 cards each"),
    ],
)
def test_the_rules_are_checked_against_the_game(deck, code, defect, near_miss):
    def game(text):
        return deck("One.", "Two.", yaml=GAME + BOOK, copies=60, rules_md=f"# Rules\n\n{text}\n")

    assert brief(game(defect)) == [(code, "rules.md:3")]
    assert brief(game(near_miss)) == []


def test_an_outlier(deck):
    assert brief(deck(5, 10, 300, 20, 35, 50)) == [("outlier", "cards.csv:4")]
    assert brief(deck(5, 10, 100, 20, 35, 50)) == []
    assert brief(deck(1905, 1910, 195, 1920, 1935, 1950)) == [("outlier", "cards.csv:4")]


def test_one_name_on_two_rows(deck):
    assert brief(deck(1, 2, 3, names=["Crab", "Gull", "Crab"])) == [("same-name", "cards.csv:4")]
    assert brief(deck(1, 2, 3, 4, names=["Crab", "Gull"] * 2)) == []


def test_one_picture_under_two_names(deck):
    yaml = GAME.replace('text: "{{ says }}"', 'image: "{{ says }}.svg"')
    colors = {"a": "red", "b": "blue", "c": "green", "copy": "red"}
    art = {f"{name}_svg": DOT.format(color) for name, color in colors.items()}
    assert brief(deck("a", "b", "c", "copy", yaml=yaml, **art)) == [("same-picture", "cards.csv:5")]
    assert brief(deck("a", "b", "a", "b", yaml=yaml, **art)) == []


def test_a_query_is_waived_and_an_idle_waiver_is_noted_only_with_the_flag(deck):
    yaml = GAME + "waive: {code: leftover, piece: Crab, reason: It is a joke.}"
    assert brief(deck("TODO", "TBD", yaml=yaml)) == [("leftover", "cards.csv:3")]
    game = deck("Done.", yaml=yaml)
    assert ppgen.check(game) == ()
    assert [problem.code for problem in asked(game)] == ["unused-waiver"]


def test_an_outside_deck(tmp_path):
    canvas = Canvas(str(path := tmp_path / "deck.pdf"), (180, 252))
    for top, font in ("Take a col-", "-Bold"), ("Colect a col-", "-Bold"), ("Lose a col-", ""):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(20, 200, top)
        canvas.drawString(20, 188, "lection and gain")
        canvas.setFont(f"Helvetica{font}", 10)
        canvas.drawString(20, 176, "Haste")
        canvas.showPage()
    canvas.save()
    found = [(problem.code, problem.place.cell) for problem in asked(path)]
    assert found == [("spelling", "page 2"), ("term", "page 3")]


def test_only_the_flag_reports_or_imports_them(deck, cli):
    game = deck("Colect two shells.")
    code = "import sys, ppgen; print(ppgen.check(sys.argv[1]), *sys.modules)"
    plain = subprocess.check_output([sys.executable, "-c", code, game], text=True)
    assert plain.startswith("() ") and "editorial" not in plain and "spellchecker" not in plain
    result = cli("check", game, "--editorial", "--json")
    assert [problem["code"] for problem in json.loads(result.stdout)["problems"]] == ["spelling"]
    assert (result.exit_code, cli("check", game, "--editorial", "--strict").exit_code) == (0, 1)


def test_the_proof_lists_queries_apart_from_its_verdict(deck, tmp_path):
    result = proof(deck("Colect two shells."), out=tmp_path / "out")
    text = read(result.file)[0].text
    assert result.problems == ()
    assert "Queries" in text and "query: spelling · cards.csv:2" in text
    assert "Problems" not in text and "1 warning" not in text


@pytest.mark.parametrize(
    "game",
    [*ROOT.glob("content/*/game.yaml"), *ROOT.glob("gallery/*/game.yaml")],
    ids=lambda path: path.parent.name,
)
def test_the_bundled_games_raise_none(game):
    job = prepare(game, {})
    assert [finding.problem for finding in queries(job)] == []

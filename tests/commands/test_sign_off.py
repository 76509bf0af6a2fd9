"""From the first proof to the export: comments, approvals, and what is refused."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pypdf
import pypdfium2
import pytest
from pypdf.generic import ArrayObject, DictionaryObject, FloatObject, NameObject, TextStringObject

from examples import ROOT, blocks
from ppgen.commands.comments import comments as read_comments
from reading import assert_sound, read

GAME = """
    title: Rock Pool
    version: "1.2"
    components:
      cards:
        size: poker
        data: cards.csv
        back: {text: Reverse}
        front: {column: [{text: "{{ name }}", height: 10}, {text: "{{ rules }}"}]}
      rules: {rules: rules.md, size: half-page}
    """
ROWS = ["Crab,Colect two shells.", "Eell,Slip away.", "Gull,Steal one shell."]
RULES = "# Rules\n\nDeal five cards.\n\nThe oldest player begins.\n"
PROOF, STORED = "output/game/proof.pdf", Path(__file__).parents[1] / "stored/format-1"


@pytest.fixture
def game(make_game):
    def make(rows=ROWS, yaml=GAME):
        return make_game(yaml, {"cards.csv": "\n".join(["name,rules", *rows]), "rules.md": RULES})

    return make


def as_pdf(value):
    if isinstance(value, str):
        return NameObject(value) if value.startswith("/") else TextStringObject(value)
    if isinstance(value, list):
        return ArrayObject(map(as_pdf, value))
    return FloatObject(value) if isinstance(value, float | int) else value


class Viewer:
    """Marks the proof where its words are, and saves it as an incremental update."""

    def __init__(self, source=PROOF):
        self.writer, self.source = pypdf.PdfWriter(source, incremental=True), source

    def mark(self, words, kind="Highlight", nth=0, **entries):
        found = []
        with pypdfium2.PdfDocument(self.source) as document:
            for index, page in enumerate(document):
                text = page.get_textpage()
                search = text.search(words, match_case=True)
                while hit := search.get_next():
                    text.count_rects(*hit)
                    found.append((index, text.get_rect(0)))
        index, (left, bottom, right, top) = found[nth]
        if kind in ("Highlight", "StrikeOut"):
            entries["QuadPoints"] = [
                left,
                top + 1,
                right,
                top + 1,
                left,
                bottom - 1,
                right,
                bottom - 1,
            ]
        return self.add(index, Subtype=f"/{kind}", Rect=[left, bottom, right, top], **entries)

    def add(self, page, **entries):
        entries = {"Type": "/Annot", "T": "Ada", **entries}
        mark = DictionaryObject({NameObject(f"/{k}"): as_pdf(v) for k, v in entries.items()})
        return page, self.writer.add_annotation(page, mark).indirect_reference

    def save(self):
        self.writer.write("marked.pdf")


def comments(cli, file="marked.pdf"):
    result = cli("comments", "game", file, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["comments"]


def brief(found, *keys):
    return [tuple(comment[key] for key in keys) for comment in found]


def test_the_tutorial_runs_in_order_and_prints_what_it_shows(cli):
    statuses = []
    for block in blocks(ROOT / "docs/tutorials/sign-off.md"):
        if block.file:
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.text, encoding="utf-8")
        for command, shown in re.findall(r"(?m)^\$ ppgen (.*)\n((?:[^$].*\n)*)", block.text):
            if command.startswith("comments"):
                viewer = Viewer("output/pool/proof.pdf")
                viewer.mark("Colect", nth=2, Contents="Two Ls.")  # the summary has it twice
                viewer.save()
            result = cli(*shlex.split(command))
            assert shown in result.output.replace(str(Path.cwd()), "…").replace("\\", "/")
            statuses.append(result.exit_code)
    assert statuses == [0, 0, 0, 0, 0, 0, 1]
    pages = read(Path("output/pool/proof.pdf"))
    assert "Round 2" in pages[1].text and "Changed since this comment" in pages[1].text


def test_a_whole_round(game, cli):
    cli("proof", game(), "--date", "3 May 2031")
    assert "Round 1 · Version 1.2 · 3 May 2031" in read(Path(PROOF))[1].text
    viewer = Viewer()
    viewer.mark("Colect", Contents="Two Ls.")
    viewer.mark("Steal", "Text", Contents="Too strong?")
    viewer.save()
    listed = cli("comments", "game", "marked.pdf").stdout
    assert 'cards.csv:2: "Crab" in cards: highlight by Ada on "Colect"\n  | Two Ls.' in listed
    assert len(comments(cli)) == 2  # a second reading adds nothing

    fixed = ["Crab,Collect two shells.", *ROWS[1:]]
    cli("proof", game(fixed))
    assert_sound(Path(PROOF))
    pages = read(Path(PROOF))
    assert "Round 2" in pages[0].text and " ".join(p.text for p in pages).count("Two Ls.") == 1
    for word, said, state in (("Collect", "Ls.", "Changed"), ("Steal", "strong?", "Unchanged")):
        page = next(page for page in pages if page.find(said))
        on_card, comment, verdict = (page.find(w)[0] for w in (word, said, state))
        assert on_card.x < comment.x and abs(on_card.y - comment.y) < 20
        assert 0 < verdict.y - comment.y < 6

    export = "export", "game", "--to", "png", "--dpi", "10", "--approved", "--strict"
    assert "nobody has approved 'cards'" in cli(*export).output.replace('"', "'")
    assert cli("approve", "game", "--by", "Ada").exit_code == 0
    assert cli(*export).exit_code == 0
    game([fixed[0], "Eell,Slip off.", "Seal,Bark."])
    refused = cli(*export)
    assert refused.exit_code == 1 and "not-approved" in refused.output
    named = "Ada approved it: 'Eell' (changed), 'Seal' (added), 'Gull' (removed)"
    assert named in refused.output.replace('"', "'")


NUMBERED = GAME.replace("{{ rules }}", "{{ rules }} N{{ piece.number }}").replace(
    "data: cards.csv", "data: cards.csv\n        count: 3"
)


@pytest.mark.parametrize(
    ("rows", "count", "expected", "number"),
    [
        ([ROWS[0], "Eell,Slip off.", ROWS[2]], 3, ("Eell", 3, "changed"), 5),
        ([ROWS[1], ROWS[0], ROWS[2]], 3, ("Eell", 2, "changed"), 2),
        ([ROWS[0], "Eel,Slip away.", ROWS[2]], 3, ("Eel", 3, "changed"), 5),
        (ROWS, 1, ("Eell", 3, "changed"), 2),
        ([ROWS[0], ROWS[2]], 3, ("Eell", 3, "gone"), None),
    ],
)
def test_a_comment_stays_with_its_numbered_copy(game, cli, rows, count, expected, number):
    cli("proof", game(yaml=NUMBERED))
    viewer = Viewer()
    viewer.mark("N5", Contents="This one.")
    viewer.save()
    game(rows, NUMBERED.replace("count: 3", f"count: {count}"))
    assert brief(comments(cli), "piece", "line", "state") == [expected]
    [(_, standing)] = read_comments("game", "marked.pdf").comments
    assert (standing.design and standing.design.piece.number) == number


TWINS = ["Crab,Pinch.", "Eel,Slip away.", "Eel,Bite hard.", "Gull,Steal.", "Seal,Bask."]


@pytest.mark.parametrize(
    ("rows", "words", "expected"),
    [
        (["Cod,Swim.", *TWINS], "Bite", (5, "changed")),
        ([TWINS[0], TWINS[2], TWINS[1], *TWINS[3:]], "Bite", (3, "changed")),
        ([TWINS[0], *TWINS[2:]], "Bite", (3, "changed")),
        ([*TWINS[:2], "Eel,Nip.", *TWINS[3:]], "Bite", (4, "changed")),
        ([*TWINS[:2], *TWINS[3:]], "Bite", (4, "gone")),
        ([*TWINS[:3], TWINS[4]], "Steal", (5, "gone")),
    ],
)
def test_a_comment_does_not_pass_to_a_twin(game, cli, rows, words, expected):
    cli("proof", game(TWINS, NUMBERED))
    viewer = Viewer()
    viewer.mark(words, nth=1, Contents="This one.")  # the first is in the chart of values
    viewer.save()
    game(rows, NUMBERED)
    assert brief(comments(cli), "line", "state") == [expected]


def test_a_stored_comment_keeps_its_numbered_copy(game, cli):
    shutil.copytree(STORED / "signed-numbered", game(yaml=NUMBERED), dirs_exist_ok=True)
    game([ROWS[1], ROWS[0], ROWS[2]], NUMBERED)
    kept = Path("game/ppgen-comments.json").read_text()
    [(comment, standing)] = read_comments("game", "game/marked.pdf").comments
    assert (comment.subject.copy, standing.design.piece.number) == (1, 2)
    assert json.loads(Path("game/ppgen-comments.json").read_text()) == json.loads(kept)


def test_a_refusal_names_numbered_copies_once(game, cli):
    cli("approve", game(yaml=NUMBERED), "--by", "Ada")
    game([ROWS[0], "Eell,Slip off.", ROWS[2]], NUMBERED)
    refused = cli("export", "game", "--to", "png", "--approved").output
    assert 'approved it: "Eell" (changed, 3 pieces)\n' in refused


def test_a_marked_proof_that_is_not_there_is_not_blamed_on_permissions(game, cli):
    assert "hint: check its name" in cli("comments", game(), "none.pdf").output


def test_every_kind_of_mark_is_listed_where_it_belongs(game, cli):
    cli("proof", game())
    viewer = Viewer()
    page, first = viewer.mark("two shells", "StrikeOut", Contents="Trois, ça va ✓")
    _, reply = viewer.add(page, Subtype="/Text", Rect=[0, 0, 9, 9], IRT=first, Contents="No.")
    viewer.add(page, Subtype="/Text", Rect=[0, 0, 9, 9], IRT=reply, Contents="Yes.")
    viewer.add(page, Subtype="/Popup", Rect=[0, 0, 99, 99], Parent=first)
    viewer.mark("Reverse", "Text", RC="<body><p>R&amp;D <b>logo</b></p><p>here</p></body>")
    viewer.mark("oldest")
    viewer.mark("Slip", nth=1, Contents="In the table.")
    viewer.mark("oldest", nth=1)
    viewer.add(0, Subtype="/FreeText", Rect=[50, 700, 90, 720], Contents="General.")
    viewer.add(page, Subtype="/Square", Rect=[0, 0, 612, 792], Contents="All of these.")
    viewer.save()
    keys = "piece", "file", "line", "kind", "quote", "text"
    assert set(brief(comments(cli), *keys)) == {
        ("Crab", "cards.csv", 2, "strike-out", "two shells", "Trois, ça va ✓"),
        ("Crab", "cards.csv", 2, "reply", "two shells", "No."),
        ("Crab", "cards.csv", 2, "reply", "two shells", "Yes."),
        ("shared back", "game.yaml", 9, "note", "", "R&D logo\nhere"),
        ("page 1", "rules.md", 5, "highlight", "oldest", ""),
        ("Eell", "cards.csv", 3, "highlight", "Slip", "In the table."),
        (None, None, None, "note", "", "General."),
        (None, None, None, "drawing", "", "All of these."),
    }
    cli("proof", "game")
    text = " ".join(page.text for page in read(Path(PROOF)))
    assert all(text.count(said) == 1 for said in ("General.", "All of these.", "R&D logo", "Yes."))


@pytest.mark.parametrize("way", ["pages alone", "turned", "redrawn"])
def test_a_proof_that_a_viewer_rewrote_is_still_read(game, cli, way):
    cli("proof", game())
    if way == "redrawn":
        if not shutil.which("pdftocairo"):
            pytest.skip("needs poppler")
        subprocess.run(["pdftocairo", "-pdf", "-paper", "A4", PROOF, "copy.pdf"], check=True)
    else:
        writer = pypdf.PdfWriter()
        page = writer.add_page(pypdf.PdfReader(PROOF).pages[1]).rotate(90)
        if way == "turned":
            page.transfer_rotation_to_content()
            page.scale_by(0.8)
        writer.write("copy.pdf")
    viewer = Viewer("copy.pdf")
    viewer.mark("Steal")
    viewer.save()
    assert brief(comments(cli), "piece", "line", "quote") == [("Gull", 4, "Steal")]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["New,Row.", *ROWS], ("Eell", 4, "unchanged")),
        ([ROWS[0], "Eel,Slip away.", ROWS[2]], ("Eel", 3, "changed")),
        (["Eell,Slip off.", ROWS[0]], ("Eell", 2, "changed")),
        ([ROWS[0], ROWS[2], "New,Row."], ("Eell", 3, "gone")),
    ],
)
def test_a_comment_follows_its_piece_and_never_its_line(game, cli, rows, expected):
    cli("proof", game())
    viewer = Viewer()
    viewer.mark("Slip")
    viewer.save()
    game(rows)
    assert brief(comments(cli), "piece", "line", "state") == [expected]


def test_a_comment_is_only_text(game, cli):
    cli("proof", game())
    viewer, said = Viewer(), "{{ 7 * 7 }} **bold** :star: <b>{hash}</b>"
    viewer.mark("Slip", Contents=f"{said}\n\x1b[2J" + "\nlong" * 90, T="\x1b]0;x\x07")
    viewer.save()
    assert "\x1b" not in cli("comments", "game", "marked.pdf").stdout
    assert cli("proof", "game").exit_code == 0
    pages = read(Path(PROOF))
    assert any(said in page.text for page in pages)
    assert sum(len(page.find("long")) for page in pages) == 90


def test_the_wrong_file_is_refused(game, make_game, cli):
    cli("proof", game())
    viewer = Viewer()
    viewer.mark("Slip")
    viewer.save()
    other = make_game("components: {cards: {size: poker, front: {text: Hi}}}", name="other")
    assert "wrong-game" in cli("comments", other, "marked.pdf").output
    assert "damaged-pdf" in cli("comments", "game", "game/cards.csv").output
    assert "unreadable-file" in cli("comments", "game", "none.pdf").output


def test_a_decks_approval_holds_on_either_paper_and_a_rulebooks_on_its_own(game, cli):
    cli("approve", game(), "--by", "Ada")
    export = "export", "game", "--to", "png", "--dpi", "10", "--approved"
    assert cli(*export, "--paper", "a4", "--only", "cards", "--bleed", "3").exit_code == 0
    refused = cli(*export, "--paper", "a4").output
    assert refused.count("not-approved") == 1 and "differs for en, A4" in refused
    cli("approve", "game", "--by", "Bo", "--paper", "a4", "--only", "rules")
    assert cli(*export, "--paper", "a4").exit_code == cli(*export).exit_code == 0
    cli("approve", game(ROWS[:2]), "--by", "Bo")
    game()
    assert "since Bo approved it" in cli(*export).output


def test_nothing_is_approved_with_an_error_another_hash_or_a_damaged_record(game, cli):
    record = game() / "ppgen-approvals.json"
    assert "not-approved" in cli("approve", "game", "--by", "Ada", "--hash", "1234").output
    assert cli("approve", game(["Crab," + "long " * 900]), "--by", "Ada").exit_code == 1
    assert not record.exists()
    for text, code in (
        ('{"format": 1, "approvals": [{}]}', "unreadable"),
        ('{"format": 2}', "newer"),
    ):
        record.write_text(text)
        assert code in cli("approve", game(), "--by", "Ada").output
        assert record.read_text() == text


def test_strict_refuses_on_a_warning_and_writes_nothing(game, cli):
    small = GAME.replace("height: 10", "font_size: 4")
    export = "export", game(yaml=small), "--to", "png", "--dpi", "10", "--only", "cards"
    refused = cli(*export, "--strict")
    assert refused.exit_code == 1 and refused.output.count("small-text") == 1
    assert not list(Path().glob("output/**/*.png"))
    game(yaml=small + "waive: [{code: small-text, reason: meant}]")
    assert cli(*export, "--strict").exit_code == 0


def test_the_stored_records_open(game, cli):
    shutil.copytree(STORED / "signed", game(), dirs_exist_ok=True)
    assert cli("export", "game", "--to", "png", "--dpi", "10", "--approved").exit_code == 0
    cli("proof", "game")
    assert "Two Ls. Unchanged since this comment" in " ".join(
        word.text for word in read(Path(PROOF))[1].words if word.x > 85
    )
    assert brief(comments(cli, "game/marked.pdf"), "piece", "quote") == [("Crab", "Colect")]


def test_a_proof_of_changes_shows_each_comment_beside_its_piece(game, cli):
    shutil.copytree(game(), "old")
    cli("proof", "game")
    viewer = Viewer()
    viewer.mark("Colect two", nth=0, Contents="Mend this")
    viewer.mark("Steal", Contents="Too strong")
    viewer.mark("Reverse", Contents="Too plain")
    viewer.save()
    comments(cli)
    game(["Crab,Collect two shells.", *ROWS[1:]])
    assert cli("proof", "game", "--since", "old").exit_code == 0
    pages = read(Path("output/game/proof-changes.pdf"))
    for comment, piece in ("Mend", "Collect"), ("strong", "Steal"), ("plain", "Reverse"):
        [page] = [page for page in pages if page.find(comment)]
        [said], shown = page.find(comment), page.find(piece)
        assert any(word.x < said.x and abs(word.y - said.y) < 50 for word in shown)
    assert not any("Slip away" in page.text for page in pages)


def test_a_component_that_was_removed_needs_a_new_approval(game, cli):
    export = "export", "game", "--to", "png", "--dpi", "20", "--approved"
    cli("approve", game(), "--by", "Ada")
    game(yaml=GAME.replace("rules: {rules: rules.md, size: half-page}", ""))
    assert '"rules" has been removed since Ada approved it' in cli(*export).output
    assert cli(*export, "--only", "cards").exit_code == 0
    cli("approve", "game", "--by", "Ada")
    assert cli(*export).exit_code == 0


def test_marks_as_acrobat_writes_them(game, cli):
    cli("proof", game())
    viewer = Viewer()
    _, caret = viewer.mark("shells", "Caret", RC="<body><p>three &amp; more</p></body>")
    viewer.mark("two", "StrikeOut", IRT=caret, RT="/Group")
    viewer.add(0, Subtype="/Text", Rect=[0, 0, 0, 0], IRT=caret, State="Accepted")
    viewer.mark("Steal", "Stamp", Name="/SBRejected")
    page, away = viewer.mark("away", "Caret", Contents="far")
    left, bottom, right, top = map(float, away.get_object()["/Rect"])
    away.get_object()[NameObject("/Rect")] = as_pdf([left - 3, bottom - 1, left + 1, bottom + 4])
    viewer.add(page, Subtype="/Ink", Rect=[0, 0, 612, 792], InkList=[[left, bottom, right, top]])
    viewer.save()
    assert brief(comments(cli), "piece", "kind", "quote", "text") == [
        ("Crab", "reply", "two", "Accepted"),
        ("Crab", "replacement", "two", "three & more"),
        ("Gull", "stamp", "", "Rejected"),
        ("Eell", "insertion", "Slip ^ away.", "far"),
        ("Eell", "drawing", "", ""),
    ]

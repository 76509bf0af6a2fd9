"""The print panel, the shelf and dropped files, over plain HTTP."""

import io
import json
import os
import shlex
import tempfile
import zipfile
from pathlib import Path

from pypdf import PdfReader

import ppgen
from ppgen.layout.pieces import Composer
from ppgen.preview.session import Session


def test_the_count_the_download_and_the_command_agree(start, pond, edit, cli):
    edit(pond / "game.yaml", "poker,", "poker, starter: 2,")
    preview = start(pond).until()
    chosen = {
        "paper": "a4",
        "duplex": "fold",
        "starter": True,
        "grayscale": True,
        "skip": ["rules"],
    }
    preview.json("/choose", chosen)
    preview.until(lambda: "--skip" in preview.records["sheets"]["command"])
    words = shlex.split(preview.records["choices"]["command"], posix=os.name != "nt")
    assert cli(*(word.strip('"') for word in words[1:])).exit_code == 0
    built = Path("output/game/print-and-play.pdf")
    assert preview.ask("/pdf", "POST").data == built.read_bytes()
    paper = preview.records["sheets"]["paper"]
    assert paper["plain"] + paper["card"] == len(PdfReader(built).pages)
    assert "Héron" not in preview.entries("sheets")[0]["tiles"][0]["words"]
    for bad in ({"out": "elsewhere"}, {"paper": "a99"}, {"players": "2"}, {"skip": [1]}, [1]):
        assert preview.json("/choose", bad)["problems"]


def test_the_pdf_beside_sheets_is_those_sheets(start, pond):
    preview = start(pond).until()
    answer = preview.ask("/pdf?component=rules&view=sheets", "POST")
    [whole] = ppgen.build(pond, out=pond.parent / "out").print_files
    own, wanted = PdfReader(io.BytesIO(answer.data)).pages[0], PdfReader(whole).pages[2]
    assert (own.mediabox, own.extract_text()) == (wanted.mediabox, wanted.extract_text())


def test_bad_drops_are_refused_and_good_ones_leave_nothing(start, pond, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    preview = start(pond).until()
    assert preview.ask("/drop?name=a.pdf", "POST", {"Content-Length": "50000001"}).status == 413
    for path in ("/drop?name=a.csv", "/open", "/choose", "/impose", "/game"):
        assert preview.ask(path, "POST", {"Origin": "http://other.test"}).status == 403
    for path in ("/drop?name=a.exe", "/drop?name=a.pdf", "/drop?name=a.xlsx", f"/open?game={pond}"):
        said = preview.json(path, b"PK\x03\x04 nonsense")["problems"]
        assert said
        assert "ppgen-preview" not in json.dumps(said)
    preview.json("/drop?name=../../owls.csv", b"name,cost\nBarn,1\nSnowy,2")
    preview.until(lambda: preview.records["game"]["title"] == "Owls")
    assert [entry["tiles"][0]["title"] for entry in preview.entries()] == ["Barn", "Snowy"]
    archive = zipfile.ZipFile(io.BytesIO(preview.ask("/game", "POST").data))
    archive.extractall(tmp_path / "saved")
    assert ppgen.build(tmp_path / "saved/owls", out=tmp_path / "out").components[0].pieces == 2
    assert preview.stop() == ""
    if os.name != "nt":  # where `stop` kills it outright, so that it cannot tidy up
        assert list(scratch.iterdir()) == []


def test_the_count_follows_a_choice_before_the_rows_are_laid_out_again(pond, edit, monkeypatch):
    edit(pond / "rules.md", "Hop about.", "Hop about.\n\n" * 40)
    session, counts = Session(pond, {}), []
    post = session.store.post

    def watch(records):
        post(records)
        if sheets := records.get("sheets"):
            counts.append((sheets["paper"], len(laid)))
        if not records.get("status", {"busy": True})["busy"]:
            if choices:
                session.choose(choices.pop())
                laid.clear()
            else:
                session.stop()

    def lay_out(*row):
        laid.append(row)
        return real(*row)

    laid, real, choices = [], Composer.lay_out, [{"paper": "a3"}, {"duplex": "fold"}]
    monkeypatch.setattr(Composer, "lay_out", lay_out)
    monkeypatch.setattr(session.store, "post", watch)
    session.run()
    _, folded, folded_at_last, large, large_at_last = counts
    assert (folded[0], large[0]) == (folded_at_last[0], large_at_last[0])
    assert (folded[1], large[1]) == (0, 1)  # only the rulebook takes its size from the paper


def test_cards_that_a_text_runs_on_to_are_counted_and_named(start, pond, edit):
    edit(pond / "layouts/card.yaml", 'text }}", fill: white,', 'text }}", overflow: next,')
    edit(pond / "cards.csv", "Swims.", "Swims on and on. " * 9)
    preview = start(pond).until()
    titles = [tile["title"] for entry in preview.entries() for tile in entry["tiles"]]
    assert titles[:3] == ["Frog", "Newt", "Newt (2)"]
    pieces = ppgen.build(pond, out=pond.parent / "out").components[0].pieces
    assert preview.records["pieces"]["groups"][0]["detail"].startswith(f"{pieces} pieces")
    assert [card["tile"] for card in preview.json("/numbers")["sample_hand"]] == [0, 0, 0]

"""The print panel, the shelf and dropped files, over plain HTTP."""

import io
import json
import shlex
import tempfile
import zipfile
from pathlib import Path

from pypdf import PdfReader

import ppgen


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
    assert cli(*shlex.split(preview.records["choices"]["command"])[1:]).exit_code == 0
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
    assert (preview.stop(), list(scratch.iterdir())) == ("", [])

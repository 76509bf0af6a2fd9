import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

import ppgen
from reading import assert_sound, read

GAME = """
    title: Tide
    players: 2-4
    components:
      cards:
        size: poker
        data: [{name: Crab, count: 3 * players}, {name: Star}]
        front: {text: "{{ name }}"}
        back: {text: Back}
      pad: {size: a6, front: {text: Pad}}
      mat: {size: page, front: {text: Mat}, optional: true}
      book: {size: quarter-page, rules: rules.md}
"""


@pytest.fixture
def game(make_game):
    return make_game(GAME, {"rules.md": "# Rules"})


@pytest.fixture
def build(game, tmp_path):
    return lambda **options: ppgen.build(game, out=tmp_path / "out", **options)


def names(folder):
    return sorted(path.name for path in folder.glob("[!.]*"))


def test_the_files_and_the_manifest(build):
    result = build(booklet=True, players=3)
    assert names(result.folder) == sorted(path.name for path in result.files)
    assert names(result.folder) == [
        "book-booklet.pdf",
        "book.pdf",
        "cards.pdf",
        "manifest.json",
        "mat.pdf",
        "pad.pdf",
        "print-and-play.pdf",
    ]
    manifest = json.loads((result.folder / "manifest.json").read_text())
    rows = [(entry["name"], entry["pieces"], entry["sheets"]) for entry in manifest["components"]]
    assert rows == [(c.name, c.pieces, c.sheets) for c in result.components]
    assert manifest["format"] == 1 and rows == [
        ("cards", 10, 2),
        ("pad", 1, 1),
        ("mat", 1, 1),
        ("book", 1, 1),
    ]
    crab, star = manifest["components"][0]["contents"]
    assert (crab["name"], crab["copies"], star["number"]) == ("Crab", 9, 10) and crab[
        "hash"
    ] != star["hash"]
    for path in result.files:
        if path.suffix == ".pdf":
            assert_sound(path)


@pytest.mark.parametrize(
    ("duplex", "flip"), [("long", "/DuplexFlipLongEdge"), ("short", "/DuplexFlipShortEdge")]
)
def test_the_whole_game_is_one_duplex_job(build, duplex, flip):
    result = build(booklet=True, duplex=duplex)
    [pdf] = result.print_files
    pages, reader = read(pdf), PdfReader(pdf)
    starts = {item.title: reader.get_destination_page_number(item) for item in reader.outline}
    assert list(starts) == ["Guide", "Book", "Cards", "Pad"]
    assert all(start % 2 == 0 for start in starts.values()) and len(pages) == 2 * result.sheets
    assert pages[starts["Pad"]].find("Pad") and pages[starts["Pad"] + 1].text == ""
    assert not any(page.find("Mat") for page in pages[starts["Book"] :])
    assert dict(reader.root_object["/ViewerPreferences"]) == {
        "/PrintScaling": "/None",
        "/Duplex": flip,
    }


def test_manual_duplex_has_a_back_for_every_front(build):
    result = build(duplex="manual")
    fronts, backs = map(read, result.print_files)
    assert [path.name for path in result.print_files] == [
        "print-and-play-fronts.pdf",
        "print-and-play-backs.pdf",
    ]
    assert [len(page.find("Crab") + page.find("Star")) for page in fronts[1:]] == [
        len(page.find("Back")) for page in backs[::-1][1:]
    ]


def test_two_processes_give_the_same_bytes(game, tmp_path):
    for seed in "12":
        command = [
            sys.executable,
            "-m",
            "ppgen",
            "build",
            game,
            "--booklet",
            "--out",
            tmp_path / seed,
        ]
        subprocess.run(
            command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed}
        )
    for path in (tmp_path / "1/game").iterdir():
        assert path.read_bytes() == (tmp_path / "2/game" / path.name).read_bytes()


def test_a_partial_build_merges_into_the_manifest(build):
    assert names(build(only=["pad"]).folder) == ["manifest.json", "pad.pdf"]
    whole = build().folder / "print-and-play.pdf"
    before = whole.read_bytes()
    result = build(only=["cards"], players=2)
    manifest = json.loads((result.folder / "manifest.json").read_text())
    assert [entry["pieces"] for entry in manifest["components"]] == [7, 1, 1, 1]
    assert whole.read_bytes() == before
    assert [problem.code for problem in result.problems] == ["stale-file"]


def test_files_of_another_mode_go_unless_someone_changed_them(build):
    folder = build(booklet=True).folder
    (folder / "notes.pdf").write_text("mine")
    (folder / "book-booklet.pdf").write_text("annotated")
    build(duplex="manual")
    assert {"notes.pdf", "book-booklet.pdf", "cards-fronts.pdf"} <= set(names(folder))
    assert not {"cards.pdf", "print-and-play.pdf"} & set(names(folder))


def test_the_public_api():
    assert all(getattr(ppgen, name) for name in ppgen.__all__)
    with pytest.raises(TypeError, match="papr"):
        ppgen.build("scooped", papr="a4")
    with pytest.raises(ppgen.InputError, match="duplex cannot be"):
        ppgen.build("scooped", duplex="both")


def test_a_deck_too_short_to_play_is_built_with_a_warning(make_game, tmp_path):
    game = make_game(
        GAME.replace("size: poker", "size: poker\n        at_least: 14"), {"rules.md": "a"}
    )
    [problem] = ppgen.build(game, out=tmp_path / "out").problems
    assert (problem.code, problem.message) == (
        "short-deck",
        "cards has 13 pieces, and play needs 14",
    )

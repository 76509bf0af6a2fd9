import csv
import errno
import shutil
from pathlib import Path

import pytest

import ppgen
from ppgen.model.fingerprint import Fingerprints
from ppgen.pipeline.job import prepare
from ppgen.read.bundled import LAYOUTS
from reading import assert_sound

DATA = "name,image\nWolf,art/wolf.png\n"


def tree():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(("folder", "title"), [("my-game", "My Game"), ("a/1942 #2", "1942 #2")])
def test_the_starter_builds_with_no_problem(cli, folder, title):
    assert cli("new", folder).exit_code == 0
    assert cli("check", "--strict", folder).exit_code == 0
    result = ppgen.build(folder)
    assert result.title == title
    assert [component.name for component in result.components] == ["cards", "tokens", "rules"]
    assert_sound(result.folder / "print-and-play.pdf")


@pytest.mark.parametrize("game", ppgen.bundled_games())
def test_a_copy_has_its_own_layouts_and_the_same_pieces(cli, game):
    assert cli("new", "mine", "--copy", game).exit_code == 0
    assert {p.name for p in Path("mine/layouts").iterdir()} == {
        p.name for p in (LAYOUTS / game).iterdir()
    }

    def pieces(source):
        job, hashes = prepare(source, {}), Fingerprints()
        assert not job.problems.failed
        return [
            (piece.copies, hashes.piece(piece)) for made in job.pieces.values() for piece in made
        ]

    assert pieces("mine") == pieces(game)


@pytest.mark.parametrize("data", ["cards.csv", "sheets/cards.csv"])
def test_a_folder_that_holds_the_data_and_art_becomes_the_game(new_from, data):
    art = Path(data).parent / "art/wolf.png"
    made = new_from(DATA, data, {art.as_posix(): (900, 600)}, folder=".")
    assert made.spec["components"]["cards"]["data"] == data
    assert "missing-image" not in made.said
    assert [*Path().rglob("*.csv"), *Path().rglob("*.png")] == [Path(data), art]


@pytest.mark.parametrize(
    "existing",
    [
        "deck",
        "deck/game.yaml",
        "deck/game.yml",
        "deck/cards.csv",
        "deck/art/wolf.png",
        "deck/layouts",
    ],
)
def test_nothing_is_overwritten(cli, put, existing):
    put({"cards.csv": DATA, "art/wolf.png": (900, 600), existing: "mine"})
    before = tree()
    result = cli("new", "deck", "--from", "cards.csv")
    assert result.exit_code == 1
    assert f"{Path(existing)}: error[already-exists]" in result.output
    assert tree() == before


@pytest.mark.parametrize(
    ("arguments", "data", "said"),
    [
        ("--from card.csv", DATA, 'did you mean "cards.csv"?'),
        ("--from cards.csv", "", "empty-data"),
        ("--from cards.csv", "name,text\n", "empty-data"),
        ("--from cards.csv", "count\n2\n", "empty-data"),
        ("--from cards.csv", "name,text\nA,b\nC,d,e\nF,g\n", "cards.csv:3: error[ragged-row]"),
        ("--from cards.csv", "name,count\nA,2\nB,2.5\n", "cards.csv:3: error[bad-count]"),
        ("--from cards.csv", "name,count\nA,0\n", "every count is 0"),
        ("--copy scoped", "", 'did you mean "scooped"?'),
        ("--copy scooped --from cards.csv", DATA, "not both"),
    ],
)
def test_bad_input_is_explained_and_leaves_nothing(cli, put, arguments, data, said):
    put({"cards.csv": data})
    result = cli("new", "a/deck", *arguments.split())
    assert result.exit_code
    assert said in result.output
    assert not Path("a").exists()


def test_a_full_disk_leaves_nothing(cli, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    result = cli("new", "deck")
    assert result.exit_code == 1
    assert "the disk is full" in result.output
    assert tree() == {}


def test_the_starters_badge_shrinks(cli):
    cli("new", "game")
    data = Path("game/cards.csv")
    rows = list(csv.DictReader(data.read_text(encoding="utf-8").splitlines()))
    for row, points in zip(rows, ["4.0", "10+", "100"], strict=False):
        row["points"] = points
    with data.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert cli("check", "--strict", "game").exit_code == 0

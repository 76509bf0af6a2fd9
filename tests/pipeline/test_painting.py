"""A long deck is painted in shares. Nobody may be able to tell, however they were dealt out."""

import io
import os
import pickle
import time
from functools import partial

import pytest
from PIL import Image

import ppgen
from building import one_card
from ppgen.commands import build_files
from ppgen.model import limits, workers
from ppgen.pipeline import job, painting
from ppgen.render.png import pdf_bitmaps

DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1" fill="red"/></svg>'
FRONT = """{fill: "white, {{ tone }}", column: [{text: "{{ name }}", font: Kalam},
    {image: "{{ art }}", opacity: 0.5}, {text: "{{ piece.number }}", shadow: black}]}"""
WORDS = ("office", "Æther", "سلام", "Ωmega", "<b>raw</b>", "★", "“fly”", "ǅ")


def png(mode, color):
    Image.new(mode, (8, 8), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture
def game(make_game):
    arts = ("a.svg", "b.png", "c.png")
    rows = [f"{WORDS[n // 8]} {n},{arts[n % 3]},#{n:02x}8080,{1 + n % 2}" for n in range(64)]
    files = {"a.svg": DOT, "b.png": png("RGB", "teal"), "c.png": png("RGBA", (9, 9, 200, 99))}
    files["cards.csv"] = "\n".join(["name,art,tone,count", *rows])
    return make_game(one_card(FRONT, "data: cards.csv, back: {text: Back}"), files)


def built(game, out):
    result = ppgen.build(game, out=out)
    return {path.name: path.read_bytes() for path in result.files}, result.problems


@pytest.mark.parametrize("forks", [False, True][: 1 + (os.name != "nt")])
def test_any_number_of_cores_gives_the_same_bytes_and_problems(game, tmp_path, monkeypatch, forks):
    monkeypatch.setattr(painting, "processes_for", lambda seconds: 1)
    alone = built(game, tmp_path / "alone")
    assert "raw-markup" in {problem.code for problem in alone[1]}
    here, call = [], painting.DeckPainter.__call__
    monkeypatch.setattr(
        painting.DeckPainter,
        "__call__",
        lambda self, task: here.extend(task[1]) or call(self, task),
    )
    monkeypatch.setattr(painting, "processes_for", lambda seconds: 3)
    monkeypatch.setattr(workers, "can_fork", lambda: forks)
    assert built(game, tmp_path / "shared") == alone
    assert len(here) < 45  # so the workers did not fail


def test_it_prints_and_hashes_as_a_short_deck_would(game, tmp_path, monkeypatch):
    painted, problems = built(game, tmp_path / "painted")
    monkeypatch.setattr(job, "is_long_deck", lambda component: False)
    plain, same_problems = built(game, tmp_path / "plain")
    assert problems == same_problems
    name = "print-and-play.pdf"
    assert list(pdf_bitmaps(painted[name], 20)) == list(pdf_bitmaps(plain[name], 20))
    assert (
        painted["manifest.json"].split(b"contents")[1]
        == plain["manifest.json"].split(b"contents")[1]
    )


def test_each_face_is_painted_once_for_all_files(game, tmp_path, monkeypatch):
    texts, paint = [], build_files.Painter.paint

    def noting(self, items, start=""):
        texts.extend(item.string for item in items if hasattr(item, "string"))
        return paint(self, items, start)

    monkeypatch.setattr(job, "is_long_deck", lambda component: False)
    monkeypatch.setattr(build_files.Painter, "paint", noting)
    ppgen.build(game, out=tmp_path)
    assert texts.count("office 2") == 1


def test_the_budget_is_the_whole_games_and_not_each_shares(make_game, tmp_path, monkeypatch):
    front = '{column: [{for: "i in range(n - n + 9)", height: 1}]}'
    game = make_game(one_card(front, 'combine: {n: "range(60)"}'))
    monkeypatch.setattr(limits, "ORDINARY_BOXES", 0)
    monkeypatch.setattr(limits, "GAME_BOXES", 500)
    with pytest.raises(ppgen.InputError, match="the work of the whole game"):
        ppgen.build(game, out=tmp_path)


def test_a_worker_gives_up_on_a_game_that_was_changed_meanwhile(game):
    reopen = partial(job._reopened, game, {}, True)
    assert pickle.loads(pickle.dumps(reopen))(time.time() + 5).game.components
    with pytest.raises(OSError, match="changed"):
        reopen(time.time() - 60)


def test_sheets_of_one_back_are_stored_alike_wherever_shares_end(make_game, tmp_path, monkeypatch):
    files = {"cards.csv": "\n".join(["name", *map(str, range(90))])}
    game = make_game(one_card('{text: "{{ name }}"}', "data: cards.csv, back: {text: B}"), files)
    monkeypatch.setattr(painting, "processes_for", lambda seconds: 1)
    whole = built(game, tmp_path / "whole")
    monkeypatch.setattr(painting, "_KEPT_ROWS", 13)
    assert built(game, tmp_path / "parted") == whole


def test_a_file_that_only_a_worker_read_is_known_as_an_input(make_game, monkeypatch):
    files = {"a.svg": DOT, "last.svg": DOT}
    files["cards.csv"] = "\n".join(["art", *["a.svg"] * 59, "last.svg"])
    game = make_game(one_card('{image: "{{ art }}"}', "data: cards.csv"), files)
    monkeypatch.setattr(painting, "processes_for", lambda seconds: 2)
    inputs = job.prepare(game, {}, painted=True).game.library.folder.inputs
    assert "last.svg" in {path.name for path in inputs}


def test_shares_hold_every_row_once_and_dwindle_toward_the_end():
    shares = list(painting._dealt(range(24, 1224), 2, lambda: 0.0005))
    assert [row for share in shares for row in share] == list(range(24, 1224))
    sizes = list(map(len, shares))
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] == 100 and sizes[-1] < 10

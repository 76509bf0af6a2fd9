"""No traceback, whatever the system refuses, and no text of a game's commands the terminal."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageFile

import ppgen.cli
from building import one_card, the_error
from ppgen.model import limits
from ppgen.render.document import Document

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and the C locale")


def run(*args, **settings):
    command = [sys.executable, "-m", "ppgen", *args]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **settings)


@on_linux
def test_a_full_standard_output():
    with open("/dev/full", "w") as full:
        result = run("--help", stdout=full)
    assert result.returncode == 1 and result.stderr.startswith("error[system-error]")
    assert len(result.stderr.splitlines()) == 3


@on_linux
def test_an_ascii_locale(make_game, tmp_path):
    game = make_game(one_card("{}").replace("cards", "cartés"))
    plain = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    result = run("build", game, "--only", "cartés", cwd=tmp_path, env=plain | {"PYTHONUTF8": "1"})
    assert result.returncode == 0
    result = run("build", game, "--out", tmp_path / "other", env=plain)
    assert result.returncode == 1 and "hint: set PYTHONUTF8=1" in result.stderr


@pytest.mark.parametrize("failure", [MemoryError(), OSError("a.so: failed to map segment")])
def test_no_memory(make_game, cli, monkeypatch, failure):
    def parts(document):
        raise failure

    monkeypatch.setattr(Document, "parts", parts)
    result = cli("build", make_game(one_card("{}")))
    assert result.exit_code == 1 and result.stderr.startswith("error[out-of-memory]")
    assert not Path("output").exists()


@pytest.mark.parametrize("flags", [("--only", "cards"), ("--only", "none")])
def test_control_characters_are_spelled_out(make_game, cli, flags):
    result = cli("build", make_game('title: "a\\e[2J\\x9bb"\n' + one_card("{}")), *flags)
    assert r"a\x1b[2J\x9bb" in result.output


def test_every_command_prints_through_the_one_filter():
    files = Path(ppgen.cli.__file__).parent.glob("*.py")
    assert [f.name for f in files if "click.echo" in f.read_text("utf-8")] == ["report.py"]


def test_the_whole_game_has_a_budget_that_ordinary_faces_do_not_touch(make_game, monkeypatch):
    monkeypatch.setattr(limits, "GAME_BOXES", 500)
    front = '{layers: [{for: i in range(%d), text: "{{ piece.number }}"}]}'
    assert ppgen.build(make_game(one_card(front % 420, "count: 5")), out=make_game("", name="o"))
    problem = the_error(make_game(one_card(front % 700, "count: 20")))
    assert problem.code == "limit-exceeded" and "the whole game" in problem.message


def test_no_memory_is_not_blamed_on_a_picture(make_game, cli, monkeypatch):
    def load(image):
        raise MemoryError

    game = make_game(one_card("{image: a.bmp}"))
    Image.new("RGB", (4, 4)).save(Path(game, "a.bmp"))
    monkeypatch.setattr(ImageFile.ImageFile, "load", load)
    assert cli("build", game).stderr.startswith("error[out-of-memory]")

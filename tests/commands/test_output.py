"""However a run fails, earlier output stays whole."""

import errno
import os
from pathlib import Path

import pytest

from building import DOT, one_card
from ppgen.render.document import Document


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def rebuild(make_game, cli, tmp_path):
    """Builds once; the function returned builds an edit, and checks that nothing has changed."""
    assert cli("build", make_game(one_card("{text: Old}"))).exit_code == 0
    before = snapshot(tmp_path / "output")

    def again(front="{text: New}"):
        result = cli("build", make_game(one_card(front)))
        assert snapshot(tmp_path / "output") == before
        return result

    return again


def fail_at(monkeypatch, owner, name, wanted, failure):
    real, fired = getattr(owner, name), []

    def failing(*args):
        if not fired and wanted(*args):
            fired.append(True)
            raise failure
        return real(*args)

    monkeypatch.setattr(owner, name, failing)


def test_a_mistake_in_the_game(rebuild):
    result = rebuild('{text: "{{ nope }}"}')
    assert result.exit_code == 1 and "game.yaml:3: error[unknown-field]" in result.stderr


def test_a_full_disk(rebuild, monkeypatch):
    full = OSError(errno.ENOSPC, "No space left on device")
    fail_at(monkeypatch, Document, "parts", lambda document: document._bookmarks, full)
    result = rebuild()
    assert result.exit_code == 1 and "the disk is full" in result.stderr


def test_a_pdf_that_a_viewer_has_locked(rebuild, monkeypatch):
    locked = PermissionError(errno.EACCES, "The file is being used by another process")
    fail_at(
        monkeypatch, os, "replace", lambda old, new: Path(new).name == "print-and-play.pdf", locked
    )
    result = rebuild()
    assert result.exit_code == 1
    assert "print-and-play.pdf: error[cannot-write]: the file is locked" in result.stderr


def test_ctrl_c_between_two_files(rebuild, monkeypatch):
    fail_at(
        monkeypatch,
        os,
        "replace",
        lambda old, new: Path(new).name == "manifest.json",
        KeyboardInterrupt(),
    )
    result = rebuild()
    assert result.exit_code == 130 and "Interrupted" in result.stderr


def test_a_folder_that_cannot_be_written(make_game, cli, tmp_path):
    (tmp_path / "file").write_text("")
    result = cli("build", make_game(one_card("{}")), "--out", "file/out")
    assert result.exit_code == 1 and "cannot write here" in result.stderr


def test_an_input_is_never_overwritten(make_game, cli):
    game = make_game(one_card("{image: cards.pdf}"), {"cards.pdf": DOT.format("red")})
    before = snapshot(game)
    result = cli("build", game, "--out", ".")
    assert result.exit_code == 1 and "overwrites-input" in result.stderr
    assert snapshot(game) == before

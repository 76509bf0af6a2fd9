import shutil
from pathlib import Path

import pytest

import ppgen
from ppgen.game.loader import load_game
from ppgen.model.problems import Problems
from ppgen.read import bundled


@pytest.mark.parametrize("name", bundled.gallery_games())
def test_a_game_of_the_gallery_builds_with_no_problem(cli, name):
    for command in (f"new mine --copy {name}", "check --strict mine", "build mine"):
        result = cli(*command.split())
        assert result.exit_code == 0, result.output
    assert load_game("mine", Problems()).description
    assert name not in ppgen.bundled_games()


def test_a_folder_in_the_gallery_can_be_copied_and_is_not_listed(cli, monkeypatch):
    shutil.copytree(Path(ppgen.__file__).parent / "scaffold/starter", "shelf/tiny")
    monkeypatch.setattr(bundled, "GALLERY", Path("shelf").resolve())
    assert cli("new", "mine", "--copy", "Tiny").exit_code == 0
    assert Path("mine/rules.md").read_bytes() == Path("shelf/tiny/rules.md").read_bytes()
    assert "tiny" in cli("new", "other", "--copy", "what").output
    assert "tiny" not in cli("list").output

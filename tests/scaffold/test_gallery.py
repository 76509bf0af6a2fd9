import shutil
from itertools import combinations
from pathlib import Path

import pytest

import ppgen
from building import laid_out, texts
from ppgen.game.loader import load_game
from ppgen.model.face import Group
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


def drawings(items):
    for item in items:
        if isinstance(item, Group):
            yield from [repr(item.items)] if item.role == "art" else drawings(item.items)


def test_any_two_cards_of_one_match_show_exactly_one_symbol_in_common():
    cards = [set(drawings(card.front.items)) for card in laid_out(bundled.GALLERY / "one-match")]
    assert [len(card) for card in cards] == [5] * 21
    assert {len(one & other) for one, other in combinations(cards, 2)} == {1}


def test_every_bingo_sheet_differs_and_keeps_each_number_under_its_letter():
    sheets = [
        [int(text.string) for text in texts(sheet.front) if text.string.isdigit()]
        for sheet in laid_out(bundled.GALLERY / "bingo")
    ]
    assert len({frozenset(numbers) for numbers in sheets}) == 24
    for numbers in sheets:
        assert len(set(numbers)) == 24
        assert [(n - 1) // 15 for n in numbers] == [0] * 5 + [1] * 5 + [2] * 4 + [3] * 5 + [4] * 5


@pytest.mark.parametrize("name", ["route-map", "hex-wargame", "roll-and-write", "spinner"])
def test_a_board_of_the_gallery_takes_little_layout_and_no_sine(name):
    files = (bundled.GALLERY / name / "layouts").glob("*.yaml")
    text = "".join(file.read_text("utf-8") for file in files if file.stem != "counter")
    assert 0 < len(text.splitlines()) <= 40
    assert "sin(" not in text and "cos(" not in text

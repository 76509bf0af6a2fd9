import pytest

import ppgen
from ppgen.export.targets import TARGETS

GAME = "title: Test\ncomponents: {cards: {size: poker, front: {text: Hi}, back: {fill: red}}}"


@pytest.mark.parametrize("target", TARGETS)
def test_each_target_writes_to_its_own_folder(make_game, cli, tmp_path, target):
    result = cli("export", make_game(GAME), "--to", target.upper())
    (folder,) = (tmp_path / "output/game").iterdir()
    written = [path for path in folder.rglob("[!.]*") if path.is_file()]
    assert (result.exit_code, folder.name) == (0, target)
    assert result.stdout.startswith(f"Test: {len(written)} file")


@pytest.mark.parametrize(
    ("flags", "status", "words"),
    [
        ("", 2, "Missing option '--to'"),
        ("--to gif", 2, "is not one of"),
        ("--to tgc --dpi 600", 2, "--dpi has no effect with --to tgc"),
        ("--to dtc --bleed 0", 2, "--bleed has no effect"),
        ("--to png --profile a.icc", 2, "it is for dtc, press"),
        ("--to png --dpi 0", 2, "not in the range"),
        ("--to png --dpi nan", 1, "dpi cannot be nan"),
        ("--to png --only crads", 1, 'did you mean "cards"'),
        ("--to press --profile .", 1, "cannot read"),
        ("--to tts --base-url example.com", 1, "is not a folder's URL"),
    ],
)
def test_mistakes_are_explained(make_game, cli, tmp_path, flags, status, words):
    result = cli("export", make_game(GAME), *flags.split())
    assert (result.exit_code, words in result.stderr) == (status, True), result.stderr
    assert not (tmp_path / "output").exists()


def test_a_game_without_cards_is_an_error_at_a_card_vendor(make_game, cli, tmp_path):
    game = make_game("title: Test\ncomponents: {pad: {size: page, front: {text: Hi}}}")
    for target in ("tgc", "dtc", "cut"):
        result = cli("export", game, "--to", target)
        assert (result.exit_code, "nothing-to-export" in result.stderr) == (1, True)
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("game", ppgen.bundled_games())
def test_the_bundled_games_can_be_cut(cli, game):
    assert cli("export", game, "--to", "cut", "--booklet").exit_code == 0

"""What users have stored or scripted keeps working. Files in stored/ are added to, never edited."""

from pathlib import Path

import pytest

import ppgen
from ppgen.cli import main
from ppgen.pipeline.options import print_settings

STORED = Path(__file__).parent / "stored"


def test_a_stored_game_still_prints_as_its_manifest_says(tmp_path):
    folder = STORED / "format-1"
    result = ppgen.build(folder / "game", changed_since=folder / "manifest.json", out=tmp_path)
    assert (result.files, result.take_out, result.problems) == ((), (), ())
    fewer = ppgen.build(
        folder / "game", players=2, changed_since=folder / "manifest.json", out=tmp_path
    )
    assert ("cards", "Fern", 1) in fewer.take_out


def test_a_stored_printer_keeps_its_settings(monkeypatch):
    monkeypatch.setenv("PPGEN_CONFIG_DIR", str(STORED / "format-1"))
    found = print_settings({})
    assert (found.paper, found.duplex, found.backs_order) == ((210, 297), "manual", "same")
    assert (found.offset, found.skew, found.margin) == ((1.5, -1), 0.2, 6)


@pytest.mark.parametrize("line", (STORED / "commands.txt").read_text("utf-8").splitlines())
def test_no_command_or_flag_goes(line):
    command, words = main, line.split()[1:]
    while words and not words[0].startswith("-"):
        command = command.commands[words.pop(0)]
    assert set(words) <= {flag for parameter in command.params for flag in parameter.opts}

"""What users have stored or scripted keeps working. Files in stored/ are added to, never edited."""

import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import pytest

import ppgen
from ppgen.cli import main
from ppgen.pipeline.options import print_settings

STORED = Path(__file__).parent / "stored"
KINDS = {
    "face.py": ("Path", "Text", "Image", "Group", "Face"),
    "paint.py": ("Color", "Gradient", "Stroke"),
}


def test_a_stored_game_still_prints_as_its_manifest_says(tmp_path):
    folder = STORED / "format-1"
    result = ppgen.build(folder / "game", changed_since=folder / "manifest.json", out=tmp_path)
    assert (result.files, result.take_out, result.problems) == ((), (), ())
    fewer = ppgen.build(
        folder / "game", players=2, changed_since=folder / "manifest.json", out=tmp_path
    )
    assert ("cards", "Fern", 1) in fewer.take_out


EVERY_ITEM = STORED / "format-1" / "every-item"


def hashes(manifest):
    components = json.loads(manifest.read_text("utf-8"))["components"]
    return {entry["name"]: entry["contents"] for entry in components}


def test_every_kind_of_item_keeps_its_hash(tmp_path):
    built = ppgen.build(EVERY_ITEM, out=tmp_path).folder
    assert hashes(built / "manifest.json") == hashes(EVERY_ITEM.with_suffix(".manifest.json"))


@pytest.mark.parametrize("stated", [False, True])
def test_a_new_field_counts_only_where_it_is_stated(tmp_path, stated):
    """In a copy of ppgen, each kind of item and paint gains a field."""
    package = shutil.copytree(Path(ppgen.__file__).parent, tmp_path / "ppgen")
    for module, kinds in KINDS.items():
        source = (package / "model" / module).read_text("utf-8")
        for kind in kinds:
            head = rf"(?ms)(^class {kind}\(NamedTuple\):.*?^    \w+: [^\n]*\n)(?=\n)"
            source, found = re.subn(head, r"\1    added: int = 0\n", source, count=1)
            assert found
        if stated:
            source = source.replace("BLACK = Color(0, 0, 0)", "BLACK = Color(0, 0, 0, added=1)")
        (package / "model" / module).write_text(source, "utf-8")
    command = [sys.executable, "-m", "ppgen", "build", EVERY_ITEM]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    now = hashes(tmp_path / "output" / "every-item" / "manifest.json")
    was = hashes(EVERY_ITEM.with_suffix(".manifest.json"))
    changed = {name for name in was if now[name] != was[name]}
    assert {"texts", "rulebook"} <= changed if stated else not changed
    assert "hexes" not in changed


def test_a_place_is_still_three_values_and_knows_its_column(make_game):
    game = make_game("components:\n  cards: {size: pokr, front: {text: Hi}}")
    [problem] = ppgen.check(game)
    file, line, cell = problem.place
    assert (file, line, cell, problem.place.column) == ("game.yaml", 3, None, 17)
    assert problem.place == ppgen.Place("game.yaml", 3)
    assert pickle.loads(pickle.dumps(problem)).place.column == 17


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


def test_a_program_can_read_the_type_hints_of_the_public_functions():
    assert get_type_hints(ppgen.build)["return"] is ppgen.BuildResult
    assert get_type_hints(ppgen.check)["return"] == tuple[ppgen.Problem, ...]

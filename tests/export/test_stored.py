"""What the first release exported is still known, and keeps its names."""

import shutil
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored" / "format-1"


def test_simulator_pictures_of_cards_keep_their_names(export):
    files = export(STORED / "game", "tts").files
    assert [file.name for file in files["cards"]] == [
        "cards-fronts-c21d6674.png",
        "cards-back-813d08a0.png",
    ]


def test_the_files_of_a_stored_export_are_known_as_its_own(export, make_game, tmp_path):
    folder = shutil.copytree(STORED / "cut", tmp_path / "out/game/cut")
    result = export(make_game("components: {tiles: {size: 40, front: {text: Hi}}}"), "cut")
    assert (result.folder, result.problems) == (folder, ())
    assert sorted(path.name for path in folder.iterdir()) == [".ppgen-export.json", "tiles"]

import gc
import os
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ppgen.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector need not walk thousands of collected tests again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True, scope="session")
def own_settings_folder(tmp_path_factory):
    """No test may see, or change, the printers that the user has saved."""
    os.environ["PPGEN_CONFIG_DIR"] = str(tmp_path_factory.mktemp("settings"))


@pytest.fixture
def make_game(tmp_path):
    """Writes game.yaml (given without its format line) and other files; returns the folder."""

    def make(yaml, files=None, name="game"):
        folder = tmp_path / name
        for path, content in {
            "game.yaml": "format: 1\n" + textwrap.dedent(yaml),
            **(files or {}),
        }.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            data = textwrap.dedent(content).encode() if isinstance(content, str) else content
            (folder / path).write_bytes(data)
        return folder

    return make


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command in `tmp_path`. An uncaught exception fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)

import gc
import os
import re
import textwrap
from itertools import count

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ppgen.cli import main
from ppgen.model.garbage import collect_seldom

NUMBERS = count()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection():
    gc.disable()


def pytest_collection_finish():
    """The collector need not walk thousands of collected tests again and again."""
    gc.freeze()
    collect_seldom()
    gc.enable()


@pytest.fixture(autouse=True, scope="session")
def own_settings_folder(tmp_path_factory):
    """No test may see, or change, the printers that the user has saved."""
    os.environ["PPGEN_CONFIG_DIR"] = str(tmp_path_factory.mktemp("settings"))


@pytest.fixture
def tmp_path(request, tmp_path_factory):
    """As pytest's own, but two folders further from the thousands of others.

    ppgen lists the two folders above whatever it reads, for what a killed run may have left.
    """
    name = re.sub(r"\W", "_", request.node.name)[:30]
    folder = tmp_path_factory.getbasetemp() / str(next(NUMBERS)) / "in" / name
    folder.mkdir(parents=True)
    return folder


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

import gc
import os
import re
import textwrap
from functools import lru_cache
from importlib import import_module
from itertools import count

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ppgen.cli import main
from ppgen.expr import sandbox
from ppgen.model.garbage import collect_seldom

FONTS = (
    "fontpkg_fira_sans",
    "fontpkg_kalam",
    "fontpkg_zilla_slab",
    "font_fredoka_one",
    "manimgx_fonts",
)
NUMBERS = count()

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Thousands of games are loaded here, and each would repeat these two jobs. A package that is
# imported is found without a search, and a compiled template never changes.
for package in FONTS:
    import_module(package)


@lru_cache(maxsize=4096)
def compiled(column, *args, compile_anew=sandbox._compile, **keywords):
    """The column is a key of its own, since places that differ only in it are equal."""
    return compile_anew(*args, **keywords)


sandbox._compile = lambda source, place, *args, **keywords: compiled(
    getattr(place, "column", None), source, place, *args, **keywords
)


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

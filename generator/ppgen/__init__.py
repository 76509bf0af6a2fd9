"""Print-and-play games from YAML, spreadsheets and Markdown.

The names in `__all__` are the public API; the submodules are not, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ppgen.model.version import __version__ as __version__

if TYPE_CHECKING:
    from ppgen.commands.build import build
    from ppgen.commands.check import check
    from ppgen.commands.result import BuildResult, ComponentSummary
    from ppgen.model.problems import InputError, Place, Problem
    from ppgen.read.bundled import bundled_games

__all__ = [
    "BuildResult",
    "ComponentSummary",
    "InputError",
    "Place",
    "Problem",
    "build",
    "bundled_games",
    "check",
]

_HOMES = {
    "build": "commands.build",
    "check": "commands.check",
    "BuildResult": "commands.result",
    "ComponentSummary": "commands.result",
    "bundled_games": "read.bundled",
    "InputError": "model.problems",
    "Place": "model.problems",
    "Problem": "model.problems",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports on first use, so that `ppgen --help` loads none of the engine."""
        if name not in _HOMES:
            raise AttributeError(f"module 'ppgen' has no attribute {name!r}")
        return getattr(import_module(f"ppgen.{_HOMES[name]}"), name)

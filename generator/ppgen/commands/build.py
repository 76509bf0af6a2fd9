"""`ppgen build`: lays the game out, and has its files written."""

from functools import partial
from importlib import import_module
from typing import Unpack

from ppgen.commands.recovery import recover
from ppgen.commands.result import BuildResult
from ppgen.pipeline.job import prepare
from ppgen.pipeline.options import Options, StrPath


def build(game: StrPath, **options: Unpack[Options]) -> BuildResult:
    """Writes the PDFs of `game`: a folder, a YAML file, or the name of a bundled game.

    Raises InputError with every problem found, and then leaves earlier output untouched.
    """
    recover(game, options.get("changed_since"))
    is_reprint = options.get("select") is not None or options.get("changed_since") is not None
    is_changed = options.get("low_ink") or options.get("grayscale") or options.get("max_dpi")
    # Importing the writer takes an eighth of a small deck's time, which workers spend on cards.
    meanwhile = partial(import_module, "ppgen.commands.build_files")
    painted = not (is_reprint or is_changed)
    job = prepare(game, options, guided=True, painted=painted, meanwhile=meanwhile)
    from ppgen.commands.build_files import write_game, write_reprint

    return write_reprint(job) if is_reprint else write_game(job)

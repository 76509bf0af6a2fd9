"""A command that only reads a folder must not find half of what a killed run wrote there."""

import glob
import os
from pathlib import Path

from ppgen.commands import swap

_DEPTH = 2  # how far below its own folder a run writes


def recover(*sources: object) -> None:
    """Puts the old set back around each source that is a path, or waits for a live run's new one.

    Call it before they are read. Raises InputError where the folder cannot be written.
    """
    paths = {os.path.abspath(s) for s in sources if isinstance(s, str | os.PathLike)}
    for near in {Path(p if os.path.isdir(p) else os.path.dirname(p)) for p in paths}:
        for folder in (near, *near.parents[:_DEPTH]):
            found = (folder / name for name in glob.glob(f"{swap.PREFIX}*/", root_dir=folder))
            if any(swap.is_changing(staging, near) for staging in found):
                from ppgen.commands.output import writing

                with writing(folder):
                    pass

"""Which game an output folder belongs to, so that two games never share one."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ppgen.model.fingerprint import Fingerprints
from ppgen.model.lazy import lazy_pattern
from ppgen.model.problems import InputError, Place, Problem, quoted
from ppgen.pipeline.job import Job
from ppgen.read.bundled import CONTENT

_BUNDLED = "bundled:"
_PAGE = lazy_pattern(r"page \d+")  # as every rulebook has


class Owner(NamedTuple):
    """`file` is the game's YAML file as seen from the folder, or empty if that is not known."""

    file: str
    title: str
    components: list[str]


def owner_of(job: Job, folder: Path) -> Owner:
    file = job.game.file
    if file.parent.parent == CONTENT.resolve():  # the same game, wherever ppgen is installed
        name = _BUNDLED + file.parent.name
    else:
        try:
            name = Path(os.path.relpath(file, folder.resolve())).as_posix()
        except ValueError:  # on another drive
            name = file.as_posix()
    return Owner(name, job.game.title, list(job.game.components))


def refuse_rival(job: Job, folder: Path, owner: Owner) -> None:
    """Raises InputError if the folder's game is still where it was, and is not this one."""
    if not owner.file or owner.file == owner_of(job, folder).file:
        return
    if owner.file.startswith(_BUNDLED):
        raise _taken(job, f"the bundled game {quoted(owner.title)}")
    file = os.path.normpath(folder.resolve() / owner.file)
    if os.path.isfile(file) and not os.path.samefile(file, job.game.file):
        raise _taken(job, f"another game, {quoted(owner.title)} ({file})")


def refuse_stranger(job: Job, folder: Path, owner: Owner) -> None:
    """Where the folder's game cannot be found, this is it if the title or the components agree."""
    own = owner_of(job, folder)
    if owner.file == own.file or owner.title == own.title:
        return
    if not set(owner.components) <= set(own.components):
        raise _taken(job, f"another game, {quoted(owner.title)}")
    message = f"this held the output of {quoted(owner.title)}, taken to be this game's old title"
    job.problems.note("renamed-game", message, Place(str(folder)))


def refuse_other_pieces(job: Job, title: str, earlier: Sequence[tuple[str, str]]) -> None:
    """Under a new title, a game still has a third of its pieces, by their names or their looks.

    `earlier` has the name and the hash of each piece. Pieces without a name tell nothing.
    """
    names = {row.name for deck in job.game.components.values() for row in deck.rows} - {""}
    named = {name: digest for name, digest in earlier if name and not _PAGE.fullmatch(name)}
    needed = min(len(names), len(named)) / 3
    if title == job.game.title or len(names & named.keys()) >= needed:
        return
    prints = Fingerprints()
    looks = {prints.piece(piece) for pieces in job.pieces.values() for piece in pieces}
    if sum(name in names or digest in looks for name, digest in named.items()) < needed:
        job.problems.drop("renamed-game")
        raise _taken(job, f"another game, {quoted(title)}")


def _taken(job: Job, other: str) -> InputError:
    file, out = job.game.file, job.folder.parent
    stem = file.parent.parent.name if file.stem == "game" else file.stem
    names = (out / (f"{stem}-{n}" if n > 1 else stem) for n in count(1))
    free = str(next(path for path in names if not os.path.lexists(path)))
    typed = f'"{free}"' if " " in free else free
    hint = f"give this game a folder of its own with --out {typed}, or move this folder away"
    message = f"this holds the output of {other}"
    problem = Problem("error", "shared-output", message, Place(str(job.folder)), hint)
    return InputError(*job.problems, problem)

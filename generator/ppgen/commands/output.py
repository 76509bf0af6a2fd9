"""Writes a job's files all together or not at all, so that earlier output stays whole."""

import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ppgen.commands import swap
from ppgen.commands.lock import locked
from ppgen.model.outcome import OUTCOME, Outcome
from ppgen.model.problems import InputError, Place, error


class Output:
    """Files wait in a hidden folder beside their places until the whole job has succeeded."""

    def __init__(self, folder: Path, staging: Path, inputs: Collection[Path]) -> None:
        self.folder, self._staging, self._inputs = folder, staging, inputs
        self.current = folder  # what to name if the system refuses
        self._changes: dict[str, Path | None] = {}

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.folder / name for name, staged in self._changes.items() if staged)

    def path(self, name: str) -> Path:
        """Where to write the file that will become `name`, which may lie in a subfolder."""
        target = self.current = self.folder / name
        place, elsewhere = Place(str(target)), "write somewhere else"
        if Path(os.path.realpath(target)) in self._inputs:
            raise error("overwrites-input", "this is one of the inputs", place, elsewhere)
        if target.is_dir():
            raise error("cannot-write", "a folder is in the way", place, f"move it, or {elsewhere}")
        if not target.parent.resolve().is_relative_to(self.folder.resolve()):
            message, hint = "a link leads out of the folder", f"remove the link, or {elsewhere}"
            raise error("cannot-write", message, Place(str(target.parent)), hint)
        staged = self._changes.get(name) or self._staging / f"new-{len(self._changes)}"
        self._changes[name] = staged
        return staged

    def write(self, name: str, data: bytes) -> None:
        self.path(name).write_bytes(data)

    def remove(self, name: str) -> None:
        """Drops a file of an earlier run. The caller must know that ppgen wrote it."""
        if Path(os.path.realpath(self.folder / name)) not in self._inputs:
            self._changes.setdefault(name, None)

    def commit(self, outcome: Outcome) -> None:
        """Swaps the files in. If any swap fails or is interrupted, all are undone."""
        if not self._changes:
            return
        first = next(filter(None, self._changes.values()), None)
        outcome.mixed = self.folder
        try:
            swap.swap(self._staging, self._changes)
        except OSError as failure:
            self.current = Path(failure.filename or self.folder)
            raise
        finally:
            if swap.is_unfinished(self._staging):
                swap.undo(self._staging)
            elif not (first and first.exists()):
                outcome.written.append(self.folder)
            outcome.mixed = None


@contextmanager
def writing(
    folder: Path, inputs: Collection[Path] = (), waiting: Callable[[int, int], None] | None = None
) -> Iterator[Output]:
    """Has the folder to itself, and commits when the block ends well. Raises InputError.

    `inputs` are resolved paths. `waiting` is called while another run has the folder.
    """
    made = [parent for parent in (folder, *folder.parents) if not os.path.exists(parent)]
    output, outcome = None, OUTCOME.get() or Outcome()
    try:
        with locked(folder, waiting):
            for left in swap.stagings(folder):  # by a run that was killed
                if swap.is_unfinished(left):
                    outcome.mixed = folder
                    swap.undo(left)
                    outcome.mixed = None
                shutil.rmtree(left, ignore_errors=True)
            staging = Path(tempfile.mkdtemp(prefix=swap.PREFIX, dir=folder))
            try:
                yield (output := Output(folder, staging, inputs))
                output.commit(outcome)
            finally:
                if not swap.is_unfinished(staging):
                    shutil.rmtree(staging, ignore_errors=True)
    except OSError as failure:
        if failure.errno is None:  # a library's, and not the disk's
            raise
        raise _explained(failure, folder, output, bool(outcome.mixed)) from None
    finally:
        for parent in made:
            with suppress(OSError):
                parent.rmdir()  # if it is still empty


def _explained(failure: OSError, folder: Path, output: Output | None, mixed: bool) -> InputError:
    """There is an `output` once the folder has proved writable."""
    if failure.errno == errno.ENOMEM:
        raise MemoryError from None
    if failure.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message, hint = "the disk is full", "free some space, or write to another disk"
    elif output and failure.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
        message, hint = "the file is locked", "close it in your PDF viewer, and run again"
    else:
        message = f"cannot write here: {failure.strerror}"
        hint = "choose a folder that you can write to"
    state = "the next run puts earlier output back" if mixed else "earlier output is unchanged"
    place = Place(str(output.current if output else folder))
    return error("cannot-write", f"{message}; {state}", place, hint)

"""Writes a job's files all together or not at all, so that earlier output stays whole."""

import errno
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ppgen.model.problems import InputError, Place, error


class Output:
    """Files wait in a hidden folder beside their places until the whole job has succeeded."""

    def __init__(self, folder: Path, staging: Path, inputs: Collection[Path]) -> None:
        self.folder, self._staging, self._inputs = folder, staging, inputs
        self.current = folder  # what to name if the system refuses
        self._changes: dict[Path, Path | None] = {}

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(target for target, staged in self._changes.items() if staged)

    def path(self, name: str) -> Path:
        """Where to write the file that will become `name`, which may lie in a subfolder."""
        target = self.current = self.folder / name
        place, elsewhere = Place(str(target)), "write somewhere else"
        if Path(os.path.realpath(target)) in self._inputs:
            raise error("overwrites-input", "this is one of the inputs", place, elsewhere)
        if target.is_dir():
            raise error("cannot-write", "a folder is in the way", place, f"move it, or {elsewhere}")
        staged = self._changes.get(target) or self._staging / f"new-{len(self._changes)}"
        self._changes[target] = staged
        return staged

    def write(self, name: str, data: bytes) -> None:
        self.path(name).write_bytes(data)

    def remove(self, name: str) -> None:
        """Drops a file of an earlier run. The caller must know that ppgen wrote it."""
        if Path(os.path.realpath(self.folder / name)) not in self._inputs:
            self._changes.setdefault(self.folder / name, None)

    def commit(self) -> None:
        """Swaps the files in. If any swap fails or is interrupted, all are undone."""
        undo: list[tuple[Path, Path | None]] = []
        try:
            for index, (target, staged) in enumerate(self._changes.items()):
                self.current = target
                target.parent.mkdir(parents=True, exist_ok=True)
                kept = self._staging / f"old-{index}" if os.path.lexists(target) else None
                undo.append((target, kept))
                if kept and not (staged and _linked(target, kept)):
                    os.replace(target, kept)
                if staged:
                    os.replace(staged, target)
        except BaseException:
            for target, kept in reversed(undo):
                with suppress(OSError):
                    os.replace(kept, target) if kept else target.unlink()
            raise
        for emptied in {t.parent for t, new in self._changes.items() if not new} - {self.folder}:
            with suppress(OSError):
                emptied.rmdir()


def _linked(file: Path, second_name: Path) -> bool:
    """With a hard link the old file stays in place until the new one replaces it in one step."""
    try:
        os.link(file, second_name)
    except OSError:  # not every file system has them
        return False
    return True


@contextmanager
def writing(folder: Path, inputs: Collection[Path] = ()) -> Iterator[Output]:
    """Commits when the block ends well. `inputs` are resolved paths. Raises InputError."""
    made = [parent for parent in (folder, *folder.parents) if not os.path.exists(parent)]
    staging = output = None
    try:
        folder.mkdir(parents=True, exist_ok=True)
        staging = Path(tempfile.mkdtemp(prefix=".ppgen-", dir=folder))
        output = Output(folder, staging, inputs)
        yield output
        output.commit()
        made = []
    except OSError as failure:
        raise _explained(failure, folder, output) from None
    finally:
        if staging:
            shutil.rmtree(staging, ignore_errors=True)
        for parent in made:
            with suppress(OSError):
                parent.rmdir()


def _explained(failure: OSError, folder: Path, output: Output | None) -> InputError:
    """There is an `output` once the folder has proved writable."""
    if failure.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        message, hint = "the disk is full", "free some space, or write to another disk"
    elif output and failure.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
        message, hint = "the file is locked", "close it in your PDF viewer, and run again"
    else:
        message = f"cannot write here: {failure.strerror}"
        hint = "choose a folder that you can write to"
    place = Place(str(output.current if output else folder))
    return error("cannot-write", f"{message}; earlier output is unchanged", place, hint)

"""Swaps staged files into a folder, in a way that can be undone from any step.

A journal in the staging folder lists the changes before the first is made, and is deleted after
the last. While it exists the old set is the true one, and this run or the next puts it back.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ppgen.model.lazy import lazy_pattern

PREFIX = ".ppgen-"
FORMAT = 1
_JOURNAL = "journal.json"
_STAGED = lazy_pattern(r"(new|old)-\d+|journal\.(json|part)")


class _Change(NamedTuple):
    """`new` is the staged file's name, or empty for a removal. `stamp` tells if it was edited."""

    name: str
    new: str
    stamp: list[int]


def swap(staging: Path, changes: Mapping[str, Path | None]) -> None:
    """None removes a file. A failure names its file, and leaves `undo` to the caller."""
    # Removals go first: where letter case is ignored, `Cards.pdf` would take `cards.pdf` with it.
    steps = [_Change(name, "", []) for name, new in changes.items() if not new]
    steps += [_Change(name, new.name, _stamp(new)) for name, new in changes.items() if new]
    draft = staging / "journal.part"
    draft.write_text(json.dumps({"format": FORMAT, "changes": steps}), encoding="ascii")
    os.replace(draft, staging / _JOURNAL)
    for index, (name, new, _) in enumerate(steps):
        target, old = staging.parent / name, staging / f"old-{index}"
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(target) and not (new and _linked(target, old)):
                os.replace(target, old)
            if new:
                os.replace(staging / new, target)
        except OSError as failure:
            raise OSError(failure.errno, failure.strerror, str(target)) from None
    os.unlink(staging / _JOURNAL)
    _prune(staging.parent, [step.name for step in steps if not step.new])


def is_unfinished(staging: Path) -> bool:
    return os.path.exists(staging / _JOURNAL)


def is_changing(staging: Path, folder: Path) -> bool:
    """Whether an unfinished swap has files in `folder`."""
    with suppress(OSError):  # there is no journal
        return any(folder in (staging.parent / step.name).parents for step in _journal(staging))
    return False


def undo(staging: Path) -> None:
    """Puts back the old set, but for files edited since. It may itself be stopped and repeated."""
    steps = _journal(staging)
    for index, (name, new, stamp) in reversed(list(enumerate(steps))):
        target, old = staging.parent / name, staging / f"old-{index}"
        if new and not os.path.lexists(staging / new) and _stamp(target) == stamp:
            os.replace(target, staging / new)
        if os.path.lexists(old) and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            os.replace(old, target)
    _prune(staging.parent, [step.name for step in steps])
    os.unlink(staging / _JOURNAL)


def stagings(folder: Path) -> list[Path]:
    """The staging folders in it: those that hold nothing but what a run stages."""
    found = (path for path in folder.glob(f"{PREFIX}*") if path.is_dir() and not path.is_symlink())
    return [path for path in found if all(map(_STAGED.fullmatch, os.listdir(path)))]


def _journal(staging: Path) -> list[_Change]:
    """A folder may come from a stranger, so a journal that names a file elsewhere lists nothing."""
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        stated = json.loads((staging / _JOURNAL).read_bytes())
        steps, folder = [_Change(*step) for step in stated["changes"]], staging.parent.resolve()
        if stated["format"] == FORMAT and all(
            (folder / name).parent.resolve().is_relative_to(folder)
            and (not new or _STAGED.fullmatch(new))
            for name, new, _ in steps
        ):
            return steps
    return []


def _stamp(path: Path) -> list[int]:
    try:
        status = os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [status.st_size, status.st_mtime_ns]


def _linked(file: Path, second_name: Path) -> bool:
    """With a hard link the old file stays in place until the new one replaces it in one step."""
    try:
        os.link(file, second_name)
    except OSError:  # not every file system has them
        return False
    return True


def _prune(folder: Path, names: list[str]) -> None:
    for emptied in {(folder / name).parent for name in names} - {folder}:
        with suppress(OSError):
            emptied.rmdir()

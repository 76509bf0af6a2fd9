"""One run at a time in a folder. The system holds the lock, so it ends with its process."""

import errno
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ppgen.model.problems import Place, error

NAME = ".ppgen-lock"
PATIENCE = 120  # seconds
_PAUSE = 0.05
_threads: dict[str, threading.Lock] = {}  # the system's lock does not keep threads apart


@contextmanager
def locked(folder: Path, waiting: Callable[[int, int], None] | None = None) -> Iterator[None]:
    """Makes the folder, and waits its turn. `waiting` is told the seconds spent and allowed."""
    turn = _threads.setdefault(os.path.realpath(folder), threading.Lock())
    start = time.monotonic()
    while True:
        with ExitStack() as held:
            if turn.acquire(blocking=False):
                held.callback(turn.release)
                if _take(folder / NAME, held):
                    yield
                    return
        if (spent := time.monotonic() - start) >= PATIENCE:
            message = "another run of ppgen is still writing here"
            hint = "run again when it has finished, or write somewhere else with --out"
            raise error("busy-folder", message, Place(str(folder)), hint)
        if waiting:
            waiting(int(spent), PATIENCE)
        time.sleep(_PAUSE)


def _take(path: Path, held: ExitStack) -> bool:
    """The last holder removes the file, and perhaps its folder, at any moment."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = os.open(path, os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0), 0o666)
    except FileNotFoundError:
        if path.parent.exists():
            raise
        return False
    if sys.platform == "win32":
        import msvcrt

        held.callback(_remove, path)  # which Windows refuses while any run has it open
        held.callback(os.close, file)
        try:
            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        except OSError as failure:
            return _has_no_locks(failure)
        held.callback(msvcrt.locking, file, msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        held.callback(os.close, file)
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # unlike flock, no worker inherits it
            if not os.path.samestat(os.fstat(file), os.stat(path)):
                return False
        except OSError as failure:
            if not _has_no_locks(failure):
                return False
        held.callback(_remove, path)
    return True


def _has_no_locks(failure: OSError) -> bool:
    """Some network disks have none, and must still take output."""
    return failure.errno in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP, errno.EINVAL)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()

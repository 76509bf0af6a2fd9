"""Keeps bytes that were costly to make in temporary files, and so out of memory."""

import os
import sys
import threading
import weakref
from collections.abc import Callable
from functools import partial

_FILE_BYTES = 64_000_000  # then a new file is begun, so that a long preview can let old ones go


class _Spool:
    """A file without a name, which is gone when nothing in it can be asked for any more."""

    def __init__(self) -> None:
        import tempfile

        self.process, self.size = os.getpid(), 0
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, data: bytes) -> Callable[[], bytes]:
        start = self._file.seek(self.size)
        if self._file.write(data) != len(data):
            raise OSError("the disk is full")
        self.size += len(data)
        return partial(self._read, start, len(data))

    def _read(self, start: int, size: int) -> bytes:
        if sys.platform == "linux":  # a forked worker shares the file's position
            return os.pread(self._file.fileno(), size, start)
        with _lock:
            self._file.seek(start)
            return self._file.read(size)


class Spooled:
    """Call it for its bytes. A `Channel` sends those apart from the rest, and only once."""

    def __init__(self, read: Callable[[], bytes]) -> None:
        self.read = read

    def __call__(self) -> bytes:
        return self.read()


_lock = threading.Lock()
_latest: Callable[[], _Spool | None] = lambda: None  # noqa: E731


def spooled(data: bytes) -> Callable[[], bytes]:
    """A way to get the data back. It stays in memory if there is no room for it on disk."""
    global _latest
    with _lock:
        try:
            spool = _latest()
            if spool is None or spool.size > _FILE_BYTES or spool.process != os.getpid():
                _latest = weakref.ref(spool := _Spool())
            return Spooled(spool.add(data))
        except OSError:
            return Spooled(lambda: data)

"""Bytes that are too many to hold. They stay on disk, and are read a slice at a time."""

import io
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from ppgen.model.problems import InputError, Place, error
from ppgen.model.spool import spooled
from ppgen.read.folder import read_bytes, state_of

_HELD = 1 << 20  # the most bytes of a file that is simply read
_BLOCK = 1 << 18


class LongBytes(ABC):
    """No file of the user's is held open. A slice raises InputError if that file has changed."""

    _size: int

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, span: slice) -> bytes:
        start, end, _ = span.indices(self._size)
        return self._read(start, max(start, end))

    @abstractmethod
    def _read(self, start: int, end: int) -> bytes: ...


AnyBytes = bytes | LongBytes


class _InFile(LongBytes):
    def __init__(self, path: Path) -> None:
        self._path, self._label = path.absolute(), str(path)
        self._state = self._state_now()
        self._size = self._state[0] if self._state else 0

    def _state_now(self) -> tuple[int, ...] | None:
        """Not when it was last touched, which a backup or a new permission changes too."""
        state = state_of(self._path)
        return state and (state.size, state.written, state.inode)

    def _read(self, start: int, end: int) -> bytes:
        what = "could not be read again"
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(start)
            data, what = file.read(end - start), "was changed"
            if self._state_now() == self._state:
                return data
        hint = "wait until it is saved and in its place, and run again"
        message = f"the file {what} while ppgen was at work"
        raise error("changed-file", message, Place(self._label), hint)


class _InSpool(LongBytes):
    def __init__(self, parts: Iterable[bytes]) -> None:
        self._blocks, rest = [], bytearray()
        for part in parts:
            rest += part
            while len(rest) >= _BLOCK:
                self._blocks.append(spooled(bytes(rest[:_BLOCK])))
                del rest[:_BLOCK]
        self._size = len(self._blocks) * _BLOCK + len(rest)
        self._blocks.append(partial(bytes, rest))

    def _read(self, start: int, end: int) -> bytes:
        first, skipped = divmod(start, _BLOCK)
        blocks = self._blocks[first : -(-end // _BLOCK)]
        return b"".join(block() for block in blocks)[skipped : skipped + end - start]


def set_aside(parts: Iterable[bytes]) -> LongBytes:
    """The parts, one after another, in temporary files."""
    return _InSpool(parts)


def long_bytes(path: Path, limit: int, snapshot: bool = False) -> AnyBytes:
    """Like `read_bytes`, but a large file is left in its place, or copied for a `snapshot`."""
    data = _InFile(path)
    if not (_HELD < len(data) <= limit and os.access(path, os.R_OK)):
        return read_bytes(path, limit)
    if snapshot:
        return set_aside(data[at : at + _HELD] for at in range(0, len(data), _HELD))
    return data


def check_unchanged(data: AnyBytes) -> None:
    """Raises InputError if it can no longer be read, about which a stream is silent."""
    data[:0]


def stream_of(data: AnyBytes, start: int = 0) -> BinaryIO:
    """For libraries, which would swallow or garble an InputError. See `check_unchanged`."""
    if isinstance(data, bytes):
        return io.BytesIO(data[start:])
    return io.BufferedReader(_Stream(data, start), 1 << 15)


def for_pdfium(data: AnyBytes) -> bytes | BinaryIO:
    return data if isinstance(data, bytes) else stream_of(data)


class _Stream(io.RawIOBase):
    def __init__(self, data: LongBytes, start: int) -> None:
        self._data, self._start, self._at = data, start, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, len(self._data) - self._start)[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        at, found = self._start + self._at, b""
        with suppress(InputError):
            found = self._data[at : at + len(buffer)]
        buffer[: len(found)] = found
        self._at += len(found)
        return len(found)

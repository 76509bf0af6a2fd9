"""A game's folder: the one door through which its files are read."""

import os
import unicodedata
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ppgen.model import limits
from ppgen.model.problems import BadValue, closest, quoted


class Folder:
    """Finds files by the names that a game uses, and refuses any outside `root`."""

    def __init__(self, base: Path, root: Path | None = None) -> None:
        self.base = base.resolve()
        self.roots = (self.base, root.resolve()) if root else (self.base,)
        self.inputs: set[Path] = set()

    def find(self, name: str, code: str = "missing-file", beside: Path | None = None) -> Path:
        """The file `name`, relative to the game or to the file `beside`. Raises BadValue."""
        if found := self.look_for(name, beside):
            return found
        wanted = self._locate(name, beside)
        raise BadValue(f"there is no file {quoted(name, 100)}", self._hint(wanted), code)

    def look_for(self, name: str, beside: Path | None = None) -> Path | None:
        """Like `find`, but None if absent. Slashes and letter case are read as Windows would."""
        path = self._locate(name, beside)
        if not os.path.isfile(path):
            path = self._inside(_ignoring_case(path), name)
        if not os.path.isfile(path):
            return None
        self.inputs.add(path)
        return path

    def label(self, path: Path) -> str:
        """How messages name the file."""
        try:
            return Path(os.path.relpath(path, self.base)).as_posix()
        except ValueError:  # on another drive
            return path.as_posix()

    def _locate(self, name: str, beside: Path | None) -> Path:
        cleaned = name.strip().replace("\\", "/")
        if "://" in cleaned or cleaned.startswith("//"):
            hint = "a game opens no network address: save the file in the game's folder"
            raise BadValue(f"{quoted(name, 100)} is not a file of the game", hint, "outside-game")
        if "\0" in cleaned or len(cleaned) > 1000:
            raise BadValue(f"{quoted(name)} cannot be a file's name", "check the value")
        if PureWindowsPath(cleaned).drive and os.name != "nt":
            raise _outside(name)
        return self._inside((beside.parent if beside else self.base) / cleaned, name)

    def _inside(self, path: Path, name: str) -> Path:
        real = Path(os.path.realpath(path))
        if not any(real.is_relative_to(root) for root in self.roots):
            raise _outside(name)
        return real

    def _hint(self, wanted: Path) -> str:
        files: list[str] = []
        for visited, (folder, _, names) in enumerate(os.walk(self.base)):
            files += (self.label(Path(folder, name)) for name in names[:500])
            if len(files) > 500 or visited > 500:
                break
        moved = [file for file in files if Path(file).stem.casefold() == wanted.stem.casefold()]
        alike = [file for file in files if closest(wanted.stem, [Path(file).stem])]
        if match := closest(self.label(wanted), moved or alike) or next(iter(moved), None):
            return f'did you mean "{match}"?'
        return "paths start from the folder that holds game.yaml"


def _outside(name: str) -> BadValue:
    hint = "move it into the game's folder, or allow a wider folder with --root DIR"
    return BadValue(f"{quoted(name, 100)} is outside the game's folder", hint, "outside-game")


def _ignoring_case(path: Path) -> Path:
    if os.path.exists(path) or path.parent == path:
        return path
    parent = _ignoring_case(path.parent)
    try:
        alike = [name for name in os.listdir(parent) if folded(name) == folded(path.name)]
    except OSError:
        return path
    return parent / alike[0] if len(alike) == 1 else path


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def read_bytes(path: Path, limit: int = limits.DATA_BYTES) -> bytes:
    """The file's content. Raises BadValue if it is unreadable or larger than `limit`."""
    try:
        if path.stat().st_size > limit:
            raise limits.exceeded(path.name, limit // 1_000_000, "MB")
        return path.read_bytes()
    except OSError as failure:
        message = f"cannot read {path.name}: {failure.strerror}"
        hint = "check its permissions, and close any program that holds it"
        raise BadValue(message, hint, "unreadable-file") from None


class FileState(NamedTuple):
    size: int
    written: int
    touched: int
    inode: int


def state_of(path: Path) -> FileState | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return FileState(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)

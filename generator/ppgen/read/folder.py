"""A game's folder: the one door through which its files are read."""

import os
import sys
import unicodedata
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from ppgen.model import limits
from ppgen.model.problems import BadValue, closest, quoted

PICTURES = {".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".pdf"}
# Endings that can stand for one another.
_KINDS = (
    PICTURES,
    {".csv", ".tsv", ".xlsx", ".xls", ".ods", ".json"},
    {".ttf", ".otf", ".ttc", ".woff", ".woff2"},
    {".md", ".markdown", ".txt"},
    {".yaml", ".yml"},
)
_MOST_LISTED, _MOST_GUESSED = 5_000, 100


class Folder:
    """Finds files by the names that a game uses, and refuses any outside `root`."""

    def __init__(self, base: Path, root: Path | None = None) -> None:
        self.base = base.resolve()
        self.roots = (self.base, root.resolve()) if root else (self.base,)
        self.inputs: set[Path] = set()
        self.to_pull: set[str] = set()  # the files that `ppgen pull` fetches
        self._guessed: dict[Path, str | None] = {}

    def find(self, name: str, code: str = "missing-file", beside: Path | None = None) -> Path:
        """The file `name`, relative to the game or to the file `beside`. Raises BadValue."""
        if found := self.look_for(name, beside):
            return found
        wanted = self._locate(name, beside)
        raise BadValue(f"there is no file {quoted(name, 100)}", self._hint(wanted), code)

    def find_all(self, name: str) -> Path:
        """A file, or a folder whose files are then all among the game's. Raises BadValue."""
        path = self._inside(_ignoring_case(self._locate(name, None)), name)
        if not os.path.isdir(path):
            return self.find(name)
        for file in _names_in(path, state_of(path)).values():
            for each in file:
                self.look_for(self.label(path / each))
        return path

    def look_for(self, name: str, beside: Path | None = None) -> Path | None:
        """Like `find`, but None if absent. Slashes and letter case are read as Windows would."""
        path = self._locate(name, beside)
        if not os.path.isfile(path):
            path = self._inside(_ignoring_case(path), name)
        if not os.path.isfile(path):
            return None
        self.inputs.add(path)
        return path

    def files_in(self, name: str) -> list[Path]:
        """The visible files of a folder, in order. Raises BadValue."""
        directory = self._inside(_ignoring_case(self._locate(name, None)), name)
        try:
            paths = sorted(directory.iterdir())
        except OSError:
            hint = "paths start from the folder that holds game.yaml"
            raise BadValue(f"there is no folder {quoted(name)}", hint, "missing-file") from None
        return [path for path in paths if path.is_file() and not path.name.startswith(".")]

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
        if not cleaned.isascii() and sys.getfilesystemencoding() == "ascii":
            message = f"{quoted(name, 100)} cannot be opened where file names are read as ASCII"
            raise BadValue(message, "set PYTHONUTF8=1, or a UTF-8 locale", "unreadable-file")
        if PureWindowsPath(cleaned).drive and os.name != "nt":
            raise _outside(name)
        return self._inside((beside.parent if beside else self.base) / cleaned, name)

    def _inside(self, path: Path, name: str) -> Path:
        real = Path(os.path.realpath(path))
        if not any(real.is_relative_to(root) for root in self.roots):
            raise _outside(name)
        return real

    @cached_property
    def _by_stem(self) -> dict[str, list[PurePosixPath]]:
        """The game's visible files, by their folded stems."""
        files: dict[str, list[PurePosixPath]] = {}
        for visited, (folder, folders, names) in enumerate(os.walk(self.base)):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            label = self.label(Path(folder))
            for name in sorted(names)[:_MOST_LISTED]:
                file = PurePosixPath(label, name)
                files.setdefault(folded(file.stem), []).append(file)
            if len(files) > _MOST_LISTED or visited > 500:
                break
        return files

    def _hint(self, wanted: Path) -> str:
        """A file of that name elsewhere or with a like ending; else one of nearly that name."""
        label = PurePosixPath(self.label(wanted))
        if str(label) in self.to_pull:
            return "fetch it with ppgen pull"
        stem = folded(label.stem)
        if stem not in self._by_stem:
            # Past so many missing files the cause is no slip, and each guess reads every name.
            if wanted not in self._guessed and len(self._guessed) < _MOST_GUESSED:
                self._guessed[wanted] = closest(stem, self._by_stem)
            stem = self._guessed.get(wanted) or ""
        alike = [file for file in self._by_stem.get(stem, ()) if _could_replace(file, label)]
        if alike:
            return f'did you mean "{min(alike, key=lambda file: file.parent != label.parent)}"?'
        return "paths start from the folder that holds game.yaml"


def _could_replace(file: PurePosixPath, wanted: PurePosixPath) -> bool:
    has, wants = file.suffix.lower(), wanted.suffix.lower()
    kind = next((kind for kind in _KINDS if wants in kind), None)
    return has in kind if kind else not wants or bool(closest(wants, [has]))


def _outside(name: str) -> BadValue:
    hint = "move it into the game's folder, or allow a wider folder with --root DIR"
    return BadValue(f"{quoted(name, 100)} is outside the game's folder", hint, "outside-game")


def _ignoring_case(path: Path) -> Path:
    if os.path.exists(path) or path.parent == path:
        return path
    parent = _ignoring_case(path.parent)
    try:
        alike = _names_in(parent, state_of(parent)).get(folded(path.name), [])
    except OSError:
        return path
    return parent / alike[0] if len(alike) == 1 else path


@lru_cache(maxsize=16)
def _names_in(folder: Path, state: "FileState | None") -> dict[str, list[str]]:
    """By their folded names. `state` renews the list when the folder changes."""
    names: dict[str, list[str]] = {}
    for name in os.listdir(folder):
        names.setdefault(folded(name), []).append(name)
    return names


def folded(name: str) -> str:
    """A name as a disk that ignores letter case sees it."""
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
        if isinstance(failure, FileNotFoundError):
            hint = "check its name, and the folder that it is in"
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

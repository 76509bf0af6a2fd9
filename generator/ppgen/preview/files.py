"""Which files a game read or missed, whether they have changed, and art kept between loads.

Polling the few files that matter works alike on every system and on network drives, and sees a
save by rename as it sees any other.
"""

import os
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ppgen.game.library import FileOpener
from ppgen.model.art import Art
from ppgen.model.problems import Problem, Problems
from ppgen.read.folder import FileState, Folder, state_of

_POLL = 0.02  # seconds, as are the next two
_QUIET = 0.012  # for so long a saved file must stay as it is
_PATIENCE = 0.5  # with a file that is gone, empty or growing: its editor may still be at work
_MOST_FOLDERS = 500

Stamps = dict[Path, FileState | None]


class _Kept(NamedTuple):
    """`stamps` has the art's own file and those that it links to."""

    art: Art
    stamps: Stamps
    problems: Problems


def _changes(stamps: Stamps) -> Stamps:
    return {path: now for path, then in stamps.items() if (now := state_of(path)) != then}


class Files(FileOpener):
    """Stamps each file before it is read, so that no save can slip between the two."""

    def __init__(self) -> None:
        super().__init__(snapshots=True)  # the last good pages outlive their files
        self._stamps: Stamps = {}
        self._art: dict[Path, _Kept] = {}
        self._used: dict[Path, _Kept] = {}
        self._due = 0.0

    def begin(self, game: Path) -> None:
        """Starts on a new load."""
        self._stamps, self._used = {}, {}
        self.watch(game)

    def finish(self) -> list[Problem]:
        """Lets go of art that is no longer used, and gives the problems of the rest."""
        self._art = dict(self._used)
        return [problem for kept in self._used.values() for problem in kept.problems]

    def watch(self, path: Path) -> None:
        if path not in self._stamps:
            self._stamps[path] = state_of(path)

    def changed(self) -> bool:
        """Cheap enough to ask all the time: however many files, it takes a tenth of it at most."""
        start = time.monotonic()
        if start < self._due:
            return False
        if _changes(self._stamps):
            return True
        self._due = start + max(_POLL, 10 * (time.monotonic() - start))
        return False

    def settle(self) -> None:
        """Waits for a save to end."""
        limit, seen = time.monotonic() + _PATIENCE, _changes(self._stamps)
        while time.monotonic() < limit:
            time.sleep(_QUIET)
            before, seen = seen, {path: state_of(path) for path in seen}
            if seen == before and all(now and (now.size or p.is_dir()) for p, now in seen.items()):
                return

    def folder(self, base: Path, root: Path | None = None) -> Folder:
        return _WatchedFolder(base, root, self)

    def art(self, path: Path, folder: Folder, problems: Problems) -> Art:
        kept = self._art.get(path)
        if kept is None or _changes(kept.stamps):
            kept = self._art[path] = self._loaded(path, folder)
        self._stamps |= {p: stamp for p, stamp in kept.stamps.items() if p not in self._stamps}
        self._used[path] = kept
        return kept.art

    def _loaded(self, path: Path, folder: Folder) -> _Kept:
        others, self._stamps, problems = self._stamps, {}, Problems()
        try:
            self.watch(path)
            art = super().art(path, folder, problems)
            if any(problem.code == "missing-font" for problem in problems):
                self._watch_folders(folder.base)  # the font may come to any of them
            return _Kept(art, self._stamps, problems)
        finally:
            self._stamps = self._stamps | others

    def _watch_folders(self, base: Path) -> None:
        for directory, folders, _ in islice(os.walk(base), _MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            self.watch(Path(directory))


class _WatchedFolder(Folder):
    def __init__(self, base: Path, root: Path | None, files: Files) -> None:
        super().__init__(base, root)
        self._files = files

    def files_in(self, name: str) -> list[Path]:
        self.look_for(f"{name}/.any")  # watches the folder, or the place where it may arrive
        return super().files_in(name)

    def look_for(self, name: str, beside: Path | None = None) -> Path | None:
        found = super().look_for(name, beside)
        named = (beside.parent if beside else self.base) / name.strip().replace("\\", "/")
        self._files.watch(named)  # may be a link, and come to point elsewhere
        # A missing file may arrive in another letter case, so its folder is watched as well.
        self._files.watch(found or next(filter(os.path.isdir, named.parents), self.base))
        return found or super().look_for(name, beside)  # it may have come just before its stamp

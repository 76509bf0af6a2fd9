"""Which files in an output folder are ppgen's own, so that it replaces and removes no others."""

import json
import os
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from hashlib import file_digest, sha256
from pathlib import Path

from ppgen.commands.output import Output, writing
from ppgen.commands.own_files import is_own_pdf, would_overwrite
from ppgen.commands.owner import Owner, owner_of, refuse_rival, refuse_stranger
from ppgen.model.problems import InputError, Place, error
from ppgen.pipeline.job import Job
from ppgen.read.folder import folded
from ppgen.render.document import Document

FORMAT = 1
OF_GAME, OF_EXPORT = ".ppgen-ledger.json", ".ppgen-export.json"
# What lists the files that belong to no component. No component can have such a name.
PROOFS, REPRINTS, MANIFEST = ":proofs", ":reprints", ":manifest"
# For each component, or "" for the whole game: the names of its files, and their hashes.
Listing = dict[str, dict[str, str]]
Entry = tuple[str, str, bytes | Document]  # what lists a file, its name and its content


class Ledger:
    """One run's account of a folder: what earlier runs wrote there, and what this one writes.

    A file that is not listed, or that lies elsewhere, is never removed.
    """

    def __init__(self, output: Output, owner: Owner | None, earlier: Listing) -> None:
        self.folder, self._output, self.owner = output.folder, output, owner
        self.earlier = earlier
        self.written: Listing = {}
        self._dropped: set[str] = set()
        self._hashes = cache(lambda name: _hashes(self.folder / name))

    @property
    def current(self) -> Listing:
        """What the folder holds of ppgen's once this run is done."""
        gone = {*_by_name(self.written), *self._dropped}
        listing = {
            part: {name: digest for name, digest in files.items() if name not in gone}
            for part, files in self.earlier.items()
        }
        for part, files in self.written.items():
            listing[part] = listing.get(part, {}) | files
        return {part: files for part, files in listing.items() if files}

    def adopt(self, listing: Listing) -> bool:
        """Takes in the files that a version without this ledger wrote. Were there any?"""
        known, found = _by_name(self.earlier), False
        for part, files in listing.items():
            for name, digest in _present(self.folder, files).items():
                if name not in known or known[name] != digest in self._hashes(name):
                    self.earlier.setdefault(part, {})[name], found = digest, True
        return found

    def write(self, files: Iterable[Entry]) -> None:
        """Stages the files one at a time."""
        for part, name, content in files:
            digest = sha256()
            with self._output.path(name).open("wb") as file:
                for chunk in [content] if isinstance(content, bytes) else content.parts():
                    file.write(chunk)
                    digest.update(chunk)
            del content, chunk  # before the next one is made
            self.written.setdefault(part, {})[name] = digest.hexdigest()

    def edited(self) -> list[str]:
        """Files about to be replaced that hold neither their new content nor their earlier one."""
        known: dict[str, list[str]] = {}
        for name, digest in _by_name(self.earlier).items():
            known.setdefault(folded(name), []).append(digest)
        return [
            name
            for name, digest in _by_name(self.written).items()
            if (found := self._hashes(name))
            and found.isdisjoint((digest, *known.get(folded(name), ())))
            and (folded(name) in known or not is_own_pdf(self.folder / name))
        ]

    def remove_stale(self, spared: Container[str]) -> None:
        """Drops the earlier files that are not renewed, not edited, and not listed by `spared`."""
        fresh = _by_name(self.written)
        for part, files in self.earlier.items():
            for name in files.keys() - fresh.keys() if part not in spared else ():
                self._dropped.add(name)
                if files[name] in self._hashes(name):
                    self._output.remove(name)

    def others(self, listing: Listing, *patterns: str) -> list[str]:
        """The visible files that match a glob pattern, and that are not in `listing`."""
        listed = _by_name(listing)
        found = (path for pattern in patterns for path in sorted(self.folder.glob(pattern)))
        names = (path.relative_to(self.folder).as_posix() for path in found if os.path.isfile(path))
        return [name for name in names if name not in listed and "/." not in f"/{name}"]


@contextmanager
def keeping(job: Job, folder: Path, *inputs: Path) -> Iterator[Ledger]:
    """The ledger of the game's folder, or of an export's within it. Raises InputError.

    What the block writes is swapped in when it ends well, unless that would lose someone's work.
    """
    record = OF_GAME if folder == job.folder else OF_EXPORT
    progress = job.options.get("progress")
    waiting = partial(progress, "Waiting for another run") if progress else None
    with writing(folder, {*job.game.library.folder.inputs, *inputs}, waiting) as output:
        for path in (job.folder / OF_GAME, *job.folder.glob(f"*/{OF_EXPORT}")):
            if owner := _read(path)[0]:
                refuse_rival(job, path.parent, owner)
        ledger = Ledger(output, *_read(folder / record))
        # An export's record may be older than the game's, which has followed a move or a new title.
        holder = _read(job.folder / OF_GAME)[0]
        if ledger.owner and not (holder and holder.file == owner_of(job, job.folder).file):
            refuse_stranger(job, folder, ledger.owner)
        yield ledger
        if edited := ledger.edited():
            raise InputError(*job.problems, would_overwrite(folder, edited))
        if ledger.written:
            owner = owner_of(job, folder)
            stated = {"format": FORMAT, "game": owner._asdict(), "files": ledger.current}
            output.write(record, f"{json.dumps(stated, indent=1, sort_keys=True)}\n".encode())


def _read(path: Path) -> tuple[Owner | None, Listing]:
    """A file that is missing or damaged lists nothing, and an emptied folder is no game's."""
    try:
        stated = json.loads(path.read_bytes())
        if stated["format"] > FORMAT:
            message = "this was written by a newer ppgen"
            raise error("newer-format", message, Place(str(path)), "upgrade ppgen")
        listing = {part: _present(path.parent, files) for part, files in stated["files"].items()}
        if not (game := stated.get("game")) or not any(listing.values()):
            return None, listing
        names = list(map(str, game["components"]))
        return Owner(str(game["file"]), str(game["title"]), names), listing
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None, {}


def _hashes(path: Path) -> set[str]:
    """Empty where there is no file. Git changes line endings, so a text has a hash for each."""
    if not path.is_file():
        return set()
    if path.suffix in (".json", ".csv", ".txt", ".svg", ".dxf"):
        unix = (data := path.read_bytes()).replace(b"\r\n", b"\n")
        return {sha256(text).hexdigest() for text in (data, unix, unix.replace(b"\n", b"\r\n"))}
    with path.open("rb") as file:
        return {file_digest(file, "sha256").hexdigest()}


def _by_name(listing: Listing) -> dict[str, str]:
    return {name: digest for files in listing.values() for name, digest in files.items()}


def _present(folder: Path, files: dict[str, str]) -> dict[str, str]:
    real = folder.resolve()
    return {
        name: digest
        for name, digest in files.items()
        if os.path.isfile(folder / name) and (folder / name).resolve().is_relative_to(real)
    }

"""Which files in an output folder are ppgen's own, so that it removes its leftovers and no more."""

import json
import os
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from hashlib import file_digest, sha256
from pathlib import Path

from ppgen.commands.output import Output, writing
from ppgen.pipeline.job import Job
from ppgen.render.document import Document

FORMAT = 1
# For each component, or "" for the whole game: the names of its files, and their hashes.
Listing = dict[str, dict[str, str]]
Entry = tuple[str, str, bytes | Document]  # a file's owner, its name and its content


class Ledger:
    """One run's account of a folder: what earlier runs wrote there, and what this one writes.

    A file that `earlier` does not list is never removed. Nor may it list a file elsewhere.
    """

    def __init__(self, job: Job, folder: Path, earlier: Listing | None = None) -> None:
        self.folder, self._inputs = folder, job.game.library.folder.inputs
        self.written: Listing = {}
        self._kept: Listing = {}
        self._earlier = {
            owner: {name: digest for name, digest in files.items() if _lies_in(folder, name)}
            for owner, files in (earlier or {}).items()
        }

    @property
    def current(self) -> Listing:
        return self._kept | self.written

    @contextmanager
    def writing(self, files: Iterable[Entry], *inputs: Path) -> Iterator[Output]:
        """Stages the files one at a time, and swaps them all in when the block ends well."""
        with writing(self.folder, {*self._inputs, *inputs}) as output:
            for owner, name, content in files:
                digest = sha256()
                with output.path(name).open("wb") as file:
                    for part in [content] if isinstance(content, bytes) else content.parts():
                        file.write(part)
                        digest.update(part)
                del content, part  # before the next one is made
                self.written.setdefault(owner, {})[name] = digest.hexdigest()
            yield output

    def write(self, files: Iterable[Entry]) -> None:
        with self.writing(files):
            pass

    def edited(self) -> list[str]:
        """Files about to be replaced that hold neither their new content nor their earlier one."""
        known = _by_name(self._earlier)
        return [
            name
            for name, digest in _by_name(self.written).items()
            if _hash(self.folder / name) not in ("", digest, known.get(name))
        ]

    def remove_stale(self, output: Output, spared: Container[str]) -> None:
        """Drops the earlier files that are not renewed, not edited, and not of a `spared` owner."""
        fresh = _by_name(self.written)
        for owner, files in self._earlier.items():
            if owner in spared:
                self._kept[owner] = {name: files[name] for name in files if name not in fresh}
        current = _by_name(self.current)
        for name, digest in _by_name(self._earlier).items():
            if name not in current and _hash(self.folder / name) == digest:
                output.remove(name)

    def unlisted(self, *patterns: str) -> list[str]:
        """The visible files that match a glob pattern, and that this run neither wrote nor kept."""
        current = _by_name(self.current)
        found = (path for pattern in patterns for path in sorted(self.folder.glob(pattern)))
        names = (path.relative_to(self.folder).as_posix() for path in found if os.path.isfile(path))
        return [name for name in names if name not in current and "/." not in f"/{name}"]


def read_listing(path: Path) -> Listing:
    """A file that is missing or damaged lists nothing."""
    try:
        stated = json.loads(path.read_bytes())
        owners = stated["files"] if stated["format"] == FORMAT else {}
        return {owner: dict(files.items()) for owner, files in owners.items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}


def listing_bytes(listing: Listing) -> bytes:
    text = json.dumps({"format": FORMAT, "files": listing}, indent=1, sort_keys=True)
    return f"{text}\n".encode()


def _hash(path: Path) -> str:
    """Empty where there is no file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _by_name(listing: Listing) -> dict[str, str]:
    return {name: digest for files in listing.values() for name, digest in files.items()}


def _lies_in(folder: Path, name: str) -> bool:
    path = folder / name
    return os.path.isfile(path) and path.resolve().is_relative_to(folder.resolve())

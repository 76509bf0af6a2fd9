"""What every target takes and gives."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ppgen.export.profile import Profile
from ppgen.game.model import Component
from ppgen.model.face import Face, Piece
from ppgen.model.problems import quoted
from ppgen.pipeline.job import Job
from ppgen.render.document import Document

Decks = Mapping[Component, tuple[Piece, ...]]

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # names that Windows keeps for itself
_LONGEST = 40


class File(NamedTuple):
    """`owner` is a component's name, or empty. `name` has forward slashes."""

    owner: str
    name: str
    data: bytes | Document


class Request(NamedTuple):
    """A job, and the options that only exports have."""

    job: Job
    target: str
    dpi: float | None = None
    profile: Profile | None = None
    base_url: str | None = None
    overprint: bool = False

    @property
    def folder(self) -> Path:
        return self.job.folder / self.target

    @property
    def decks(self) -> Decks:
        return {component: pieces for component, pieces in self.job.pieces.items() if pieces}

    def stem(self, component: Component) -> str:
        """The start of a component's file names. It does not depend on `only`."""
        names = self.job.game.components
        return dict(zip(names, unique_stems(names), strict=True))[component.name]

    def file(self, component: Component, ending: str, data: bytes | Document) -> File:
        return File(component.name, self.stem(component) + ending, data)

    def skip(self, component: Component, reason: str, hint: str = "") -> None:
        """Leaves a component out with a note; it is an error if `only` asked for it."""
        problems, name = self.job.problems, quoted(component.name)
        if self.job.options.get("only"):
            message = f"{name} cannot be exported to {self.target}: {reason}"
            problems.error("cannot-export", message, component.place, hint)
        else:
            problems.note("not-exported", f"{name} is left out: {reason}", component.place, hint)


def blank(like: Face) -> Face:
    """The back of a piece that has none."""
    return like._replace(items=())


def slug(text: str) -> str:
    """Lowercase letters, digits and hyphens, fit for a file's name on every system."""
    plain = unicodedata.normalize("NFKC", text).lower()
    kept = "".join(c if c == "_" or unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    name = "-".join(kept.split())[:_LONGEST].rstrip("-")
    return f"{name}_" if _DEVICE.fullmatch(name) else name


def unique_stems(names: Iterable[str]) -> Iterator[str]:
    taken: set[str] = set()
    for name in names:
        stem = first = slug(name) or "component"
        number = 1
        while stem.upper() in taken:
            number += 1
            stem = f"{first}-{number}"
        taken.add(stem.upper())
        yield stem

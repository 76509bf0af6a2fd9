"""`sources`: the files that `ppgen pull` fetches. Loading them opens no address."""

import os
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ppgen.game import keys
from ppgen.model.problems import BadValue, Place, Problems, quoted
from ppgen.model.tree import Map
from ppgen.read.links import download_address

DATA = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".json", ".yaml", ".yml")
ART = (".png", ".jpg", ".jpeg", ".webp", ".svg")
# A hidden file or folder, a way up, and what Windows forbids or reads as something else.
_UNFIT = re.compile(
    r'(?i)[.\s].*|.*[.\s]|.*[<>:"|?*~\x00-\x1f].*|(con|prn|aux|nul|(com|lpt)\d)(\..*)?'
)


class RemoteFile(NamedTuple):
    """`name` is the file's path in the game, and `address` is where to download it."""

    name: str
    address: str
    place: Place


def read_sources(spec: Map, base: Path, problems: Problems) -> list[RemoteFile]:
    """Reports the faulty ones, and leaves them out. `base` is the game's folder, resolved."""
    sources: dict[str, RemoteFile] = {}
    stated = keys.mapping(spec["sources"], "sources", None, problems) if "sources" in spec else {}
    for typed, link in stated.items():
        with problems.collecting(link.place):
            name = _target(typed, base, spec.place.file)
            if name.casefold() in sources:
                raise BadValue(f"{quoted(name, 100)} has two sources", "delete one of them")
            suffix = PurePosixPath(name).suffix.lower()
            address = download_address(str(keys.single(link, typed)).strip(), suffix)
            sources[name.casefold()] = RemoteFile(name, address, link.place)
    return list(sources.values())


def _target(typed: str, base: Path, game_file: str) -> str:
    """Raises BadValue unless it is data or art, and lies in the game by no link."""
    path, shown = PurePosixPath(typed.replace("\\", "/")), quoted(typed, 100)
    is_unfit = path.is_absolute() or any(map(_UNFIT.fullmatch, path.parts)) or len(typed) > 200
    if is_unfit or os.path.normcase(os.path.realpath(base / path)) != os.path.normcase(base / path):
        hint = "name a plain file within it, such as cards.xlsx or art/map.png"
        raise BadValue(f"{shown} is not a place in the game's folder", hint, "outside-game")
    name = path.as_posix().casefold()
    is_design = name in (game_file.casefold(), "game.yaml", "game.yml") or (
        name.startswith("layouts/") and name.endswith((".yaml", ".yml"))
    )
    if is_design or path.suffix.lower() not in DATA + ART:
        hint = f"a source is not a game or a layout, and ends in one of {' '.join(DATA + ART)}"
        raise BadValue(f"{shown} is neither data nor art", hint)
    return path.as_posix()

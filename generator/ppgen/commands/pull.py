"""`ppgen pull`: fetches a game's `sources` into its folder. It writes all of them, or none."""

import json
import os
import re
import tempfile
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ppgen.art import load_art
from ppgen.commands.download import download
from ppgen.commands.output import writing
from ppgen.game import keys
from ppgen.game.game_keys import GAME
from ppgen.game.loader import FORMAT as GAME_FORMAT
from ppgen.game.loader import find_game
from ppgen.game.sources import ART, RemoteFile, read_sources
from ppgen.model import limits
from ppgen.model.problems import BadValue, InputError, Place, Problems, error, placed
from ppgen.pipeline.options import StrPath
from ppgen.read.folder import Folder, read_bytes
from ppgen.read.tables import ReadOptions, read_table, sheet_names
from ppgen.read.yaml import read_yaml

RECORD, FORMAT = ".ppgen-pulled.json", 1
_TEXT = (".csv", ".tsv", ".txt", ".json", ".yaml", ".yml", ".svg")
_UNUSABLE = ("unreadable-file", "limit-exceeded", "yaml-syntax")

Tell = Callable[[str], None]


class PullResult(NamedTuple):
    """The files, by their paths within `folder`."""

    folder: Path
    changed: tuple[str, ...]
    unchanged: tuple[str, ...]


def pull(game: StrPath, tell: Tell = lambda line: None) -> PullResult:
    """`tell` hears of each address before it is opened. Raises InputError."""
    file, problems = find_game(game), Problems()
    base = file.parent.resolve()
    sources, record = _sources(file, problems), _read_record(base / RECORD)
    fetched = {}
    for source in sources:
        with problems.collecting(source.place):
            fetched[source.name] = fetch(source, tell)
    problems.raise_if_failed()
    hashes = {name: _hash(name, data) for name, data in fetched.items()}
    with writing(base) as output:
        # The copies are looked at last, since one may be saved while the others download.
        present = {name: _hash_of(base, name) for name in fetched}
        for name, now in present.items():
            if now not in ("", hashes[name], record.get(name)):
                why = "was edited since it was pulled" if name in record else "was not pulled"
                hint = "make your changes at the source; then move or delete this copy, and pull"
                problems.error("edited-file", f"this {why}, so nothing is saved", Place(name), hint)
        problems.raise_if_failed()
        changed = tuple(name for name in fetched if present[name] != hashes[name])
        for name in changed:
            output.write(name, fetched[name])
        if record | hashes != record:
            output.write(RECORD, _record_text(record | hashes).encode())
    return PullResult(file.parent, changed, tuple(name for name in fetched if name not in changed))


def fetch(source: RemoteFile, tell: Tell) -> bytes:
    """The source's file, once it has proved to be of its kind. Raises BadValue."""
    is_art = source.name.lower().endswith(ART)
    tell(f"Fetching {source.name} from {source.address}")
    try:
        limit = limits.ASSET_BYTES if is_art else limits.DATA_BYTES
        data = download(source.address, limit, lambda host: tell(f"  which leads on to {host}"))
        with tempfile.TemporaryDirectory(prefix="ppgen-") as scratch:
            (path := Path(scratch).resolve() / Path(source.name).name).write_bytes(data)
            _try_picture(path) if is_art else _try_table(path)
    except BadValue as fault:
        message = f"cannot fetch {source.name}: {fault.message}"
        raise BadValue(message, fault.hint, fault.code) from None
    return data


def first_record(name: str, data: bytes) -> str:
    """The record of a game whose one source has just been fetched."""
    return _record_text({name: _hash(name, data)})


def _try_picture(path: Path) -> None:
    problems = Problems()
    load_art(path, Folder(path.parent), problems)
    if errors := problems.errors:
        raise BadValue(errors[0].message, errors[0].hint, errors[0].code)


def _try_table(path: Path) -> None:
    if path.suffix.lower() in (".csv", ".tsv") and re.match(rb'[\s\[]*\{\s*"', path.read_bytes()):
        hint = "it may be the server's report of an error; if it is data, end the name in .json"
        raise BadValue("the link gives JSON, not a table", hint, "not-a-file")
    """Faults in its rows are left to the build, which knows how the game reads them."""
    try:
        if not sheet_names(path, path.name):
            read_table(path, path.name, ReadOptions(), Problems())
    except InputError as failure:
        if (fault := failure.problems[0]).code in _UNUSABLE:
            raise BadValue(fault.message, fault.hint, fault.code) from None


def _sources(file: Path, problems: Problems) -> list[RemoteFile]:
    """Only this key is read, as the game may not load until its data has come."""
    with placed(Place(file.name)):
        spec = keys.mapping(read_yaml(file, file.name, problems), "a game", GAME, problems)
    keys.is_in_format(spec, GAME_FORMAT, "game")
    sources = read_sources(spec, file.parent.resolve(), problems)
    problems.raise_if_failed()
    if not sources:
        hint = "add them, as in `sources: {cards.xlsx: LINK}`"
        raise error("missing-key", "the game has no sources to pull", Place(file.name), hint)
    return sources


def _hash(name: str, data: bytes) -> str:
    """Git may change the line ends of a text file, which is no edit."""
    is_text = name.lower().endswith(_TEXT)
    return sha256(data.replace(b"\r\n", b"\n") if is_text else data).hexdigest()


def _hash_of(base: Path, name: str) -> str:
    """Empty where there is no file."""
    if not os.path.isfile(base / name):
        return ""
    with placed(Place(name)):
        return _hash(name, read_bytes(base / name, limits.ASSET_BYTES))


def _read_record(path: Path) -> dict[str, str]:
    """The hash of each file as it was pulled. A missing or damaged record vouches for none."""
    try:
        stated = json.loads(path.read_bytes())
        if stated["format"] <= FORMAT:
            return dict(stated["files"].items())
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return {}
    raise error("newer-format", "a newer ppgen wrote this", Place(RECORD), "upgrade ppgen")


def _record_text(hashes: Mapping[str, str]) -> str:
    return json.dumps({"format": FORMAT, "files": hashes}, indent=1, sort_keys=True) + "\n"

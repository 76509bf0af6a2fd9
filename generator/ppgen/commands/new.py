"""`ppgen new`: a game to start from. It never overwrites."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ppgen.commands.output import writing
from ppgen.game.schema import schema_files
from ppgen.model.problems import InputError, Place, Problem, Problems, error, placed
from ppgen.pipeline.options import StrPath
from ppgen.read.links import download_address, file_name, is_link
from ppgen.scaffold.copies import draft_copy, draft_starter
from ppgen.scaffold.draft import Choices, Draft, Files, literal, wording

_SCHEMAS = ".schemas"


class NewResult(NamedTuple):
    """`files` are those written, by their paths within `folder`."""

    folder: Path
    files: tuple[str, ...]
    choices: tuple[Choices, ...]
    problems: tuple[Problem, ...]


def new(
    folder: StrPath,
    data: StrPath | None = None,
    copy: str | None = None,
    tell: Callable[[str], None] = lambda line: None,
) -> NewResult:
    """Writes the starter, a game of `data`, or a `copy` of a bundled game. Raises InputError.

    `data` may be a link, and `tell` then hears what is fetched.
    """
    folder, problems = Path(folder), Problems()
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise _in_the_way(folder)
    for name in ("game.yaml", "game.yml"):
        if os.path.lexists(folder / name):
            raise _in_the_way(folder / name)
    try:
        if isinstance(data, str) and is_link(data):
            draft = _draft_of_link(folder, data, tell, problems)
        else:
            draft = _draft(folder, data, copy, problems)
        files = _absent(folder, _with_schemas(draft.files))
    except OSError as failure:
        place = Place(str(failure.filename or folder))
        hint = "check its permissions, and that the disk has room"
        raise error("cannot-write", f"cannot copy this: {failure.strerror}", place, hint) from None
    with writing(folder) as output:
        for name, content in files.items():
            if isinstance(content, Path):
                shutil.copyfile(content, output.path(name))
            else:
                output.write(name, _bytes_of(content))
    return NewResult(folder, tuple(files), draft.choices, tuple(problems))


def _draft(
    folder: Path, data: StrPath | None, copy: str | None, problems: Problems, pulled: bool = False
) -> Draft:
    if copy is not None:
        return draft_copy(copy)
    words = wording(folder.resolve().name.replace("-", " "))[:30].split()
    title = " ".join(word[:1].upper() + word[1:] for word in words) or "My Game"
    if data is None:
        return draft_starter(title)
    from ppgen.scaffold.from_data import draft_from

    return draft_from(Path(data), folder, title, problems, pulled)


def _draft_of_link(
    folder: Path, link: str, tell: Callable[[str], None], problems: Problems
) -> Draft:
    from ppgen.commands.pull import RECORD, fetch, first_record
    from ppgen.game.sources import RemoteFile

    with placed():
        name = file_name(link)
        data = fetch(RemoteFile(name, download_address(link, Path(name).suffix), Place(name)), tell)
    with tempfile.TemporaryDirectory(prefix="ppgen-") as scratch:
        Path(scratch, name).write_bytes(data)
        draft = _draft(folder, Path(scratch, name), None, problems, pulled=True)
    sources = f"\n# `ppgen pull` fetches this again.\nsources:\n  {name}: {literal(link)}\n"
    game = str(draft.files["game.yaml"]) + sources
    own: Files = {"game.yaml": game, name: data, RECORD: first_record(name, data)}
    return draft._replace(files=draft.files | own)


def _bytes_of(content: str | bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    return content.encode() if isinstance(content, str) else content


def _with_schemas(files: Files) -> Files:
    """Adds the schemas, and the line by which an editor finds them with no network."""
    linked = dict(files)
    for name, content in files.items():
        kind = "game" if name == "game.yaml" else "layout" if name.startswith("layouts/") else ""
        if kind and isinstance(content, str):
            path = f"{'../' * name.count('/') or './'}{_SCHEMAS}/{kind}.schema.json"
            linked[name] = f"# yaml-language-server: $schema={path}\n{content}"
    return linked | {f"{_SCHEMAS}/{name}": text for name, text in schema_files().items()}


def _absent(folder: Path, files: Files) -> Files:
    """The files that are not there yet. Raises InputError if something else has a file's name."""
    absent: Files = {}
    for name, content in files.items():
        target = folder / name
        for parent in Path(name).parents[:-1]:
            if os.path.lexists(folder / parent) and not os.path.isdir(folder / parent):
                raise _in_the_way(folder / parent)
        if not os.path.lexists(target):
            absent[name] = content
            continue
        wanted = _bytes_of(content)
        if not os.path.isfile(target) or target.read_bytes() != wanted:
            raise _in_the_way(target)
    return absent


def _in_the_way(path: Path) -> InputError:
    message = "this exists already, and ppgen new never overwrites"
    return error("already-exists", message, Place(str(path)), "move it, or choose another folder")
